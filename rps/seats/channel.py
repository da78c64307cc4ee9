"""A seat's process and the pipes to it: one turn at a time, each with a deadline."""

import math
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from time import perf_counter, sleep

from rps.seats import janitor, postmortem, wire
from rps.seats.launch import Child
from rps.seats.scratch import Scratch
from rps.seats.watchdog import Watchdog

Launch = Callable[[tuple[int, int], str], Child]
"""Starts the process, given its ends of the pipes and its folder."""

_SLOW_TURN = 0.0003


class Channel:
    def __init__(self, scratch: Scratch, watchdog: Watchdog, launch: Launch) -> None:
        self._scratch, self._watchdog = scratch, watchdog
        self.started, self.allowed = 0.0, math.inf
        self.taken = 0.0
        """The seconds of the last turn."""
        self.is_late = False
        self._is_restless = False
        self.folder = os.path.join(scratch.root, os.urandom(8).hex())
        os.mkdir(self.folder)
        (their_input, self._outgoing), (self._incoming, their_output) = os.pipe(), os.pipe()
        try:
            self._child: Child | None = launch((their_input, their_output), self.folder)
        finally:
            os.close(their_input)
            os.close(their_output)

    def turn(self, message: bytes, allowed: float, longest_frame: int = 0) -> bytes | None:
        """Send moves or, given the longest answer to accept, a request. None if it is late or has hung up."""
        if self._is_restless:
            self._signal("SIGCONT")
        self.allowed = allowed
        self.started = started = perf_counter()
        self._watchdog.waiting_on = self
        answer: bytes | None
        try:
            if longest_frame:
                wire.write_frame(self._outgoing, message)
                answer = wire.read_frame(self._incoming, longest_frame)
            else:
                os.write(self._outgoing, message)
                answer = os.read(self._incoming, 4096) or None
        except (OSError, EOFError):
            answer = None
        self._watchdog.waiting_on = None
        self.taken = perf_counter() - started
        if self.taken > _SLOW_TURN:
            self.taken = self._watchdog.time_since(started)
            self._is_restless = self._is_restless or wire.STARTED_TASK in postmortem.journal(self.folder)
        if self._is_restless and answer:
            self._signal("SIGSTOP")  # Its threads and children would otherwise take its opponent's time.
        if self.is_late or self.taken > allowed:
            self.is_late = True
            return None
        return answer

    def overrun(self) -> None:
        """Called by the watchdog at each tick: first have the bot write down where it is, then kill it."""
        if not self.is_late:
            self.is_late = True
            self._signal("SIGURG")
        elif child := self._child:
            janitor.kill_tree(child.pid)

    def _signal(self, name: str) -> None:
        if sys.platform != "win32" and (child := self._child):
            with suppress(OSError):
                os.killpg(child.pid, getattr(signal, name))

    def end(self, patience: float = 0) -> int | None:
        """After `patience` seconds, kill the process with its children. Returns its exit status."""
        child, self._child = self._child, None
        if child is None:
            return None
        if patience:
            sleep(patience)
        self._scratch.kill(child.pid)
        os.close(self._incoming)
        os.close(self._outgoing)
        if wire.STARTED_TASK in postmortem.journal(self.folder):
            janitor.kill_marked(self.folder)
        return child.wait()

    def close(self) -> None:
        self.end()
        janitor.remove(self.folder)
