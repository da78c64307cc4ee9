"""A tournament's totals as its matches come in, and the result that is made of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rps.entrants.entrant import Skipped
from rps.records import Match, Pair, Pairing
from rps.results.plan import Plan
from rps.schedule import FORMATS, Stage, pairing_count
from rps.standings.ranking import Standing, rank


@dataclass(frozen=True)
class TournamentResult:
    plan: Plan = field(repr=False)
    standings: list[Standing]
    pairings: list[Pairing] = field(repr=False)
    stages: list[Stage] = field(repr=False)
    matches: list[Match] = field(repr=False)
    """Every match with its moves, unless `keep_matches` was off."""
    matches_played: int
    matches_reused: int
    matches_missing: int
    """More than 0 if the tournament was stopped early."""

    @property
    def seed(self) -> int:
        return self.plan.settings.seed

    @property
    def rounds(self) -> int:
        return self.plan.settings.rounds

    @property
    def excluded(self) -> list[Skipped]:
        return self.plan.excluded


class Scoreboard:
    def __init__(self, plan: Plan, keep_matches: bool) -> None:
        self.plan = plan
        self.numbers = range(1, plan.matches + 1)
        self.total = pairing_count(plan.format, len(plan.names)) * plan.matches
        self.played = self.reused = 0
        self._pairings: dict[Pair, Pairing] = {}
        self._stages: list[Stage] = []
        self._kept: list[Match] | None = [] if keep_matches else None

    def stages(self) -> Iterator[Stage]:
        """Each stage in turn, for as long as all the matches of the one before have been added."""
        due = 0
        for stage in FORMATS[self.plan.format](self.plan.names, self._pairings) if self.total else ():
            self._stages.append(stage)
            yield stage
            due += len(stage.pairs) * self.plan.matches
            if self.played + self.reused < due:
                return

    def add(self, match: Match, reused: bool = False) -> None:
        pair = match.players
        self._pairings[pair] = (self._pairings.get(pair) or Pairing(pair)).plus(match)
        self.reused += reused
        self.played += not reused
        if self._kept is not None:
            self._kept.append(match)

    def result(self) -> TournamentResult:
        pairings = [self._pairings[pair] for stage in self._stages for pair in stage.pairs if pair in self._pairings]
        order = {pairing.players: place for place, pairing in enumerate(pairings if self._kept else ())}
        matches = sorted(self._kept or (), key=lambda match: (order[match.players], match.number))
        standings = rank(self.plan, pairings, self._stages)
        missing = self.total - self.played - self.reused
        return TournamentResult(
            self.plan, standings, pairings, self._stages, matches, self.played, self.reused, missing
        )
