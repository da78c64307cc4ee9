"""The standings of a tournament."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rps import rules
from rps.records import Pairing
from rps.results.plan import Plan
from rps.schedule import Stage, advancing
from rps.standings import measures
from rps.standings.intervals import NORMAL_95, Interval, t_quantile
from rps.standings.measures import Measure

if TYPE_CHECKING:
    from rps.standings.nash import NashAverage


@dataclass(frozen=True)
class Standing:
    rank: int
    """Shared by entrants that nothing separates."""
    name: str
    win_rate: float | None
    mean_return: float
    return_interval: Interval | None
    elo: float
    elo_interval: Interval
    points: float
    won: int
    drawn: int
    lost: int
    worst_opponent: str | None
    forfeits: int
    seconds_a_move: float | None
    within_noise_of_next: bool
    nash_weight: float | None = None
    nash_return: float | None = None
    """These two are worked out only when the ranking is by them."""


def rank(plan: Plan, pairings: Sequence[Pairing], stages: Sequence[Stage], with_elo: bool = True) -> list[Standing]:
    """Without `with_elo` the ratings may be NaN. They need numpy, whose import takes as long as a small tournament."""
    if not plan.names:
        return []
    names = sorted(plan.ranked)
    own: dict[str, list[Pairing]] = {name: [] for name in plan.names}
    for pairing in pairings:
        own[pairing.players[0]].append(pairing)
        own[pairing.players[1]].append(pairing.flipped())
    byes = Counter(name for stage in stages for name in stage.byes if plan.format == "swiss")
    returns = {name: measures.mean_return(own[name]) for name in names}
    points = {name: sum(p.points for p in own[name]) + byes[name] * plan.matches for name in names}
    ratings = _Elo(plan.names, pairings) if with_elo or plan.rank_by == "elo" else None
    nash = _nash_average(plan, pairings) if plan.rank_by == "nash" else None
    chosen = returns
    if plan.rank_by == "win-rate":
        chosen = {name: measures.win_rate(own[name]) for name in names}
    elif plan.rank_by == "points":
        chosen = {name: measures.points(own[name], byes[name] * plan.matches) for name in names}
    elif nash:
        chosen = {name: measures.weighted_return(nash.returns[name], own[name], nash.opponents) for name in names}
    by_elo = ratings if plan.rank_by == "elo" else None
    reached = _stages_survived(pairings, stages) if plan.format == "knockout" else Counter()

    def merit(name: str) -> tuple[float, ...]:
        if nash:  # Mean return must break no tie here, since clones change it.
            return bool(own[name]), nash.returns[name], nash.weights_with_clones[name]
        buchholz = sum(points[p.players[1]] for p in own[name]) if plan.format == "swiss" else 0
        value = by_elo.rating(name) if by_elo else chosen[name].estimate.value
        return reached[name], bool(own[name]), value, buchholz, returns[name].estimate.value

    def within_noise(a: str, b: str) -> bool:
        if reached[a] != reached[b]:
            return False
        if by_elo:
            return by_elo.within_noise(a, b)
        return _within_noise(chosen[a], chosen[b], next((p for p in own[a] if p.players[1] == b), None))

    merits = {name: merit(name) for name in names}
    order = sorted(names, key=merits.__getitem__, reverse=True)
    ranks = {merits[name]: place for place, name in reversed(list(enumerate(order, 1)))}
    standings = []
    for name, below in itertools.zip_longest(order, order[1:]):
        mine = own[name]
        rounds = sum(p.rounds_played for p in mine)
        standings.append(
            Standing(
                rank=ranks[merits[name]],
                name=name,
                win_rate=rules.win_rate(sum(p.wins for p in mine), sum(p.losses for p in mine)),
                mean_return=returns[name].estimate.value,
                return_interval=returns[name].estimate.interval,
                elo=ratings.rating(name) if ratings else math.nan,
                elo_interval=ratings.interval(name) if ratings else (math.nan, math.nan),
                points=points[name],
                won=sum(p.won for p in mine),
                drawn=sum(p.drawn for p in mine),
                lost=sum(p.lost for p in mine),
                worst_opponent=min(((p.mean_return, p.players[1]) for p in mine), default=(0, None))[1],
                forfeits=sum(p.forfeits[0] for p in mine),
                seconds_a_move=sum(p.seconds[0] for p in mine) / rounds if rounds else None,
                within_noise_of_next=below is not None and within_noise(name, below),
                nash_weight=nash.weights[name] if nash else None,
                nash_return=nash.returns[name] if nash else None,
            )
        )
    return standings


class _Elo:
    """Ratings by name, rounded so that what is equal in theory is equal here."""

    def __init__(self, names: Sequence[str], pairings: Sequence[Pairing]) -> None:
        from rps.standings import elo

        self._places = {name: place for place, name in enumerate(sorted(names))}
        self._fit = elo.fit(list(self._places), pairings)

    def rating(self, name: str) -> float:
        return round(float(self._fit.values[self._places[name]]), 3)

    def interval(self, name: str) -> Interval:
        rating, margin = self.rating(name), NORMAL_95 * self._fit.error(self._places[name])
        return round(rating - margin, 3), round(rating + margin, 3)

    def within_noise(self, a: str, b: str) -> bool:
        return self.rating(a) - self.rating(b) <= NORMAL_95 * self._fit.error_of_gap(self._places[a], self._places[b])


def _nash_average(plan: Plan, pairings: Sequence[Pairing]) -> "NashAverage":
    from rps.standings.nash import nash_average
    from rps.standings.payoffs import payoff_matrix

    return nash_average(payoff_matrix(sorted(plan.ranked), sorted(plan.unranked or plan.ranked), pairings))


def _stages_survived(pairings: Sequence[Pairing], stages: Sequence[Stage]) -> Counter[str]:
    return Counter([*map(advancing, pairings), *(name for stage in stages for name in stage.byes)])


def _within_noise(upper: Measure, lower: Measure, between: Pairing | None) -> bool:
    a, b = upper.estimate, lower.estimate
    if a.error is None or b.error is None:
        return True
    # In their own matches one's luck is the other's loss, which widens the noise of the gap.
    shared = math.sqrt(upper.variance_against(between) * lower.variance_against(between.flipped())) if between else 0
    freedom = min((estimate.freedom for estimate in (a, b) if estimate.error), default=1)
    return a.value - b.value <= t_quantile(freedom) * math.sqrt(a.error**2 + b.error**2 + 2 * shared)
