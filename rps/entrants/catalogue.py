"""The bots and tournaments that are known by name: the working directory's first, then the shipped ones."""

import importlib
from pathlib import Path

from rps.errors import RpsError

BOT_FOLDERS = ("bots", "opponents")
STARTER = '''"""Plays what beats the opponent's favourite move."""

import random

COUNTER = {"R": "P", "P": "S", "S": "R"}
history = []


def player(prev_play):
    """`prev_play` is the opponent's last move, or "" in round 1. Return "R", "P" or "S"."""
    if prev_play == "":
        history.clear()  # A new match: forget the last opponent.
        return random.choice("RPS")
    history.append(prev_play)

    # Your idea goes here. What does this opponent play after the move that it just made?
    guess = max("RPS", key=history[-50:].count)
    return COUNTER[guess]
'''
"""What `rps new` writes."""


def shipped_folder(kind: str) -> Path:
    return Path(importlib.import_module(f"rps.{kind}").__path__[0])


def contents(folder: Path) -> list[Path]:
    """What a folder holds, in name order, less what operating systems and tools leave in it."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__"))]
    except OSError as error:
        raise RpsError(f"Cannot read {folder}: {error.strerror}.") from error
    return sorted(paths, key=lambda path: (path.name.lower(), path.name))


def _submission_in(folder: Path) -> Path | None:
    """The folder's `RPS.py`, in any letter case."""
    found = (path for path in contents(folder) if path.name.lower() == "rps.py")
    return next(found, None)


def _by_name(kinds: tuple[str, ...], suffix: str, base: Path) -> dict[str, Path]:
    known: dict[str, Path] = {}
    for folder in [base / kind for kind in kinds] + [shipped_folder(kind) for kind in kinds]:
        for path in contents(folder) if folder.is_dir() else ():
            if path.suffix.lower() == suffix:
                known.setdefault(path.stem.lower(), path)
            elif suffix == ".py" and path.is_dir() and (submission := _submission_in(path)):
                known.setdefault(path.name.lower(), submission)
    return known


def known_bots(base: Path = Path()) -> dict[str, Path]:
    """Files by lower-case name."""
    return _by_name(BOT_FOLDERS, ".py", base)


def known_tournaments() -> dict[str, Path]:
    return _by_name(("tournaments",), ".toml", Path())
