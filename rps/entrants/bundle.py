"""Before play, copy each entrant's files into a snapshot, and decide how it may be seated."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from rps.entrants import mentions
from rps.entrants.belongings import Belongings, Folder
from rps.entrants.entrant import Bundle, Entrant
from rps.entrants.recognise import Unplayable
from rps.entrants.sharing import Proof, prove
from rps.records import Fault, Forfeit
from rps.text import printable

_Failure = TypeVar("_Failure", Fault, Forfeit)

_OUTSIDE = ".named"
"""The folder of a snapshot for attachments that lie outside the entrant's folder."""


class Bundler:
    def __init__(self, folder: Path, sandbox: bool | None) -> None:
        """The snapshots are made in `folder`."""
        self._folder, self._sandbox = folder, sandbox
        self._listings: dict[Path, Folder] = {}
        self._count = 0

    def bundled(self, entrant: Entrant) -> Entrant:
        if entrant.problem or entrant.function:
            return entrant
        self._count += 1
        root = self._folder / str(self._count)
        if entrant.folder is None:  # A RoShamBo bot, whose one piece of shared state its adapter keeps apart.
            (root / "home").mkdir(parents=True)
            bundle = Bundle(root, "home", libraries=("rps.entrants.styles.roshambo",), installed=("pyspiel",))
            return replace(entrant, bundle=bundle, needs_own_process="", ignores_hash_seed=True)
        try:
            own = Belongings(entrant, self._listings, self._sandbox)
            proof, installed = _proof(own), own.libraries()
            # The only safe names that open a file are rps's own readers of what a learner has saved.
            if proof.needs_own_process or any(name.startswith("rps.") for name in installed):
                sources = len(own.entries)
                own.add_data()
                if len(own.entries) > sources and not proof.needs_own_process:
                    proof = Proof("may have rps read a file beside it")
            home = entrant.folder.name or "home"
            entries, copies = _layout(own, home)
            (root / home).mkdir(parents=True)
            _copy(list(own.walk(entries)), own.sources, root)
        except Unplayable as error:
            return replace(entrant, problem=printable(str(error)))
        helpers = (
            {} if proof.needs_own_process else {n: own.sources[own.entries[f"{n}.py"]] for n in [*own.modules][1:]}
        )
        libraries = mentions.preloadable(own.modules) if own.modules else ()
        bundle = Bundle(
            root,
            home,
            next(iter(own.modules), Bundle.module),
            copies,
            helpers,
            libraries,
            installed,
            tuple(map(printable, own.data_files)),
        )
        return replace(entrant, bundle=bundle, **proof._asdict())


def listing(entrant: Entrant, sandbox: bool | None) -> list[str]:
    """Every file that is the entrant's, whether or not it has a way to open it."""
    if entrant.folder is None:
        return []
    own = Belongings(entrant, {}, sandbox)
    own.add_data()
    names = (name for name, _, is_folder in own.walk(_layout(own, ".")[0]) if not is_folder)
    return sorted({printable(re.sub(rf"^(\.|{_OUTSIDE}/\d+)/", "", name)) for name in names})


def _proof(own: Belongings) -> Proof:
    if own.entrant.style == "program" or own.oddity:
        return Proof(own.oddity or "is a program")
    if own.entrant.style != "rpscontest":
        return prove(own.modules, {})
    from rps.entrants.styles.python2 import BUILTINS

    return prove(own.modules, BUILTINS)


def _layout(own: Belongings, home: str) -> tuple[dict[str, Path], dict[str, str]]:
    """What goes where in the snapshot, and the place of each attachment."""
    entries = {f"{home}/{name}": path for name, path in own.entries.items()}
    copies = {}
    for number, path in enumerate(own.entrant.attachments):
        is_inside = path.is_relative_to(own.home.path)
        name = (
            f"{home}/{path.relative_to(own.home.path).as_posix()}" if is_inside else f"{_OUTSIDE}/{number}/{path.name}"
        )
        copies[str(path)] = name
        if path != own.home.path:
            entries[name] = path
    return entries, copies


def _copy(walk: Iterable[tuple[str, Path, bool]], sources: dict[Path, bytes], root: Path) -> None:
    """Sources are written as they were read and checked. A file that has gone since is left out."""
    folders = []
    for name, original, is_folder in walk:
        copy = root / name
        (copy if is_folder else copy.parent).mkdir(parents=True, exist_ok=True)
        with suppress(FileNotFoundError, PermissionError):
            if is_folder:
                folders.append((copy, original.stat()))
                continue
            copy.write_bytes(sources[original]) if original in sources else shutil.copyfile(original, copy)
            shutil.copystat(original, copy)
    for copy, status in folders:
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))


def data_files(entrants: Iterable[Entrant]) -> dict[str, list[str]]:
    """What each loose bot was given from beside it."""
    return {e.name: list(e.bundle.data_files) for e in entrants if e.bundle and e.bundle.data_files}


def with_cure(entrant: Entrant, fault: _Failure) -> _Failure:
    """If the reason is a missing file or module that lies beside the original, say how to give the bot that."""
    if not entrant.folder or not entrant.bundle:
        return fault
    reason = fault.reason
    module = re.match(r"(needs the module (\w+).*?); put it", reason)
    missing = re.findall(r"FileNotFoundError: (?:.*'(.+?)'|(\S+) not found)", reason)
    for name in [f"{module[2]}.py", module[2]] if module else ["".join(parts) for parts in missing]:
        original = entrant.folder / name
        if os.path.isabs(name) or not os.path.lexists(original):
            continue
        if os.path.exists(entrant.bundle.root / entrant.bundle.home / name):
            break
        if not Path(os.path.normpath(original)).is_relative_to(entrant.folder):
            cure = "it is outside the bot's folder. Move it in, or name it in an option"
        elif not original.resolve().is_relative_to(entrant.folder):
            cure = "it is a link out of the bot's folder. Put the file itself there, or use --no-sandbox"
        elif entrant.owns_folder:
            cure = "a cache, a virtual environment or an output of rps is left out. Name it in an option"
        else:
            cure = (
                "a loose file gets only what its source names, and never another bot or a file that does not parse. "
                "Give the bot a folder of its own, as RPS.py, and put that file in it"
            )
        return replace(fault, reason=f"{module[1] if module else reason}; {name} is not in its bundle: {cure}")
    return fault
