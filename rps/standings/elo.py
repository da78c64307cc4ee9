"""Elo ratings as a Bradley-Terry fit over all matches at once, so that their order does not matter."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rps.records import Pairing

MEAN = 1500.0
PRIOR_DRAWS = 0.5
"""Each entrant has drawn this many matches with an average opponent, which keeps a clean sweep finite."""

_SCALE = 400 / math.log(10)
Array = NDArray[np.float64]


@dataclass(frozen=True)
class Ratings:
    values: Array
    covariance: Array

    def error(self, index: int) -> float:
        return math.sqrt(self.covariance[index, index])

    def error_of_gap(self, a: int, b: int) -> float:
        return math.sqrt(max(0, self.covariance[a, a] + self.covariance[b, b] - 2 * self.covariance[a, b]))


def fit(names: Sequence[str], pairings: Sequence[Pairing]) -> Ratings:
    """A win is 1 and a draw is a half. Newton's method finds the most likely ratings, whose mean is `MEAN`."""
    size, index = len(names), {name: place for place, name in enumerate(names)}
    # In one order and from one side, so that even the rounding is the same however the entrants were named.
    rows: list[tuple[float, ...]] = sorted(
        (a, b, p.matches, p.points, p.drawn) if a < b else (b, a, p.matches, p.matches - p.points, p.drawn)
        for p in pairings
        for a, b in [(index[p.players[0]], index[p.players[1]])]
    )
    rows += [(place, size, PRIOR_DRAWS, PRIOR_DRAWS / 2, 0) for place in range(size)]
    columns = np.array(rows, dtype=np.float64).T
    first, second = columns[:2].astype(np.intp)
    matches, points, draws = columns[2:]

    def spread(weights: Array) -> Array:
        """The matrix of sums over pairings, less the row and column of the average opponent, who stays at 0."""
        matrix = np.zeros((size + 1, size + 1))
        matrix[first, second] = matrix[second, first] = -weights
        np.fill_diagonal(matrix, -matrix.sum(axis=1))
        return matrix[:size, :size]

    strength = np.zeros(size + 1)
    for _ in range(200):
        chance = 0.5 + np.tanh((strength[first] - strength[second]) / 2) / 2
        weights, surprise = matches * chance * (1 - chance), points - matches * chance
        gradient = np.bincount(first, surprise, size + 1) - np.bincount(second, surprise, size + 1)
        step = np.linalg.solve(spread(weights), gradient[:size])
        longest = np.abs(step).max()
        strength[:size] += step / max(1, longest / 2)
        if longest < 1e-7:
            break
    # A draw varies less than the half win and half loss that the likelihood takes it for: hence the sandwich.
    inverse = np.linalg.inv(spread(weights))
    inverse -= inverse.mean(axis=0)
    covariance = inverse @ spread(np.maximum(weights - draws / 4, weights / (matches + 1))) @ inverse.T
    return Ratings(MEAN + _SCALE * (strength[:size] - strength[:size].mean()), _SCALE**2 * covariance)
