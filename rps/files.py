"""Writing an output: whole or not at all, only over a file of its own kind, and never over an input."""

import hashlib
import os
import re
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from rps.errors import RpsError

STANDARD_OUTPUT = Path("-")
HEAD_BYTES = 1024
MARK = ".rps-saved"
"""Where a file's content cannot show that rps wrote it, a hidden file with this ending holds its digest."""


class Kind(NamedTuple):
    name: str
    opening: bytes = b"(?!)"
    """A regular expression for how every such file starts."""

    def starts(self, content: bytes) -> bool:
        return re.match(self.opening, content[:HEAD_BYTES], re.DOTALL) is not None


RESULTS = Kind("a results file", rb"SQLite format 3\0.{52}RPSr")
SHEET = Kind("a CSV file from rps", rb"(\xef\xbb\xbf)?(rank,name,(win_rate|total),|name,passed,)")
KEY = Kind("a key, with the headings name,alias", rb'(?i)(\xef\xbb\xbf)?[\s,]*"?name"? *, *"?alias\b')
PAGE = Kind("a page from rps", rb"\s*<!doctype html>.*content=\"default-src 'none'; script-src 'unsafe-inline';")
PICTURE = Kind("a picture from rps", rb"(\x89PNG|<\?xml).*Matplotlib|%PDF-1.4\n%\xac\xdc \xab\xba")
EXPORT = Kind("a bot that rps exported", rb"# Made by `rps export`")
COIN_NETWORK = Kind("a network of the coin game", rb'\{"format": "rps-coin"')

_REPORTS = (RESULTS, SHEET, KEY, PAGE, PICTURE)


def is_report(path: str) -> bool:
    """Is it one of rps's own outputs, other than what a bot saved for itself to read?"""
    with open(path, "rb", buffering=0) as file:
        head = file.read(HEAD_BYTES)
    return any(kind.starts(head) for kind in _REPORTS)


def saved_kind(content: bytes) -> Kind:
    """A Q-table does not replace a network, nor another bot's learning either of them."""
    shipped = re.match(rb'\{"format": "rps-[a-z]+"', content)
    return Kind("what a bot of this kind saved", re.escape(shipped[0])) if shipped else Kind("what this bot saved")


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise RpsError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise RpsError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise RpsError(f"Cannot write {path}: permission denied.")


def check_output(path: Path, kind: Kind | None, others: Iterable[str | Path | None] = ()) -> None:
    """Refuse, before any long work, what `write_whole` would refuse after it.

    `others` are the command's inputs and its other outputs. The kind is None while it is not yet known.
    """
    for other in filter(None, others):
        if _is_same(path, Path(other)):
            raise RpsError(f"That would write over {other}, which this command uses too. Choose another name.")
    if path == STANDARD_OUTPUT:
        return
    try:
        check_writable(path)
        if kind is None or not path.is_file() or not path.stat().st_size:
            return
        with path.open("rb") as file:
            if kind.starts(file.read(HEAD_BYTES)):
                return
        if _mark(path).is_file() and _mark(path).read_bytes() == _signature(kind, path.read_bytes()):
            return
    except OSError as error:
        raise RpsError(f"Cannot write {path}: {error.strerror}.") from error
    raise RpsError(f"That would write over {path}, which is not {kind.name}. Choose another name, or delete it first.")


def write_whole(path: Path, content: bytes, kind: Kind) -> None:
    """Write beside `path` and rename, so that a crash or a full disk leaves the old file as it was."""
    check_output(path, kind)
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if path == STANDARD_OUTPUT:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
        elif path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_bytes(content)
        else:
            try:
                with draft.open("wb") as file:
                    file.write(content)
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
            if not kind.starts(content):
                _mark(path).write_bytes(_signature(kind, content))
    except OSError as error:
        raise RpsError(f"Cannot write {path}: {error.strerror}.") from error


def _is_same(a: Path, b: Path) -> bool:
    if os.path.isfile(a) and os.path.isfile(b):
        return a.samefile(b)
    return not os.path.exists(a) and os.path.realpath(a) == os.path.realpath(b)


def _mark(path: Path) -> Path:
    target = path.resolve()
    return target.with_name(f".{target.name}{MARK}")


def _signature(kind: Kind, content: bytes) -> bytes:
    return f"{kind.name}\n{hashlib.sha256(content).hexdigest()}\n".encode()
