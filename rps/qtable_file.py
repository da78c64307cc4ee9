"""The file that holds what `qtable` has learnt: JSON with a format name, a version, its settings and its tables."""

import json
from collections.abc import Callable, Mapping
from itertools import product
from typing import Any

Table = dict[tuple[str, ...], list[float]]
Options = dict[str, Any]

FORMAT, VERSION = "rps-qtable", 2
MOST_BYTES = 256 * 2**20
_SHAPE = ("state", "memory", "single")
_PLAYS = {"opponent": set("RPS"), "both": set(map("".join, product("RPS", repeat=2))), "outcome": set("WTL")}

# Version 1 holds a single table and no rates or rewards. Its values mean something only with those that made them.
_VERSION_1 = {"single": True, "alpha": 0.1, "gamma": 0.7, "decay": 0.9, "win": 1, "tie": -0.3, "loss": -1}
_VERSION_1_BOTH = _VERSION_1 | {"alpha": 0.001, "gamma": 0, "tie": -0.01, "loss": -100}


def pack(settings: Options, tables: Mapping[int, Table]) -> bytes:
    rows = {length: {" ".join(state): values for state, values in table.items()} for length, table in tables.items()}
    return json.dumps({"format": FORMAT, "version": VERSION, "settings": settings, "tables": rows}).encode() + b"\n"


def read(path: str, options: Options, check: Callable[[Options], object]) -> tuple[Options, dict[int, Table]]:
    """The saved settings, and the tables by length.

    Raises ValueError if the file is bad, if `check` refuses its settings, or if `options` ask for other tables.
    """
    try:
        with open(str(path), "rb") as file:
            document = json.loads(file.read(MOST_BYTES))
        is_newer = document["format"] == FORMAT and document["version"] > VERSION
        if not is_newer:
            settings, tables = _contents(document, check)
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ArithmeticError, AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ValueError(f"{path} is damaged, or is not an {FORMAT} file.") from None
    if is_newer:
        raise ValueError(f"{path} is from a newer rps.")
    if any(options.get(name, settings[name]) != settings[name] for name in _SHAPE):
        shape = ",".join(f"{name}={settings[name]}" for name in _SHAPE).lower()
        raise ValueError(f"{path} has {shape}: leave those options out")
    return settings, tables


def _contents(document: Any, check: Callable[[Options], object]) -> tuple[Options, dict[int, Table]]:
    if document["format"] != FORMAT or document["version"] not in (1, VERSION):
        raise ValueError
    if document["version"] == 1:
        document = _from_version_1(document)
    settings = document["settings"]
    check(settings)
    memory, plays = settings["memory"], _PLAYS[settings["state"]]
    tables = {int(length): _table(rows, plays) for length, rows in document["tables"].items()}
    if sorted(tables) != list(range(memory if settings["single"] else 1, memory + 1)):
        raise ValueError
    return settings, tables


def _from_version_1(document: Any) -> dict[str, Any]:
    implied = _VERSION_1_BOTH if document["state"] == "both" else _VERSION_1
    settings = implied | {name: document[name] for name in ("state", "memory", "epsilon")}
    return {"settings": settings, "tables": {document["memory"]: document["table"]}}


def _table(rows: Any, plays: set[str]) -> Table:
    table = {tuple(state.split()): [float(r), float(p), float(s)] for state, (r, p, s) in rows.items()}
    if not all(plays.issuperset(state) and sum(map(abs, values)) < 1e100 for state, values in table.items()):
        raise ValueError
    return table
