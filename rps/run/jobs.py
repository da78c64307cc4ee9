"""The pieces of work that travel to a referee."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Self

from rps import rules
from rps.entrants.entrant import Entrant
from rps.records import Pair
from rps.run import seeds
from rps.run.sitting import Fixture, Outcome, Sitting
from rps.seats.cores import one_core
from rps.seats.seat import Mode, Seat
from rps.seats.venue import Venue


@dataclass(frozen=True)
class Job:
    entrants: dict[str, Entrant]

    def run(self, venue: Venue) -> Outcome:
        with one_core():
            return self.play(venue)

    def play(self, venue: Venue) -> Outcome:
        raise NotImplementedError

    def with_entrants(self, entrants: dict[str, Entrant]) -> Self:
        return replace(self, entrants=entrants)


@dataclass(frozen=True)
class Screening(Job):
    """Load each entrant and ask it for one move. A few more, which it may get wrong, show its pace."""

    def play(self, venue: Venue) -> Outcome:
        outcome, seed = Outcome(), venue.settings.seed
        for name, entrant in self.entrants.items():
            own_seed = seeds.match_seeds(seed, entrant, entrant, 0)[0]
            with closing(venue.open_seat(entrant, [own_seed], seeds.hash_seed(seed, 1), Mode())) as seat:
                if seat.ask(rules.BLANK.encode()) not in rules.MOVES.encode():
                    outcome.unfit[name] = seat.why(0)
                seat.account()  # The first move's time is mostly that of warming up.
                moves = 0 if name in outcome.unfit else _warm_up(seat, venue.settings.rounds - 1)
                outcome.note(name, seat.account(), max(moves, 1))
        return outcome


def _warm_up(seat: Seat, most: int) -> int:
    """Ask for moves for a moment. Returns how many."""
    until, moves = time.perf_counter() + 0.01, 0
    for heard in (rules.MOVES * 16)[:most]:
        moves += 1
        if seat.ask(heard.encode()) not in rules.MOVES.encode() or time.perf_counter() > until:
            break
    return moves


@dataclass(frozen=True)
class Block(Job):
    """Matches that can share a hash seed: in lockstep, or else one after another, each in processes of its own."""

    matches: list[tuple[Pair, int]]
    singly: bool = False

    def fixtures(self) -> Iterator[Fixture]:
        return ((self.entrants[a], self.entrants[b], number) for (a, b), number in self.matches)

    def play(self, venue: Venue) -> Outcome:
        fixtures = list(self.fixtures())
        with closing(Sitting(venue)) as sitting:
            for together in ([fixture] for fixture in fixtures) if self.singly else [fixtures]:
                sitting.play(together)
            return sitting.outcome


@dataclass(frozen=True)
class OfficialTest(Block):
    """One run of freeCodeCamp's own test: the first player is one instance throughout, under its rules."""

    def play(self, venue: Venue) -> Outcome:
        bot = self.matches[0][0][0]
        with closing(Sitting(venue, Mode(literal=True), kept={bot})) as sitting:
            for fixture in self.fixtures():
                sitting.play([fixture])
                if not sitting.seats[bot].is_alive:  # That would have been the end of the test's process.
                    break
            return sitting.outcome
