"""Opens the seats of one referee, and owns what they have in common."""

import os
import tempfile
from collections import defaultdict
from functools import partial

from rps.entrants.entrant import Entrant
from rps.entrants.styles import BotSpec
from rps.errors import MachineFault
from rps.seats import confinement, launch
from rps.seats.channel import Channel
from rps.seats.child import linux, wire
from rps.seats.local import LocalSeat
from rps.seats.process import ProcessSeat
from rps.seats.scratch import MARKER, kill_marked, machine_faults
from rps.seats.seat import Mode, Seat
from rps.seats.watchdog import Watchdog
from rps.seats.workspace import Workspace, check_room
from rps.settings import Settings

_SERVERS_KEPT = 20
SPARES: dict[str, list[tuple[str, dict[tuple[str, tuple[str, ...], int], launch.ForkServer]]]] = {}
"""By a scratch folder that outlasts its run: the folders and fork servers that factories have left for the next."""


class SeatFactory:
    """Make it, use it and close it in one thread: the referee's."""

    def __init__(self, scratch: str, settings: Settings) -> None:
        self.settings = settings
        # Without Landlock's help, a bot could reach the fork server that is in its sandbox, and so its later matches.
        self._forks = launch.can_fork() and (not settings.sandbox or linux.landlock_version() >= linux.STOPS_SIGNALS)
        self._spares = SPARES.get(scratch)
        with machine_faults():
            self._folder, self._servers = self._spares.pop() if self._spares else (tempfile.mkdtemp(dir=scratch), {})
        self._folders: dict[str, str] = {}
        self._readable: dict[str | None, list[str]] = {}
        self._idle: dict[str, list[Workspace]] = defaultdict(list)
        self._may_have_strays = False
        self._watchdog = Watchdog(min(settings.move_time, settings.match_time or settings.move_time))

    def open(self, entrant: Entrant, seeds: list[int], hash_seed: int, mode: Mode) -> Seat:
        """A seat with a fresh instance of the bot for each seed. More than one needs a bot that may share."""
        assert len(seeds) <= (1 if entrant.needs_own_process else wire.MOST_INSTANCES)
        if entrant.function:
            return LocalSeat(entrant.function, self.settings.rounds, seeds[0], mode.literal)
        assert entrant.bundle
        with machine_faults():
            # A shared seat that dies is not asked where, so it has no use for a copy of its source.
            has_files = entrant.bundle.copies or (entrant.folder and len(seeds) == 1)
            workspace = self._workspace(entrant) if has_files else None
            spec, setup = self._orders(entrant, workspace, mode, len(seeds) == 1)
            kills = _memory_kills()
            channel = Channel(partial(self._launch, entrant, hash_seed, mode), self._watchdog, self._folder)

        def release(reason: str) -> None:
            if not seat.is_alive and not channel.is_late and setup.is_alone and _memory_kills() != kills:
                raise MachineFault("It ran out of memory, and killed a process. Try fewer --jobs.")
            if workspace:
                self._idle[entrant.name].append(workspace)
            if entrant.needs_own_process:
                with machine_faults():
                    check_room(self._folder, reason)

        seat = ProcessSeat(spec, setup, self.settings, channel, release)
        try:
            seat.load(seeds)
        except BaseException:
            channel.close()
            raise
        return seat

    def _own_folder(self, entrant: Entrant) -> str:
        """All of the scratch folder that is in its sandbox, where it could take away our right to use it."""
        if entrant.name not in self._folders:
            self._folders[entrant.name] = tempfile.mkdtemp(dir=self._folder)
        os.chmod(self._folders[entrant.name], 0o700)
        return self._folders[entrant.name]

    def _workspace(self, entrant: Entrant) -> Workspace:
        assert entrant.bundle
        idle, folder = self._idle[entrant.name], self._own_folder(entrant)
        if idle and not entrant.needs_own_process:  # It has no way to change a file.
            return idle.pop()
        workspace = idle.pop() if idle else Workspace(entrant.bundle, folder)
        workspace.put_back()
        return workspace

    def _paths(self, entrant: Entrant) -> list[str]:
        key = entrant.name if entrant.needs_own_process else None
        if key not in self._readable:
            self._readable[key] = confinement.readable(entrant if key else None)
        return self._readable[key]

    def _orders(
        self, entrant: Entrant, workspace: Workspace | None, mode: Mode, is_alone: bool
    ) -> tuple[BotSpec, wire.Setup]:
        """All that the seat is told. Its paths are those of the copies."""
        bundle, settings = entrant.bundle, self.settings
        assert bundle
        root = workspace.root if workspace else os.path.join(self._folder, "none")
        home = os.path.join(root, bundle.home)
        directory = home if workspace else os.path.abspath(os.sep)
        writable = [root] if entrant.needs_own_process else []
        if mode.in_place and entrant.needs_own_process and not settings.sandbox:
            home, directory = str(entrant.folder), os.getcwd()
            writable += [home, directory]
        copies = {original: os.path.normpath(os.path.join(root, name)) for original, name in bundle.copies.items()}
        file = entrant.path.name if entrant.path and entrant.style != "program" else "rps_bot.py"
        spec = BotSpec(
            entrant.style,
            os.path.join(home, file),
            bundle.module,
            entrant.source,
            None if entrant.needs_own_process else bundle.helpers,
            {name: copies.get(v, v) if isinstance(v, str) else v for name, v in entrant.options.items()},
            tuple(copies.get(word, word) for word in entrant.command),
            settings.rounds,
            mode.literal,
            entrant.style == "kaggle" and settings.move_time == Settings.move_time and not mode.debug,
        )
        readable = None if settings.sandbox is False else [*self._paths(entrant), root]
        places = (directory, workspace.temporary if workspace else root, readable, writable + confinement.DEVICES)
        return spec, wire.Setup(bundle.libraries, *places, settings.memory << 20, is_alone, mode.debug, mode.unsettled)

    def _launch(self, entrant: Entrant, hash_seed: int, mode: Mode, descriptors: launch.Descriptors) -> launch.Child:
        forks = self._forks and not (mode.debug or mode.unsettled)
        if forks and (child := self._server(entrant, hash_seed).fork(descriptors)):
            return child
        self._may_have_strays = True
        return launch.spawn(descriptors, *self._surroundings(entrant, hash_seed, mode.debug), mode.debug)

    def _surroundings(self, entrant: Entrant, hash_seed: int, debug: bool) -> tuple[list[str], dict[str, str]]:
        """The wrapper and the environment of an interpreter."""
        sandbox = self.settings.sandbox
        wrapper = confinement.wrapper(self._paths(entrant), self._own_folder(entrant)) if sandbox else []
        environment = confinement.environment(sandbox, "/tmp" if sandbox else self._folder, hash_seed, debug)
        return wrapper, environment | {MARKER: self._folder}

    def _server(self, entrant: Entrant, hash_seed: int) -> launch.ForkServer:
        """There is one for each hash seed and set of libraries; and in a sandbox, for each bot."""
        assert entrant.bundle
        kind = (entrant.name if self.settings.sandbox else "", entrant.bundle.libraries)
        key = (*kind, hash_seed)
        if entrant.ignores_hash_seed:
            key = next((kept for kept in reversed(self._servers) if kept[:2] == kind), key)
        server = self._servers.pop(key, None) or launch.ForkServer(
            kind[1], *self._surroundings(entrant, hash_seed, False), self.settings.load_time + 10
        )
        for old in [old for old, kept in self._servers.items() if not kept.seats]:
            # A large library is not worth its memory once its hash seed has had its turn.
            if (kind[1] and old[:2] == kind) or len(self._servers) >= _SERVERS_KEPT:
                self._may_have_strays |= not self._servers.pop(old).close()
        self._servers[key] = server
        return server

    def close(self) -> None:
        self._watchdog.close()
        if self._spares is not None and not self._may_have_strays and all(s.is_idle for s in self._servers.values()):
            self._spares.append((self._folder, self._servers))
            return
        while self._servers:
            self._may_have_strays |= not self._servers.popitem()[1].close()
        if self._may_have_strays:
            kill_marked(self._folder)


def _memory_kills() -> bytes:
    """How many processes the kernel has killed for lack of memory."""
    return linux.read("vmstat").partition(b"oom_kill ")[2].partition(b"\n")[0]
