"""The mean return of each entrant against each other, as a matrix."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from rps.records import Pairing


class Payoffs(np.ndarray[tuple[int, int], np.dtype[np.float64]]):
    """An array whose rows are `names` and whose columns are `opponents`.

    What is taken or worked out from it has no names, since they might no longer fit.
    """

    names: list[str]
    opponents: list[str]

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        return np.asarray(array)[()]


def payoff_matrix(names: Sequence[str], opponents: Sequence[str], pairings: Iterable[Pairing]) -> Payoffs:
    """NaN where two have not met. Against itself an entrant has 0, which is what it can expect."""
    rows, columns = ({name: place for place, name in enumerate(side)} for side in (names, opponents))
    matrix = np.full((len(rows), len(columns)), np.nan)
    for name in rows.keys() & columns.keys():
        matrix[rows[name], columns[name]] = 0
    for pairing in pairings:
        a, b = pairing.players
        if a in rows and b in columns:
            matrix[rows[a], columns[b]] = pairing.mean_return
        if b in rows and a in columns:
            matrix[rows[b], columns[a]] = 0 - pairing.mean_return
    payoffs = matrix.view(Payoffs)
    payoffs.names, payoffs.opponents = list(rows), list(columns)
    return payoffs
