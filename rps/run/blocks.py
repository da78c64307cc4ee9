"""Do a job: seat its entrants, have the referee play their matches, and turn what happened into records."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from rps import rules
from rps.match import Referee
from rps.records import Match, Pair
from rps.run import seeds
from rps.run.jobs import Block, BlockResult, Job
from rps.seats.factory import SeatFactory
from rps.seats.process import ProcessSeat
from rps.seats.seat import Mode, Seat
from rps.settings import Settings

Tick = Callable[[float], None]
"""Told how much of a long match has been played."""


class BlockRunner:
    def __init__(self, scratch: str, settings: Settings) -> None:
        self._settings, self._factory = settings, SeatFactory(scratch, settings)
        self._seats: dict[str, Seat] = {}

    def run(self, job: Job, tick: Tick | None = None) -> BlockResult:
        if not isinstance(job, Block):
            return self._screen(job)
        kept, result = job.options.kept, BlockResult()
        for matches in [job.matches] if job.in_lockstep else [[match] for match in job.matches]:
            self._play(job, matches, result, tick if len(job.matches) == 1 else None)
            is_over = any(not self._seats[name].is_alive for name in kept)
            self._close_seats(but=kept)
            if is_over:
                break
        self._close_seats(but=kept if job.options.goes_on else ())
        return result

    def _screen(self, job: Job) -> BlockResult:
        seed, result = self._settings.seed, BlockResult()
        for name, entrant in job.entrants.items():
            own_seed = seeds.match_seeds(seed, entrant, entrant, 0)[0]
            with closing(self._factory.open(entrant, [own_seed], seeds.hash_seed(seed, 1), Mode())) as seat:
                if seat.ask(rules.BLANK.encode()) not in rules.MOVES.encode():
                    result.unfit[name] = seat.why(0)
                result.reports[name] = seat.report()
                if isinstance(seat, ProcessSeat) and not entrant.needs_own_process:
                    result.paces[name] = seat.pace()
                    if not seat.is_alive:
                        result.needs_own_process.add(name)
        return result

    def _play(self, job: Block, matches: list[tuple[Pair, int]], result: BlockResult, tick: Tick | None) -> None:
        rounds, options = self._settings.rounds, job.options
        instances = self._seat(job, matches)
        referee = Referee([(self._seats[a], self._seats[b]) for (a, b), _ in matches], options.mode.literal)
        played = referee.play(rounds, options.on_round, tick)
        reports = {name: self._seats[name].report() for name in instances}
        lost = {name for name, count in instances.items() if count > 1 and not self._seats[name].is_alive}
        result.needs_own_process |= lost
        for name, report in reports.items():
            earlier = result.reports.get(name, report)
            result.reports[name] = replace(report, imports=report.imports | earlier.imports)
            if self._seats[name].is_alive:
                result.paces[name] = report.seconds / max(referee.rounds_played, 1)
            result.answers |= {(name, hook): self._seats[name].hook(hook) for hook in options.hooks}
        result.matches += [
            Match.scored((a, b), number, rounds, *outcome, (reports[a].seconds, reports[b].seconds))
            for ((a, b), number), outcome in zip(matches, played, strict=True)
            if a not in lost and b not in lost
        ]

    def _seat(self, job: Block, matches: list[tuple[Pair, int]]) -> dict[str, int]:
        """Returns the number of each entrant's instances."""
        seed, entrants, options = self._settings.seed, job.entrants, job.options
        hash_seed = seeds.hash_seed(seed, 1 if options.goes_on else matches[0][1])
        own_seeds = defaultdict(list)
        for (a, b), number in matches:
            for name, own in zip((a, b), seeds.match_seeds(seed, entrants[a], entrants[b], number), strict=True):
                own_seeds[name].append(own)
        # Callables share this process's generators, so they are seeded in an order that naming cannot change.
        # Bots that can do with any fork server come last, and find one ready.
        for name in sorted(own_seeds, key=lambda name: (entrants[name].ignores_hash_seed, own_seeds[name][0])):
            if name not in self._seats:
                self._seats[name] = self._factory.open(entrants[name], own_seeds[name], hash_seed, options.mode)
            if options.mode.reseeded:
                self._seats[name].reseed(own_seeds[name][0])
        return {name: len(own) for name, own in own_seeds.items()}

    def _close_seats(self, but: tuple[str, ...] = ()) -> None:
        for name, seat in reversed(list(self._seats.items())):
            if name not in but or not seat.is_alive:
                self._seats.pop(name).close()

    def close(self) -> None:
        with closing(self._factory):
            self._close_seats()
