"""Referees on a Dask cluster."""

import logging
import threading
import warnings
from collections import defaultdict
from concurrent.futures import CancelledError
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


def _run_on_worker(job: Job, settings: Settings, *cases: luggage.Luggage) -> Outcome | RpsError:
    try:
        with new_venue(settings) as venue:
            return luggage.run_away_from_home(job, cases, venue)
    except RpsError as error:
        return error


class Cluster:
    def __init__(self, address: str, settings: Settings) -> None:
        self._distributed = import_extra("distributed", "cluster")
        self._address, self._settings = address, settings
        self._lock = threading.Lock()
        self._cases: dict[Path | None, list[Any]] = defaultdict(list)
        self._packed: dict[Path | None, set[Path]] = defaultdict(set)
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            with warnings.catch_warnings(action="ignore"):
                self._client = self._distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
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
        probe = "__import__('rps').__version__, __import__('sys').version_info[:2]"
        for worker, versions in self._client.run(eval, probe, {}, on_error="return").items():
            if isinstance(versions, Exception) or tuple(versions) != eval(probe):
                raise RpsError(f"The worker {worker} needs rps {__version__} on the same Python as here: {versions}")

    def _send(self, entrant: Entrant, paths: set[Path]) -> None:
        """As a task and not as scattered data, so that the scheduler can send it again if a worker dies."""
        with self._lock:
            if not self._packed[entrant.folder] and entrant.folder:
                paths = paths | set(luggage.first_choice(entrant.folder))
            if new := paths - self._packed[entrant.folder]:
                self._packed[entrant.folder] |= new
                if self._settings.sandbox:  # Here a stranger's link leads out of the sandbox; there it must not.
                    new = {path for path in new if path in entrant.attachments or path.resolve() == path}
                self._cases[entrant.folder].append(self._submit(dict, _Opaque(luggage.pack(new))))

    def _submit(self, function: Any, *arguments: Any) -> Any:
        with warnings.catch_warnings(action="ignore"):  # Dask frowns on large arguments.
            return self._client.submit(function, *arguments, pure=False)

    def run(self, job: Job) -> Outcome:
        """Run it again for as long as a bot turns out to need a file that had not travelled."""
        entrants = job.entrants.values()
        needed = {entrant.name: set(entrant.attachments) for entrant in entrants}
        while True:
            for entrant in entrants:
                self._send(entrant, needed[entrant.name])
            with self._lock:
                sent = {entrant.folder: set(self._packed[entrant.folder]) for entrant in entrants}
                cases = [case for folder in sent for case in self._cases[folder]]
            outcome = self._result(self._submit(_run_on_worker, job, self._settings, *cases))
            needed = {
                e.name: luggage.wanted(e, outcome.files.get(e.name, ()), self._settings.sandbox) - sent[e.folder]
                for e in entrants
            }
            if not any(needed.values()):
                return outcome

    def _result(self, future: Any) -> Outcome:
        try:
            answer: Outcome | RpsError = future.result()
        except (OSError, CancelledError, self._distributed.KilledWorker) as error:
            raise RpsError(f"Lost the cluster at {self._address}: {error}") from error
        if isinstance(answer, RpsError):
            raise answer
        return answer

    def close(self) -> None:
        self._client.close()


class _Opaque(dict[Path, Any]):
    """Dask searches plain containers for tasks, and leaves a subclass alone."""
