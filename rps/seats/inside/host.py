"""A seat's main loop: load instances of one bot, and answer the referee until it hangs up."""

import contextlib
import faulthandler
import importlib
import marshal
import os
import sys
import time
from typing import Any, NoReturn

from rps.entrants.styles import Brief, OptionError, fcc  # noqa: F401 - loaded before the fork
from rps.seats import janitor, reasons, wire
from rps.seats.bench import Bench
from rps.seats.inside.files import FileWatch
from rps.seats.inside.imports import Instance, Siblings
from rps.seats.inside.sharing import Sharing
from rps.seats.inside.view import View

if sys.platform != "win32":
    import resource
    from _signal import SIGURG  # type: ignore[import-not-found]

_CROWDED_BYTES = 1 << 30
_MOMENT = 0.02
_exit = os._exit


class Host:
    """Each public method answers the request of its name."""

    def __init__(self, brief: Brief, scratch: str, memory: int, mode: dict[str, bool]) -> None:
        self.brief, self.memory, self.mode = brief, memory, mode
        self.style = importlib.import_module(f"rps.entrants.styles.{brief.style}")
        self.reserve = bytes(4 << 20)
        self.sharing = Sharing()
        if brief.command:
            self.sharing.spoil("is not a Python file")
        _leave_traces(scratch)
        _limit_memory(memory)
        os.environ.update({janitor.MARKER: scratch, "TMPDIR": scratch})
        view = None if mode["in_place"] else View(brief.folder, brief.path, scratch)
        self.files = FileWatch(view, scratch, self.sharing.spoil)
        with self.files.unwatched():
            self.siblings = Siblings(brief, view.home if view else brief.folder, self.files, self.sharing)
        self.bench = Bench(brief.folder, brief.literal, (BaseException,), self._on_error)
        sys.argv[:] = [os.path.basename(brief.path)]

    def _on_error(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            self.reserve = b""  # Room to report it in.
            self.sharing.spoil("ran out of memory")
        if isinstance(error, StopIteration):
            self.sharing.spoil("raises StopIteration, whose line is lost in lockstep")
        if self.mode["debug"]:
            import traceback

            step = error.__traceback__
            while step and not reasons.place(step.tb_frame.f_code.co_filename, 0, self.brief.folder):
                step = step.tb_next
            traceback.print_exception(type(error), error, step)

    def is_spoilt(self) -> bool:
        return not self.mode["alone"] and bool(self.sharing.spoilt)

    def load(self, seeds: list[int]) -> bytes:
        """Make instances for a moment, so that the time limit is in effect for one. Answers with a byte for each."""
        if not self.bench.bots:
            self.sharing.seed_globals(seeds[0])
        answer, until = b"", time.perf_counter() + _MOMENT
        for seed in seeds:
            answer += self._load_one(seed)
            if time.perf_counter() > until or self.is_spoilt():
                break
        self._check_size()
        return wire.SPOILT if self.is_spoilt() else answer

    def _load_one(self, seed: int) -> bytes:
        try:
            self.bench.add(self.style.load(vars(Instance(self.siblings, seed).main), self.brief, seed))
        except BaseException as error:
            self._on_error(error)
            self.bench.add_failed(reasons.of_error(error, self.brief.folder))
            return wire.BAD_OPTION if isinstance(error, OptionError) else wire.FAILED
        return wire.DONE

    def why(self, slot: int) -> bytes:
        reason = self.bench.reasons.get(slot, "").replace(self.siblings.home + os.sep, "")
        return reason.encode(errors="backslashreplace")

    def retire(self, slots: list[int]) -> bytes:
        self.bench.retire(slots)
        return wire.DONE

    def reseed(self, seed: int) -> bytes:
        self.sharing.seed_globals(seed)
        if self.siblings.active:
            self.siblings.active.import_module("random").seed(seed)
        return wire.DONE

    def hook(self, name: str) -> bytes:
        return self.bench.call_hook(name)

    def account(self) -> bytes:
        """Why it cannot share a process, its seconds since it was last asked, and its entry point."""
        self._check_size()
        seconds, self.bench.seconds = self.bench.seconds, 0.0
        entry_point = reasons.signature(self.bench.bots[0].entry, self.brief.folder)
        return f"{self.sharing.check()}\0{seconds}\0{entry_point}".encode(errors="replace")

    def _check_size(self) -> None:
        if sys.platform == "linux":
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss << 10
            if peak > min(self.memory // 2, _CROWDED_BYTES):
                self.sharing.spoil("needs much memory")


def _leave_traces(scratch: str) -> None:
    """Have a crash, an exit or a hang write down where the bot was."""
    trace = os.open(os.path.join(scratch, wire.TRACE_FILE), os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(trace, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(SIGURG, trace, all_threads=False)

    def traced_exit(status: int) -> NoReturn:
        faulthandler.dump_traceback(trace, all_threads=False)
        _exit(status)

    os._exit = traced_exit


def _limit_memory(size: int) -> None:
    """Of data, not of address space, which libraries reserve by the gigabyte and never use."""
    if sys.platform != "win32":
        for kind, limit in (
            (resource.RLIMIT_DATA, size),
            (resource.RLIMIT_FSIZE, size),
            (resource.RLIMIT_CORE, 0),
        ):
            with contextlib.suppress(ValueError, OSError):  # A lower limit is in force already.
                resource.setrlimit(kind, (limit, limit))


def _request(incoming: int, start: bytes = b"") -> Any:
    return marshal.loads(wire.read_frame(incoming, 1 << 31, start))


def _answer_all(incoming: int, outgoing: int) -> None:
    brief, *rest = _request(incoming)
    host = Host(Brief(*brief), *rest)
    wire.write_frame(outgoing, wire.DONE)
    read, write, ask, players, sharing = os.read, os.write, host.bench.ask, host.bench.players, host.sharing
    frame = wire.FRAME[0]
    while message := read(incoming, 4096):
        if message[0] == frame:
            name, *arguments = _request(incoming, message)
            wire.write_frame(outgoing, getattr(host, name)(*arguments))
            continue
        if len(message) < len(players):
            message = wire.read_exactly(incoming, len(players), message)
        moves = ask(message)
        write(outgoing, wire.SPOILT * len(moves) if sharing.spoilt and host.is_spoilt() else moves)


def serve(incoming: int, outgoing: int) -> NoReturn:
    sys.dont_write_bytecode = True
    sys.stdout = sys.__stdout__ = sys.stderr  # type: ignore[misc,assignment]
    for descriptor in (incoming, outgoing):
        os.set_inheritable(descriptor, False)
    if hasattr(os, "register_at_fork"):
        # A child that kept the channel open would hide this process's death from the referee.
        os.register_at_fork(after_in_child=lambda: os.closerange(outgoing, outgoing + 1))
    try:
        _answer_all(incoming, outgoing)
    finally:
        _exit(1)


def main() -> None:
    """Serve on the two descriptors, or Windows handles, that the command line names."""
    channel = [int(word) for word in sys.argv[1:3]]
    if sys.platform == "win32":
        import msvcrt

        channel = [msvcrt.open_osfhandle(handle, os.O_BINARY) for handle in channel]
    serve(*channel)
