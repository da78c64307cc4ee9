"""Referees on a Dask cluster."""

import logging
import sys
import threading
import warnings
from collections import defaultdict
from pathlib import Path
from typing import Any

from rps.entrants.entrant import Entrant
from rps.errors import RpsError, import_extra
from rps.run import luggage
from rps.run.jobs import Job
from rps.run.sitting import Outcome
from rps.seats.venue import new_venue
from rps.settings import Settings
from rps.version import __version__

_CONNECT_SECONDS = 4
_WORKER_SECONDS = 20


def _versions() -> str:
    return f"rps {__version__} on Python {sys.version_info.major}.{sys.version_info.minor}"


def _run_on_worker(job: Job, settings: Settings, *cases: luggage.Luggage) -> Outcome:
    with new_venue(settings) as venue:
        return luggage.run_away_from_home(job, cases, venue)


class Cluster:
    def __init__(self, address: str, settings: Settings) -> None:
        distributed = import_extra("distributed", "cluster")
        self._address, self._settings = address, settings
        self._lock = threading.Lock()
        self._cases: dict[Path | None, list[Any]] = defaultdict(list)
        self._packed: dict[Path | None, set[Path]] = defaultdict(set)
        # The client logs a traceback for every trouble that we put into words, even after it is closed.
        for name in ("distributed.client", "distributed.batched", "distributed.utils"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            with warnings.catch_warnings(action="ignore"):
                self._client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise RpsError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            self._check_workers()
        except BaseException:
            self.close()
            raise
        self.size: int = sum(self._client.nthreads().values())

    def _check_workers(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise RpsError(f"The scheduler has no workers. Start one with: dask worker {self._address}") from error
        # The same moves are promised only for the same versions.
        advice = f"Every worker needs rps {__version__} on the same version of Python as here"
        try:
            versions = self._client.run(_versions)
        except Exception as error:
            raise RpsError(f"{advice}: {error}") from error
        for worker, found in versions.items():
            if found != _versions():
                raise RpsError(f"{advice}, and {worker} has {found}.")

    def _send(self, entrant: Entrant, paths: set[Path]) -> None:
        """As a task and not as scattered data, so that the scheduler can send it again if a worker dies."""
        with self._lock:
            if not self._packed[entrant.folder] and entrant.folder:
                paths = paths | set(luggage.first_choice(entrant.folder))
            if new := paths - self._packed[entrant.folder]:
                self._packed[entrant.folder] |= new
                if self._settings.sandbox:  # Here a stranger's link leads out of the sandbox; there it must not.
                    new = {path for path in new if path in entrant.attachments or path.resolve() == path}
                self._cases[entrant.folder].append(self._submit(dict, luggage.pack(new)))

    def _submit(self, function: Any, *arguments: Any) -> Any:
        with warnings.catch_warnings(action="ignore"):  # Dask frowns on large arguments.
            return self._client.submit(function, *arguments, pure=False)

    def run(self, job: Job) -> Outcome:
        try:
            return self._run(job)
        except RpsError:
            raise
        except Exception as error:  # Dask has many kinds for a lost scheduler, and for workers that keep dying.
            cause = str(error).partition("\n")[0]
            raise RpsError(f"The cluster at {self._address} failed: {cause}") from error

    def _run(self, job: Job) -> Outcome:
        """Again and again, for as long as a bot turns out to need a file that had not travelled."""
        entrants = job.entrants.values()
        needed = {entrant.name: set(entrant.attachments) for entrant in entrants}
        while True:
            for entrant in entrants:
                self._send(entrant, needed[entrant.name])
            with self._lock:
                sent = {entrant.folder: set(self._packed[entrant.folder]) for entrant in entrants}
                cases = [case for folder in sent for case in self._cases[folder]]
            outcome: Outcome = self._submit(_run_on_worker, job, self._settings, *cases).result()
            needed = {
                e.name: luggage.wanted(e, outcome.files.get(e.name, ()), self._settings.sandbox) - sent[e.folder]
                for e in entrants
            }
            if not any(needed.values()):
                return outcome

    def close(self) -> None:
        self._client.close()
