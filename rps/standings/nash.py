"""Nash averaging (Balduzzi et al., "Re-evaluating Evaluation", arXiv 1806.02643).

Two sides each choose an entrant, and are paid its mean return against the other's. Of that game's equilibria, the one
of greatest entropy is unique. An entrant that is never worth choosing has no weight in it, and nor have its clones.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rps.standings.payoffs import Payoffs

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]

_PRECISION = 1e-15
"""Of the product of a weight and what it would lose by being chosen, which is 0 at an equilibrium."""
_NEGLIGIBLE = 1e-10
_MOST_STEPS = 200


class Equilibrium(NamedTuple):
    rows: Array
    columns: Array
    """The weights of each side, which sum to 1."""


class NashAverage(NamedTuple):
    """Each by name, and rounded so that what is equal in theory is equal here."""

    weights: dict[str, float]
    returns: dict[str, float]
    """Against the opponents' mixture."""
    weights_with_clones: dict[str, float]
    """The weight of all the entrants that have the very same returns, and so share it."""
    opponents: dict[str, float]


def nash_average(payoffs: Payoffs) -> NashAverage:
    """A pairing that is still to be played counts as even."""
    game = np.nan_to_num(np.asarray(payoffs))
    rows, columns = equilibrium(game)
    returns = game @ columns
    returns[rows > 0] = rows @ returns
    kinds: dict[bytes, float] = defaultdict(float)
    for row, weight in zip(game, rows, strict=True):
        kinds[row.tobytes()] += weight

    def named(names: list[str], values: Array) -> dict[str, float]:
        return dict(zip(names, (values.round(6) + 0).tolist(), strict=True))

    together = np.array([kinds[row.tobytes()] for row in game])
    names, opponents = payoffs.names, payoffs.opponents
    return NashAverage(named(names, rows), named(names, returns), named(names, together), named(opponents, columns))


def equilibrium(payoffs: Array) -> Equilibrium:
    """Of the zero-sum game in which the row is paid `payoffs`."""
    game = payoffs / (np.abs(payoffs).max() or 1)
    rows, columns = _central_equilibrium(game)
    return Equilibrium(_most_even(game, rows, columns > 0), _most_even(-game.T, columns, rows > 0))


def _central_equilibrium(game: Array) -> Equilibrium:
    """An equilibrium that gives weight to every strategy that any equilibrium does.

    That is where an interior-point method ends, on the game's linear program and its dual. A simplex would end at a
    corner, with all of the weight on one of two clones.
    """
    height, width = game.shape
    positive = game + 2
    matrix = np.block([[np.zeros((height, height)), -positive], [positive.T, np.zeros((width, width))]])
    weights = np.concatenate([np.full(height, 2 / height), np.full(width, 1 / (4 * width))])
    slacks = matrix @ weights + np.repeat([1, -1], game.shape)

    def direction(weights: Array, slacks: Array, target: float) -> tuple[Array, Array]:
        change = np.linalg.solve(matrix + np.diag(slacks / weights), target / weights - slacks)
        return change, target / weights - slacks - slacks / weights * change

    weights, slacks = _follow_path(weights, slacks, direction)
    rows, columns = np.split(np.where(weights > slacks, weights, 0), [height])
    return Equilibrium(rows / rows.sum(), columns / columns.sum())


def _most_even(game: Array, start: Array, is_answer: Mask) -> Array:
    """The rows' equilibrium weights of greatest entropy. `is_answer` marks the columns that have weight.

    Against those the return must stay as it is at `start`, and against the rest it must not fall below that.
    """
    used = start > 0
    returns, weights = game[used].T, start[used]
    _, sizes, axes = np.linalg.svd(np.vstack([returns[is_answer], np.ones(len(weights))]))
    free = axes[np.count_nonzero(sizes > _NEGLIGIBLE * sizes[0]) :].T
    if not free.size:
        return start
    others = returns[~is_answer] - returns[is_answer].mean(axis=0)
    # The weights come first among the quantities that must stay above 0.
    bounds = np.vstack([free, others @ free])
    count = len(weights)

    def direction(margins: Array, prices: Array, target: float) -> tuple[Array, Array]:
        curvature, slope = prices / margins, target / margins
        curvature[:count] += 1 / margins[:count]
        slope[:count] -= np.log(margins[:count])
        root = np.sqrt(curvature)
        change = bounds @ np.linalg.lstsq(bounds * root[:, None], slope / root, rcond=None)[0]
        return change, target / margins - prices - prices / margins * change

    margins = np.concatenate([weights, np.maximum(others @ weights, _NEGLIGIBLE)])
    margins, _ = _follow_path(margins, 1 / margins, direction)
    even = np.zeros(len(start))
    even[used] = margins[:count]
    return even


def _follow_path(
    values: Array, partners: Array, direction: Callable[[Array, Array, float], tuple[Array, Array]]
) -> tuple[Array, Array]:
    """Newton's steps, which bring each value's product with its partner towards 0 while both stay positive."""
    length = 0.0
    for _ in range(_MOST_STEPS):
        mean = float(values @ partners) / len(values)
        if mean < _PRECISION:
            break
        changes = direction(values, partners, mean * (0.1 if length > 0.5 else 0.5))
        shrinkage = max(float((-change / old).max()) for change, old in zip(changes, (values, partners), strict=True))
        length = 0.95 / max(shrinkage, 0.95)
        values, partners = values + length * changes[0], partners + length * changes[1]
    return values, partners
