"""An entrant's mean return, win rate and points, each with its noise.

Its opponents are given, not drawn, so the noise is that between the matches of each pairing. Where a pairing
has one match that cannot be seen, and the wider scatter of all its matches is used.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from rps.records import Pairing
from rps.standings.intervals import Estimate, total_of

Sums = Callable[[Pairing], tuple[float, float]]
"""Over a pairing's matches: the sum of a quantity, and of its square."""


@dataclass(frozen=True)
class Measure:
    estimate: Estimate
    variance_against: Callable[[Pairing], float]
    """The part of the estimate's variance that comes from one of its pairings."""


def _weighing(win: float, loss: float) -> Sums:
    return lambda p: (
        win * p.wins + loss * p.losses,
        win * win * p.squares[0] + 2 * win * loss * p.squares[1] + loss * loss * p.squares[2],
    )


def _variance(count: int, total: float, squares: float) -> float:
    """Of the sum of `count` samples."""
    return max(0.0, (count * squares - total * total) / (count - 1)) if count > 1 else 0.0


def _measure(value: float, scale: float, pairings: Sequence[Pairing], sums: Sums, limit: float = math.inf) -> Measure:
    groups = [(pairing.matches, *sums(pairing)) for pairing in pairings]
    if any(count == 1 for count, _, _ in groups):
        groups = [(sum(g[0] for g in groups), sum(g[1] for g in groups), sum(g[2] for g in groups))]
    parts = [(scale**2 * _variance(*group), group[0] - 1) for group in groups if group[0] > 1]
    estimate = total_of(value, parts) if parts else Estimate(value)
    return Measure(
        replace(estimate, limit=limit), lambda pairing: scale**2 * _variance(pairing.matches, *sums(pairing))
    )


def mean_return(pairings: Sequence[Pairing]) -> Measure:
    matches = sum(p.matches for p in pairings) or 1
    rounds = sum(p.wins + p.losses + p.ties for p in pairings) / matches
    return _measure(sum(p.wins - p.losses for p in pairings) / matches, 1 / matches, pairings, _weighing(1, -1), rounds)


def weighted_return(value: float, pairings: Sequence[Pairing], weights: Mapping[str, float]) -> Measure:
    """The noise of a return against a mixture of opponents, whose weights are taken as given."""

    def sums(pairing: Pairing) -> tuple[float, float]:
        share = weights[pairing.players[1]] / pairing.matches
        return _weighing(share, -share)(pairing)

    counted = [pairing for pairing in pairings if weights[pairing.players[1]]]
    # An entrant that is the whole mixture returns 0 against it, with no noise.
    return _measure(value, 1, counted, sums) if counted else Measure(Estimate(value, 0), lambda pairing: 0)


def win_rate(pairings: Sequence[Pairing]) -> Measure:
    """A ratio of sums, so its noise is by the delta method. With only ties, it counts as 50."""
    wins, decided = sum(p.wins for p in pairings), sum(p.wins + p.losses for p in pairings)
    share = wins / decided if decided else 0.5
    return _measure(100 * share, 100 / (decided or 1), pairings, _weighing(1 - share, -share))


def points(pairings: Sequence[Pairing], from_byes: float = 0) -> Measure:
    total = sum(p.points for p in pairings) + from_byes
    return _measure(total, 1, pairings, lambda p: (p.points, p.won + p.drawn / 4))
