"""Why one bot loses to another: each side's habits, from their moves."""

from dataclasses import dataclass, field
from typing import Unpack

from rps.api import Progress, Shown, no_progress
from rps.api.play import PlayResult, play
from rps.entrants.naming import Named
from rps.errors import RpsError
from rps.habits import Habit, habits_of, next_step
from rps.habits.history import MOST_ROUNDS
from rps.records import Pair
from rps.settings import MAX_MATCHES, Limits, check_whole


@dataclass(frozen=True)
class Analysis(Shown):
    seed: int
    players: Pair
    habits: tuple[list[Habit], list[Habit]]
    """For each player, the largest gain first."""
    next_step: str
    reader: int | None = field(repr=False)
    """The player that is called "you"."""
    played: PlayResult = field(repr=False)


def analyse(
    a: Named,
    b: Named,
    *,
    rounds: int = 1000,
    matches: int = 10,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
    **limits: Unpack[Limits],
) -> Analysis:
    """Play `a`, who is "you", against `b`, and find the habits of both. The options are those of `rps analyse`."""
    check_whole("rounds", rounds, 1, MOST_ROUNDS)
    check_whole("matches", matches, 1, MAX_MATCHES)
    if rounds * matches > MOST_ROUNDS:
        raise RpsError(f"That is {rounds * matches:,} rounds, and the limit is {MOST_ROUNDS:,}. Lower --matches.")
    return analysis_of(play(a, b, rounds=rounds, matches=matches, seed=seed, jobs=jobs, progress=progress, **limits))


def analysis_of(played: PlayResult, reader: int | None = 0) -> Analysis:
    habits = habits_of(played.matches, 0, reader), habits_of(played.matches, 1, reader)
    return Analysis(played.seed, played.players, habits, next_step(played.matches, habits, reader), reader, played)
