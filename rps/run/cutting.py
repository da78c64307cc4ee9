"""Cut a group of matches into blocks: large enough to be cheap, small enough to share out and to show progress."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from rps.records import Pair

Matches = list[tuple[Pair, int]]

# Past these a message gets no cheaper, and memory and open files only grow.
BLOCK_MATCHES = 4096
_BLOCK_SEATS = 64
_BLOCK_ROUNDS = 8_000_000
SEAT_INSTANCES = 512

BLOCK_SECONDS = 2.0
_SLOW_LOAD = 0.2

# What a match costs when it has processes to itself: to start them, and for each round.
_SINGLE_START, _SINGLE_ROUND = 0.02, 15e-6


def square_side(matches_a_pairing: int) -> int:
    """The side of the largest square of the cross-table that one block can hold."""
    return max(1, min(_BLOCK_SEATS // 2, math.isqrt(BLOCK_MATCHES // matches_a_pairing)))


class Cutter:
    def __init__(self, rounds: int, referees: int) -> None:
        self.rounds, self.referees = rounds, referees
        self.paces: dict[str, float] = {}
        """Each entrant's seconds a move, as last seen."""
        self._loads: dict[str, float] = {}

    def note_loads(self, seconds: dict[str, float]) -> None:
        """A short first load is mostly imports, which later instances do not pay for."""
        self._loads |= {name: taken for name, taken in seconds.items() if taken > _SLOW_LOAD}

    def _seconds(self, name: str) -> float:
        return self._loads.get(name, 0) + self.rounds * self.paces.get(name, 0)

    def cut(self, group: Iterable[tuple[Pair, int]], left: int, singly: bool) -> Iterator[Matches]:
        """`left` is the number of matches that the referees have to share, in this group and the others."""
        most = min(math.ceil(left / self.referees), BLOCK_MATCHES, _BLOCK_ROUNDS // self.rounds)
        overhead = _SINGLE_START + _SINGLE_ROUND * self.rounds if singly else 0
        block: Matches = []
        instances: Counter[str] = Counter()
        seconds = 0.0
        for pair, number in group:
            a, b = pair
            seats = len(instances) + (a not in instances) + (b not in instances)
            is_full = seats > _BLOCK_SEATS or max(instances[a], instances[b]) == SEAT_INSTANCES
            if block and (is_full or len(block) >= most or seconds > BLOCK_SECONDS):
                yield block
                block, instances, seconds = [], Counter(), 0.0
            block.append((pair, number))
            instances[a] += 1
            instances[b] += 1
            seconds += overhead + self._seconds(a) + self._seconds(b)
        if block:
            yield block
