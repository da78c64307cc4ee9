"""The referee's end of a seat that has a process of its own. It trusts nothing that comes back."""

import marshal
import math
import os
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rps.entrants.styles import MOVE_SECONDS, TIME_BANK, BotSpec
from rps.errors import MachineFault
from rps.records import Cause, Fault
from rps.seats.channel import Channel
from rps.seats.child import wire
from rps.seats.seat import SeatReport
from rps.seats.watchdog import usage
from rps.settings import Settings
from rps.text import printable

_LONGEST_REASON = 1000
_LONGEST_ANSWER, _LONGEST_HOOK_ANSWER = 1 << 20, 1 << 30
_PATIENCE = 10.0
"""Seconds for the parts of a request that are our work and not the bot's."""
_SLOWEST_PACE = 0.1
_MEDDLED = "wrote to the referee's channel"


class ProcessSeat:
    def __init__(
        self, spec: BotSpec, setup: wire.Setup, settings: Settings, channel: Channel, release: Callable[[str], None]
    ) -> None:
        """`release` is called once the process has gone, with the last reason that the bot gave."""
        self._spec, self._setup, self._channel, self._release = spec, setup, channel, release
        move_time = MOVE_SECONDS + TIME_BANK if spec.has_time_bank else settings.move_time
        self._move_time = channel.allowed = math.inf if setup.debug else move_time
        self._load_time = math.inf if setup.debug else settings.load_time
        self._match_time = math.inf if setup.debug else settings.match_time or math.inf
        self._limit = f"{self._move_time:g} s for a move"
        self._is_starting = spec.style == "program"
        self._spent = self._excused = 0.0
        self._usage_before = (0.0, 0.0)
        self._death: Fault | None = None
        self._reason = ""
        self._load_causes: dict[int, Cause] = {}
        self._instances, self._load_seconds = 1, 0.0
        self._stand_in = wire.FAULT
        self.pid, channel.on_failure = channel.pid, self._failed
        is_timed = self._is_starting or self._match_time < math.inf
        self.ask = self._timed_ask if is_timed else channel.exchange
        self.halves = None if is_timed or setup.debug else (channel.tell, channel.listen)
        """`ask` in two parts, for a referee that tells every seat before it listens to any."""

    @property
    def is_alive(self) -> bool:
        return self._death is None

    def load(self, seeds: list[int]) -> None:
        """Make an instance for each seed."""
        self._set_up((tuple(self._spec), tuple(self._setup)))
        if self._request(("preload",), _PATIENCE + self._load_time, "load"):
            self._set_up(("settle",))
        answers, started = b"", time.perf_counter()
        while len(answers) < len(seeds) and self.is_alive:
            answers += self._request(("load", seeds[len(answers) :]), self._load_time, "load") or wire.FAILED
        self._instances, self._load_seconds = len(seeds), (time.perf_counter() - started) / len(seeds)
        for slot, status in enumerate(answers):
            if status != wire.DONE[0]:
                self._load_causes[slot] = "options" if status == wire.BAD_OPTION[0] and self._spec.options else "load"
        self._start_match()

    def _set_up(self, request: tuple[Any, ...]) -> None:
        """None of the bot's code has run, so a failure is not the bot's."""
        if (answer := self._request(request, 6 * _PATIENCE)) != wire.DONE:
            cause = self._death.reason if self._death else answer[1:].decode(errors="replace")
            raise MachineFault(f"A bot's process could not be set up: {cause}.")

    def _start_match(self) -> None:
        if self._match_time < math.inf:
            self._spent, self._excused, self._usage_before = 0.0, 0.0, self._usage()

    def _usage(self) -> tuple[float, float]:
        """Its processor time, and the time that it and the referee have waited for a core."""
        used = usage(self._channel.pid)
        return used.cpu, used.waited + self._channel.watchdog.referee_usage().waited

    def _timed_ask(self, heard: bytes) -> bytes:
        channel, left = self._channel, self._match_time - self._spent + self._excused
        if self._is_starting:  # A program cannot say when it is ready, so its first move counts as loading.
            self._is_starting, channel.allowed, self._limit = False, self._load_time, f"{self._load_time:g} s to load"
            moves = channel.exchange(heard)
            self._start_match()
            return moves
        channel.allowed = min(left, self._move_time)
        is_last_chance = left < self._move_time
        self._limit = f"{self._match_time:g} s for the match" if is_last_chance else f"{self._move_time:g} s for a move"
        started = channel.watchdog.now()
        moves = channel.exchange(heard)
        self._spent += channel.watchdog.now() - started
        if self._spent - self._excused > self._match_time and self.is_alive:
            cpu, waited = (now - before for now, before in zip(self._usage(), self._usage_before, strict=True))
            self._excused = max(0, min(waited, self._spent - cpu))
            if self._spent - self._excused > self._match_time:
                channel.is_late, self._limit = True, f"{self._match_time:g} s for the match"
                return self._failed(heard, b"")
        return moves

    def _failed(self, heard: bytes, answer: bytes) -> bytes:
        self._die(_MEDDLED if answer else self._lateness(self._limit))
        return self._stand_in * len(heard)

    def pace(self) -> float:
        """The seconds of a move, after the first. A bot that is too slow to tell is not waited for."""
        with suppress(ValueError):
            return min(max(float(self._request(("pace",), _SLOWEST_PACE)), 0), _SLOWEST_PACE)
        return _SLOWEST_PACE

    def why(self, slot: int) -> Fault:
        self._reason = self._request(("why", slot), _PATIENCE).decode(errors="replace")[:_LONGEST_REASON]
        if not self._reason:
            self._die(_MEDDLED)
        return self._death or Fault(printable(self._reason), self._load_causes.get(slot, "move"))

    def retire(self, slots: list[int]) -> None:
        if self._death:
            self._stand_in = b"R"
        self._request(("retire", slots), _PATIENCE)

    def reseed(self, seed: int) -> None:
        self._request(("reseed", seed), _PATIENCE)

    def report(self) -> SeatReport:
        """Also starts the clock of the next match, for an instance that is kept."""
        answer = self._request(("report",), _PATIENCE)
        imports = self._channel.journal.imports()
        self._start_match()
        with suppress(ValueError):
            seconds, entry_point = answer[:_LONGEST_REASON].decode(errors="replace").split("\0")
            if 0 <= float(seconds) < 1e9:
                return SeatReport(float(seconds) / self._instances, self._load_seconds, printable(entry_point), imports)
        self._die(_MEDDLED)
        return SeatReport(imports=imports)

    def hook(self, name: str) -> bytes:
        answer = self._request(("hook", name), self._load_time, longest=_LONGEST_HOOK_ANSWER)
        return wire.FAILED + self._death.reason.encode() if self._death else answer

    def close(self) -> None:
        self._channel.close()
        self._release(self._reason)

    def _request(
        self, request: tuple[Any, ...], allowed: float, cause: Cause = "move", longest: int = _LONGEST_ANSWER
    ) -> bytes:
        """The answer; empty once the seat is dead."""
        answer = None if self._death else self._channel.request(marshal.dumps(request), allowed, longest)
        if answer is None:
            self._die(self._lateness(f"{allowed:g} s to {'load' if cause == 'load' else 'answer'}"), cause)
        return answer or b""

    def _lateness(self, limit: str) -> str:
        return f"timed out: took more than {limit}" if self._channel.is_late else ""

    def _die(self, reason: str, cause: Cause = "move") -> None:
        """With no reason, the exit status gives it."""
        if self._death is None:
            status = self._channel.end(has_hung_up=not reason)
            where = self._channel.journal.place(os.path.dirname(self._spec.path))
            self._death = Fault(printable((reason or _manner(status)) + where), cause, self._channel.is_late)


def _manner(status: int | None) -> str:
    if status is None or status >= 0:
        return "its process died" if status is None else f"its process exited with status {status}"
    return f"its process died of {signal.Signals(-status).name if -status in list(signal.Signals) else -status}"
