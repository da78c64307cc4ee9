"""A test that may be looked at after every match and still keeps its error rate.

It is the confidence sequence of the scale-invariant t mixture (Lai, 1976): for normal samples of any variance,
the chance that it ever leaves out the true mean is at most the error rate.
"""

import math
from collections.abc import Sequence
from typing import Literal

from rps.standings.intervals import Interval, deviation

Verdict = Literal["better", "worse", "same", "undecided"]

FIRST_LOOK = 16
"""Fewer matches would leave hash seeds unseen, and say too little of a spread that is far from normal."""
_PRIOR_PRECISION = 8
"""Makes the test quickest for gaps of about a third of a standard deviation."""


def running_interval(samples: Sequence[float], error_rate: float) -> Interval | None:
    count, spread = len(samples), deviation(samples)
    if count < FIRST_LOOK or spread is None:
        return None
    weight = count + _PRIOR_PRECISION
    share = (1 - (error_rate**2 * _PRIOR_PRECISION / weight) ** (1 / count)) * weight / count
    if share >= 1:
        return None
    mean, radius = math.fsum(samples) / count, spread * math.sqrt((count - 1) / count * share / (1 - share))
    return mean - radius, mean + radius


def verdict(interval: Interval | None, margin: float) -> Verdict:
    """`same` means that the gap is known to be smaller than `margin`."""
    if interval is None:
        return "undecided"
    low, high = interval
    return "better" if low > 0 else "worse" if high < 0 else "same" if max(high, -low) < margin else "undecided"
