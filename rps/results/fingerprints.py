"""Decide whether a bot is the same bot that played a stored match."""

import hashlib
import os
from pathlib import Path

from rps.entrants.catalogue import contents
from rps.entrants.entrant import Entrant

MISSING, UNSTEADY = "missing", "changed during the run"


def of_entrant(entrant: Entrant) -> str:
    """Its name, options and code, wherever they are kept. A callable's cannot be known, so it is always new."""
    if entrant.function:
        return os.urandom(16).hex()
    attached = {str(path): of_path(path) for path in entrant.attachments}
    command = [attached.get(word) or os.path.basename(word) for word in entrant.command]
    parts = (entrant.key, entrant.style, entrant.copy, entrant.source, command, list(attached.values()))
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def of_path(path: Path, ignored: Path | None = None) -> str:
    """A file's content, or the names in a folder. `ignored` is the results file, which changes all the time."""
    if not os.access(path, os.R_OK) or not (path.is_file() or path.is_dir()):
        return MISSING
    if path.is_dir():
        names = [p.name for p in contents(path) if ignored not in (p, p.with_name(p.name.removesuffix("-journal")))]
        return hashlib.sha256(ascii(names).encode()).hexdigest()
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def stored_name(entrant: Entrant, file: str, sandboxed: bool) -> str | None:
    """Relative, if the file is near enough to move with the bot. None for one that is not the bot's business."""
    path = Path(os.path.normpath(file))
    if entrant.folder is None or not path.is_absolute():
        return None
    if path.is_relative_to(entrant.folder):
        return path.relative_to(entrant.folder).as_posix()
    name = os.path.relpath(path, entrant.folder) if path.is_relative_to(entrant.folder.parent) else str(path)
    is_library_cache = any(part.startswith((".", "__")) and part != ".." for part in Path(name).parts)
    return None if sandboxed or is_library_cache else name
