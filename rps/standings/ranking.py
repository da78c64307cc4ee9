"""The standings of a tournament."""

import itertools
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rps import rules
from rps.records import Pairing
from rps.results.plan import Plan
from rps.schedule import Stage, advancing
from rps.standings import measures
from rps.standings.intervals import Interval, t_quantile
from rps.standings.measures import Measure

_Z = 1.959964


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


def rank(plan: Plan, pairings: Sequence[Pairing], stages: Sequence[Stage]) -> list[Standing]:
    from rps.standings import elo  # It brings numpy, which would hold up the start of play.

    if not plan.names:
        return []
    names = sorted(plan.names)
    places = {name: place for place, name in enumerate(names)}
    own: dict[str, list[Pairing]] = {name: [] for name in names}
    for pairing in pairings:
        own[pairing.players[0]].append(pairing)
        own[pairing.players[1]].append(pairing.flipped())
    byes = Counter(name for stage in stages for name in stage.byes if plan.format == "swiss")
    returns = {name: measures.mean_return(own[name]) for name in names}
    points = {name: sum(p.points for p in own[name]) + byes[name] * plan.matches for name in names}
    ratings = elo.fit(names, pairings)
    chosen = returns
    if plan.rank_by == "win-rate":
        chosen = {name: measures.win_rate(own[name]) for name in names}
    elif plan.rank_by == "points":
        chosen = {name: measures.points(own[name], byes[name] * plan.matches) for name in names}
    rating = {name: round(float(ratings.values[places[name]]), 3) for name in names}
    reached = _stages_survived(pairings, stages) if plan.format == "knockout" else Counter()

    def merit(name: str) -> tuple[float, ...]:
        buchholz = sum(points[p.players[1]] for p in own[name]) if plan.format == "swiss" else 0
        value = rating[name] if plan.rank_by == "elo" else chosen[name].estimate.value
        return reached[name], bool(own[name]), value, buchholz, returns[name].estimate.value

    def within_noise(a: str, b: str) -> bool:
        if reached[a] != reached[b]:
            return False
        if plan.rank_by == "elo":
            return rating[a] - rating[b] <= _Z * ratings.error_of_gap(places[a], places[b])
        return _within_noise(chosen[a], chosen[b], next((p for p in own[a] if p.players[1] == b), None))

    merits = {name: merit(name) for name in names}
    order = sorted(names, key=merits.__getitem__, reverse=True)
    ranks = {merits[name]: place for place, name in reversed(list(enumerate(order, 1)))}
    standings = []
    for name, below in itertools.zip_longest(order, order[1:]):
        mine, margin = own[name], _Z * ratings.error(places[name])
        rounds = sum(p.rounds_played for p in mine)
        standings.append(
            Standing(
                rank=ranks[merits[name]],
                name=name,
                win_rate=rules.win_rate(sum(p.wins for p in mine), sum(p.losses for p in mine)),
                mean_return=returns[name].estimate.value,
                return_interval=returns[name].estimate.interval,
                elo=rating[name],
                elo_interval=(round(rating[name] - margin, 3), round(rating[name] + margin, 3)),
                points=points[name],
                won=sum(p.won for p in mine),
                drawn=sum(p.drawn for p in mine),
                lost=sum(p.lost for p in mine),
                worst_opponent=min(((p.mean_return, p.players[1]) for p in mine), default=(0, None))[1],
                forfeits=sum(p.forfeits[0] for p in mine),
                seconds_a_move=sum(p.seconds[0] for p in mine) / rounds if rounds else None,
                within_noise_of_next=below is not None and within_noise(name, below),
            )
        )
    return standings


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
