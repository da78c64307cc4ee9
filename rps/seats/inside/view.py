"""The bot's working directory: a copy-on-write view of its own folder, inside the seat's scratch folder.

Nothing is put there until the bot might look. Then small files are copied and the rest are linked, and a link
is replaced by a copy just before Python writes through it.
"""

import contextlib
import os
import stat
import sys

COPIED_BYTES = 8 << 20
COPIED_ENTRIES = 200
CROWD = 50
"""With more Python files than this, the folder is a class's: each is provided only when it is opened."""


def is_within(path: str, folder: str) -> bool:
    return path.startswith(os.path.join(folder, ""))


class View:
    def __init__(self, folder: str, bot_file: str, scratch: str) -> None:
        self.folder, self.bot_file, self.scratch = folder, bot_file, scratch
        self.home = os.path.join(scratch, os.path.basename(folder) or "home")
        self.filled = not folder
        self.links: dict[str, str] = {}
        self.seen: set[str] = set()
        os.makedirs(self.home, exist_ok=True)
        os.chdir(self.home)

    def original(self, path: str) -> str:
        """The real file that a path in the scratch folder stands for."""
        return os.path.normpath(os.path.join(self.folder, os.path.relpath(path, self.home)))

    def fill(self, sources: bool = False) -> None:
        if self.filled:
            return
        self.filled = True
        room, slots = COPIED_BYTES, COPIED_ENTRIES
        folders = [self.home]
        for folder in folders:
            entries = _sized_entries(self.original(folder))
            if folder == self.home and not sources and sum(e[1].endswith(".py") for e in entries) > CROWD:
                entries = [entry for entry in entries if not entry[1].endswith(".py")]
            for size, name, is_folder in entries:
                path = os.path.join(folder, name)
                if is_within(self.scratch, self.original(path)):
                    continue
                slots -= 1
                if name.endswith(".py") and (
                    (folder == self.home and not sources) or self.original(path) == self.bot_file
                ):
                    self._copy(path)  # Never a link, or `Path(__file__).resolve()` would lead out of the view.
                elif slots < 0 or size > room or (is_folder and name.startswith((".", "__", "node_modules"))):
                    self._link(path)
                elif is_folder:
                    os.mkdir(path)
                    folders.append(path)
                else:
                    room -= size
                    self._copy(path)

    def prepare(self, path: str, writing: bool, keep_content: bool) -> None:
        """Get a path in the scratch folder ready to be read or changed."""
        self.fill()
        if writing:
            parts = os.path.relpath(path, self.scratch).split(os.sep)
            for depth in range(1, len(parts) + 1):
                self._own(os.path.join(self.scratch, *parts[:depth]), keep_content)
        if path not in self.seen:
            self.seen.add(path)
            was_left_out = path.endswith(".py") or not is_within(path, self.home)
            if self.folder and was_left_out and not os.path.lexists(path) and os.path.isfile(self.original(path)):
                os.makedirs(os.path.dirname(path), exist_ok=True)
                self._copy(path)

    def guard(self, path: str) -> None:
        """Refuse a write to an original, which a bot can reach by resolving a link."""
        if any(path == target or is_within(path, target) for target in self.links.values()):
            raise PermissionError("a bot may not change its own folder; write to a relative path")

    def _own(self, path: str, keep_content: bool) -> None:
        original = self.links.pop(path, None)
        if original is None:
            return
        with contextlib.suppress(FileNotFoundError):
            os.unlink(path)
        if os.path.isdir(original):
            os.mkdir(path)
            for _, name, _ in _sized_entries(original):
                self._link(os.path.join(path, name))
        elif keep_content:
            self._copy(path)
        else:
            open(path, "wb").close()

    def _copy(self, path: str) -> None:
        import shutil

        with contextlib.suppress(PermissionError, FileNotFoundError):
            shutil.copy(self.original(path), path)

    def _link(self, path: str) -> None:
        original = self.links[path] = self.original(path)
        if sys.platform != "win32":
            os.symlink(original, path)
        elif os.path.isdir(original):  # Windows keeps symbolic links for administrators.
            import _winapi

            _winapi.CreateJunction(original, path)
        else:
            self._copy(path)


def _sized_entries(folder: str) -> list[tuple[int, str, bool]]:
    """Size, name and whether it is a folder, for the files and folders in `folder`; small files first."""
    entries = []
    with contextlib.suppress(OSError), os.scandir(folder) as found:
        for entry in found:
            with contextlib.suppress(OSError):
                status = entry.stat()
                if stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode):
                    entries.append((0 if entry.is_dir() else status.st_size, entry.name, entry.is_dir()))
    return sorted(entries, key=lambda entry: (entry[2], entry))
