"""The referee: the only round loop. It plays any number of matches in lockstep."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from operator import itemgetter
from time import perf_counter
from typing import NamedTuple

from rps import rules
from rps.records import Forfeit, Pair
from rps.seats.seat import Seat

LONG_MATCH = 5000
_TICK_ROUNDS, _SPELL_ROUNDS = 1000, 25
_QUICK_ROUND = 0.001
"""After a spell of rounds this quick, all seats are asked at once, which saves a switch of process for each.

Slower seats would take the core from each other in mid-move, and so be timed wrongly.
"""


class Played(NamedTuple):
    moves: Pair
    forfeits: tuple[Forfeit, ...]


class LeaveMatch(BaseException):
    """Raised by `on_round`, or by a player in this process, to end play where it stands, with no forfeit."""


class Referee:
    """Each round is one row of bytes: every seat's moves, seat after seat.

    A seat hears only the row before, so asking the seats in turn shows none of them a move too early.
    """

    def __init__(self, matches: Sequence[tuple[Seat, Seat]], literal: bool = False) -> None:
        """A seat's slots go to its matches in their order."""
        self._layout = _Layout(matches)
        self._legal = (rules.MOVES + "".join(rules.NON_MOVES) * literal).encode()
        routes = self._layout.routes()
        self._turns = [(seat.ask, route) for seat, route in routes]
        halves = [(parts, route) for seat, route in routes if (parts := getattr(seat, "halves", None))]
        self._tells = [(tell, route) for (tell, _), route in halves] if len(halves) == len(routes) else []
        self._listens = [listen for (_, listen), _ in reversed(halves)]
        self._is_at_once = False
        self._history = bytearray()
        self.row = rules.BLANK.encode() * self._layout.width
        """The last round. In a match that is over, its moves mean nothing."""
        self.places = self._layout.places
        """For each match, where in a row its two moves are."""
        self.forfeits: dict[int, tuple[Forfeit, ...]] = {}
        """By the index of each match that a forfeit has ended."""

    @property
    def rounds_played(self) -> int:
        return len(self._history) // self._layout.width

    def step(self) -> bool:
        """Play one round of every match. False once forfeits have ended them all."""
        last, row = self.row, b""
        if self._is_at_once:  # The last to be told is the last to answer, so the referee wakes only once.
            for tell, route in self._tells:
                tell(route(last))
            for listen in self._listens:
                row = listen() + row
        else:
            for ask, route in self._turns:
                row += ask(route(last))
        if row.translate(None, self._legal):
            row = self._settle_forfeits(row)
            if len(self.forfeits) == len(self.places):
                return False
        self.row = row
        self._history += row
        return True

    def play(
        self,
        rounds: int,
        on_round: Callable[[str, str], None] | None = None,
        tick: Callable[[float], None] | None = None,
    ) -> list[Played]:
        """`on_round` follows the first match. `tick` is told now and then how much of a long one has been played."""
        step = self.step
        with suppress(LeaveMatch):
            for done in range(0, rounds, _SPELL_ROUNDS):
                started = perf_counter()
                for _ in range(min(_SPELL_ROUNDS, rounds - done)):
                    if not step():
                        return self.results()
                    if on_round:
                        on_round(*(chr(self.row[place]) for place in self.places[0]))
                self._is_at_once = bool(self._tells) and perf_counter() - started < _SPELL_ROUNDS * _QUICK_ROUND
                if tick and rounds > LONG_MATCH and self.rounds_played % _TICK_ROUNDS == 0:
                    tick(self.rounds_played / rounds)
        return self.results()

    def results(self) -> list[Played]:
        history, width = self._history, self._layout.width
        results = []
        for index, (first, second) in enumerate(self.places):
            lost = self.forfeits.get(index, ())
            end = (lost[0].round - 1) * width if lost else None
            results.append(Played((history[first:end:width].decode(), history[second:end:width].decode()), lost))
        return results

    def _settle_forfeits(self, row: bytes) -> bytes:
        """Returns the row with a stand-in for each non-move."""
        slots, legal, number = self._layout.slots, self._legal, self.rounds_played + 1
        ended = {slots[place][2] for place, byte in enumerate(row) if byte not in legal} - self.forfeits.keys()
        for index in ended:
            guilty = [(side, slots[place]) for side, place in enumerate(self.places[index]) if row[place] not in legal]
            faults = [(side, seat.why(slot)) for side, (seat, slot, _) in guilty]
            self.forfeits[index] = tuple(Forfeit(side, number, f.reason, f.cause, f.timed_out) for side, f in faults)
        if len(self.forfeits) < len(self.places):
            self._layout.retire(ended)
        return bytes(byte if byte in legal else legal[0] for byte in row)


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

    def retire(self, ended: set[int]) -> None:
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
