"""Files that a bot may depend on although no audit event showed it."""

import os
import re
from functools import lru_cache
from pathlib import Path

from rps.entrants.entrant import Entrant

_QUOTED_FILE = re.compile(rb"""["']([\w ./-]{1,200}\.\w{1,12})["']""")
_IMPORTED = re.compile(rb"^[ \t]*(?:from|import)[ \t]+(\w+)", re.MULTILINE)


def files_mentioned(entrant: Entrant, unwatched: bool) -> list[str]:
    """The files that its source names and that are missing, since it may have tested for them.

    With `unwatched`, those that are there too, and its siblings: compiled code opens files unseen, and a dead
    seat cannot say what it opened.
    """
    if entrant.folder is None:
        return []
    if entrant.style == "program":
        # Its language is unknown, so any file beside it that it has the name of may be its own.
        return [path for file in entrant.attachments for path in _beside(file, entrant.folder)]
    paths = _named(entrant.source, entrant.folder, unwatched)
    return paths if unwatched else [path for path in paths if not os.path.exists(path)]


@lru_cache(maxsize=256)
def _named(source: bytes, folder: Path, with_siblings: bool) -> list[str]:
    found: dict[str, None] = {}
    sources = [source]
    for text in sources:
        found |= dict.fromkeys(os.path.normpath(folder / os.fsdecode(name)) for name in _QUOTED_FILE.findall(text))
        for module in _IMPORTED.findall(text) if with_siblings else ():
            path = folder / f"{os.fsdecode(module)}.py"
            if str(path) not in found:
                found[str(path)] = None
                sources.append(_start_of(path))
    return list(found)


@lru_cache(maxsize=256)
def _beside(file: Path, folder: Path) -> list[str]:
    words = set(re.findall(rb"[\w-]+", _start_of(file)))
    return [str(path) for path in folder.iterdir() if os.fsencode(path.stem) in words and path.is_file()]


def _start_of(path: Path) -> bytes:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return b""
    with path.open("rb") as file:
        return file.read(1 << 24)
