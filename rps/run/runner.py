"""Keep a crew busy with the matches of a stage."""

import itertools
import math
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from rps.entrants.entrant import Entrant
from rps.errors import RpsError
from rps.records import Fault, Forfeit, Match, Pair
from rps.run.crew import Crew
from rps.run.cutting import Cutter
from rps.run.jobs import Block, Job, Screening
from rps.run.ledger import TIMEOUTS_ALLOWED, Ledger
from rps.run.sitting import Outcome
from rps.settings import Settings


class Runner:
    def __init__(self, entrants: Iterable[Entrant], settings: Settings, crew: Crew) -> None:
        self.entrants = {entrant.name: entrant for entrant in entrants}
        self.settings, self.crew = settings, crew
        self.solitary = {name for name, e in self.entrants.items() if settings.sandbox or e.function or e.command}
        self.indifferent = {name for name, entrant in self.entrants.items() if entrant.ignores_hash_seed}
        self._cutter = Cutter(settings.rounds, crew.size)

    def screen(self) -> dict[str, Fault]:
        """The entrants that cannot make a first move, and why. A callable is spared, since it would remember."""
        unfit = {name: Fault(e.problem, "load") for name, e in self.entrants.items() if e.problem}
        names = [name for name, e in self.entrants.items() if not e.problem and not e.function]
        size = math.ceil(len(names) / (8 * self.crew.size)) or 1
        jobs = (Screening(self._named(names[start : start + size])) for start in range(0, len(names), size))
        for outcome in self.run(jobs):
            unfit |= outcome.unfit
            self._cutter.note_loads(outcome.loads)
        for name, fault in unfit.items():
            if fault.cause == "options":
                raise RpsError(f"{name}: {fault.reason}")
        return {name: unfit[name] for name in self.entrants if name in unfit}

    def play(self, ledger: Ledger) -> Iterator[Outcome]:
        """Play what the ledger lacks: all that can be in lockstep, and then the rest singly."""
        for outcome in self._play(ledger):
            for match in outcome.matches:
                ledger.note(match)
            yield outcome

    def _play(self, ledger: Ledger) -> Iterator[Outcome]:
        first, rest = ledger.numbers[:TIMEOUTS_ALLOWED], ledger.numbers[TIMEOUTS_ALLOWED:]
        yield from self._phase(ledger, ledger.numbers, singly=False)
        yield from self._phase(ledger, first, singly=True)
        for group in ledger.pending(rest, self.indifferent):
            yield Outcome([self._unplayed(pair, n, lost) for pair, n in group if (lost := ledger.hopeless(pair))])
        yield from self._phase(ledger, rest, singly=True)

    def _phase(self, ledger: Ledger, numbers: range, singly: bool) -> Iterator[Outcome]:
        is_unfinished = True
        while is_unfinished:
            is_unfinished = False
            for outcome in self.run(self._blocks(ledger, numbers, singly)):
                is_unfinished |= outcome.is_unfinished
                yield outcome

    def _blocks(self, ledger: Ledger, numbers: range, singly: bool) -> Iterator[Block]:
        left = min(ledger.left, ledger.pairings * len(numbers))
        for group in ledger.pending(numbers, self.indifferent):
            due = (match for match in group if singly or self.solitary.isdisjoint(match[0]))
            for matches in self._cutter.cut(due, left, singly):
                entrants = self._named(name for pair, _ in matches for name in pair)
                yield Block(entrants, matches, singly, is_guess=not entrants.keys() <= self._cutter.paces.keys())

    def run(self, jobs: Iterable[Job]) -> Iterator[Outcome]:
        """Outcomes as they come. A job is drawn only when there is room, so it can use what is known by then."""
        jobs = iter(jobs)
        running: set[Future[Outcome]] = set()
        while True:
            running.update(map(self.crew.submit, itertools.islice(jobs, self.crew.room - len(running))))
            if not running:
                return
            finished, running = wait(running, return_when=FIRST_COMPLETED)
            for future in finished:
                outcome = future.result()
                self.solitary |= outcome.solitary
                self._cutter.paces |= outcome.paces
                yield outcome

    def _named(self, names: Iterable[str]) -> dict[str, Entrant]:
        return {name: self.entrants[name] for name in names}

    def _unplayed(self, pair: Pair, number: int, players: list[int]) -> Match:
        reason = "not played, since it timed out in each of the first three matches"
        forfeits = tuple(Forfeit(player, 1, reason, timed_out=True) for player in players)
        return Match.scored(pair, number, self.settings.rounds, ("", ""), forfeits)
