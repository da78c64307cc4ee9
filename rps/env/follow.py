"""Keep a bot's process on the core where its caller is, without ever pinning the caller.

The two take turns, and waking a process on another core costs several times as much as switching to it on this one.
"""

import ctypes
import os
import sys
from contextlib import suppress

from rps.seats.process import ProcessSeat
from rps.seats.seat import Seat

if sys.platform == "linux":
    _current_core = ctypes.PyDLL(None).sched_getcpu


def following(seat: Seat) -> Seat:
    if sys.platform == "linux" and isinstance(seat, ProcessSeat):
        ask, pinned = seat.ask, -1

        def ask_nearby(heard: bytes) -> bytes:
            nonlocal pinned
            if (core := _current_core()) != pinned and seat.is_alive:
                pinned = core
                with suppress(OSError, ValueError):
                    os.sched_setaffinity(seat.pid, {core})
            return ask(heard)

        seat.ask = ask_nearby
    return seat
