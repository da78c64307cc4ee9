"""A seat's process and the pipes to it: one turn at a time, each under the watchdog's eye."""

import math
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from os import read, write

from rps.seats.child import wire
from rps.seats.journal import Journal
from rps.seats.launch import Child, Descriptors
from rps.seats.watchdog import Watchdog


class Channel:
    def __init__(self, launch: Callable[[Descriptors], Child], watchdog: Watchdog, folder: str) -> None:
        self.watchdog = watchdog
        self.allowed, self.turn = math.inf, 0
        """`turn` goes up as the referee starts and stops waiting, so it is odd during a turn."""
        self.is_late = self._is_frozen = False
        self.on_failure: Callable[[bytes, bytes], bytes] = lambda heard, answer: answer
        with ExitStack() as theirs, ExitStack() as ours:
            self.journal = Journal(folder)
            ours.enter_context(self.journal.file)
            their_input, self._outgoing = _pipe(theirs, ours)
            self._incoming, their_output = _pipe(ours, theirs)
            self._child: Child | None = launch((their_input, their_output, self.journal.file.fileno()))
            self.pid = self._child.pid
            self._descriptors = ours.pop_all()
        watchdog.seats.add(self)

    def tell(self, heard: bytes) -> None:
        """This and `listen` are a round, and the hottest code there is."""
        self._heard = heard
        self.turn += 1
        try:  # noqa: SIM105 - `suppress` would take as long as the rest
            write(self._outgoing, heard)
        except OSError:
            pass
        self.turn += 1

    def listen(self) -> bytes:
        """Unless a byte comes back for each, `on_failure` answers."""
        self.turn += 1
        if self._is_frozen:
            self.freeze(False)
        size = len(self._heard)
        try:
            answer = read(self._incoming, size + 1)
        except OSError:
            answer = b""
        self.turn += 1
        return answer if len(answer) == size else self.on_failure(self._heard, answer)

    def exchange(self, heard: bytes) -> bytes:
        self.tell(heard)
        return self.listen()

    def request(self, message: bytes, allowed: float, longest_answer: int) -> bytes | None:
        """None if the seat is late or has hung up."""
        usual, self.allowed = self.allowed, allowed
        self.turn += 1
        self.freeze(False)
        try:
            wire.write_frame(self._outgoing, message)
            return wire.read_frame(self._incoming, longest_answer)
        except (OSError, EOFError):
            return None
        finally:
            self.turn += 1
            self.allowed = usual

    def freeze(self, is_frozen: bool) -> None:
        if is_frozen or self._is_frozen:
            self._signal("SIGSTOP" if is_frozen else "SIGCONT")
            self._is_frozen = is_frozen

    def overrun(self) -> None:
        """Have the bot write down where it is, and then kill it."""
        self.is_late = True
        if sys.platform != "win32":
            sizes = [len(self.journal.read())]
            self._signal("SIGURG")
            while len(sizes) < 60 and not sizes[0] < sizes[-1] == sizes[-2]:
                time.sleep(0.005)
                sizes.append(len(self.journal.read()))
        if child := self._child:
            child.kill()

    def _signal(self, name: str) -> None:
        if sys.platform != "win32" and self._child:
            with suppress(OSError):
                os.killpg(self.pid, getattr(signal, name))

    def end(self, has_hung_up: bool = False) -> int | None:
        """Kill the process with its descendants. Returns its exit status."""
        self.watchdog.seats.discard(self)
        child, self._child = self._child, None
        self._incoming = self._outgoing = -1
        if child is None:
            return None
        time.sleep(child.lingers * has_hung_up)
        child.kill()
        return child.wait()

    def close(self) -> None:
        self.end()
        self._descriptors.close()


def _pipe(reader: ExitStack, writer: ExitStack) -> tuple[int, int]:
    ends = os.pipe()
    reader.callback(os.close, ends[0])
    writer.callback(os.close, ends[1])
    return ends
