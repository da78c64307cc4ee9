"""The referee's end of a seat that has a process of its own. It trusts nothing that comes back."""

import marshal
import math
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter, sleep
from typing import Any

from rps.entrants.entrant import Entrant
from rps.entrants.styles import Brief
from rps.records import Cause, Fault
from rps.seats import janitor, postmortem, wire
from rps.seats.dependencies import files_used
from rps.seats.launch import Child
from rps.seats.scratch import Scratch
from rps.seats.seat import Account, Mode
from rps.seats.watchdog import Watchdog
from rps.settings import Settings
from rps.text import printable

_LONGEST_REASON = 1000
_LONGEST_ANSWER = 1 << 30
_PATIENCE = 10.0
"""Seconds for the parts of a request that are our work and not the bot's."""


class ProcessSeat:
    def __init__(
        self,
        entrant: Entrant,
        settings: Settings,
        mode: Mode,
        scratch: Scratch,
        watchdog: Watchdog,
        launch: Callable[[tuple[int, int], str], Child],
    ) -> None:
        self.entrant, self.settings, self.mode = entrant, settings, mode
        self._scratch, self._watchdog = scratch, watchdog
        self._move_time = math.inf if mode.debug else settings.move_time
        self._load_time = math.inf if mode.debug else settings.load_time
        self._match_time = math.inf if mode.debug else settings.match_time or math.inf
        self._time_left = self._match_time
        self.started, self.allowed = 0.0, math.inf
        self._overruns = 0
        self._death: Fault | None = None
        self._load_causes: dict[int, Cause] = {}
        self._stand_in = wire.FAULT
        self._folder = os.path.join(scratch.root, os.urandom(8).hex())
        os.mkdir(self._folder)
        (their_input, self._outgoing), (self._incoming, their_output) = os.pipe(), os.pipe()
        try:
            self._child: Child | None = launch((their_input, their_output), self._folder)
        finally:
            os.close(their_input)
            os.close(their_output)

    @property
    def is_alive(self) -> bool:
        return self._death is None

    def load(self, seeds: list[int]) -> None:
        """Make an instance for each seed."""
        entrant = self.entrant
        path, folder = str(entrant.path or ""), str(entrant.folder or "")
        brief = Brief(
            entrant.style,
            path,
            folder,
            entrant.source,
            entrant.options,
            entrant.command,
            self.settings.rounds,
            self.mode.literal,
        )
        mode = vars(self.mode) | {"alone": len(seeds) == 1}
        self._request(
            (tuple(brief), self._folder, self.settings.memory << 20, mode),
            _PATIENCE + self._load_time,
            "load",
        )
        answers = b""
        while len(answers) < len(seeds) and self.is_alive:
            answer = self._request(("load", seeds[len(answers) :]), self._load_time, "load")
            if not answer or wire.SPOILT in answer:
                self._die("cannot share a process")
            answers += answer
        for slot, status in enumerate(answers):
            if status != wire.DONE[0]:
                self._load_causes[slot] = "options" if status == wire.BAD_OPTION[0] and entrant.options else "load"

    def ask(self, heard: bytes) -> bytes:
        if self._death:
            return self._stand_in * len(heard)
        self.allowed = self._move_time if self._move_time < self._time_left else self._time_left
        self.started = started = perf_counter()
        self._watchdog.waiting_on = self
        try:
            os.write(self._outgoing, heard)
            moves = os.read(self._incoming, 4096)
        except OSError:
            moves = b""
        self._watchdog.waiting_on = None
        taken = perf_counter() - started
        if taken > 0.25:
            taken = self._watchdog.time_since(started)
        self._time_left -= taken
        if len(moves) == len(heard) and taken <= self.allowed and not self._overruns:
            return moves
        if self._overruns or taken > self.allowed:
            limit = (
                f"{self._match_time:g} s for the match" if self._time_left < 0 else f"{self._move_time:g} s for a move"
            )
            self._die(f"timed out: took more than {limit}", timed_out=True)
        else:
            self._die("wrote to the referee's channel" if moves else "")
        return wire.FAULT * len(heard)

    def why(self, slot: int) -> Fault:
        reason = self._request(("why", slot), _PATIENCE).decode(errors="replace")[:_LONGEST_REASON]
        if self._death is None and not reason:
            self._die("wrote to the referee's channel")
        return self._death or Fault(printable(reason), self._load_causes.get(slot, "move"))

    def retire(self, slots: list[int]) -> None:
        if self._death:
            self._stand_in = b"R"
        self._request(("retire", slots), _PATIENCE)

    def reseed(self, seed: int) -> None:
        self._request(("reseed", seed), _PATIENCE)

    def account(self) -> Account:
        """Also starts the clock of the next match, for an instance that is kept."""
        self._time_left = self._match_time
        answer = self._request(("account",), _PATIENCE)
        files = files_used(self.entrant, postmortem.journal(self._folder))
        with suppress(ValueError):
            why, seconds, entry_point = answer[: 3 * _LONGEST_REASON].decode(errors="replace").split("\0")
            if 0 <= float(seconds) < math.inf:
                return Account(why, float(seconds), files, printable(entry_point))
        self._die("wrote to the referee's channel")
        return Account("died or overran a limit", files=files)

    def hook(self, name: str) -> bytes:
        answer = self._request(("hook", name), self._load_time)
        return wire.FAILED + self._death.reason.encode() if self._death else answer

    def _request(self, request: tuple[Any, ...], allowed: float, cause: Cause = "move") -> bytes:
        """The answer; empty once the seat is dead."""
        if self._death:
            return b""
        self.allowed, self.started = allowed, perf_counter()
        self._watchdog.waiting_on = self
        try:
            wire.write_frame(self._outgoing, marshal.dumps(request))
            answer = wire.read_frame(self._incoming, _LONGEST_ANSWER if request[0] == "hook" else 1 << 20)
        except (OSError, EOFError):
            answer = None
        self._watchdog.waiting_on = None
        if self._overruns:
            doing = "to load" if cause == "load" else "to answer"
            self._die(f"timed out: took more than {allowed:g} s {doing}", cause, timed_out=True)
        elif answer is None:
            self._die("", cause)
        return b"" if self._death else answer or b""

    def overrun(self) -> None:
        """Called by the watchdog at each tick: first have the bot write down where it is, then kill it."""
        self._overruns += 1
        if child := self._child:
            if self._overruns == 1 and sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(child.pid, signal.SIGURG)
            else:
                janitor.kill_tree(child.pid)

    def _die(self, reason: str, cause: Cause = "move", timed_out: bool = False) -> None:
        """With no reason, the exit status gives it."""
        if self._death is None:
            status = self._end_process(grace=not reason)
            where = postmortem.place(self._folder, str(self.entrant.folder or ""))
            reason = reason or postmortem.manner(status, self.settings.sandbox)
            self._death = Fault(printable(reason + where), cause, timed_out)

    def _end_process(self, grace: bool = False) -> int | None:
        child, self._child = self._child, None
        if child is None:
            return None
        if grace and self.settings.sandbox:
            # bubblewrap closes the channel just before it exits with the bot's status.
            sleep(0.02)
        self._scratch.kill(child.pid)
        os.close(self._incoming)
        os.close(self._outgoing)
        if wire.STARTED_PROCESS in postmortem.journal(self._folder):
            janitor.kill_marked(self._folder)
        return child.wait()

    def close(self) -> None:
        self._end_process()
        janitor.remove(self._folder)
