"""Which matches of a stage are still to be played, at one byte a match."""

from collections.abc import Collection, Iterator, Sequence

from rps.records import Match, Pair
from rps.run.seeds import HASH_SEEDS

TILE = 32
TIMEOUTS_ALLOWED = 3

_LAP = 256
_PLAYED, _TIMED_OUT = 1, (2, 4)


class Ledger:
    def __init__(self, pairs: Sequence[Pair], numbers: range) -> None:
        self.pairings, self.numbers = len(pairs), numbers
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

    def pending(self, numbers: range, indifferent: Collection[str]) -> Iterator[Iterator[tuple[Pair, int]]]:
        """The unplayed matches with these numbers, in groups that can share a hash seed.

        `indifferent` are the entrants that play the same under any.
        """
        free: list[Pair] = []
        bound: list[Pair] = []
        for pair in self._starts if self.left else ():
            (free if pair[0] in indifferent and pair[1] in indifferent else bound).append(pair)
        for offset in range(min(HASH_SEEDS, len(numbers))):
            yield self._pending(bound, numbers[offset::HASH_SEEDS])
        # A lap at a time, so that the standings of a tournament that is stopped early cover every pairing.
        laps = (numbers[start : start + _LAP] for start in range(0, len(numbers), _LAP))
        yield (match for lap in laps for match in self._pending(free, lap))

    def _pending(self, pairs: list[Pair], numbers: range) -> Iterator[tuple[Pair, int]]:
        for pair in pairs:
            start = self._starts[pair] - self.numbers.start
            yield from ((pair, number) for number in numbers if not self._marks[start + number])

    def hopeless(self, pair: Pair) -> list[int]:
        """The players who timed out in each of the pairing's first three matches."""
        if self.numbers.start != 1 or len(self.numbers) <= TIMEOUTS_ALLOWED:
            return []
        first = self._marks[self._starts[pair] : self._starts[pair] + TIMEOUTS_ALLOWED]
        return [player for player, mark in enumerate(_TIMED_OUT) if all(m & mark for m in first)]
