"""A bot's score against the 43 RoShamBo bots."""

from dataclasses import dataclass
from typing import Unpack

from rps.api import Progress, no_progress
from rps.api.tournament import tournament
from rps.entrants.naming import Named, one_bot
from rps.errors import RpsError
from rps.records import Pairing
from rps.settings import Limits
from rps.standings.population import PopulationScore, population_score


@dataclass(frozen=True)
class BenchmarkResult:
    name: str
    seed: int
    matches: int
    score: PopulationScore
    pairings: list[Pairing]


def benchmark(
    bot: Named,
    *,
    matches: int = 20,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
    **limits: Unpack[Limits],
) -> BenchmarkResult:
    """A gauntlet of `matches` matches of 1,000 rounds against each."""
    name = one_bot(bot).name
    result = tournament(
        [bot, "roshambo:all"],
        format="gauntlet",
        matches=matches,
        seed=seed,
        jobs=jobs,
        keep_matches=False,
        progress=progress,
        **limits,
    )
    for absence in result.excluded:
        raise RpsError(f"The benchmark needs all 43 bots, and {absence.name} cannot play: {absence.reason}")
    # An opponent that has the bot's own name was told apart from it; here it needs no telling.
    plain = {other: other.removeprefix("roshambo:").partition("#")[0] for other in result.plan.names[1:]}
    pairings = [p._replace(players=(name, plain[p.players[1]])) for p in result.pairings]
    return BenchmarkResult(name, result.seed, matches, population_score(pairings), pairings)
