"""Open a results file: its format, its lock, and SQLite's errors in plain words."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from rps.errors import RpsError
from rps.files import STANDARD_OUTPUT, check_writable

APPLICATION_ID = int.from_bytes(b"RPSr")
FORMAT_VERSION = 1

_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE info (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE bots (id INTEGER PRIMARY KEY, name TEXT NOT NULL, fingerprint TEXT NOT NULL, files TEXT NOT NULL);
CREATE INDEX bots_by_fingerprint ON bots (fingerprint);
CREATE TABLE matches (
    id INTEGER PRIMARY KEY, first INTEGER NOT NULL REFERENCES bots, second INTEGER NOT NULL REFERENCES bots,
    number INTEGER NOT NULL, wins INTEGER NOT NULL, losses INTEGER NOT NULL, ties INTEGER NOT NULL,
    forfeits TEXT NOT NULL, first_seconds REAL NOT NULL, second_seconds REAL NOT NULL,
    UNIQUE (first, second, number)
);
CREATE TABLE moves (match INTEGER PRIMARY KEY REFERENCES matches, first TEXT NOT NULL, second TEXT NOT NULL);
COMMIT;
"""
_PATIENCE = 600


@contextmanager
def connect(path: Path, writing: bool) -> Iterator[sqlite3.Connection]:
    if path == STANDARD_OUTPUT:
        raise RpsError("A results file is a database, so it cannot be `-`. Name a file.")
    if writing:
        check_writable(path)
    elif not path.is_file():
        raise RpsError(f"There is no results file {path}.")
    try:
        with ExitStack() as stack:
            if writing:
                stack.enter_context(_only_writer(path))
            database = stack.enter_context(closing(sqlite3.connect(path.resolve(), timeout=_PATIENCE)))
            _check_format(database, path, writing)
            yield database
    except sqlite3.DatabaseError as error:
        raise RpsError(_explain(error, path)) from error


@contextmanager
def _only_writer(path: Path) -> Iterator[None]:
    """The lock is on an empty file beside it, so that a report can read while a tournament writes."""
    lock = path.resolve().with_name(f".{path.resolve().name}.lock")
    with closing(sqlite3.connect(lock, timeout=0)) as holder:
        try:
            holder.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            raise RpsError(f"{path} is in use: another tournament is writing to it.") from error
        try:
            yield
        finally:
            holder.close()
            with suppress(OSError):
                lock.unlink()


def _check_format(database: sqlite3.Connection, path: Path, writing: bool) -> None:
    application, version = (database.execute(f"PRAGMA {p}").fetchone()[0] for p in ("application_id", "user_version"))
    if writing and path.stat().st_size == 0:
        database.executescript(_SCHEMA)
    elif application != APPLICATION_ID:
        raise RpsError(f"{path} is not an rps results file.")
    elif version > FORMAT_VERSION:
        raise RpsError(
            f"{path} was written by a newer rps: its format is version {version}, "
            f"and this one reads {FORMAT_VERSION}. Upgrade rps."
        )


def _explain(error: sqlite3.DatabaseError, path: Path) -> str:
    kind = getattr(error, "sqlite_errorname", "")
    if kind == "SQLITE_NOTADB":
        return f"{path} is not an rps results file."
    if kind == "SQLITE_FULL" or kind.startswith("SQLITE_IOERR"):
        return (
            f"Cannot write {path}: the disk is full or failing ({error}). "
            "What is stored is safe; make room, and run the same command to resume."
        )
    return f"{path} is damaged: {error}." if kind.startswith("SQLITE_CORRUPT") else f"Cannot use {path}: {error}."
