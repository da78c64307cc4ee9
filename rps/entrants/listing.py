"""A line about each bot and tournament that is known by name."""

import ast
from dataclasses import dataclass
from pathlib import Path

from rps.entrants.catalogue import BOT_FOLDERS, known_tournaments
from rps.entrants.describe import shown
from rps.entrants.entrant import Entrant
from rps.entrants.naming import whole_catalogue
from rps.entrants.recognise import Unplayable, parse, read_source
from rps.text import printable


@dataclass(frozen=True)
class Entry:
    name: str
    summary: str
    path: str


def listing() -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {kind: [] for kind in BOT_FOLDERS}
    for entrant in sorted(whole_catalogue().entrants, key=lambda entrant: entrant.name.lower()):
        kind = "opponents" if entrant.folder and entrant.folder.name == "opponents" else "bots"
        groups[kind].append(Entry(entrant.name, _summary(entrant), str(entrant.path)))
    files = sorted(known_tournaments().values(), key=lambda path: path.name)
    return groups | {"tournaments": [Entry(shown(p.stem), _comment(p), str(p.absolute())) for p in files]}


def _summary(entrant: Entrant) -> str:
    """The first line of its docstring."""
    if entrant.problem:
        return f"Cannot play: {entrant.problem}"
    return printable((ast.get_docstring(parse(entrant.source, entrant.name)) or "").partition("\n")[0])


def _comment(path: Path) -> str:
    try:
        line = read_source(path).decode("utf-8-sig", "replace").partition("\n")[0]
    except Unplayable as error:
        return printable(str(error))
    return printable(line.strip("# \r")) if line.startswith("#") else ""
