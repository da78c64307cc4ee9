"""A tournament's totals as its matches come in, and the result that is made of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from rps import schedule
from rps.api import Shown, frames
from rps.entrants.entrant import Skipped
from rps.records import Match, Pair, Pairing
from rps.results.plan import Plan
from rps.schedule import Stage
from rps.settings import check_choice
from rps.standings.ranking import Standing, rank

if TYPE_CHECKING:
    from rps.standings.payoffs import Payoffs


@dataclass(frozen=True, repr=False)
class TournamentResult(Shown):
    plan: Plan
    pairings: list[Pairing]
    stages: list[Stage]
    matches: list[Match]
    """Every match with its moves, unless `keep_matches` was off."""
    matches_played: int
    matches_reused: int
    matches_missing: int
    """More than 0 if the tournament was stopped early."""

    @cached_property
    def standings(self) -> list[Standing]:
        """In a gauntlet, of the candidates alone."""
        return rank(self.plan, self.pairings, self.stages)

    @property
    def seed(self) -> int:
        return self.plan.settings.seed

    @property
    def rounds(self) -> int:
        return self.plan.settings.rounds

    @property
    def excluded(self) -> list[Skipped]:
        return self.plan.excluded

    def payoff_matrix(self) -> "Payoffs":
        """The row's mean return against the column, as a numpy array with `names` and `opponents`.

        The rows are in the order of the standings. So are the columns, except in a gauntlet, where they are the field.
        """
        from rps.standings.payoffs import payoff_matrix

        names = [standing.name for standing in self.standings]
        return payoff_matrix(names, self.plan.unranked or names, self.pairings)

    def to_pandas(self, records: str = "standings") -> Any:
        """The standings, pairings or matches as a DataFrame, with one plain value in each cell."""
        return frames.data_frame(getattr(self, check_choice("records", records, ("standings", "pairings", "matches"))))

    def __repr__(self) -> str:
        shown = ("standings", "matches_played", "matches_reused", "matches_missing")
        return f"TournamentResult({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"


class Scoreboard:
    def __init__(self, plan: Plan, keep_matches: bool) -> None:
        self.plan = plan
        self.numbers = range(1, plan.matches + 1)
        self.total = schedule.pairing_count(plan.format, len(plan.names), plan.candidates) * plan.matches
        self.played = self.reused = 0
        self._pairings: dict[Pair, Pairing] = {}
        self._stages: list[Stage] = []
        self._kept: list[Match] | None = [] if keep_matches else None

    def stages(self) -> Iterator[Stage]:
        """Each stage in turn, for as long as all the matches of the one before have been added."""
        due, plan = 0, self.plan
        for stage in schedule.stages(plan.format, plan.names, plan.candidates, self._pairings) if self.total else ():
            self._stages.append(stage)
            yield stage
            due += len(stage.pairs) * plan.matches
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
        missing = self.total - self.played - self.reused
        return TournamentResult(self.plan, pairings, self._stages, matches, self.played, self.reused, missing)
