"""Start a seat's process: by a fork of a fork server where that is safe, else as a new interpreter."""

import os
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from rps.errors import RpsError
from rps.seats.child.wire import NUMBER_BYTES
from rps.seats.scratch import kill_tree, python_command, start

Descriptors = tuple[int, int, int]
"""A seat's input, its output and its journal."""

_QUIET: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)


class Child(NamedTuple):
    pid: int
    kill: Callable[[], None]
    wait: Callable[[], int | None]
    """Gives the exit status, which is negative for a signal. After this, the id may be somebody else's."""
    lingers: float = 0
    """A wrapper passes the status on, and Windows sets it, this long after the pipes close."""


def can_fork() -> bool:
    """Only on Linux: macOS's system libraries do not survive a fork."""
    method = os.environ.get("RPS_START_METHOD") or "fork"
    if method not in ("fork", "spawn"):
        raise RpsError(f"RPS_START_METHOD must be fork or spawn, not {method}.")
    return method == "fork" and sys.platform == "linux" and hasattr(os, "fork")


def spawn(descriptors: Descriptors, wrapper: list[str], environment: dict[str, str], debug: bool) -> Child:
    options: dict[str, Any] = {"stdout": 2} if debug else dict(_QUIET)
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in descriptors]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        options["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
    else:
        handles = options["pass_fds"] = list(descriptors)
    command = wrapper + python_command("rps.seats.child.host", *handles)
    process = start(command, environment, cwd=os.path.abspath(os.sep), **options)

    def wait() -> int:
        status = process.wait()
        return 128 - status if wrapper and status > 128 else status

    return Child(process.pid, lambda: kill_tree(process.pid), wait, lingers=0.05)


class ForkServer:
    """The referee's end of `child.fork_server`."""

    def __init__(
        self, libraries: tuple[str, ...], wrapper: list[str], environment: dict[str, str], patience: float
    ) -> None:
        assert sys.platform == "linux"
        self.seats = 0
        self._control, theirs = socket.socketpair()
        self._control.settimeout(min(patience, 1e6))
        # The kernel then names whoever answers by its id here, which is not its id inside a sandbox.
        self._control.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        with theirs:
            command = wrapper + python_command("rps.seats.child.fork_server", theirs.fileno(), *libraries)
            self._process = start(command, environment, pass_fds=[theirs.fileno()], cwd="/", **_QUIET)

    def _ask(self, number: int, descriptors: tuple[int, ...] = ()) -> tuple[int, int] | None:
        """The answer, and the process that gave it."""
        assert sys.platform == "linux"
        with suppress(OSError):
            request = number.to_bytes(NUMBER_BYTES, signed=True)
            socket.send_fds(self._control, [request], descriptors) if descriptors else self._control.send(request)
            answer, credentials, _, _ = self._control.recvmsg(NUMBER_BYTES, socket.CMSG_SPACE(3 * NUMBER_BYTES))
            if answer:
                return int.from_bytes(answer, signed=True), memoryview(credentials[0][2]).cast("i")[0]
        self._control.close()
        return None

    def fork(self, descriptors: Descriptors) -> Child | None:
        """None if the server has died, or its libraries cannot be forked."""
        assert sys.platform == "linux"
        cores = os.sched_getaffinity(0)
        if not (answer := self._ask(min(cores) if len(cores) == 1 else -1, descriptors)):
            return None
        self.seats += 1
        own_id, pid = answer

        def kill() -> None:
            with suppress(OSError):
                os.killpg(pid, 9)  # The server ends any descendant that has left the group.

        def wait() -> int | None:
            self.seats -= 1
            return (self._ask(own_id) or [None])[0]

        return Child(pid, kill, wait)

    @property
    def is_idle(self) -> bool:
        return not self.seats and self._control.fileno() >= 0

    def close(self) -> bool:
        """Did it end by itself, leaving nothing behind?"""
        if is_sound := self._control.fileno() >= 0:
            self._control.shutdown(socket.SHUT_RDWR)  # A fork of this process may hold the socket open.
        self._control.close()
        if not is_sound:
            kill_tree(self._process.pid)
        return self._process.wait() == 0 and is_sound
