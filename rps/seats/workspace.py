"""A seat's private copy of a bundle, with its temporary folder. It is put back after a match that changed it."""

import os
import shutil
import stat
import tempfile
from contextlib import suppress

from rps.entrants.entrant import Bundle
from rps.seats.scratch import DISK_FULL, remove

_PROBE = bytes(1 << 16)
_AMPLE_SPACE = 1 << 30


def _state(path: str) -> tuple[int, ...] | None:
    """No process can set a change time. A folder's changes show in what it holds."""
    with suppress(FileNotFoundError):
        status = os.lstat(path)
        times = () if stat.S_ISDIR(status.st_mode) else (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        return (status.st_mode, status.st_ino, *times)
    return None


class Workspace:
    def __init__(self, bundle: Bundle, parent: str) -> None:
        self._bundle = bundle
        self.root = tempfile.mkdtemp(dir=parent)
        self.temporary = os.path.join(self.root, ".tmp")
        self._states: dict[str, tuple[int, ...] | None] = {}

    def put_back(self) -> None:
        """Make it the same as the bundle, copying only what differs."""
        self._put_back(str(self._bundle.root), self.root)
        os.mkdir(self.temporary)

    def _put_back(self, original: str, copy: str, is_folder: bool = True) -> None:
        if (state := _state(copy)) is None or state != self._states.get(copy):
            if state:
                remove(copy)
            os.mkdir(copy) if is_folder else shutil.copyfile(original, copy)
            shutil.copystat(original, copy)  # Not copy2, which Wine cannot run.
            self._states[copy] = _state(copy)
        if is_folder:
            entries = {entry.name: entry.is_dir() for entry in os.scandir(original)}
            for name in set(os.listdir(copy)).difference(entries):
                remove(copy + os.sep + name)
            for name in sorted(entries):
                self._put_back(original + os.sep + name, copy + os.sep + name, entries[name])
            shutil.copystat(original, copy)


def check_room(folder: str, reason: str) -> None:
    """Raise OSError if a full disk may have changed the match. A bot's own word for it is not enough."""
    with tempfile.TemporaryFile(dir=folder) as probe:
        probe.write(_PROBE)
    # It may have deleted what it was writing when the disk filled up.
    for number in DISK_FULL:
        if os.strerror(number) in reason and shutil.disk_usage(folder).free < _AMPLE_SPACE:
            raise OSError(number, os.strerror(number))
