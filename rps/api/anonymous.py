"""Results under aliases, to be published.

Each record is built anew from counts and aliases, field by field, so that a field which is added later stays out until
it is named here. Order is a leak too, since a folder enters in the order of the alphabet: so every list, and the two
sides of every pairing, follow the aliases, and the standings are worked out again.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rps.api.scoreboard import TournamentResult
from rps.api.season import SeasonResult, Week
from rps.entrants.entrant import Skipped
from rps.records import Forfeit, Match, Pair, Pairing
from rps.results.file import ResultsFile
from rps.results.plan import Plan
from rps.schedule import Stage
from rps.standings.season import SeasonStanding

Aliases = Mapping[str, str]
"""By name. They must owe nothing to the names, their order or the seed."""


def names_in(result: TournamentResult, season: SeasonResult | None) -> set[str]:
    """All that need an alias."""
    absent = (absence.name for absence in (*result.excluded, *result.plan.passed_over))
    return {*result.plan.names, *absent, *(s.name for s in (season.standings if season else ()))}


def anonymous_tournament(result: TournamentResult, aliases: Aliases) -> TournamentResult:
    """Its seed is 0, and not to be shown: with the real one, playing a guessed name again would confirm the guess."""
    plan = result.plan
    public = Plan(
        replace(plan.settings, seed=0),
        [alias for side in (plan.ranked, plan.unranked) for alias in sorted(aliases[name] for name in side)],
        plan.matches,
        plan.format,
        plan.rank_by,
        _absences(plan.excluded, aliases, "could not play"),
        _absences(plan.passed_over, aliases, "not an entry"),
        candidates=plan.candidates,
    )
    played = {pairing.players: _pairing(pairing, aliases, plan.format) for pairing in result.pairings}

    def pair(real: Pair) -> Pair:
        a, b = played[real].players if real in played else sorted(aliases[name] for name in real)
        return a, b

    pairings = sorted(played.values(), key=lambda pairing: pairing.players)
    stages = [Stage(sorted(map(pair, s.pairs)), tuple(sorted(aliases[n] for n in s.byes))) for s in result.stages]
    counts = result.matches_played, result.matches_reused, result.matches_missing
    return TournamentResult(public, pairings, stages, [], *counts)


def anonymous_season(season: SeasonResult, aliases: Aliases) -> SeasonResult:
    """A week's own name is that of its file, so the weeks are numbered."""
    weeks = [Week(f"Week {number}", week.matches_missing) for number, week in enumerate(season.weeks, 1)]
    rows = (SeasonStanding(s.rank, aliases[s.name], s.places, s.movement, s.total) for s in season.standings)
    standings = sorted(rows, key=lambda standing: (standing.rank, standing.name))
    return SeasonResult(weeks, standings, anonymous_tournament(season.latest, aliases))


class AnonymousMatches:
    """The matches of a results file, asked for and given by alias."""

    def __init__(self, stored: ResultsFile, aliases: Aliases) -> None:
        self._stored = stored
        self._names = {alias: name for name, alias in aliases.items()}

    def matches(self, pairs: Iterable[Pair], numbers: range, with_moves: bool = False) -> Iterator[Match]:
        for a, b in pairs:
            for m in self._stored.matches([(self._names[a], self._names[b])], numbers, with_moves):
                forfeits = tuple(_forfeit(forfeit, forfeit.player) for forfeit in m.forfeits)
                yield Match((a, b), m.number, m.wins, m.losses, m.ties, m.moves, forfeits, m.seconds)


def _absences(absences: list[Skipped], aliases: Aliases, reason: str) -> list[Skipped]:
    return [Skipped(alias, reason) for alias in sorted(aliases[absence.name] for absence in absences)]


def _forfeit(forfeit: Forfeit, player: int) -> Forfeit:
    return Forfeit(player, forfeit.round, "out of time" if forfeit.timed_out else "no legal move")


def _pairing(real: Pairing, aliases: Aliases, format: str) -> Pairing:
    # A knockout's dead heat goes to the first player, and a gauntlet's is the candidate: those sides are results.
    is_dead_heat = format == "knockout" and (real.won, real.wins) == (real.lost, real.losses)
    is_fixed = is_dead_heat or format == "gauntlet"
    p = real if is_fixed or aliases[real.players[0]] < aliases[real.players[1]] else real.flipped()
    mine, theirs = (first and (first[0], _forfeit(first[1], side)) for side, first in enumerate(p.first_forfeits))
    return Pairing(
        (aliases[p.players[0]], aliases[p.players[1]]),
        *(p.wins, p.losses, p.ties, p.won, p.drawn, p.lost),
        *(p.squares, p.rounds_played, p.seconds, p.forfeits),
        (mine, theirs),
    )
