"""A thread that ends a seat which the referee has waited on for too long.

The referee itself only blocks in `read`, and reads no clock. A bot is charged for the processor time of all its
processes, and for any time in which none of them could run: so for sleeping, but not for waiting for a core.
"""

import os
import sys
import threading
from contextlib import suppress
from time import perf_counter
from typing import TYPE_CHECKING, NamedTuple

from rps.seats.child import linux

if TYPE_CHECKING:
    from rps.seats.channel import Channel

_CPU_GRAIN = 1 / os.sysconf("SC_CLK_TCK") if sys.platform == "linux" else 0


class Usage(NamedTuple):
    cpu: float = 0.0
    waited: float = 0.0
    """For a core."""
    is_runnable: bool = False


def _thread_usage(pid: int, thread: int | str) -> Usage:
    state, times = (linux.read(f"{pid}/task/{thread}/{name}") for name in ("stat", "schedstat"))
    return Usage(0, int(times.split()[1]) / 1e9 if times else 0, state.rpartition(b")")[2].startswith(b" R"))


def usage(pid: int) -> Usage:
    """Of a process and its descendants. Off Linux it is nothing, and so time is by the clock."""
    cpu, threads, pids = 0.0, [], [pid]
    for pid in pids:
        with suppress(OSError):
            cpu += sum(map(int, linux.read(f"{pid}/stat").rpartition(b")")[2].split()[11:15])) * _CPU_GRAIN
            for thread in os.listdir(f"/proc/{pid}/task"):
                threads.append(_thread_usage(pid, thread))
                pids += map(int, linux.read(f"{pid}/task/{thread}/children").split())
    return Usage(cpu, sum(thread.waited for thread in threads), any(thread.is_runnable for thread in threads))


class Watchdog:
    def __init__(self, shortest_limit: float) -> None:
        """Make it in the referee's thread."""
        self.seats: set[Channel] = set()
        self._tick = min(max(shortest_limit / 10, 0.001), 0.02)
        self._referee = threading.get_native_id()
        self._last_tick = (0.0, perf_counter())
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def now(self) -> float:
        """A clock that stands still while this process does, as after Ctrl-Z: that is no fault of a bot's."""
        shown, real = self._last_tick
        return shown + min(perf_counter() - real, 5 * self._tick)

    def referee_usage(self) -> Usage:
        return _thread_usage(os.getpid(), self._referee)

    def _watch(self) -> None:
        seen, asleep = None, 0.0
        first_cpu: float | None = None
        while not self._stopped.wait(self._tick):
            before, self._last_tick = self._last_tick[0], (self.now(), perf_counter())
            seats = self.seats.copy()
            awaited = next(((seat, turn) for seat in seats if (turn := seat.turn) % 2), None)
            if awaited is None or awaited != seen:
                seen, asleep, first_cpu = awaited, 0.0, None
                continue
            seat, turn = awaited
            seat.freeze(False)
            for other in seats - {seat} if first_cpu is None or len(seats) == 2 else ():
                if usage(other.pid).is_runnable:
                    other.freeze(True)  # It, or a thread or child of its, would otherwise think on another's time.
            used = usage(seat.pid)
            first_cpu = used.cpu + _CPU_GRAIN if first_cpu is None else first_cpu
            if not used.is_runnable and not self.referee_usage().is_runnable:
                asleep += self._last_tick[0] - before
            if max(used.cpu - first_cpu, 0) + asleep > seat.allowed and seat.turn == turn:
                seat.overrun()

    def close(self) -> None:
        self._stopped.set()
