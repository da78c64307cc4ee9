"""The key to an anonymous report: a CSV file of names and aliases, which the teacher keeps."""

import csv
import io
import random
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from rps.errors import RpsError
from rps.files import KEY, write_whole
from rps.text import printable
from rps.views import sheets

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""None that reads like a digit."""


def aliases_from(path: Path, names: Collection[str]) -> tuple[dict[str, str], bool]:
    """Each name's alias, and whether the key had to be written. An alias that the key holds already never changes."""
    headings, *rows = _rows(path) or [["name", "alias"]]
    for name, count in Counter(row[0] for row in rows).items():
        if count > 1:
            raise RpsError(f"The key {path} has {count} rows for {printable(name)}. Keep one.")
    by_name = {row[0]: row for row in rows}
    # A name that a spreadsheet would take for a formula is written with a quote before it.
    own = {name: by_name.get(name) or by_name.get(f"'{name}") or [name, ""] for name in names}
    lacking = [row for row in own.values() if not row[1]]
    for row, alias in zip(lacking, _drawn(len(lacking), {*names, *(row[1] for row in rows)}), strict=True):
        row[1] = alias
    aliases = {name: printable(row[1]) for name, row in own.items()}
    _check_aliases(aliases, path)
    if lacking:
        write_whole(path, sheets.of_key(headings, rows + [row for row in lacking if row[0] not in by_name]), KEY)
    return aliases, bool(lacking)


def _rows(path: Path) -> list[list[str]]:
    """With any columns that the teacher has added."""
    if not path.is_file():
        return []
    try:
        rows = list(csv.reader(io.StringIO(path.read_text(encoding="utf-8-sig")), strict=True))
    except (UnicodeDecodeError, csv.Error) as error:
        raise RpsError(f'Cannot read the key {path}: {error}. Save it as "CSV UTF-8".') from error
    return [[row[0], "".join(row[1:2]).strip(), *row[2:]] for row in rows if "".join(row).strip()]


def _drawn(count: int, taken: set[str]) -> list[str]:
    """From the system's randomness, since anything that could be repeated could be undone."""
    digits = max(2, len(str(count + len(taken))) - 1)
    every = (f"Bot {letter}{number:0{digits}}" for letter in _LETTERS for number in range(10**digits))
    folded = {text.casefold() for text in taken}
    return random.SystemRandom().sample([alias for alias in every if alias.casefold() not in folded], count)


def _check_aliases(aliases: dict[str, str], path: Path) -> None:
    names = {name.casefold() for name in aliases}
    for alias, count in Counter(aliases.values()).items():
        if count > 1 or alias.casefold() in names:
            fault = f"is given to {count} entrants" if count > 1 else "is an entrant's name"
            raise RpsError(f"In the key {path}, the alias {alias} {fault}. Change it, or clear it to have one drawn.")
