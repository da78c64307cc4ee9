"""Tournament files: TOML, with the command's options as keys."""

import tomllib
from pathlib import Path
from typing import Any

from rps.entrants.catalogue import known_bots, known_tournaments
from rps.errors import RpsError, did_you_mean
from rps.settings import MAX_FILE_BYTES
from rps.text import printable

_NUMBER = (int, float)
_KEYS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("entrants", "against"), list),
    **dict.fromkeys(("rounds", "matches", "seed", "jobs", "memory"), int),
    **dict.fromkeys(("format", "rank-by", "out", "scheduler", "title"), str),
    **dict.fromkeys(("move-time", "load-time", "match-time"), _NUMBER),
    "sandbox": bool,
}
_KINDS = {
    list: 'a list, such as ["abbey", "kris"]',
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
}
_SLIPS = {
    "\\": "Write a path with / or in 'single quotes'.",
    "\N{NO-BREAK SPACE}": "It has a no-break space, as text copied from a web page may; type a plain one.",
    "\N{LEFT DOUBLE QUOTATION MARK}": 'It has curly quotes; type plain "quotes".',
}


def find(typed: str) -> Path | None:
    """The tournament file that a lone argument names, if it names one."""
    if typed.lower().endswith(".toml") and Path(typed).exists():
        return Path(typed)
    known, name = known_tournaments(), typed.lower().removesuffix(".toml")
    if name in known:
        return known[name]
    if typed.lower().endswith(".toml") or (
        name.replace("-", "_").isidentifier() and name not in known_bots() and not Path(typed).exists()
    ):
        raise RpsError(f"There is no tournament or folder called {typed}.{did_you_mean(name, known)}")
    return None


def read(path: Path) -> dict[str, Any]:
    """The file's settings, by the names of `tournament`'s arguments."""
    settings: dict[str, Any] = {}
    for typed, value in _parse(path).items():
        key = typed.strip().lower().replace("_", "-")
        if key not in _KEYS:
            advice = did_you_mean(key, _KEYS) or f" The keys are: {', '.join(_KEYS)}."
            raise RpsError(f"{path}: unknown key `{typed}`.{advice}")
        kind = _KEYS[key]
        if not isinstance(value, kind) or (
            isinstance(value, list) and not all(isinstance(item, str) for item in value)
        ):
            wanted = _KINDS[kind] if isinstance(kind, type) else "a number"
            raise RpsError(f"{path}: `{typed}` must be {wanted}, not {value!r}.")
        if settings.setdefault(key.replace("-", "_"), value) != value:
            raise RpsError(f"{path}: `{key}` is given twice.")
    if "entrants" not in settings:
        raise RpsError(f'{path} has no entrants. Add a line such as: entrants = ["abbey", "kris"]')
    settings["title"] = printable(" ".join(settings.get("title", "").split()))
    if "out" in settings:
        settings["out"] = path.parent / Path(settings["out"]).expanduser()
    return settings


def _parse(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise RpsError(f"{path} is over the limit of {MAX_FILE_BYTES >> 20} MiB.")
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise RpsError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise RpsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        hints = "".join(f" {hint}" for sign, hint in _SLIPS.items() if sign in text)
        raise RpsError(f"{path} is not valid TOML: {error}.{hints}") from error
