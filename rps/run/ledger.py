"""Which matches of a stage are still to be played, at one byte a match, and in what order."""

import itertools
from collections.abc import Collection, Iterator, Sequence

from rps.records import Match, Pair
from rps.run.cutting import SEAT_INSTANCES, square_side
from rps.run.seeds import HASH_SEEDS

TIMEOUTS_ALLOWED = 3

_PLAYED, _TIMED_OUT = 1, (2, 4)


class Ledger:
    def __init__(self, pairs: Sequence[Pair], numbers: range) -> None:
        self.pairings, self.numbers = len(pairs), numbers
        self.left = len(pairs) * len(numbers)
        self._starts = {pair: index * len(numbers) for index, pair in enumerate(pairs)}
        self._places = {name: place for place, name in enumerate(dict.fromkeys(itertools.chain(*pairs)))}
        self._marks = bytearray(self.left)

    def note(self, match: Match) -> None:
        timeouts = sum(_TIMED_OUT[forfeit.player] for forfeit in match.forfeits if forfeit.timed_out)
        self._marks[self._starts[match.players] + match.number - self.numbers.start] = _PLAYED + timeouts
        self.left -= 1

    def pending(self, numbers: range, indifferent: Collection[str]) -> Iterator[Iterator[tuple[Pair, int]]]:
        """The unplayed matches with these numbers, in groups that can share a hash seed.

        `indifferent` are the entrants that play the same under any. Their first lap is short, and their laps take
        turns with the others' hash seeds, so that a tournament that is stopped early has seen every pairing.
        """
        free: list[Pair] = []
        bound: list[Pair] = []
        for pair in self._starts if self.left else ():
            (free if pair[0] in indifferent and pair[1] in indifferent else bound).append(pair)
        edges = [0, *range(HASH_SEEDS, len(numbers), SEAT_INSTANCES), len(numbers)]
        laps = (numbers[start:stop] for start, stop in itertools.pairwise(edges))
        by_hash_seed = (numbers[offset::HASH_SEEDS] for offset in range(HASH_SEEDS))
        for lap, sharing in itertools.zip_longest(laps, by_hash_seed, fillvalue=range(0)):
            yield from (self._pending(pairs, some) for pairs, some in ((free, lap), (bound, sharing)) if some)

    def _pending(self, pairs: list[Pair], numbers: range) -> Iterator[tuple[Pair, int]]:
        """Square by square of the cross-table, so that a block has few seats for its matches."""
        side, places = square_side(len(numbers)), self._places
        for pair in sorted(pairs, key=lambda pair: (places[pair[0]] // side, places[pair[1]] // side)):
            start = self._starts[pair] - self.numbers.start
            yield from ((pair, number) for number in numbers if not self._marks[start + number])

    def hopeless(self, pair: Pair) -> list[int]:
        """The players who timed out in each of the pairing's first three matches."""
        if self.numbers.start != 1 or len(self.numbers) <= TIMEOUTS_ALLOWED:
            return []
        first = self._marks[self._starts[pair] : self._starts[pair] + TIMEOUTS_ALLOWED]
        return [player for player, mark in enumerate(_TIMED_OUT) if all(m & mark for m in first)]
