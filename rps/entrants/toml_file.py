"""Read a TOML file that a person typed, and check its keys."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rps.entrants.recognise import Unplayable, read_source
from rps.errors import did_you_mean

Kind = tuple[type, ...]

_KINDS = {
    list: 'a list, such as ["abbey", "kris"]',
    int: "a whole number",
    float: "a number",
    str: "text in quotes",
    bool: "true or false",
}
_SLIPS = {
    "```": "Take out the lines of backticks.",
    "\\": "Write a path with / or in 'single quotes'.",
    "\N{NO-BREAK SPACE}": "It has a no-break space, as text copied from a web page may; type a plain one.",
    "\N{LEFT DOUBLE QUOTATION MARK}": 'It has curly quotes; type plain "quotes".',
}


def plain_key(typed: str) -> str:
    return typed.strip().lower().replace("_", "-")


def read_toml(path: Path, kinds: Mapping[str, Kind], label: str) -> dict[str, Any]:
    """Its values by their keys in `kinds`. A list or a table holds only text. Messages call the file `label`."""
    values: dict[str, Any] = {}
    for typed, value in _parse(path, label).items():
        if (key := plain_key(typed)) not in kinds:
            advice = did_you_mean(key, kinds) or f" The keys are: {', '.join(kinds)}."
            raise Unplayable(f"{label}: unknown key `{typed}`.{advice}")
        if isinstance(value, dict) and (stray := [name for name in value if plain_key(name) in kinds]):
            raise Unplayable(f"{label}: `{stray[0]}` stands under [{typed}]. Move it above that line.")
        items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if not isinstance(value, kinds[key]) or not all(isinstance(item, str) for item in items):
            wanted = (
                "a table of text in quotes" if isinstance(value, dict) and dict in kinds[key] else _KINDS[kinds[key][0]]
            )
            raise Unplayable(f"{label}: `{typed}` must be {wanted}, not {repr(value)[:200]}.")
        if values.setdefault(key, value) != value:
            raise Unplayable(f"{label}: `{key}` is given twice.")
    return values


def _parse(path: Path, label: str) -> dict[str, Any]:
    import tomllib

    try:
        text = io.TextIOWrapper(io.BytesIO(read_source(path)), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise Unplayable(f"{label} is not UTF-8 text. Save it as UTF-8.") from error
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hints = "".join(f" {hint}" for sign, hint in _SLIPS.items() if sign in text)
        raise Unplayable(f"{label} is not valid TOML: {error}.{hints}") from error
