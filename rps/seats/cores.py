"""How many cores there are, and keeping a referee and its seats on one.

They take turns, so a second core gains nothing, and waking a process on another core costs five times as much
as switching to it on this one.
"""

import math
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rps.seats.child import linux


def available(groups: Path = Path("/sys/fs/cgroup")) -> int:
    """A container's quota counts, in either version of control groups."""
    if sys.platform != "linux":
        return os.cpu_count() or 1
    counts = [len(os.sched_getaffinity(0))]
    own = Path(os.fsdecode(linux.read("self/cgroup")).partition("0::/")[2].strip())
    quotas = [[groups / group / "cpu.max"] for group in (own, *own.parents)]
    for files in [*quotas, [groups / "cpu/cpu.cfs_quota_us", groups / "cpu/cpu.cfs_period_us"]]:
        with suppress(OSError, ValueError):
            quota, period = map(int, " ".join(file.read_text() for file in files).split())
            counts += [math.ceil(quota / period)] * (quota > 0)
    return min(counts)


@contextmanager
def one_core() -> Iterator[None]:
    """For this thread, which must be ours, take a core that no other referee on this machine has, if there is one."""
    if sys.platform != "linux":
        yield
        return
    allowed = os.sched_getaffinity(0)
    # The name of an abstract socket is a lock that leaves nothing behind. Nothing listens on it.
    with socket.socket(socket.AF_UNIX) as claim:
        with suppress(OSError, IndexError):
            chosen = int(linux.read("thread-self/stat").rpartition(b")")[2].split()[36])
            for core in (chosen, *allowed):
                with suppress(OSError):
                    claim.bind(f"\0rps-core-{core}")
                    chosen = core
                    break
            os.sched_setaffinity(0, {chosen})
        try:
            yield
        finally:
            with suppress(OSError):
                os.sched_setaffinity(0, allowed)
