"""A seat's main loop: load instances of one bot, and answer the referee until it hangs up."""

import faulthandler
import importlib
import marshal
import os
import random
import sys
from contextlib import suppress
from time import perf_counter
from typing import Any, NoReturn

from rps.entrants.styles import BotSpec, OptionError, fcc  # noqa: F401 - loaded before the fork
from rps.seats.child import libraries, linux, reasons, wire
from rps.seats.child.instances import Instances
from rps.seats.child.modules import OrdinaryModules, PrivateModules

if sys.platform != "win32":
    import resource
    from _signal import SIGURG  # type: ignore[import-not-found]

_CROWDED_BYTES = 1 << 30
_LOADING_SPELL, _PACING_SPELL, _PACING_ROUNDS = 0.02, 0.002, 100
_exit = os._exit


class Host:
    """Each public method answers the request of its name."""

    def __init__(self, spec: BotSpec, setup: wire.Setup, journal: int) -> None:
        self.spec, self.setup, self.journal = spec, setup, journal
        self.home = os.path.dirname(spec.path)
        self.reserve = bytes(4 << 20)
        self.instances = Instances(self.home, spec.literal, (BaseException,), self._explain)
        self.modules: OrdinaryModules | PrivateModules
        # Up to this much, shared instances cannot change what fits beside one of them: it is added to the limit.
        self.crowd_limit = 0 if setup.is_alone else min(setup.memory // 2, _CROWDED_BYTES)
        _leave_traces(journal)

    def preload(self) -> bytes:
        """In a forked seat this has been done, under just the same conditions."""
        libraries.preload(self.setup.libraries)
        return wire.DONE

    def settle(self) -> bytes:
        """The last of our own work. Any answer but DONE is the machine's fault."""
        setup = self.setup
        try:
            self.style = importlib.import_module(f"rps.entrants.styles.{self.spec.style}")
            sys.argv[:] = [os.path.basename(self.spec.path)]
            os.chdir(setup.directory)
            variables = ["TMPDIR", "TEMP", "TMP", *["HOME", "USERPROFILE"] * (setup.readable is not None)]
            os.environ.update(dict.fromkeys(variables, setup.temporary))
            if "tempfile" in sys.modules:
                sys.modules["tempfile"].tempdir = None  # type: ignore[attr-defined]
            linux.adopt_orphans()
            if setup.readable is not None:
                linux.confine(setup.readable, setup.writable)
        except Exception as error:
            return wire.FAILED + str(error).encode(errors="replace")
        if setup.unsettled:
            blocks = [(object(), bytes(size % 500)) for size in range(20_000)]
            self.clutter = random.SystemRandom().sample(blocks, len(blocks) // 2)
        self.other_memory = _memory(b"VmSize") - _memory(b"VmData") if self.crowd_limit else 0
        _limit_memory(setup.memory + self.crowd_limit)
        return wire.DONE

    def _explain(self, error: BaseException) -> str:
        if isinstance(error, MemoryError):
            self.reserve = b""  # Room to report it in.
        if self.setup.debug:
            import traceback

            own = (s for s in reasons.steps(error) if reasons.place(s.tb_frame.f_code.co_filename, 0, self.home))
            traceback.print_exception(type(error), error, next(own, None))
        reason = reasons.of_error(error, self.home)
        return (
            reason + reasons.DENIED
            if self.setup.readable is not None and reasons.is_denial(error, self.home)
            else reason
        )

    def load(self, seeds: list[int]) -> bytes:
        """Make instances for a moment, so that the time limit is in effect for one. Answers with a byte for each."""
        answer, until = b"", perf_counter() + _LOADING_SPELL
        for seed in seeds:
            answer += self._load_one(seed)
            if perf_counter() > until:
                break
        self._leave_if_crowded()
        return answer

    def _load_one(self, seed: int) -> bytes:
        spec = self.spec
        self.modules = OrdinaryModules(spec, self.journal) if spec.helpers is None else PrivateModules(spec)
        self.modules.seed(seed)
        try:
            self.instances.add(self.style.load(vars(self.modules.main), spec, seed))
        except BaseException as error:
            self.instances.add_failed(error)
            return wire.BAD_OPTION if isinstance(error, OptionError) else wire.FAILED
        return wire.DONE

    def pace(self) -> bytes:
        """Play on for a moment against made-up moves, and answer with the seconds that one took."""
        moves, self.instances.seconds = 0, 0.0
        while moves < _PACING_ROUNDS and self.instances.seconds < _PACING_SPELL:
            moves += 1
            self.instances.ask_one(random.choice((b"R", b"P", b"S")))
        return str(self.instances.seconds / moves).encode()

    def why(self, slot: int) -> bytes:
        return self.instances.reasons.get(slot, "").encode(errors="backslashreplace")

    def retire(self, slots: list[int]) -> bytes:
        self.instances.retire(slots)
        return wire.DONE

    def reseed(self, seed: int) -> bytes:
        self.modules.seed(seed)
        return wire.DONE

    def hook(self, name: str) -> bytes:
        return self.instances.call_hook(name)

    def report(self) -> bytes:
        """Its seconds since it was last asked, and its entry point."""
        self._leave_if_crowded()
        seconds, self.instances.seconds = self.instances.seconds, 0.0
        return f"{seconds}\0{reasons.signature(self.instances.bots[0].entry, self.home)}".encode(errors="replace")

    def _leave_if_crowded(self) -> None:
        """The matches of a shared process that dies are played again alone."""
        if self.crowd_limit and (not self.reserve or _memory(b"VmPeak") - self.other_memory > self.crowd_limit):
            _exit(1)


def _memory(figure: bytes) -> int:
    words = linux.read("self/status").partition(figure + b":")[2].split(maxsplit=1)
    return int(words[0]) << 10 if words else 0


def _leave_traces(journal: int) -> None:
    """Have a crash, an exit or a hang write down where the bot was."""
    faulthandler.enable(journal, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(SIGURG, journal, all_threads=False)

    def traced_exit(status: int) -> NoReturn:
        faulthandler.dump_traceback(journal, all_threads=False)
        _exit(status)

    os._exit = traced_exit


def _limit_memory(size: int) -> None:
    """Of data, not of address space, which libraries reserve by the gigabyte and never use."""
    if sys.platform != "win32":
        for kind, limit in ((resource.RLIMIT_DATA, size), (resource.RLIMIT_FSIZE, size), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):  # A lower limit is in force already.
                resource.setrlimit(kind, (limit, limit))


def _request(incoming: int, start: bytes = b"") -> Any:
    return marshal.loads(wire.read_frame(incoming, 1 << 31, start))


def _answer_all(incoming: int, outgoing: int, journal: int) -> None:
    spec, setup = _request(incoming)
    host = Host(BotSpec(*spec), wire.Setup(*setup), journal)
    wire.write_frame(outgoing, wire.DONE)
    ask, size = (host.instances.ask_one, 1) if host.setup.is_alone else (host.instances.ask, wire.MOST_INSTANCES)
    read, write, frame = os.read, os.write, wire.FRAME[0]
    while True:
        message = read(incoming, size)
        if message[0] != frame:
            write(outgoing, ask(message))
        else:
            name, *arguments = _request(incoming, message)
            wire.write_frame(outgoing, getattr(host, name)(*arguments))


def serve(incoming: int, outgoing: int, journal: int) -> NoReturn:
    try:
        sys.dont_write_bytecode = True
        sys.stdout = sys.__stdout__ = sys.stderr  # type: ignore[misc,assignment]
        for descriptor in (incoming, outgoing, journal):
            os.set_inheritable(descriptor, False)
        if hasattr(os, "register_at_fork"):
            # A child that kept the channel open would hide this process's death from the referee.
            os.register_at_fork(after_in_child=lambda: os.closerange(outgoing, outgoing + 1))
        _answer_all(incoming, outgoing, journal)
    finally:
        _exit(1)


def main() -> None:
    """Serve on the three descriptors, or Windows handles, that the command line names."""
    descriptors = [int(word) for word in sys.argv[1:4]]
    if sys.platform == "win32":
        import msvcrt

        descriptors = [msvcrt.open_osfhandle(handle, os.O_BINARY) for handle in descriptors]
    serve(*descriptors)
