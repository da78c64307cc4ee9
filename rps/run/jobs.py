"""The pieces of work that travel to a referee."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from time import perf_counter

from rps import rules
from rps.entrants.entrant import Entrant
from rps.match import LeaveMatch
from rps.records import Pair
from rps.run import seeds
from rps.run.cutting import BLOCK_SECONDS
from rps.run.sitting import Fixture, Outcome, Sitting
from rps.seats.cores import one_core
from rps.seats.seat import Mode
from rps.seats.venue import Venue


@dataclass(frozen=True)
class Job:
    entrants: dict[str, Entrant]

    def run(self, venue: Venue) -> Outcome:
        with one_core():
            return self.play(venue)

    def play(self, venue: Venue) -> Outcome:
        raise NotImplementedError


@dataclass(frozen=True)
class Screening(Job):
    """Load each entrant and ask it for one move."""

    def play(self, venue: Venue) -> Outcome:
        outcome, seed = Outcome(), venue.settings.seed
        for name, entrant in self.entrants.items():
            own_seed = seeds.match_seeds(seed, entrant, entrant, 0)[0]
            with closing(venue.open_seat(entrant, [own_seed], seeds.hash_seed(seed, 1), Mode())) as seat:
                if seat.ask(rules.BLANK.encode()) not in rules.MOVES.encode():
                    outcome.unfit[name] = seat.why(0)
                account = seat.account()
                outcome.note(name, account)
                outcome.loads[name] = account.load_seconds
        return outcome


@dataclass(frozen=True)
class Block(Job):
    """Matches that can share a hash seed: in lockstep, or else one after another, each in processes of its own."""

    matches: list[tuple[Pair, int]]
    singly: bool = False
    is_guess: bool = False
    """It was cut without knowing a bot's pace, and is given back if it turns out far too long."""

    def fixtures(self) -> Iterator[Fixture]:
        return ((self.entrants[a], self.entrants[b], number) for (a, b), number in self.matches)

    def play(self, venue: Venue) -> Outcome:
        fixtures = list(self.fixtures())
        may_give_up = self.is_guess and len(fixtures) > 1
        with closing(Sitting(venue)) as sitting:
            if not self.singly:
                sitting.play(fixtures, _pacer(venue.settings.rounds, sitting.outcome) if may_give_up else None)
                if sitting.outcome.is_unfinished:
                    sitting.outcome.matches.clear()
                return sitting.outcome
            until = perf_counter() + BLOCK_SECONDS
            for fixture in fixtures:
                if may_give_up and perf_counter() > until:
                    sitting.outcome.is_unfinished = True
                    break
                sitting.play([fixture])
            return sitting.outcome


def _pacer(rounds: int, outcome: Outcome) -> Callable[[str, str], None]:
    """Leaves the matches if, early on, they are heading for several times a block's length."""
    played, started = 0, 0.0

    def on_round(first: str, second: str) -> None:
        nonlocal played, started
        played += 1
        if played == 1:  # The first round is mostly warming up.
            started = perf_counter()
        elif played < rounds / 4 and perf_counter() - started > max(0.05, 2 * BLOCK_SECONDS * played / rounds):
            outcome.is_unfinished = True
            raise LeaveMatch

    return on_round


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
