"""A bot's score against a population: the 43 RoShamBo bots, or any other."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Unpack

from rps.api import Progress, Shown, no_progress
from rps.api.tournament import tournament
from rps.entrants.entrant import Skipped
from rps.entrants.naming import Entrants, Named, listed, one_bot
from rps.errors import RpsError
from rps.records import Pairing
from rps.settings import Limits
from rps.standings.population import PopulationScore, population_score


@dataclass(frozen=True)
class BenchmarkResult(PopulationScore, Shown):
    name: str
    seed: int
    matches: int
    against: list[str]
    """The population as it was named; empty for the RoShamBo bots."""
    excluded: list[Skipped]
    """Opponents that cannot play or that forfeited, and count in no figure."""
    passed_over: list[Skipped]
    pairings: list[Pairing] = field(repr=False)

    @property
    def forfeits(self) -> int:
        return sum(sum(pairing.forfeits) for pairing in self.pairings)


def benchmark(
    bot: Named,
    against: Entrants | None = None,
    *,
    matches: int = 20,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
    **limits: Unpack[Limits],
) -> BenchmarkResult:
    """A gauntlet of `matches` matches of 1,000 rounds against each of `against`, or else of the RoShamBo bots."""
    name = one_bot(bot).name
    population = None if against is None else against if isinstance(against, Mapping) else listed(against)
    result = tournament(
        [bot],
        against="roshambo:all" if population is None else population,
        matches=matches,
        seed=seed,
        jobs=jobs,
        keep_matches=False,
        progress=progress,
        **limits,
    )
    pairings, excluded = result.pairings, list(result.excluded)
    if population:
        # A forfeit hands over every remaining round, which says nothing of the bot's strength.
        for pairing in pairings:
            if first := pairing.first_forfeits[1]:
                number, forfeit = first
                reason = f"forfeited match {number} in round {forfeit.round}: {forfeit.reason}"
                excluded.append(Skipped(pairing.players[1], reason))
        pairings = [p._replace(players=(name, p.players[1])) for p in pairings if not p.forfeits[1]]
        if not pairings:
            raise RpsError(f"No opponent played all its matches. {excluded[0].name}: {excluded[0].reason}")
    elif excluded:
        raise RpsError(f"The benchmark needs all 43 bots, and {excluded[0].name} cannot play: {excluded[0].reason}")
    else:
        # An opponent that has the bot's own name was told apart from it; here it needs no telling.
        pairings = [
            p._replace(players=(name, p.players[1].removeprefix("roshambo:").partition("#")[0])) for p in pairings
        ]
    return BenchmarkResult(
        **vars(population_score(pairings)),
        name=name,
        seed=result.seed,
        matches=matches,
        against=[getattr(member, "__name__", str(member)) for member in population or ()],
        excluded=excluded,
        passed_over=result.plan.passed_over,
        pairings=pairings,
    )
