"""Keep a bot's process on the core where its caller is, without ever pinning the caller.

The two take turns, and waking a process on another core costs several times as much as switching to it on this one.
"""

import ctypes
import os
import sys
from contextlib import suppress

from rps.seats.process import ProcessSeat
from rps.seats.seat import Seat


def following(seat: Seat) -> Seat:
    if sys.platform == "linux" and isinstance(seat, ProcessSeat) and not os.environ.get("NOFOLLOW"):
        ask, current_core, pinned = seat.ask, _LIBC.sched_getcpu, -1

        def ask_nearby(heard: bytes) -> bytes:
            nonlocal pinned
            if (core := current_core()) != pinned and seat.is_alive:
                pinned = core
                with suppress(OSError, ValueError):
                    os.sched_setaffinity(seat.pid, {core})
            return ask(heard)

        seat.ask = ask_nearby
    return seat


if sys.platform == "linux":
    _LIBC = ctypes.PyDLL(None)
