"""95% intervals from Student's t, and of a share of trials."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

Interval = tuple[float, float]
NORMAL_95 = 1.959964


def _inside(t: float, freedom: int) -> float:
    """P(|T| < t), by the finite series of Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    angle = math.atan(t / math.sqrt(freedom))
    odd = freedom % 2
    term, total = math.cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if odd else math.sin(angle) * total


@cache
def t_quantile(freedom: int, level: float = 0.95) -> float:
    """The t for which P(|T| < t) is `level`."""
    if freedom > 200:
        # The quantile is all but linear in 1 / freedom from here on.
        far, near = t_quantile(100, level), t_quantile(200, level)
        return near + (far - near) * (200 / freedom - 1)
    low, high = 0.0, 1e6
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _inside(middle, freedom) < level else (low, middle)
    return high


@dataclass(frozen=True)
class Estimate:
    value: float
    error: float | None = None
    """The standard error. One match has none."""
    freedom: int = 1
    limit: float = math.inf
    """The true value cannot be further than this from 0, and so nor can the interval."""

    def margin(self, level: float = 0.95) -> float | None:
        return None if self.error is None else t_quantile(self.freedom, level) * self.error

    @property
    def interval(self) -> Interval | None:
        margin = self.margin()
        return None if margin is None else (max(self.value - margin, -self.limit), min(self.value + margin, self.limit))

    @property
    def percent_interval(self) -> Interval | None:
        """The interval of a percentage, which cannot pass 0 or 100."""
        interval = self.interval
        return interval and (max(0.0, interval[0]), min(100.0, interval[1]))


def deviation(samples: Sequence[float]) -> float | None:
    if len(samples) < 2:
        return None
    centre = math.fsum(samples) / len(samples)
    return math.sqrt(math.fsum((sample - centre) ** 2 for sample in samples) / (len(samples) - 1))


def mean_of(samples: Sequence[float]) -> Estimate:
    spread = deviation(samples)
    error = None if spread is None else spread / math.sqrt(len(samples))
    return Estimate(math.fsum(samples) / len(samples), error, max(1, len(samples) - 1))


def of_share(count: int, trials: int) -> Interval:
    """Wilson's interval, which stays within 0 and 1, and is not a point when the count is 0."""
    square = NORMAL_95**2
    centre, reach = count + square / 2, math.sqrt(square * count * (trials - count) / trials + square**2 / 4)
    return round((centre - reach) / (trials + square), 9) + 0, round((centre + reach) / (trials + square), 9)


def total_of(value: float, parts: Sequence[tuple[float, int]]) -> Estimate:
    """A sum of independent parts, each a variance with its degrees of freedom, by Welch and Satterthwaite."""
    variance = math.fsum(part for part, _ in parts)
    scatter = math.fsum(part**2 / freedom for part, freedom in parts)
    return Estimate(value, math.sqrt(variance), max(1, round(variance**2 / scatter)) if scatter else 1)
