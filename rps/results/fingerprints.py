"""Decide whether a bot is the same bot that played a stored match.

A stored bot has a fingerprint of its name, options and code, and a dictionary of digests: of the rest of its bundle,
and of each thing that it imported from outside the bundle.
"""

import hashlib
import os
import re
import time
from collections.abc import Iterable
from functools import cached_property
from importlib import metadata
from pathlib import Path

from rps.entrants import installed
from rps.entrants.entrant import Entrant

_IMPORT = "import "
_MISSING, _UNSTEADY = "missing", "changed during the run"
_READ_ANEW = {
    "kaggle": re.compile(rb"(?ms)\A(?>.*?^def )(?=.*^(def |\w+ *= *(lambda|\S*partial)))"),
    "fcc": re.compile(rb"def player\([^,=()]+,[^,=()]+\)"),
}
"""Release 0.1.0 may have played another function of such a file, or with other arguments."""


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def _of_file(path: Path) -> str:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return _MISSING
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def of_entrant(entrant: Entrant) -> str:
    """The same wherever its files are kept. A callable's cannot be known, so it is always new."""
    if entrant.bundle is None:
        return os.urandom(16).hex()
    attached = {original: _of_file(entrant.bundle.root / copy) for original, copy in entrant.bundle.copies.items()}
    command = [attached.get(word) or os.path.basename(word) for word in entrant.command]
    if entrant.style in _READ_ANEW and _READ_ANEW[entrant.style].search(entrant.source):
        command.append("read anew")
    return _digest(entrant.key, entrant.style, entrant.copy, entrant.source, command, list(attached.values()))


def _of_snapshot(root: Path, home: str) -> str:
    """Names, contents and the right to run; and which data file is newer than which, since a bot may ask."""
    paths = {path.relative_to(root).as_posix().removeprefix(f"{home}/"): path for path in root.rglob("*")}
    paths.pop(home)
    times = {name: path.stat().st_mtime_ns for name, path in paths.items() if path.is_file() and path.suffix != ".py"}
    contents = [(name, _of_file(path), os.access(path, os.X_OK)) for name, path in sorted(paths.items())]
    return _digest(contents, sorted(sorted(times), key=times.__getitem__))


class Digests:
    """Each thing outside the bundles is looked at once in a run."""

    def __init__(self) -> None:
        self._started = time.time()
        self._libraries = tuple(os.path.join(folder, "") for folder in installed.library_folders())
        self._known: dict[str, str] = {}

    def of_bundle(self, entrant: Entrant, sandbox: bool | None) -> dict[str, str]:
        """What is known before play. A bot that may share a process has no way to anything but its imports."""
        if (bundle := entrant.bundle) is None:
            return {}
        if not entrant.needs_own_process:
            helpers = {f"{name}.py": hashlib.sha256(source).hexdigest() for name, source in bundle.helpers.items()}
            return helpers | self.of_imports(bundle.installed)
        own = {"bundle": _of_snapshot(bundle.root, bundle.home), "sandbox": str(sandbox)}
        # Nothing shows what a program imports, so all the Python that it could import counts.
        folders = [Path(folder) for folder in installed.python_path()] if entrant.style == "program" else []
        sources = (
            path for folder in folders if f"{folder}{os.sep}" not in self._libraries for path in folder.rglob("*.py")
        )
        return own | self.of_imports(map(str, sources))

    def of_imports(self, imports: Iterable[str]) -> dict[str, str]:
        """Each is a module's name or its file. The files of a distribution go by its version."""
        return self.now(_IMPORT + entry for entry in imports if not entry.startswith(self._libraries))

    def now(self, keys: Iterable[str]) -> dict[str, str]:
        """The present digest of each of these that is an import."""
        keys = [key for key in keys if key.startswith(_IMPORT)]
        self._known |= {key: self._of_import(key.removeprefix(_IMPORT)) for key in keys if key not in self._known}
        return {key: self._known[key] for key in keys}

    def _of_import(self, entry: str) -> str:
        if os.path.isabs(entry):
            is_edited = os.path.isfile(entry) and self._started < os.stat(entry).st_mtime <= time.time()
            return _UNSTEADY if is_edited else _of_file(Path(entry))
        top, *inner = entry.split(".")
        spec = installed.find(top) if top.isidentifier() else None
        if spec is None:
            return _MISSING
        if f"{installed.home_of(spec)}{os.sep}" in self._libraries and top in self._distributions:
            return " ".join(f"{name} {metadata.version(name)}" for name in sorted(set(self._distributions[top])))
        file = Path(spec.origin or "").parent.joinpath(*inner).with_suffix(".py") if inner else spec.origin
        return self._of_import(str(file)) if file and os.path.isabs(file) else "a folder"

    @cached_property
    def _distributions(self) -> dict[str, list[str]]:
        return dict(metadata.packages_distributions())
