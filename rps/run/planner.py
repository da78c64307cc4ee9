"""Cut matches into blocks: large enough to be cheap, small enough to share out and to show progress."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from rps.records import Pair
from rps.run.jobs import BlockResult
from rps.seats.child.wire import MOST_INSTANCES
from rps.settings import Settings

# Past these a message gets no cheaper, and memory and open files only grow.
BLOCK_MATCHES = 4096
_BLOCK_SEATS = 64
_BLOCK_ROUNDS = 8_000_000

BLOCK_SECONDS = 2.0
_SLOW_LOAD = 0.05
"""A shorter load is mostly imports, which later instances do not pay for."""

# What we spend, at the start and in each round: on a seat, and on each match in it.
_SEAT_START, _SEAT_ROUND = 0.004, 8e-6
_MATCH_START, _MATCH_ROUND = 40e-6, 0.05e-6


def square_side(matches_a_pairing: int) -> int:
    """The side of the largest square of the cross-table that one block can hold."""
    return max(1, min(_BLOCK_SEATS // 2, math.isqrt(BLOCK_MATCHES // matches_a_pairing)))


class BlockPlanner:
    def __init__(self, settings: Settings) -> None:
        self._rounds = settings.rounds
        self._seat_seconds = _SEAT_START + _SEAT_ROUND * settings.rounds
        # A shared seat has the limits of one instance. This much of them leaves room for a pace that was misjudged.
        self._turn_seconds = min(settings.move_time, (settings.match_time or math.inf) / settings.rounds) / 4
        self._paces: dict[str, float] = {}
        self._loads: dict[str, float] = {}

    def note(self, result: BlockResult) -> None:
        self._paces |= result.paces
        self._loads |= {name: r.load_seconds * (r.load_seconds > _SLOW_LOAD) for name, r in result.reports.items()}

    def _seconds(self, pair: Pair, in_lockstep: bool) -> float:
        """What one match will take. Until a bot's pace is known, that is a block to itself."""
        a, b = pair
        if a not in self._paces or b not in self._paces:
            return BLOCK_SECONDS
        ours = _MATCH_START + _MATCH_ROUND * self._rounds if in_lockstep else 2 * self._seat_seconds
        return ours + self._loads[a] + self._loads[b] + self._rounds * (self._paces[a] + self._paces[b])

    def _is_full(self, name: str, instances: int) -> bool:
        return instances == MOST_INSTANCES or (instances + 1) * self._paces.get(name, 0) > self._turn_seconds

    def block_seconds(self, counts: dict[Pair, int], referees: int, in_lockstep: bool) -> float:
        """Equal shares of these matches; or smaller ones, which end more evenly, where few seats must open again.

        To that comes the cost of those seats. A block that needs fewer of them plays more matches instead.
        """
        pairings = list(Counter(chain(*counts)).values()) if in_lockstep else []
        seats_once = pairings.count(1) * self._seat_seconds
        seats_again = min(len(pairings) - pairings.count(1), _BLOCK_SEATS) * self._seat_seconds
        share = (seats_once + sum(self._seconds(pair, in_lockstep) * n for pair, n in counts.items())) / referees
        cheap = 20 * (seats_again + self._seat_seconds) if referees > 1 else math.inf
        return seats_again + share / (math.ceil(share / min(BLOCK_SECONDS, max(share / 8, cheap))) or 1)

    def cut(
        self, group: Iterable[tuple[Pair, int]], most_seconds: float, in_lockstep: bool
    ) -> Iterator[list[tuple[Pair, int]]]:
        most_matches = min(BLOCK_MATCHES, _BLOCK_ROUNDS // self._rounds)
        block: list[tuple[Pair, int]] = []
        instances: Counter[str] = Counter()
        seconds = 0.0
        for pair, number in group:
            a, b = pair
            seats = len(instances) + (a not in instances) + (b not in instances)
            is_full = seats > _BLOCK_SEATS or self._is_full(a, instances[a]) or self._is_full(b, instances[b])
            # A pairing that is split needs its seats twice, so a block in lockstep may run a little over.
            would_split = in_lockstep and len(instances) > 2 and block[-1][0] == pair
            is_long = seconds + len(instances) * self._seat_seconds * in_lockstep >= most_seconds * (
                1.25 if would_split else 1
            )
            if block and ((is_full and in_lockstep) or len(block) >= most_matches or is_long):
                yield block
                block, instances, seconds = [], Counter(), 0.0
            block.append((pair, number))
            instances[a] += 1
            instances[b] += 1
            seconds += self._seconds(pair, in_lockstep)
        if block:
            yield block
