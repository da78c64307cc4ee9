"""Cut matches into blocks: large enough to be cheap, small enough to share out and to show progress."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from rps.records import Pair
from rps.run.jobs import BlockResult
from rps.seats.child.wire import MOST_INSTANCES
from rps.settings import Settings

# Past these a message gets no cheaper, and memory and open files only grow.
BLOCK_MATCHES = 4096
_BLOCK_SEATS = 64
_BLOCK_ROUNDS = 8_000_000

BLOCK_SECONDS = 2.0
_SLOW_LOAD = 0.02
"""A shorter load is mostly imports, which later instances do not pay for."""

# What a match costs us, to start and for each round: in lockstep, and with processes to itself.
_OVERHEADS = {True: (100e-6, 0.1e-6), False: (0.01, 12e-6)}


def square_side(matches_a_pairing: int) -> int:
    """The side of the largest square of the cross-table that one block can hold."""
    return max(1, min(_BLOCK_SEATS // 2, math.isqrt(BLOCK_MATCHES // matches_a_pairing)))


class BlockPlanner:
    def __init__(self, settings: Settings) -> None:
        self._rounds = settings.rounds
        # A shared seat has the limits of one instance. This much of them leaves room for a pace that was misjudged.
        self._turn_seconds = min(settings.move_time, (settings.match_time or math.inf) / settings.rounds) / 4
        self._paces: dict[str, float] = {}
        self._loads: dict[str, float] = {}

    def note(self, result: BlockResult) -> None:
        self._paces |= result.paces
        self._loads |= {name: r.load_seconds * (r.load_seconds > _SLOW_LOAD) for name, r in result.reports.items()}

    def seconds(self, pair: Pair, in_lockstep: bool) -> float:
        """What one match will take. Until a bot's pace is known, that is a block to itself."""
        a, b = pair
        if a not in self._paces or b not in self._paces:
            return BLOCK_SECONDS
        start, overhead = _OVERHEADS[in_lockstep]
        return start + self._loads[a] + self._loads[b] + self._rounds * (overhead + self._paces[a] + self._paces[b])

    def _is_full(self, name: str, instances: int) -> bool:
        return instances == MOST_INSTANCES or (instances + 1) * self._paces.get(name, 0) > self._turn_seconds

    def cut(
        self, group: Iterable[tuple[Pair, int]], share: float, in_lockstep: bool
    ) -> Iterator[list[tuple[Pair, int]]]:
        """`share` is the seconds of work that each referee has ahead, in this group and the others."""
        most_seconds = share / math.ceil(share / BLOCK_SECONDS) if share else 0
        most_matches = min(BLOCK_MATCHES, _BLOCK_ROUNDS // self._rounds)
        block: list[tuple[Pair, int]] = []
        instances: Counter[str] = Counter()
        seconds = 0.0
        for pair, number in group:
            a, b = pair
            seats = len(instances) + (a not in instances) + (b not in instances)
            is_full = seats > _BLOCK_SEATS or self._is_full(a, instances[a]) or self._is_full(b, instances[b])
            if block and ((is_full and in_lockstep) or len(block) >= most_matches or seconds >= most_seconds):
                yield block
                block, instances, seconds = [], Counter(), 0.0
            block.append((pair, number))
            instances[a] += 1
            instances[b] += 1
            seconds += self.seconds(pair, in_lockstep)
        if block:
            yield block
