"""The key to an anonymous report: a CSV file of names and aliases, which the teacher keeps."""

import csv
import io
import random
from collections import Counter
from pathlib import Path

from rps.errors import RpsError
from rps.files import KEY, write_whole
from rps.standings.season import folded
from rps.text import printable
from rps.views import sheets

_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""None that reads like a digit."""


def aliases_from(path: Path, names: set[str]) -> tuple[dict[str, str], bool]:
    """Each name's alias, and whether the key had to be written. An alias that the key holds already never changes."""
    headings, *rows = _rows(path) or [["name", "alias"]]
    for name, count in Counter(row[0] for row in rows if row[0]).items():
        if count > 1:
            raise RpsError(f"The key {path} has {count} rows for {printable(name)}. Keep one.")
    own = {row[0]: row for row in rows if row[0] in names}
    # A name may be spelt in another case this week, and one that looks like a formula is written after a quote.
    others = {folded(row[0].removeprefix("'")): row for row in rows if row[0] not in names}
    for name in sorted(names - own.keys()):
        if folded(name) not in others:
            rows.append([name, ""])
        own[name] = others.pop(folded(name), rows[-1])
    lacking = [row for row in own.values() if not row[1]]
    for row, alias in zip(lacking, _drawn(len(lacking), {*names, *(row[1] for row in rows)}), strict=True):
        row[1] = alias
    aliases = {name: printable(row[1]) for name, row in own.items()}
    _check_aliases(aliases, path)
    if lacking:
        write_whole(path, sheets.of_key(headings, rows), KEY)
    return aliases, bool(lacking)


def _rows(path: Path) -> list[list[str]]:
    """With any columns that the teacher has added."""
    if not path.is_file():
        return []
    try:
        text = path.read_text(encoding="utf-8-sig")
        rows = list(csv.reader(io.StringIO(text), strict=True))
    except OSError as error:
        raise RpsError(f"Cannot read the key {path}: {error.strerror}.") from error
    except (UnicodeDecodeError, csv.Error) as error:
        raise RpsError(f'Cannot read the key {path}: {error}. Save it as "CSV UTF-8".') from error
    if text and not KEY.starts(text.encode()):
        raise RpsError(
            f"{path} is not a key, which starts with the headings name,alias and has commas between columns."
        )
    return [[row[0], "".join(row[1:2]).strip(), *row[2:]] for row in rows if "".join(row).strip()]


def _drawn(count: int, taken: set[str]) -> list[str]:
    """From the system's randomness, since anything that could be repeated could be undone."""
    digits = max(2, len(str(count + len(taken))) - 1)
    every = (f"Bot {letter}{number:0{digits}}" for letter in _LETTERS for number in range(10**digits))
    used = set(map(folded, taken))
    return random.SystemRandom().sample([alias for alias in every if folded(alias) not in used], count)


def _check_aliases(aliases: dict[str, str], path: Path) -> None:
    names = set(map(folded, aliases))
    for alias, count in Counter(aliases.values()).items():
        if count > 1 or folded(alias) in names:
            fault = f"is given to {count} entrants" if count > 1 else "is an entrant's name"
            raise RpsError(f"In the key {path}, the alias {alias} {fault}. Change it, or clear it to have one drawn.")
