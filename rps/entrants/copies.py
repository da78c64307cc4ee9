"""Find the submissions that are the same but for comments, layout and names."""

import ast
import hashlib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from rps.entrants import boilerplate
from rps.entrants.belongings import Belongings, Folder
from rps.entrants.catalogue import STARTER
from rps.entrants.entrant import Entrant
from rps.entrants.filenames import MANIFEST
from rps.entrants.likeness import likeness


def copies_among(entrants: Iterable[Entrant]) -> list[list[str]]:
    """Groups of names, from entrants that are bundled. One file that is entered twice is no copy of itself."""
    groups: dict[str, dict[Path, str]] = defaultdict(dict)
    folders: dict[Path, Folder] = {}
    for entrant in entrants:
        if entrant.path and entrant.bundle and (digest := _digest(entrant, folders)):
            groups[digest].setdefault(entrant.path, entrant.name)
    groups.pop(likeness([ast.parse(STARTER)]), None)
    return [list(names.values()) for names in groups.values() if len(names) > 1]


def _digest(entrant: Entrant, folders: dict[Path, Folder]) -> str:
    """Of the bot with its helpers. Another language's comments and names are not known, so only its layout is free."""
    assert entrant.bundle and entrant.path
    if entrant.style == "program":
        if not entrant.origin.lower().endswith(MANIFEST):
            return ""  # An `exec:` program's folder may hold its rivals too.
        paths = (path for path in entrant.bundle.root.rglob(f"*{entrant.path.suffix}") if path.is_file())
        return " ".join(sorted(_of_text(path) for path in paths if path.name != MANIFEST))
    own = Belongings(entrant, folders, None)
    bot, *_ = trees = own.trees
    return "" if boilerplate.is_example(bot) else likeness(trees, [Path(name).stem for name in own.entries][1:])


def _of_text(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while piece := file.read(1 << 20):
            digest.update(piece.translate(None, b" \t\r\n"))
    return digest.hexdigest()
