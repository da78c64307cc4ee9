"""Two models of a population in which those who win more have more offspring.

`payoffs[i, j]` is what one of type i gains in a round against one of type j, from -1 to 1.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Counts = NDArray[np.int64]

_STEPS_A_GENERATION = 5
_MORAN_PATIENCE = 50
"""Generations for each individual. Without selection a run takes about one."""
_CELLS_AT_ONCE = 200_000


def replicator(payoffs: Array, start: Array, generations: int) -> tuple[Array, Array]:
    """Each type's share at every generation from 0, and its mean share over that time.

    A share grows at the rate by which its payoff exceeds the mean. That is integrated by Runge and Kutta's method, on
    the logarithms, so that a type which all but dies out can come back.
    """

    def shares(logarithms: Array) -> Array:
        sizes: Array = np.exp(logarithms - logarithms.max())
        return sizes / float(sizes.sum())

    with np.errstate(divide="ignore"):
        logarithms = np.log(start)
    step, history, total = 1 / _STEPS_A_GENERATION, [shares(logarithms)], np.zeros(len(start))
    for _ in range(generations):
        for _ in range(_STEPS_A_GENERATION):
            first = shares(logarithms)
            second = shares(logarithms + payoffs @ first * step / 2)
            third = shares(logarithms + payoffs @ second * step / 2)
            fourth = shares(logarithms + payoffs @ third * step)
            mean = (first + 2 * second + 2 * third + fourth) / 6
            logarithms += payoffs @ mean * step
            total += mean * step
        history.append(shares(logarithms))
    return np.array(history), total / generations


def moran(
    payoffs: Array, start: Counts, selection: float, runs: int, seed: int, progress: Callable[[float, float], None]
) -> Counts:
    """For each type, the runs in which it took over the whole population.

    At each step one individual has a child, which replaces one drawn evenly. The parent is drawn in proportion to
    exp(selection * its mean payoff against all the others).
    """
    generator, size = np.random.default_rng(seed), int(start.sum())
    strengths = payoffs * selection / (size - 1)
    fixed = np.zeros(len(start), np.int64)
    batch = max(1, _CELLS_AT_ONCE // len(start))
    for begun in range(0, runs, batch):
        populations = _Populations(strengths, start, min(batch, runs - begun))
        for _ in range(_MORAN_PATIENCE * size):
            fixed += np.bincount(populations.take_fixed(), minlength=len(start))
            progress(int(fixed.sum()), runs)
            if not populations.counts.size:
                break
            for _ in range(size):
                populations.step(generator)
    return fixed


class _Populations:
    """Runs of the Moran process, side by side: a column for each run, and a row for each type that is alive in it."""

    def __init__(self, strengths: Array, start: Counts, runs: int) -> None:
        self._strengths = strengths
        self._types: Counts = np.repeat(np.arange(len(start))[:, None], runs, axis=1)
        self.counts: Counts = start[self._types]
        self._log_fitness: Array = (strengths @ start)[self._types]

    def step(self, generator: np.random.Generator) -> None:
        runs = np.arange(self.counts.shape[1])
        fitness = np.exp(self._log_fitness - self._log_fitness.max(axis=0))
        parent, victim = _drawn(self.counts * fitness, generator), _drawn(self.counts, generator)
        self.counts[parent, runs] += 1
        self.counts[victim, runs] -= 1
        rows, strengths = self._types * len(self._strengths), self._strengths.ravel()
        self._log_fitness += strengths[rows + self._types[parent, runs]] - strengths[rows + self._types[victim, runs]]

    def take_fixed(self) -> Counts:
        """Drop the runs that are over, and the types that have died out. Returns the winners of those runs."""
        alive = np.count_nonzero(self.counts, axis=0)
        order = np.argsort(self.counts == 0, axis=0, kind="stable")[: alive.max()]
        over, going = np.flatnonzero(alive == 1), np.flatnonzero(alive > 1)
        winners: Counts = self._types[order[0, over], over]
        kept = order[:, going], going
        self._types, self.counts, self._log_fitness = self._types[kept], self.counts[kept], self._log_fitness[kept]
        return winners


def _drawn(weights: NDArray[Any], generator: np.random.Generator) -> Counts:
    """A row of each column, in proportion to its weight."""
    totals = weights.cumsum(axis=0)
    rows: Counts = (totals <= generator.random(totals.shape[1]) * totals[-1]).sum(axis=0)
    return rows
