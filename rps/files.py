"""Writing a user's file so that it is either whole or untouched."""

import os
from pathlib import Path

from rps.errors import RpsError


def check_writable(path: Path) -> None:
    """Refuse, before any long work, a path that `write_whole` would refuse after it."""
    if path.is_dir():
        raise RpsError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise RpsError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise RpsError(f"Cannot write {path}: permission denied.")


def write_whole(path: Path, content: bytes) -> None:
    """Write beside `path` and rename, so that a crash or a full disk leaves the old file as it was."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if path.exists() and not path.is_file():  # A device or a pipe must not be replaced.
            path.write_bytes(content)
            return
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RpsError(f"Cannot write {path}: {error.strerror}.") from error
