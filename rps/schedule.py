"""Who meets whom. A format yields stages, and may read the results of one to draw up the next."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rps.records import Pair, Pairing


@dataclass(frozen=True)
class Stage:
    pairs: list[Pair]
    byes: tuple[str, ...] = ()


Results = Mapping[Pair, Pairing]
FORMATS = ("round-robin", "gauntlet", "swiss", "knockout")


def stages(format: str, names: Sequence[str], candidates: int, results: Results) -> Iterator[Stage]:
    """In a gauntlet, the first `candidates` of the names each meet all the rest."""
    if format == "round-robin":
        yield Stage(list(itertools.combinations(names, 2)))
    elif format == "gauntlet":
        yield Stage(list(itertools.product(names[:candidates], names[candidates:])))
    else:
        yield from (swiss if format == "swiss" else knockout)(names, results)


def knockout(names: Sequence[str], results: Results) -> Iterator[Stage]:
    alive = bracket(names)
    while len(alive) > 1:
        ties = list(zip(alive[::2], alive[1::2], strict=True))
        pairs = {tie: in_seed_order(names, tie[0], tie[1]) for tie in ties if tie[0] and tie[1]}
        yield Stage(list(pairs.values()), tuple(a or b for a, b in ties if not (a and b)))
        alive = [advancing(results[pairs[tie]]) if tie in pairs else tie[0] or tie[1] for tie in ties]


def swiss(names: Sequence[str], results: Results) -> Iterator[Stage]:
    """Neighbours on points meet, never twice. The lowest who has not had a bye gets the next one."""
    points: dict[str, float] = defaultdict(float)
    returns: Counter[str] = Counter()
    met: set[frozenset[str]] = set()
    rested: set[str] = set()
    for _ in range(stage_count(len(names))):
        order = sorted(names, key=lambda name: (-points[name], -returns[name], name))
        stage = _swiss_stage(order, met, rested)
        yield stage
        for pairing in (results[pair] for pair in stage.pairs):
            met.add(frozenset(pairing.players))
            for side in (pairing, pairing.flipped()):
                points[side.players[0]] += side.points
                returns[side.players[0]] += side.wins - side.losses
        for name in stage.byes:
            rested.add(name)
            points[name] += results[stage.pairs[0]].matches


def stage_count(entrants: int) -> int:
    """Enough stages of a Swiss or a knockout to leave one entrant unbeaten."""
    return (entrants - 1).bit_length()


def pairing_count(format: str, entrants: int, candidates: int = 1) -> int:
    if format == "round-robin":
        return entrants * (entrants - 1) // 2
    if format == "gauntlet":
        return candidates * max(entrants - candidates, 0)
    return entrants // 2 * stage_count(entrants) if format == "swiss" else max(entrants - 1, 0)


def bracket(names: Sequence[str]) -> list[str]:
    """Entrants from top to bottom, seeded in the order named, so that the first two can meet only in the final.

    An empty name is a bye, and the top seeds get those.
    """
    seeds = [0]
    while len(seeds) < len(names):
        seeds = [seed for upper in seeds for seed in (upper, 2 * len(seeds) - 1 - upper)]
    return [names[seed] if seed < len(names) else "" for seed in seeds]


def in_seed_order(names: Sequence[str], a: str, b: str) -> Pair:
    return (a, b) if names.index(a) < names.index(b) else (b, a)


def advancing(pairing: Pairing) -> str:
    """More matches won; then the higher total return; then the higher seed, who is the first player."""
    return pairing.players[(pairing.won, pairing.wins) < (pairing.lost, pairing.losses)]


def _swiss_stage(order: list[str], met: set[frozenset[str]], rested: set[str]) -> Stage:
    choices = [(name,) for name in reversed(order) if name not in rested] if len(order) % 2 else [()]
    for byes in choices:
        if pairs := _without_rematch([name for name in order if name not in byes], met):
            return Stage(pairs, byes)
    raise AssertionError("with no more stages than half the entrants, a full set of new pairs exists")


def _without_rematch(order: list[str], met: set[frozenset[str]]) -> list[Pair] | None:
    """From the top, each takes the nearest that it has not met; at a dead end, the last choice is undone."""
    waiting, chosen, place = list(order), [], 1
    while waiting:
        while place < len(waiting) and frozenset((waiting[0], waiting[place])) in met:
            place += 1
        if place < len(waiting):
            partner = waiting.pop(place)
            chosen.append((waiting.pop(0), partner, place))
            place = 1
        elif chosen:
            first, partner, place = chosen.pop()
            waiting.insert(0, first)
            waiting.insert(place, partner)
            place += 1
        else:
            return None
    return [(first, partner) for first, partner, _ in chosen]
