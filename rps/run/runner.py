"""The one way to play: bundle the entrants, screen them, and keep the referees busy with their matches."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from queue import Empty
from typing import TYPE_CHECKING

from rps.entrants.bundle import Bundler, with_cure
from rps.entrants.entrant import Entrant
from rps.errors import RpsError
from rps.records import Fault, Forfeit, Match, Pair
from rps.run.blocks import BlockRunner, Tick
from rps.run.executor import Executor
from rps.run.jobs import Block, BlockResult, Job, PlayOptions, Screening
from rps.run.pending import TIMEOUTS_ALLOWED, PendingMatches
from rps.run.planner import BlockPlanner
from rps.seats import confinement, cores
from rps.seats.scratch import machine_faults, new_scratch
from rps.settings import MAX_JOBS, Settings, check_whole

if TYPE_CHECKING:
    from rps.run.cluster import Cluster

_PLAIN = PlayOptions()
_HOPELESS = "not played, since it timed out in each of the first three matches"
_POLL_SECONDS = 0.2
"""A longer wait would hold up Ctrl-C on Windows, and leave a cluster's new workers idle."""


@contextmanager
def open_runner(
    entrants: Iterable[Entrant], settings: Settings, jobs: int | None = None, scheduler: str | None = None, at: str = ""
) -> Iterator["Runner"]:
    """By default there is a referee for every core, and `at` is a new scratch folder."""
    size = cores.available() if jobs is None else jobs
    check_whole("jobs", size, 1, MAX_JOBS)
    with nullcontext(at) if at else new_scratch() as scratch, ExitStack() as stack:
        with machine_faults():
            if settings.sandbox:
                confinement.check_sandbox(scratch)
            bundler = Bundler(Path(scratch, "bundles"), settings.sandbox)
            bundled = [bundler.bundled(entrant) for entrant in entrants]
        if scheduler:
            from rps.run.cluster import Cluster
        executor = Cluster(scheduler, settings) if scheduler else Executor(scratch, settings, size)
        stack.callback(executor.close)
        yield stack.enter_context(closing(Runner(bundled, settings, scratch, executor)))


class Runner:
    def __init__(
        self, entrants: list[Entrant], settings: Settings, scratch: str, executor: "Executor | Cluster"
    ) -> None:
        self.entrants = {entrant.name: entrant for entrant in entrants}
        self.settings, self.scratch, self._executor = settings, scratch, executor
        self.needs_own_process = {entrant.name for entrant in entrants if entrant.needs_own_process}
        self.tick: Tick | None = None
        self._planner = BlockPlanner(settings)
        self._in_caller: BlockRunner | None = None

    def screen(self) -> dict[str, Fault]:
        """The entrants that cannot make a first move, and why. A callable is spared, since it would remember."""
        unfit = {name: Fault(e.problem, "load") for name, e in self.entrants.items() if e.problem}
        names = [name for name, e in self.entrants.items() if not e.problem and not e.function]
        size = math.ceil(len(names) / (8 * self._executor.size())) or 1
        for result in self.run(Screening(self.named(names[i : i + size])) for i in range(0, len(names), size)):
            unfit |= result.unfit
        for name, fault in unfit.items():
            if fault.cause == "options":
                raise RpsError(f"{name}: {fault.reason}")
        return {name: unfit[name] for name in self.entrants if name in unfit}

    def play(self, pending: PendingMatches, options: PlayOptions = _PLAIN) -> Iterator[BlockResult]:
        """Play what is pending: all that can be in lockstep, and then the rest one by one. Screen first, for speed."""
        for result in self._play(pending, options):
            for match in result.matches:
                pending.note(match)
            yield result

    def _play(self, pending: PendingMatches, options: PlayOptions) -> Iterator[BlockResult]:
        numbers, plain = pending.numbers, replace(options, hooks=())
        last = numbers[-1:] if options.hooks else numbers[:0]
        middle = numbers[: len(numbers) - len(last)]
        if options.hooks:  # Better to learn at once that a hook is missing.
            yield from self._phase(pending, numbers[:1], False, options)
        if plain == _PLAIN:
            yield from self._phase(pending, middle, True, plain)
        yield from self._phase(pending, middle[:TIMEOUTS_ALLOWED], False, plain)
        for pair in filter(pending.hopeless, pending.pairs):
            lost = tuple(Forfeit(player, 1, _HOPELESS, timed_out=True) for player in pending.hopeless(pair))
            unplayed = pending.unplayed(pair, numbers)
            yield BlockResult([Match.scored(pair, number, self.settings.rounds, ("", ""), lost) for number in unplayed])
        yield from self._phase(pending, middle, False, plain)
        yield from self._phase(pending, last, False, options)

    def _phase(
        self, pending: PendingMatches, numbers: range, in_lockstep: bool, options: PlayOptions
    ) -> Iterator[BlockResult]:
        def is_in_order(pair: Pair) -> bool:
            return options != _PLAIN or any(self.entrants[name].function for name in pair)

        def is_free(pair: Pair) -> bool:
            return all(self.entrants[name].ignores_hash_seed for name in pair) or is_in_order(pair)

        def is_due(pair: Pair) -> bool:
            return not in_lockstep or self.needs_own_process.isdisjoint(pair)

        def blocks() -> Iterator[Block]:
            counts = {pair: count for pair in pending.pairs if is_due(pair) and (count := pending.count(pair, numbers))}
            seconds = self._planner.block_seconds(counts, self._executor.size(), in_lockstep)
            for group in pending.groups(counts, numbers, is_free):
                due = (match for match in group if is_due(match[0]))
                for block in self._planner.cut(due, seconds, in_lockstep):
                    is_followed = not in_lockstep and any(is_in_order(pair) for pair, _ in block)
                    for matches in [[match] for match in block] if is_followed else [block]:
                        entrants = self.named(name for pair, _ in matches for name in pair)
                        yield Block(entrants, matches, in_lockstep, options=options)

        return self.run(blocks())

    def run(self, jobs: Iterable[Job]) -> Iterator[BlockResult]:
        """Results as they come. A job is drawn only when there is room, so it can use what is known by then.

        Read them all, or else close the runner.
        """
        jobs, running = iter(jobs), 0
        while (job := next(jobs, None) if running <= self._executor.size() else None) or running:
            if job and job.needs_caller:
                self._in_caller = self._in_caller or BlockRunner(self.scratch, self.settings)
                yield self._noted(self._in_caller.run(job, self.tick))
            elif job:
                self._executor.submit(job)
                running += 1
            else:
                try:
                    event = self._executor.events.get(timeout=_POLL_SECONDS)
                except Empty:
                    continue
                if isinstance(event, BaseException):
                    raise event
                if isinstance(event, BlockResult):
                    running -= 1
                    yield self._noted(event)
                elif self.tick:
                    self.tick(event)

    def _noted(self, result: BlockResult) -> BlockResult:
        self.needs_own_process |= result.needs_own_process
        self._planner.note(result)
        result.unfit = {name: with_cure(self.entrants[name], fault) for name, fault in result.unfit.items()}
        for index, match in enumerate(result.matches):
            if cured := tuple(with_cure(self.entrants[match.players[f.player]], f) for f in match.forfeits):
                result.matches[index] = replace(match, forfeits=cured)
        return result

    def named(self, names: Iterable[str]) -> dict[str, Entrant]:
        return {name: self.entrants[name] for name in names}

    def close(self) -> None:
        if self._in_caller:
            self._in_caller.close()
