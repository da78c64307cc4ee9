"""A thread that ends a seat which the referee has waited on for too long.

The referee itself only blocks in `read`, which is faster than polling and works on Windows' pipes too.
"""

import threading
from time import perf_counter
from typing import Protocol

_TICK = 0.02
_STALL = 0.5


class Watched(Protocol):
    started: float
    allowed: float

    def overrun(self) -> None: ...


class Watchdog:
    def __init__(self) -> None:
        self.waiting_on: Watched | None = None
        self._last_tick = perf_counter()
        self._stalls: list[tuple[float, float]] = []
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def time_since(self, started: float) -> float:
        """Less any time for which this process stood still, as after Ctrl-Z: that is no fault of a bot's."""
        now, last_tick = perf_counter(), self._last_tick
        stalls = dict(self._stalls)
        if now - last_tick > _STALL:
            stalls[last_tick] = now
        return now - started - sum(end - max(start, started) for start, end in stalls.items() if end > started)

    def _watch(self) -> None:
        while not self._stopped.wait(_TICK):
            now = perf_counter()
            if now - self._last_tick > _STALL:
                self._stalls = [*self._stalls[-99:], (self._last_tick, now)]
            self._last_tick = now
            seat = self.waiting_on
            started = seat.started if seat else now
            # The last test guards against the referee having moved on meanwhile.
            if seat and self.time_since(started) > seat.allowed and (self.waiting_on, seat.started) == (seat, started):
                seat.overrun()

    def close(self) -> None:
        self._stopped.set()
