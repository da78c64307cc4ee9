"""Referees on a Dask cluster. Each bundle travels as one archive."""

import logging
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from rps.entrants.travel import packed, unpacked
from rps.errors import RpsError, import_extra
from rps.run.executor import Event, referee
from rps.run.jobs import BlockResult, Job
from rps.seats.scratch import new_scratch
from rps.settings import Settings
from rps.version import __version__

_CONNECT_SECONDS = 4
_WORKER_SECONDS = 20


def _versions() -> str:
    return f"rps {__version__} on Python {sys.version_info.major}.{sys.version_info.minor}"


def _run_on_worker(job: Job, settings: Settings, versions: str, *archives: bytes) -> BlockResult:
    if versions != _versions():  # The same moves are promised only for the same versions.
        raise RpsError(f"Every worker needs {versions}, and one has {_versions()}.")
    with new_scratch() as scratch, referee(scratch, settings) as run:
        entrants = {
            entrant.name: unpacked(entrant, content, Path(scratch, f"bundle-{number}"))
            for number, (entrant, content) in enumerate(zip(job.entrants.values(), archives, strict=True))
        }
        return run(replace(job, entrants=entrants), None)


class Cluster:
    def __init__(self, address: str, settings: Settings) -> None:
        distributed = import_extra("distributed", "cluster")
        self._address, self._settings = address, settings
        self._archives: dict[str, Any] = {}
        self.events: SimpleQueue[Event] = SimpleQueue()
        self._running: set[Any] = set()
        # The client logs a traceback for every trouble that we put into words, even after it is closed.
        for name in ("distributed.client", "distributed.batched", "distributed.utils"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            with warnings.catch_warnings(action="ignore"):
                self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise RpsError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            self.close()
            raise RpsError(f"The scheduler has no workers. Start one with: dask worker {address}") from error

    @contextmanager
    def _in_words(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):  # Dask frowns on large arguments.
                yield
        except RpsError:
            raise
        except Exception as error:  # Dask has many kinds for a lost scheduler, and for workers that keep dying.
            cause = str(error).partition("\n")[0]
            raise RpsError(f"The cluster at {self._address} failed: {cause}") from error

    def size(self) -> int:
        """Asked anew each time, since workers come and go."""
        with self._in_words():
            return int(max(1, sum(self._client.nthreads().values())))

    def submit(self, job: Job) -> None:
        def finish(future: Any) -> None:
            self._running.discard(future)
            try:
                with self._in_words():
                    self.events.put(future.result())
            except BaseException as error:
                self.events.put(error)

        with self._in_words():
            for name, entrant in job.entrants.items():
                if name not in self._archives:
                    # A task and not scattered data, so that the scheduler can send it again if a worker dies.
                    self._archives[name] = self._client.submit(bytes, packed(entrant), pure=False)
            archives = [self._archives[name] for name in job.entrants]
            future = self._client.submit(_run_on_worker, job, self._settings, _versions(), *archives, pure=False)
        self._running.add(future)
        future.add_done_callback(finish)

    def close(self) -> None:
        self._client.close()
