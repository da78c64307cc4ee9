"""Which matches of a stage are still to be played, at one byte a match."""

from collections.abc import Iterator, Sequence

from rps.records import Match, Pair
from rps.run.seeds import HASH_SEEDS

TILE = 32
TIMEOUTS_ALLOWED = 3

_PLAYED, _TIMED_OUT = 1, (2, 4)


class Ledger:
    def __init__(self, pairs: Sequence[Pair], numbers: range) -> None:
        self.numbers = numbers
        self.left = len(pairs) * len(numbers)
        # Pairs are taken tile by tile of the cross-table, so that a block has few seats and many matches.
        places: dict[str, int] = {}
        for pair in pairs:
            for name in pair:
                places.setdefault(name, len(places) // TILE)
        tiled = sorted(pairs, key=lambda pair: (places[pair[0]], places[pair[1]]))
        self._starts = {pair: index * len(numbers) for index, pair in enumerate(tiled)}
        self._marks = bytearray(self.left)

    def note(self, match: Match) -> None:
        timeouts = sum(_TIMED_OUT[forfeit.player] for forfeit in match.forfeits if forfeit.timed_out)
        self._marks[self._starts[match.players] + match.number - self.numbers.start] = _PLAYED + timeouts
        self.left -= 1

    def pending(self, numbers: range) -> Iterator[Iterator[tuple[Pair, int]]]:
        """The unplayed matches with these numbers, grouped by hash seed."""
        for offset in range(min(HASH_SEEDS, len(numbers)) if self.left else 0):
            yield self._pending(numbers[offset::HASH_SEEDS])

    def _pending(self, numbers: range) -> Iterator[tuple[Pair, int]]:
        marks, first = self._marks, self.numbers.start
        return ((pair, n) for pair, start in self._starts.items() for n in numbers if not marks[start + n - first])

    def hopeless(self, pair: Pair) -> list[int]:
        """The players who timed out in each of the pairing's first three matches."""
        if self.numbers.start != 1 or len(self.numbers) <= TIMEOUTS_ALLOWED:
            return []
        first = self._marks[self._starts[pair] : self._starts[pair] + TIMEOUTS_ALLOWED]
        return [player for player, mark in enumerate(_TIMED_OUT) if all(m & mark for m in first)]
