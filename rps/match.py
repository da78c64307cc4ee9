"""The referee: the only round loop. It plays any number of matches in lockstep."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from rps import rules
from rps.records import Forfeit, Pair
from rps.seats.seat import Seat


class Played(NamedTuple):
    moves: Pair
    forfeits: tuple[Forfeit, ...]


class LeaveMatch(BaseException):
    """Raised by `on_round`, or by a player in this process, to end play where it stands, with no forfeit."""


def referee(
    matches: Sequence[tuple[Seat, Seat]],
    rounds: int,
    literal: bool = False,
    on_round: Callable[[str, str], None] | None = None,
) -> list[Played]:
    """Play the matches. A seat's slots go to its matches in their order.

    Each round is one row of bytes: every seat's moves, seat after seat. A seat hears only the row before, so
    asking the seats in turn shows none of them a move too early. `on_round` follows the first match.
    """
    layout = _Layout(matches)
    legal = (rules.MOVES + "".join(rules.NON_MOVES) * literal).encode()
    turns = [(seat.ask, route) for seat, route in layout.routes()]
    forfeits: dict[int, tuple[Forfeit, ...]] = {}
    history = bytearray()
    row = rules.BLANK.encode() * layout.width
    join = b"".join
    try:
        for number in range(1, rounds + 1):
            row = join([ask(route(row)) for ask, route in turns])
            if row.translate(None, legal):
                ended = _forfeits_in(row, legal, layout, number, forfeits)
                forfeits |= ended
                if len(forfeits) == len(matches):
                    break
                layout.retire(ended)
                row = bytes(byte if byte in legal else legal[0] for byte in row)
            history += row
            if on_round:
                on_round(*(chr(row[place]) for place in layout.places[0]))
    except LeaveMatch:
        pass
    results = []
    for index, (first, second) in enumerate(layout.places):
        lost = forfeits.get(index, ())
        end = (lost[0].round - 1) * layout.width if lost else None
        moves = history[first : end : layout.width].decode(), history[second : end : layout.width].decode()
        results.append(Played(moves, lost))
    return results


class _Layout:
    """Where in a row each side of each match is."""

    def __init__(self, matches: Sequence[tuple[Seat, Seat]]) -> None:
        self.sides: dict[Seat, list[tuple[int, int]]] = defaultdict(list)
        for index, seats in enumerate(matches):
            for side, seat in enumerate(seats):
                self.sides[seat].append((index, side))
        self.width = 2 * len(matches)
        self.places = [[0, 0] for _ in matches]
        self.slots: list[tuple[Seat, int, int]] = []
        """For each place: the seat, its slot and the match."""
        for seat, sides in self.sides.items():
            for slot, (index, side) in enumerate(sides):
                self.places[index][side] = len(self.slots)
                self.slots.append((seat, slot, index))

    def routes(self) -> list[tuple[Seat, Callable[[bytes], bytes]]]:
        """For each seat, what picks its opponents' moves out of a row."""
        return [
            (seat, _picker([self.places[index][1 - side] for index, side in sides]))
            for seat, sides in self.sides.items()
        ]

    def retire(self, ended: dict[int, tuple[Forfeit, ...]]) -> None:
        slots = defaultdict(list)
        for index in ended:
            for place in self.places[index]:
                seat, slot, _ = self.slots[place]
                slots[seat].append(slot)
        for seat, retired in slots.items():
            seat.retire(retired)


def _picker(places: list[int]) -> Callable[[bytes], bytes]:
    """Evenly spaced places are taken as one slice, so most seats need only one or two."""
    runs = [range(places[0], places[0] + 1)]
    for place in places[1:]:
        run = runs[-1]
        step = place - run[-1]
        if step > 0 and (len(run) == 1 or step == run.step):
            runs[-1] = range(run.start, place + 1, step)
        else:
            runs.append(range(place, place + 1))
    pick = itemgetter(*(slice(run.start, run.stop, run.step) for run in runs))
    return pick if len(runs) == 1 else lambda row: b"".join(pick(row))


def _forfeits_in(
    row: bytes, legal: bytes, layout: _Layout, number: int, earlier: dict[int, tuple[Forfeit, ...]]
) -> dict[int, tuple[Forfeit, ...]]:
    ended = {}
    for index in {layout.slots[place][2] for place, byte in enumerate(row) if byte not in legal} - earlier.keys():
        guilty = [
            (side, layout.slots[place]) for side, place in enumerate(layout.places[index]) if row[place] not in legal
        ]
        faults = [(side, seat.why(slot)) for side, (seat, slot, _) in guilty]
        ended[index] = tuple(Forfeit(side, number, f.reason, f.cause, f.timed_out) for side, f in faults)
    return ended
