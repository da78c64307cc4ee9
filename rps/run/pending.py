"""Which matches of a stage are still to be played, at one byte a match, and in what order."""

import itertools
from collections.abc import Callable, Collection, Iterator, Sequence

from rps.records import Match, Pair
from rps.run.planner import square_side
from rps.run.seeds import HASH_SEEDS
from rps.seats.child.wire import MOST_INSTANCES

TIMEOUTS_ALLOWED = 3

_PLAYED, _TIMED_OUT = 1, (2, 4)
_FIRST_LAP = 32


class PendingMatches:
    def __init__(self, pairs: Sequence[Pair], numbers: range) -> None:
        self.pairs, self.numbers = pairs, numbers
        self._starts = {pair: index * len(numbers) - numbers.start for index, pair in enumerate(pairs)}
        self._places = {name: place for place, name in enumerate(dict.fromkeys(itertools.chain(*pairs)))}
        self._marks = bytearray(len(pairs) * len(numbers))

    def note(self, match: Match) -> None:
        timeouts = sum(_TIMED_OUT[forfeit.player] for forfeit in match.forfeits if forfeit.timed_out)
        self._marks[self._starts[match.players] + match.number] = _PLAYED + timeouts

    def unplayed(self, pair: Pair, numbers: range) -> Iterator[int]:
        start = self._starts[pair]
        return (number for number in numbers if not self._marks[start + number])

    def count(self, pair: Pair, numbers: range) -> int:
        """How many of these are unplayed."""
        return self._marks.count(0, self._starts[pair] + numbers.start, self._starts[pair] + numbers.stop)

    def groups(
        self, pairs: Collection[Pair], numbers: range, is_free: Callable[[Pair], bool]
    ) -> Iterator[Iterator[tuple[Pair, int]]]:
        """These pairs' unplayed matches, in groups that can share a hash seed.

        A free pair needs no such grouping, and its matches come in order. Their first lap is short, and their laps take
        turns with the others' hash seeds, so that a tournament that is stopped early has seen every pairing.
        """
        free, bound = list(filter(is_free, pairs)), list(itertools.filterfalse(is_free, pairs))
        edges = [0, *range(_FIRST_LAP, len(numbers), MOST_INSTANCES), len(numbers)]
        laps = (numbers[start:stop] for start, stop in itertools.pairwise(edges))
        by_hash_seed = (numbers[offset::HASH_SEEDS] for offset in range(HASH_SEEDS))
        for lap, sharing in itertools.zip_longest(laps, by_hash_seed, fillvalue=range(0)):
            yield from (self._by_square(pairs, some) for pairs, some in ((free, lap), (bound, sharing)) if some)

    def _by_square(self, pairs: list[Pair], numbers: range) -> Iterator[tuple[Pair, int]]:
        """Square by square of the cross-table, and in each by column, so that a block has few seats for its matches."""
        side, places = square_side(len(numbers)), self._places
        for pair in sorted(pairs, key=lambda p: (places[p[0]] // side, places[p[1]])):
            yield from ((pair, number) for number in self.unplayed(pair, numbers))

    def hopeless(self, pair: Pair) -> list[int]:
        """The players who timed out in each of the pairing's first three matches."""
        if self.numbers.start != 1 or len(self.numbers) <= TIMEOUTS_ALLOWED:
            return []
        first = self._marks[self._starts[pair] + 1 : self._starts[pair] + 1 + TIMEOUTS_ALLOWED]
        return [player for player, mark in enumerate(_TIMED_OUT) if all(m & mark for m in first)]
