"""Follow what a bot does to files and processes, through Python's audit events."""

import os
import sys
from _thread import get_ident
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from rps.seats import wire
from rps.seats.inside.view import View, is_within

_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# Events that change files, and how many of their arguments are paths.
_CHANGES = {f"os.{name}": 1 for name in ("remove", "rmdir", "mkdir", "truncate", "chmod", "utime")}
_CHANGES |= {"shutil.rmtree": 1, "sqlite3.connect": 1, "os.rename": 2, "os.link": 2, "os.symlink": 2}
_STARTS = {"subprocess.Popen", "os.system", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn", "os.exec"}
_SETTINGS = {"os.chdir", "os.putenv", "os.unsetenv"}
_EVENTS = frozenset({"open", "os.listdir", "os.scandir", *_CHANGES, *_STARTS, *_SETTINGS})

_NOT_THE_BOTS = (os.path.dirname(os.__file__), os.path.dirname(wire.__file__), "/proc/", "/sys/", "/dev/")


class FileWatch:
    def __init__(self, view: View | None, scratch: str, spoil: Callable[[str], None]) -> None:
        """With no view, the bot works in the real working directory."""
        self.view, self.scratch, self.spoil = view, scratch, spoil
        self._journal = os.open(os.path.join(scratch, wire.JOURNAL_FILE), os.O_WRONLY | os.O_CREAT)
        self._noted: set[str] = set()
        self._ours: set[int] = set()
        """The threads that are doing our work, and not the bot's."""

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            if event in _EVENTS and get_ident() not in self._ours:
                with self.unwatched():
                    self._notice(event, arguments)

        sys.addaudithook(hook)

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        thread = {get_ident()} - self._ours
        self._ours |= thread
        try:
            yield
        finally:
            self._ours -= thread

    def note(self, entry: str) -> None:
        if entry not in self._noted:
            self._noted.add(entry)
            with suppress(OSError):
                os.write(self._journal, os.fsencode(entry) + b"\0")

    def show_files(self, sources: bool = False) -> None:
        """The bot is about to gain ways of looking for files that raise no event."""
        self.note(wire.LOOKED_AROUND)
        if self.view and not self.view.filled:
            with self.unwatched():
                self.view.fill(sources)

    def _notice(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            flags = arguments[2]
            path = self._touch(arguments[0], bool(flags & _WRITE_FLAGS), keep_content=not flags & os.O_TRUNC)
            if not flags & (os.O_WRONLY | os.O_TRUNC):
                self._note_use(path)
        elif event in _CHANGES:
            for name in arguments[: _CHANGES[event]]:
                path = self._touch(name, writing=True, keep_content=event != "os.remove")
                if event == "sqlite3.connect":
                    self._note_use(path)
        elif event in _STARTS:
            self.spoil("starts a process")
            self.show_files(sources=True)
            self.note(wire.STARTED_TASK)
        elif event in _SETTINGS:
            self.spoil("changes its working directory or environment")
        else:
            self._note_use(self._touch(arguments[0] or ".", writing=False, keep_content=True))

    def _touch(self, name: Any, writing: bool, keep_content: bool) -> str:
        """Returns the real file that is meant; nothing for a descriptor."""
        if isinstance(name, int):
            return ""
        path = os.path.abspath(os.fsdecode(name))
        if writing and path != os.devnull:
            self.spoil("writes a file")
        if self.view and is_within(path, self.scratch):
            self.view.prepare(path, writing, keep_content)
            return self.view.original(path)
        if self.view and writing:
            self.view.guard(path)
        return path

    def _note_use(self, path: str) -> None:
        if path and not path.startswith(_NOT_THE_BOTS) and "-packages" not in path:
            self.note(path)
