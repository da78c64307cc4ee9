"""Keep a referee and its seats on one core.

They take turns, so a second core gains nothing, and waking a process on another core costs five times as much
as switching to it on this one.
"""

import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def available() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _current() -> int:
    with open("/proc/thread-self/stat", "rb") as file:
        return int(file.read().rpartition(b")")[2].split()[36])


def _threads() -> set[int]:
    return set(map(int, os.listdir("/proc/self/task"))) if os.path.isdir("/proc/self/task") else set()


@contextmanager
def one_core() -> Iterator[None]:
    """Take a core that no other referee on this machine has, if there is one."""
    if sys.platform != "linux":
        yield
        return
    allowed, threads = os.sched_getaffinity(0), _threads()
    # The name of an abstract socket is a lock that leaves nothing behind. Nothing listens on it.
    with socket.socket(socket.AF_UNIX) as claim:
        with suppress(OSError):
            chosen = _current()
            for core in (chosen, *allowed):
                with suppress(OSError):
                    claim.bind(f"\0rps-core-{core}")
                    chosen = core
                    break
            os.sched_setaffinity(0, {chosen})
        try:
            yield
        finally:
            # A thread that a Python callable has started meanwhile inherited the one core.
            for thread in (0, *_threads() - threads):
                with suppress(OSError):
                    os.sched_setaffinity(thread, allowed)
