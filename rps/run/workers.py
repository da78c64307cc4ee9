"""Referees in processes of their own, on this machine.

multiprocessing would either fork a process that has threads, or import the user's script again in each worker.
These are clean interpreters. Both ends of their pipes are ours, so they may use pickle.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress

from rps.errors import RpsError
from rps.run.jobs import Job
from rps.run.sitting import Outcome
from rps.seats.scratch import Scratch, python_command
from rps.seats.venue import Venue
from rps.settings import Settings

_GRACE = 0.4


class Workers:
    """One process for each thread that calls `run`."""

    def __init__(self, scratch: Scratch, settings: Settings) -> None:
        self._scratch, self._settings = scratch, settings
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job) -> Outcome:
        thread = threading.get_ident()
        with self._lock:
            if thread not in self._processes and not self._closed:
                command, pipe = python_command(__name__, self._scratch.root), subprocess.PIPE
                self._processes[thread] = self._scratch.start(command, dict(os.environ), stdin=pipe, stdout=pipe)
        process = self._processes[thread]
        assert process.stdin and process.stdout
        try:
            pickle.dump((self._settings, job), process.stdin)
            process.stdin.flush()
            answer: Outcome | RpsError = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise RpsError("A referee's process was killed; perhaps the machine ran out of memory.") from error
        if isinstance(answer, RpsError):
            raise answer
        return answer

    def close(self) -> None:
        """Give each a moment to end its own seats. The sweep of the scratch folder ends any that it does not."""
        with self._lock:
            self._closed = True
        for process in self._processes.values():
            process.terminate()
        deadline = time.monotonic() + _GRACE
        for process in self._processes.values():
            while process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.001)
            self._scratch.kill(process.pid)
            with suppress(OSError), process:  # Leaving this closes its pipes.
                process.wait()


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    channel = os.fdopen(sys.stdout.fileno(), "wb")
    try:
        settings, job = pickle.load(sys.stdin.buffer)
        with closing(Venue(Scratch(sys.argv[1]), settings)) as venue:
            while True:
                try:
                    answer = job.run(venue)
                except RpsError as error:
                    answer = error
                pickle.dump(answer, channel)
                channel.flush()
                _, job = pickle.load(sys.stdin.buffer)
    except (SystemExit, EOFError, BrokenPipeError):
        os._exit(0)
