"""Matches as arrays, end to end, and what was known before each round.

A move is 0, 1 or 2, so that `(move + 1) % 3` beats it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rps.records import Pair
from rps.rules import MOVES

Ints = NDArray[np.intp]
UNKNOWN = -1
MOST_ROUNDS = 500_000
_NUMBERS = bytes.maketrans(MOVES.encode(), bytes(range(3)))


@dataclass(frozen=True)
class History:
    mine: Ints
    """The moves of the side that is studied."""
    theirs: Ints
    place: Ints
    """Each round's number in its match, from 0."""
    finding: NDArray[np.bool_]
    """The half of the rounds in which habits are looked for. The other half measures them."""

    @classmethod
    def of(cls, matches: Iterable[Pair]) -> "History":
        """A repeated match tells nothing new, and counts once. A match ends at its first non-move."""
        sides, places = ["", ""], [np.arange(0)]
        for moves in dict.fromkeys(matches):
            length = min(MOST_ROUNDS - len(sides[0]), *(len(re.split("[^RPS]", side)[0]) for side in moves))
            sides = [before + side[:length] for before, side in zip(sides, moves, strict=True)]
            places.append(np.arange(length))
        mine, theirs = (np.frombuffer(side.encode().translate(_NUMBERS), np.uint8).astype(np.intp) for side in sides)
        place = np.concatenate(places)
        # One of each two rounds, by lot, so that no cycle falls into one half. The lots are the same in every match,
        # or a bot that plays the same moves in each would be measured on the very moves that it was studied on.
        lots = np.random.default_rng(0).integers(2, size=len(place) // 2 + 1)
        return cls(mine, theirs, place, (place % 2 == lots[place // 2]) ^ bool(lots[0]))

    def ago(self, values: Ints, rounds: int, before_the_start: int = UNKNOWN) -> Ints:
        return np.where(self.place >= rounds, np.roll(values, rounds), before_the_start)

    def last(self, values: Ints, count: int, base: int = 3) -> Ints:
        """The last `count` values as the digits of one number, oldest first."""
        number = sum((np.roll(values, back + 1) * base**back for back in range(count)), np.zeros_like(values))
        return np.where(self.place >= count, number, UNKNOWN)

    def totals(self, values: Ints, window: int | None = None) -> Ints:
        """The sum of the earlier rounds of the match, or of the last `window` of them."""
        before = np.cumsum(values, axis=0) - values
        back = self.place if window is None else np.minimum(self.place, window)
        totals: Ints = before - before[np.arange(len(back)) - back]
        return totals

    def totals_alike(self, values: Ints, situation: Ints) -> Ints:
        """The sum of the match's earlier rounds that had the same situation."""
        order, is_first = self._grouped(situation)
        before = np.cumsum(values[order], axis=0) - values[order]
        totals = np.empty_like(before)
        totals[order] = before - before[np.flatnonzero(is_first)[np.cumsum(is_first) - 1]]
        return totals

    def last_alike(self, values: Ints, situation: Ints) -> Ints:
        """The value in the match's latest round that had the same situation."""
        order, is_first = self._grouped(situation)
        latest = np.empty_like(values)
        latest[order] = np.where(is_first, UNKNOWN, np.roll(values[order], 1))
        return latest

    def _grouped(self, situation: Ints) -> tuple[Ints, NDArray[np.bool_]]:
        """An order that brings together the rounds of one situation and match, and where each such group starts."""
        order = np.argsort(situation.astype(np.int8), kind="stable")
        match = order - self.place[order]
        return order, (np.diff(situation[order], prepend=UNKNOWN - 1) != 0) | (np.diff(match, prepend=-1) != 0)
