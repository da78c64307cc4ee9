"""Referees on this machine: one in a thread of this process, and the rest in processes of their own.

multiprocessing would either fork a process that has threads, or import the user's script again in each worker.
These are clean interpreters. Both ends of their pipes are ours, so they may use pickle.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from queue import SimpleQueue

from rps.errors import MachineFault, RpsError
from rps.run.blocks import BlockRunner, Tick
from rps.run.jobs import BlockResult, Job
from rps.seats.cores import one_core
from rps.seats.scratch import MARKER, kill_marked, machine_faults, python_command, start
from rps.settings import Settings

Event = BlockResult | BaseException | float
"""The end of a job, or how far its one match has got."""
_Run = Callable[[Job, Tick | None], BlockResult]


class Executor:
    def __init__(self, scratch: str, settings: Settings, size: int) -> None:
        self._scratch, self._settings, self._size = scratch, settings, size
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self.events: SimpleQueue[Event] = SimpleQueue()
        self._threads: list[threading.Thread] = []
        self._unfinished: list[Job] = []
        self._is_closed = False

    def size(self) -> int:
        return self._size

    def submit(self, job: Job) -> None:
        """A referee is started only when those that there are have work."""
        self._unfinished.append(job)
        self._jobs.put(job)
        if len(self._threads) < min(self._size, len(self._unfinished)):
            self._threads.append(threading.Thread(target=self._serve, args=[not self._threads], daemon=True))
            self._threads[-1].start()

    def _serve(self, is_here: bool) -> None:
        try:
            with referee(self._scratch, self._settings) if is_here else self._worker() as run:
                while (job := self._jobs.get()) and not self._is_closed:
                    result = run(job, self.events.put)
                    self._unfinished.pop()
                    self.events.put(result)
        except BaseException as error:
            self.events.put(error)

    @contextmanager
    def _worker(self) -> Iterator[_Run]:
        command, pipe = python_command(__name__, self._scratch), subprocess.PIPE
        with machine_faults():
            process = start(command, os.environ | {MARKER: self._scratch}, stdin=pipe, stdout=pipe)

        def run(job: Job | Settings, tick: Tick | None = None) -> BlockResult:
            assert process.stdin and process.stdout
            try:
                pickle.dump(job, process.stdin)
                process.stdin.flush()
                answer: BlockResult | RpsError = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                raise MachineFault("A referee's process was killed; perhaps memory ran out.") from error
            if isinstance(answer, RpsError):
                raise answer
            return answer

        with process:
            run(self._settings)  # It takes no job until it is ready, so that none waits for it to start.
            yield run

    def close(self) -> None:
        self._is_closed = True
        for _ in self._threads:
            self._jobs.put(None)
        for thread in self._threads:
            while thread.is_alive() and self._unfinished:  # A referee in this process may seat another bot yet.
                kill_marked(self._scratch)
                thread.join(0.05)
            thread.join()


@contextmanager
def referee(scratch: str, settings: Settings) -> Iterator[_Run]:
    """For a thread of ours, which it keeps on one core during each job."""
    with machine_faults(), closing(BlockRunner(scratch, settings)) as runner:
        yield one_core()(runner.run)


def main() -> None:
    def answer(message: BlockResult | RpsError) -> None:
        pickle.dump(message, channel)
        channel.flush()

    channel = os.fdopen(sys.stdout.fileno(), "wb")
    with suppress(EOFError, BrokenPipeError):
        try:
            with referee(sys.argv[1], pickle.load(sys.stdin.buffer)) as run:
                answer(BlockResult())
                while True:
                    answer(run(pickle.load(sys.stdin.buffer), None))
        except RpsError as error:
            answer(error)
    os._exit(0)
