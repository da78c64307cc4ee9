"""Which files are an entrant's own. The table in docs/bots.md has the rules."""

import ast
import fnmatch
import glob
import os
import re
import stat
import sys
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from importlib.machinery import all_suffixes
from pathlib import Path
from typing import NamedTuple

from rps import files
from rps.entrants import filenames, installed, mentions
from rps.entrants.entrant import Bundle, Entrant
from rps.entrants.recognise import Unplayable, at_home, is_bot, parse, read_source
from rps.settings import MAX_BUNDLE_BYTES, MAX_BUNDLE_FILES

_CLUTTER = re.compile(
    r"\.git|\.hg|\.svn|\.DS_Store|__pycache__|\.ipynb_checkpoints|rps-[0-9a-f]{16}"
    rf"|\..+(\.lock|\.\d+\.part|{re.escape(files.MARK)})"
)
_PACKED_CODE = (".ipynb", ".tar", ".tgz", ".pyc")


class Folder:
    """A folder's listing, made once however many loose bots lie in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._submissions: dict[str, bool] = {}

    @cached_property
    def by_stem(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for name in _listing(self.path):
            for key in {name, name.partition(".")[0], os.path.splitext(name)[0]}:
                found[os.path.normcase(key)].append(name)
        return found

    def named(self, pattern: str) -> list[str]:
        exact = self.by_stem.get(os.path.normcase(pattern), [])
        if not glob.has_magic(pattern):
            return exact
        matching = (name for key in fnmatch.filter(self.by_stem, pattern) for name in self.by_stem[key])
        return exact + [name for name in matching if name[0] != "." or pattern[0] == "."]

    def module(self, name: str) -> str | None:
        """The file or folder that `import name` would find here."""
        found = self.by_stem.get(os.path.normcase(name), [])
        if name in found and (self.path / name / "__init__.py").is_file():
            return name
        for suffix in all_suffixes():
            if name + suffix in found:
                return name + suffix
        return name if name in found and (self.path / name).is_dir() and not installed.is_module(name) else None

    def is_submission(self, name: str) -> bool:
        if name not in self._submissions:
            self._submissions[name] = _is_submission(self.path / name)
        return self._submissions[name]


class _Found(NamedTuple):
    """A file or a folder that a walk has come to."""

    name: str
    path: Path
    root: Path
    """The folder that holds the entry which the walk set out from."""
    ancestors: tuple[tuple[int, int], ...] = ()
    """The device and inode of each folder on the way, to which a link may lead back."""


class Belongings:
    """Starts with the bot and the modules that it imports. `add_data` finds the rest."""

    def __init__(self, entrant: Entrant, folders: dict[Path, Folder], sandbox: bool | None) -> None:
        assert entrant.folder
        self.entrant, self._folders, self._sandbox = entrant, folders, sandbox
        self.home = self._folder(entrant.folder)
        self.entries: dict[str, Path] = {}
        """The files and folders at the top of the bundle, with where each comes from."""
        self.sources: dict[Path, bytes] = {}
        self.modules: dict[str, ast.Module] = {}
        """The bot and its helpers by name, the bot first."""
        self.oddity = ""
        """Why its imports are not simply those modules and libraries."""
        self.data_files: list[str] = []
        self._trees: list[tuple[ast.Module, Folder]] = []
        if entrant.path and entrant.style != "program":
            self.entries[entrant.path.name] = entrant.path
            self._add_source(entrant.path, entrant.source, _module_name(entrant.path.name), self.home)

    @property
    def trees(self) -> list[ast.Module]:
        return [tree for tree, _ in self._trees]

    def _folder(self, path: Path) -> Folder:
        return self._folders.setdefault(path, Folder(path))

    def _add_source(self, path: Path, source: bytes | None, module: str | None, folder: Folder) -> None:
        try:
            source = self.sources[path] = at_home(read_source(path)) if source is None else source
            tree = parse(source, path.name)
        except Unplayable:
            self.oddity = self.oddity or f"imports {path.name}, which does not parse"
            return
        if module:
            self.modules[module] = tree
        self._trees.append((tree, folder))
        for top in dict.fromkeys(dotted.partition(".")[0] for dotted in mentions.imported(tree)):
            if top not in self.modules and top not in installed.NEVER_A_HELPER:
                self._add_module(top)

    def _add_module(self, top: str) -> None:
        folder, name = self.home, self.home.module(top)
        if name is None and self._sandbox is not False and (outside := installed.uninstalled_home(top)):
            folder = self._folder(outside)
            name = folder.module(top)
        # With --no-sandbox a bot may build on another, but a classmate's copy.py never hides the library.
        is_invited = self._sandbox is False and not installed.is_module(top)
        if name is None or name in self.entries or not self._may_have(folder, name, is_invited):
            return
        if name != f"{top}.py" or (folder is self.home and installed.is_module(top)):
            self.oddity = self.oddity or f"imports {name}, which is not a plain helper"
        self._add(folder, name, top)

    def _may_have(self, folder: Folder, name: str, is_invited: bool = False) -> bool:
        real = Path(os.path.realpath(folder.path / name))
        if not real.is_relative_to(folder.path):
            return self._sandbox is False
        if is_invited or (folder is self.home and self.entrant.owns_folder):
            return True
        return real != folder.path and not folder.is_submission(real.relative_to(folder.path).parts[0])

    def _add(self, folder: Folder, name: str, module: str | None = None) -> None:
        path = self.entries[name] = folder.path / name
        if path.suffix == ".py" and path.is_file():
            self._add_source(path, None, module, folder)
        elif module:
            for inner, original, is_folder in self.walk({name: path}):
                if inner.endswith(".py") and not is_folder:
                    self._add_source(original, None, None, folder)

    def libraries(self) -> tuple[str, ...]:
        """What its modules import that is neither theirs nor Python's. A part of rps counts by itself."""
        names = {name for tree in self.modules.values() for name in mentions.imported(tree)}
        tops = {name if name.startswith("rps.") else name.partition(".")[0] for name in names}
        return tuple(sorted(tops - self.modules.keys() - sys.stdlib_module_names))

    def add_data(self) -> None:
        if self.entrant.owns_folder:
            for name in _listing(self.home.path):
                if name not in self.entries and self._may_have(self.home, name) and not self._is_a_programs_rival(name):
                    self.entries[name] = self.home.path / name
        texts = [value for value in self.entrant.options.values() if isinstance(value, str)]
        self._add_named(
            self.home, {name for text in texts if not os.path.isabs(text) for name in mentions.names_in(text)}
        )
        for tree, folder in self._trees:  # This grows as strings name more sources.
            if folder is not self.home or not self.entrant.owns_folder:
                self._add_named(folder, mentions.file_names(tree))

    def _is_a_programs_rival(self, name: str) -> bool:
        """A program's folder is whichever one holds it, and `--sandbox` promises that no rival is seen."""
        if not self._sandbox or self.entrant.style != "program" or self.entrant.origin or self.home.named("RPS.py"):
            return False
        is_named = any(path.is_relative_to(self.home.path / name) for path in self.entrant.attachments)
        return not is_named and Path(name).stem not in self.entrant.command and self.home.is_submission(name)

    def _add_named(self, folder: Folder, patterns: Iterable[str]) -> None:
        for name in sorted({name for pattern in patterns for name in folder.named(pattern)}):
            if name not in self.entries and self._may_have(folder, name) and _is_wanted(folder.path / name):
                self._add(folder, name)
                self.data_files += [name] * (not name.endswith(".py"))

    def walk(self, entries: dict[str, Path]) -> Iterator[tuple[str, Path, bool]]:
        """The name in the bundle, the original and whether it is a folder, for these and all that is in them."""
        size = 0
        pending = [_Found(name, path, path.parent) for name, path in sorted(entries.items())]
        for found in pending:
            if not (status := self._status_if_kept(found)):
                continue
            name, path, root, ancestors = found
            size += status.st_size
            if size > MAX_BUNDLE_BYTES or len(pending) > MAX_BUNDLE_FILES:
                raise Unplayable(
                    f"its files in {root} are over the limit of {MAX_BUNDLE_BYTES >> 30} GiB and "
                    f"{MAX_BUNDLE_FILES:,} files; put the bot in a folder of its own, with just what it needs"
                )
            if is_folder := stat.S_ISDIR(status.st_mode):
                lineage = (*ancestors, (status.st_dev, status.st_ino))
                pending += [_Found(f"{name}/{inner}", path / inner, root, lineage) for inner in _listing(path)]
            yield name, path, is_folder

    def _status_if_kept(self, found: _Found) -> os.stat_result | None:
        """None for what is unwanted or has gone, and for a link that leads astray or in a circle."""
        path = found.path
        try:
            status, is_inner_link = path.stat(), bool(found.ancestors) and path.is_symlink()
        except OSError:
            return None
        if (status.st_dev, status.st_ino) in found.ancestors:
            return None
        if is_inner_link and self._sandbox is not False and not self._is_inside(path.resolve(), found.root):
            return None
        return status if path in self.sources or path in self.entrant.attachments or _is_wanted(path) else None

    def _is_inside(self, real: Path, root: Path) -> bool:
        """A stranger's link must not bring in your files, nor a rival's."""
        return real != root and real.is_relative_to(root) and self._may_have(self._folder(root), str(real))


