"""The standings of a season, from the places of each week."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Places = Mapping[str, int | None]
"""Of one week, by name. An entrant that was excluded has None."""


@dataclass(frozen=True)
class SeasonStanding:
    rank: int
    """By total, and shared by equal totals."""
    name: str
    places: tuple[int | None, ...]
    """Its rank in each week, or None where it did not play."""
    movement: int | None
    """Places gained from the week before the last to the last; None unless it played in both."""
    total: int


def rank_season(weeks: Sequence[Places]) -> list[SeasonStanding]:
    """Last place in a week is worth 1 and each place above it 1 more, so that missing a week never pays."""
    sizes = [sum(place is not None for place in week.values()) for week in weeks]
    places = _places_by_entrant(weeks)
    totals = {
        name: sum(size + 1 - place for size, place in zip(sizes, own, strict=True) if place)
        for name, own in places.items()
    }
    order = sorted(totals, key=lambda name: (-totals[name], name))
    ranks = {totals[name]: rank for rank, name in reversed(list(enumerate(order, 1)))}
    return [SeasonStanding(ranks[totals[n]], n, places[n], _movement(places[n]), totals[n]) for n in order]


def _movement(places: tuple[int | None, ...]) -> int | None:
    before, now = (None, *places)[-2:]
    return before - now if before and now else None


def _places_by_entrant(weeks: Sequence[Places]) -> dict[str, tuple[int | None, ...]]:
    """`Ada` one week is `ada` the next, under the later spelling; unless some week has both."""
    clashes = set()
    for week in weeks:
        spellings = {folded(name): name for name in week}
        clashes |= {folded(name) for name in week if spellings[folded(name)] != name}
    latest = {folded(name): name for week in weeks for name in week if folded(name) not in clashes}
    respelt = [{latest.get(folded(name), name): place for name, place in week.items()} for week in weeks]
    return {name: tuple(week.get(name) for week in respelt) for name in set().union(*respelt)}


def folded(name: str) -> str:
    """What the ways of typing one name have in common."""
    return unicodedata.normalize("NFD", name).casefold().strip()
