"""A bot's three figures against a population (Lanctot et al., arXiv 2303.03196)."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rps.records import Pairing
from rps.standings import measures
from rps.standings.intervals import Interval

ENOUGH_MATCHES = 100

PUBLISHED = {
    "greenberg": (288.2, 3.6, 284.5),
    "iocainebot": (255.0, 5.0, 250.0),
    "biopic": (196.4, 36.7, 159.7),
}
"""Population return, exploitability and aggregate of the RoShamBo leaders, from that paper's cross-table."""


FIGURES = ("population_return", "exploitability", "aggregate")


@dataclass(frozen=True)
class PopulationScore:
    population_return: float
    exploitability: float
    aggregate: float
    intervals: dict[str, Interval | None]
    """Of each of FIGURES."""
    opponents: dict[str, float] = field(repr=False)
    """The mean return against each."""
    opponent_intervals: dict[str, Interval | None] = field(repr=False)
    too_few_matches: bool
    """Noise is a large part of the exploitability."""


def population_score(pairings: Sequence[Pairing]) -> PopulationScore:
    opponents = {pairing.players[1]: measures.mean_return([pairing]).estimate for pairing in pairings}
    mean = measures.mean_return(pairings).estimate
    worst = 0 - min(estimate.value for estimate in opponents.values())
    loss = aggregate = None
    if mean.interval and all(estimate.interval for estimate in opponents.values()):
        # The largest of many noisy losses is too large, so the lower bound has to hold for all of them at once.
        level = 1 - 0.05 / len(opponents)
        low = max(-e.value - (e.margin(level) or 0) for e in opponents.values())
        loss = max(low, -mean.limit), min(max(-e.value + (e.margin() or 0) for e in opponents.values()), mean.limit)
        aggregate = mean.interval[0] - loss[1], mean.interval[1] - loss[0]
    too_few = loss is None or (pairings[0].matches < ENOUGH_MATCHES and worst - loss[0] > abs(worst) / 4)
    return PopulationScore(
        mean.value,
        worst,
        mean.value - worst,
        dict(zip(FIGURES, (mean.interval, loss, aggregate), strict=True)),
        {name: estimate.value for name, estimate in opponents.items()},
        {name: estimate.interval for name, estimate in opponents.items()},
        too_few,
    )
