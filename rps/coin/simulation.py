"""Estimating a policy's chance of winning by playing it."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from rps.coin.board import Board
from rps.coin.game import Game, Policy

Progress = Callable[[float, float], None]  # Told how much is done, and of how much.

AT_ONCE = 100_000
Z = 1.959964  # 95% of a normal distribution is within this many deviations.


@dataclass(frozen=True)
class Tally:
    wins: int
    games: int

    @property
    def share(self) -> float:
        return self.wins / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest with few games and with shares near 0 or 1."""
        centre = self.wins + Z**2 / 2
        reach = Z * math.sqrt(self.wins * (1 - self.share) + Z**2 / 4)
        total = self.games + Z**2
        return max(0.0, (centre - reach) / total), min(1.0, (centre + reach) / total)


def simulate(game: Game, policy: Policy, games: int, seed: int, progress: Progress | None = None) -> Tally:
    rng = np.random.default_rng(seed)
    board = Board(game)
    choose = board.following(policy)
    wins = 0
    for played in range(0, games, AT_ONCE):
        starts = np.zeros(min(AT_ONCE, games - played), int)
        wins += int(board.play(choose, starts, rng).sum())
        if progress:
            progress(played + len(starts), games)
    return Tally(wins, games)
