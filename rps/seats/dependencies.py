"""The files that a bot's moves may depend on: those in its seat's journal, and those that no event shows."""

import os
import re
from functools import lru_cache
from pathlib import Path

from rps.entrants.entrant import Entrant
from rps.seats import wire

_QUOTED_FILE = re.compile(rb"""["']([\w ./-]{1,200}\.\w{1,12})["']""")


def files_used(entrant: Entrant, journal: set[str]) -> frozenset[str]:
    if entrant.folder is None or not journal:
        return frozenset()
    used = set(filter(os.path.isabs, journal))
    if entrant.style == "program":
        # Its language is unknown, so any file beside it whose name it holds may be its own.
        used.update(path for file in entrant.attachments for path in _beside(file, entrant.folder))
    elif wire.LOOKED_AROUND in journal:
        # Testing for a file raises no event, and nor does compiled code or another process that opens one.
        unseen = wire.USED_LIBRARY in journal or wire.STARTED_TASK in journal
        sources = [entrant.source, *(_start_of(Path(path)) for path in used if path.endswith(".py"))]
        named = (path for source in sources for path in _named(source, entrant.folder))
        used.update(path for path in named if unseen or not os.path.exists(path))
    return frozenset(used)


@lru_cache(maxsize=256)
def _named(source: bytes, folder: Path) -> list[str]:
    return [os.path.normpath(folder / os.fsdecode(name)) for name in _QUOTED_FILE.findall(source)]


@lru_cache(maxsize=256)
def _beside(file: Path, folder: Path) -> list[str]:
    words = set(re.findall(rb"[\w-]+", _start_of(file)))
    return [str(path) for path in folder.iterdir() if os.fsencode(path.stem) in words and path.is_file()]


def _start_of(path: Path) -> bytes:
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return b""
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, 1 << 24))
