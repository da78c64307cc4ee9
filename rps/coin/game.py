"""The rules.

Player 1 flips a coin and scores 1 on heads. Player 2 then picks n coins, and scores 2 ** (n - 1) if all land
heads. They alternate until one reaches the target. Every table in this package is indexed by player 1's score
and then player 2's, and every chance is player 2's chance of winning.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rps.errors import RpsError

Integers = NDArray[np.integer[Any]]
Policy = Integers  # How many coins player 2 picks at each pair of scores.

MOST_TARGET = 1000
MOST_COINS = 12  # Eleven coins already finish the longest game in one go.


@dataclass(frozen=True)
class Game:
    target: int = 100
    max_coins: int = 8

    def __post_init__(self) -> None:
        limits = ("--target", self.target, MOST_TARGET), ("--max-coins", self.max_coins, MOST_COINS)
        for option, value, most in limits:
            if type(value) is not int or not 1 <= value <= most:
                raise RpsError(f"{option} must be from 1 to {most:,}, not {value}.")

    @property
    def choices(self) -> Integers:
        return np.arange(1, self.max_coins + 1)

    @property
    def prizes(self) -> Integers:
        return 2 ** (self.choices - 1)

    @property
    def odds(self) -> NDArray[np.float64]:
        """Each choice's chance of landing all heads."""
        return 0.5 / self.prizes

    def landings(self) -> Integers:
        """Player 2's score after all heads, by its score before and its choice. It stops at the target."""
        scores: Integers = np.arange(self.target)[:, None] + self.prizes
        return scores.clip(max=self.target)

    def always(self, coins: int) -> Policy:
        if not 1 <= coins <= self.max_coins:
            raise RpsError(f"A fixed policy picks from 1 to {self.max_coins} coins, not {coins}.")
        return np.full((self.target, self.target), coins)

    def scores(self, text: str) -> tuple[int, int]:
        """Read a pair of scores such as `30-0`."""
        parts = text.split("-")
        if len(parts) != 2 or not all(part.isdecimal() and len(part) < 10 for part in parts):
            raise RpsError(f"Write the scores as in 30-0, with player 1's first, not {text!r}.")
        first, second = map(int, parts)
        if max(first, second) >= self.target:
            raise RpsError(f"The game is over at {text}: both scores must be under {self.target}.")
        return first, second

    def landmarks(self) -> list[tuple[int, int]]:
        """The scores that the demo drew, 0-0, 30-0, 70-0 and 20-50, scaled to the target."""
        shares = (0, 0), (30, 0), (70, 0), (20, 50)
        return [(first * self.target // 100, second * self.target // 100) for first, second in shares]
