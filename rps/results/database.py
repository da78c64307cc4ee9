"""Open a results file: its format, its lock, and SQLite's errors in plain words."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from rps.errors import RpsError
from rps.files import STANDARD_OUTPUT, check_writable

APPLICATION_ID = int.from_bytes(b"RPSr")
FORMAT_VERSION = 2
"""Version 1 has the same tables. Its `bots.files` held only the files that a bot was seen to use."""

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
_PATIENCE = 5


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
            # A log beside the file cannot be made in a folder that is read-only, where nothing changes it either.
            is_frozen = not os.access(path.resolve().parent, os.W_OK) and not os.path.exists(f"{path.resolve()}-wal")
            address = path.resolve().as_uri() + "?immutable=1" * (is_frozen and not writing)
            database = stack.enter_context(closing(sqlite3.connect(address, timeout=_PATIENCE, uri=True)))
            _check_format(database, path, writing)
            yield database
    except sqlite3.DatabaseError as error:
        raise RpsError(_explain(error, path)) from error


@contextmanager
def _only_writer(path: Path) -> Iterator[None]:
    """The lock is on an empty file beside it, so that a report can read while a tournament writes."""
    import filelock

    lock = filelock.FileLock(path.resolve().with_name(f".{path.resolve().name}.lock"), timeout=0)
    try:
        lock.acquire()
    except filelock.Timeout as error:
        raise RpsError(f"{path} is in use: another tournament is writing to it.") from error
    except OSError as error:
        raise RpsError(f"Cannot write {path}: {error.strerror}.") from error
    try:
        yield
    finally:
        with suppress(OSError):
            os.unlink(lock.lock_file)
        lock.release()


def prepare_to_write(database: sqlite3.Connection) -> None:
    """With a write-ahead log no reader holds up the run. The log is copied in at each commit that no reader delays."""
    database.executescript(
        f"PRAGMA journal_mode = WAL; PRAGMA wal_autocheckpoint = 1; PRAGMA synchronous = NORMAL;"
        f"PRAGMA user_version = {FORMAT_VERSION};"
    )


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
    if kind.startswith("SQLITE_BUSY"):
        return f"{path} is held by another program. Close that one's connection, and run the same command again."
    return f"{path} is damaged: {error}." if kind.startswith("SQLITE_CORRUPT") else f"Cannot use {path}: {error}."