def _module_name(file: str) -> str:
    """A bot called random.py must not get itself when it imports random, nor __main__.py run as a script."""
    stem = os.path.splitext(file)[0]
    return stem if stem.isidentifier() and stem != "__main__" and not installed.is_module(stem) else Bundle.module


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def _is_wanted(path: Path) -> bool:
    """Not a tool's leavings, nor a file of rps's, which would hold the seed and change with every run."""
    if _CLUTTER.fullmatch(path.name):
        return False
    if path.is_dir():
        return not installed.is_environment(path) and not os.path.exists(path / "CACHEDIR.TAG")
    with suppress(OSError, Unplayable):
        database = re.sub("-(wal|shm|journal)$", "", str(path))
        if not path.is_file() or files.is_report(database if os.path.isfile(database) else str(path)):
            return False
        return path.suffix.lower() != ".toml" or not re.search(rb"(?im)^\W*entrants\W*[=\]]", read_source(path))
    return False


def _is_submission(path: Path) -> bool:
    suffixes = [suffix.lower().rstrip("~") for suffix in path.suffixes]
    if filenames.uploads_among([path.name]):
        return True
    if path.is_dir():
        inside = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        return not is_package(path) and any(
            _is_an_entry(p) or (p.suffix != ".pyc" and _is_submission(p)) for p in inside
        )
    if ".py" in suffixes:
        return is_bot(path)
    with suppress(OSError, zipfile.BadZipFile):
        if ".zip" in suffixes and path.is_file():
            with zipfile.ZipFile(path) as archive:
                return any(name.lower().endswith((".py", ".zip", ".gz", *_PACKED_CODE)) for name in archive.namelist())
    return any(suffix in _PACKED_CODE for suffix in suffixes)


def _is_an_entry(path: Path) -> bool:
    return path.name.lower() == filenames.MANIFEST or filenames.is_rps_file(path.name)


def is_package(folder: Path) -> bool:
    """Is it a Python package and no student's folder, though its modules may be bots?"""
    return os.path.isfile(folder / "__init__.py") and not any(map(_is_an_entry, folder.rglob("*")))
