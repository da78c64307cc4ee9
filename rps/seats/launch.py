"""Start a seat's process: by a fork of a nursery where that is safe, else as a new interpreter."""

import os
import socket
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rps.entrants.entrant import Entrant
from rps.errors import RpsError
from rps.seats.scratch import Scratch, python_command
from rps.seats.wire import FORK, NUMBER_BYTES

_NURSERIES_KEPT = 8
_QUIET: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
# A bot has one core, on which more threads would only get in each other's way.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Child:
    pid: int
    wait: Callable[[], int | None]
    """Gives the exit status, which is negative for a signal."""


def seat_environment(hash_seed: int, debug: bool) -> dict[str, str]:
    """What is added to the environment of every seat."""
    return _ONE_THREAD | {
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONIOENCODING": "utf-8:backslashreplace",
        "PYTHONUNBUFFERED": "1" if debug else "",
        "PYTHONBREAKPOINT": os.environ.get("PYTHONBREAKPOINT", "") if debug else "0",
        "MPLBACKEND": "agg",
    }


def can_fork() -> bool:
    """Only on Linux: macOS's system libraries do not survive a fork."""
    method = os.environ.get("RPS_START_METHOD") or "fork"
    if method not in ("fork", "spawn"):
        raise RpsError(f"RPS_START_METHOD must be fork or spawn, not {method}.")
    return method == "fork" and sys.platform == "linux" and hasattr(os, "fork")


def spawn(
    scratch: Scratch, channel: tuple[int, int], environment: dict[str, str], debug: bool, wrapper: list[str]
) -> Child:
    options: dict[str, Any] = {"stdout": 2} if debug else dict(_QUIET)
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(descriptor) for descriptor in channel]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        options["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
    else:
        handles = options["pass_fds"] = list(channel)
    process = scratch.start(wrapper + python_command("rps.seats.inside.host", *handles), environment, **options)
    return Child(process.pid, process.wait)


class _Nursery:
    def __init__(self, scratch: Scratch, hash_seed: int, libraries: tuple[str, ...], patience: float) -> None:
        self.scratch = scratch
        self.children: set[int] = set()
        self.control, theirs = socket.socketpair()
        self.control.settimeout(min(patience, 1e6))
        with theirs:
            command = python_command("rps.seats.inside.nursery", theirs.fileno(), *libraries)
            environment = os.environ | seat_environment(hash_seed, debug=False)
            self.process = scratch.start(command, environment, pass_fds=[theirs.fileno()], **_QUIET)

    def _ask(self, number: int, descriptors: tuple[int, ...] = ()) -> int | None:
        try:
            socket.send_fds(self.control, [number.to_bytes(NUMBER_BYTES)], descriptors)
            answer = self.control.recv(NUMBER_BYTES)
        except OSError:
            return None
        return int.from_bytes(answer, signed=True) if answer else None

    def fork(self, channel: tuple[int, int]) -> Child | None:
        if sys.platform != "linux" or self.process.poll() is not None:
            return None
        os.sched_setaffinity(self.process.pid, os.sched_getaffinity(0))
        pid = self._ask(FORK, channel)
        if pid is None:
            self.close()
            return None
        self.scratch.register(pid)
        self.children.add(pid)
        return Child(pid, lambda: self._wait(pid))

    def _wait(self, pid: int) -> int | None:
        self.children.discard(pid)
        return self._ask(pid)

    def close(self) -> None:
        self.control.close()
        if self.process.returncode is None:
            self.scratch.kill(self.process.pid)
            self.process.wait()


class Nurseries:
    """The nurseries last used: one for each hash seed and set of libraries."""

    def __init__(self, scratch: Scratch, patience: float) -> None:
        self.scratch, self.patience = scratch, patience
        self._kept: dict[tuple[int, tuple[str, ...]], _Nursery] = {}

    def fork(self, channel: tuple[int, int], hash_seed: int, entrant: Entrant) -> Child | None:
        """None if the nursery has died, or its libraries cannot be forked."""
        key = (hash_seed, entrant.libraries)
        if entrant.ignores_hash_seed:
            key = next((kept for kept in self._kept if kept[1] == entrant.libraries), key)
        nursery = self._kept.pop(key, None) or _Nursery(self.scratch, *key, self.patience)
        self._kept[key] = nursery
        # A large library is not worth its memory once its hash seed has had its turn.
        for old in list(self._kept)[:-1]:
            if not self._kept[old].children and (old[1] == key[1] or len(self._kept) > _NURSERIES_KEPT):
                self._kept.pop(old).close()
        return nursery.fork(channel)

    def close(self) -> None:
        while self._kept:
            self._kept.popitem()[1].close()
