"""Cut a stage's matches into blocks, and keep a crew busy with them."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from rps.entrants.entrant import Entrant
from rps.errors import RpsError
from rps.records import Fault, Forfeit, Match, Pair
from rps.run.crew import Crew
from rps.run.jobs import Block, Job, Screening
from rps.run.ledger import TILE, TIMEOUTS_ALLOWED, Ledger
from rps.run.sitting import Outcome
from rps.settings import Settings

# A block's bounds. Past these a message gets no cheaper, and memory and open files only grow.
BLOCK_MATCHES = TILE * TILE
_BLOCK_SEATS = 2 * TILE
_BLOCK_ROUNDS = 8_000_000
_SEAT_INSTANCES = 256
_SINGLES_ROUNDS = 32_000


class Runner:
    def __init__(self, entrants: Iterable[Entrant], settings: Settings, crew: Crew) -> None:
        self.entrants = {entrant.name: entrant for entrant in entrants}
        self.settings, self.crew = settings, crew
        self.solitary = {name for name, e in self.entrants.items() if settings.sandbox or e.function or e.command}

    def screen(self) -> dict[str, Fault]:
        """The entrants that cannot make a first move, and why. A callable is spared, since it would remember."""
        unfit = {name: Fault(e.problem, "load") for name, e in self.entrants.items() if e.problem}
        names = [name for name, e in self.entrants.items() if not e.problem and not e.function]
        size = math.ceil(len(names) / (8 * self.crew.size)) or 1
        jobs = (Screening(self._named(names[start : start + size])) for start in range(0, len(names), size))
        for outcome in self.run(jobs):
            unfit |= outcome.unfit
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
        size = self._share(ledger.left, min(BLOCK_MATCHES, _BLOCK_ROUNDS // self.settings.rounds))
        yield from self.run(job for group in ledger.pending(ledger.numbers) for job in self._in_lockstep(group, size))
        size = self._share(ledger.left, _SINGLES_ROUNDS // max(self.settings.rounds, 1000))
        first, rest = ledger.numbers[:TIMEOUTS_ALLOWED], ledger.numbers[TIMEOUTS_ALLOWED:]
        yield from self.run(job for group in ledger.pending(first) for job in self._singly(group, size))
        for group in ledger.pending(rest):
            yield Outcome([self._unplayed(pair, n, lost) for pair, n in group if (lost := ledger.hopeless(pair))])
        yield from self.run(job for group in ledger.pending(rest) for job in self._singly(group, size))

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
                yield outcome

    def _named(self, names: Iterable[str]) -> dict[str, Entrant]:
        return {name: self.entrants[name] for name in names}

    def _share(self, matches: int, most: int) -> int:
        """A block size that leaves no member of the crew without work."""
        return max(1, min(most, matches if self.crew.size == 1 else math.ceil(matches / (2 * self.crew.size))))

    def _in_lockstep(self, group: Iterator[tuple[Pair, int]], size: int) -> Iterator[Block]:
        matches: list[tuple[Pair, int]] = []
        instances: Counter[str] = Counter()
        for pair, number in group:
            a, b = pair
            seats = len(instances) + (a not in instances) + (b not in instances)
            if len(matches) == size or seats > _BLOCK_SEATS or max(instances[a], instances[b]) == _SEAT_INSTANCES:
                yield Block(self._named(instances), matches)
                matches, instances = [], Counter()
            if a not in self.solitary and b not in self.solitary:
                matches.append((pair, number))
                instances[a] += 1
                instances[b] += 1
        if matches:
            yield Block(self._named(instances), matches)

    def _singly(self, group: Iterator[tuple[Pair, int]], size: int) -> Iterator[Block]:
        while matches := list(itertools.islice(group, size)):
            yield Block(self._named(name for pair, _ in matches for name in pair), matches, singly=True)

    def _unplayed(self, pair: Pair, number: int, players: list[int]) -> Match:
        reason = "not played, since it timed out in each of the first three matches"
        forfeits = tuple(Forfeit(player, 1, reason, timed_out=True) for player in players)
        return Match.scored(pair, number, self.settings.rounds, ("", ""), forfeits)
