"""Keep fork servers between one `rps.play` and the next, so that a loop of calls starts each interpreter once.

A server never runs a bot or sees a seed, so an old one gives the same moves as a new one. The runs that share servers
share a scratch folder too, whose janitor so answers for all their processes.
"""

import atexit
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import count

from rps.seats import launch
from rps.seats.factory import SPARES
from rps.seats.scratch import machine_faults, new_scratch, remove
from rps.settings import Settings

IDLE_SECONDS = 30.0

_calls = count()
_lock = threading.Lock()
"""Held by whoever uses or ends the session."""
_sessions: dict[int, "_Session"] = {}
"""By process, since a forked one must leave its parent's alone."""


class _Session:
    def __init__(self, circumstances: object) -> None:
        self.circumstances, self._stack = circumstances, ExitStack()
        self.scratch = self._stack.enter_context(new_scratch())
        self.timer: threading.Timer | None = None
        SPARES[self.scratch] = []

    def rest(self) -> None:
        """Remove all that a run has left but its servers' folders, and end soon unless another run comes."""
        kept = [folder for folder, _ in SPARES[self.scratch]]
        with machine_faults():
            paths = {os.path.join(folder, name) for folder in (self.scratch, *kept) for name in os.listdir(folder)}
        for path in paths.difference(kept):
            remove(path)
        self.timer = threading.Timer(IDLE_SECONDS, cool)
        self.timer.daemon = True
        self.timer.start()

    def wake(self) -> None:
        if self.timer:
            self.timer.cancel()

    def close(self) -> None:
        self.wake()
        with self._stack:
            for _, servers in SPARES.pop(self.scratch):
                for server in servers.values():
                    server.close()


@contextmanager
def scratch_for(settings: Settings) -> Iterator[str]:
    """A process's first run keeps nothing, since it is most often the only one."""
    if not next(_calls) or settings.sandbox or not launch.can_fork() or not _lock.acquire(blocking=False):
        with new_scratch() as scratch:
            yield scratch
        return
    try:
        # All that a server is started with.
        now = (
            dict(os.environ),
            [*map(os.path.abspath, sys.path)],
            tempfile.gettempdir(),
            settings.sandbox,
            settings.load_time,
        )
        session = _sessions.get(os.getpid())
        if session is None or session.circumstances != now or not os.path.isdir(session.scratch):
            _end()
            session = _sessions[os.getpid()] = _Session(now)
        session.wake()
        yield session.scratch
        session.rest()
    except BaseException:
        _end()
        raise
    finally:
        _lock.release()


@atexit.register
def cool() -> None:
    """End the servers that are kept, unless a run is using them."""
    if _lock.acquire(blocking=False):
        try:
            _end()
        finally:
            _lock.release()


def _end() -> None:
    if session := _sessions.pop(os.getpid(), None):
        session.close()
