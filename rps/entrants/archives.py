"""Unpack a stranger's archive: only plain files, only into the folder given, and only within the limits."""

import gzip
import os
import re
import shutil
import stat
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

from rps.entrants.recognise import Unplayable
from rps.entrants.unpacked import MAX_ARCHIVES_WORTH, MAX_BYTES, MAX_FILES, MAX_PATH_DEPTH, Allowance, machine_faults
from rps.errors import RpsError
from rps.seats.scratch import DISK_FULL

_INDEX_BYTES, _HEADER_BYTES = 8 << 20, 2048
_DAMAGE = (zipfile.BadZipFile, tarfile.TarError, gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError)
_CLASHES = (FileExistsError, NotADirectoryError, IsADirectoryError)
_CLUTTER = {"__MACOSX", "__pycache__", ".git", ".venv", "venv", ".pythonlibs", ".cache"}


@dataclass(frozen=True)
class _Member:
    name: str
    size: int
    modified: float
    is_program: bool
    open: Callable[[], IO[bytes] | None] | None
    """None for anything but a plain file."""
    is_folder: bool


class _Rationed:
    """A file that gives only so much. zipfile and tarfile would read an index or a header of any size into memory."""

    def __init__(self, file: Any) -> None:
        self._file, self.ration = file, float(_INDEX_BYTES)

    def read(self, size: int = -1) -> bytes:
        self.ration -= max(size, 0)
        if self.ration < 0:
            raise Unplayable(
                f"is over the limit of {MAX_FILES:,} files, or has a header of over {_INDEX_BYTES >> 20} MiB"
            )
        return self._file.read(size)  # type: ignore[no-any-return]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


def unpack(archive: Path, folder: Path, own: Allowance, overall: Allowance) -> None:
    """Nothing is written until the whole index is checked. `own` is shared with the archives around this one."""
    try:
        with ExitStack() as stack:
            file: Any = stack.enter_context(_opened(archive))
            is_zip, is_gzip = (file.peek(2)[:2] == sign for sign in (b"PK", b"\x1f\x8b"))
            rationed = _Rationed(stack.enter_context(gzip.GzipFile(fileobj=file)) if is_gzip else file)
            members = _checked(_zip_members(rationed) if is_zip else _tar_members(rationed), own)
            overall.size -= sum(member.size for _, member in members)
            overall.files -= len(members)
            if min(overall.size, overall.files) < 0:
                raise RpsError(
                    f"The archives are over the limit of {MAX_ARCHIVES_WORTH * MAX_BYTES >> 30} GiB and "
                    f"{MAX_ARCHIVES_WORTH * MAX_FILES:,} files in all, at {archive.name}. Unpack them yourself."
                )
            rationed.ration = float("inf")
            with machine_faults():
                for parts, member in members:
                    _write(folder.joinpath(*parts), member)
    except Unplayable as error:
        raise Unplayable(f"{archive.name} {error}") from error
    except (*_DAMAGE, NotImplementedError, OverflowError, OSError) as error:
        raise Unplayable(f"{archive.name} is damaged, or is not a zip or tar.gz archive; pack it again") from error


def _opened(archive: Path) -> IO[bytes]:
    if not archive.is_file() or not os.access(archive, os.R_OK):
        raise Unplayable("cannot be read")
    return archive.open("rb")


def _zip_members(file: Any) -> Iterator[_Member]:
    archive = zipfile.ZipFile(file)
    for info in archive.infolist():
        # The other methods decompress without a bound on memory.
        if info.flag_bits & 1 or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Unplayable("is encrypted, or compressed in an unusual way; pack it again as a plain zip")
        name, mode = info.filename, info.external_attr >> 16
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
            name = name if info.flag_bits & 0x800 else name.encode("cp437").decode()
        is_folder = name.endswith(("/", "\\"))
        reader = None if is_folder or stat.S_ISLNK(mode) else partial(archive.open, info)
        yield _Member(
            name, info.file_size, time.mktime((*info.date_time, 0, 0, -1)), bool(mode & 0o100), reader, is_folder
        )


def _tar_members(file: Any) -> Iterator[_Member]:
    archive = tarfile.TarFile(fileobj=file)
    for info in archive:
        reader = partial(archive.extractfile, info) if info.isfile() else None
        if info.size < 0:
            raise tarfile.TarError
        yield _Member(info.name, info.size, info.mtime, bool(info.mode & 0o100), reader, info.isdir())
        file.ration += _HEADER_BYTES


def _checked(members: Iterator[_Member], own: Allowance) -> list[tuple[list[str], _Member]]:
    kept = []
    for member in members:
        own.size -= member.size
        own.files -= 1
        parts = [part for part in re.split(r"[/\\]", member.name) if part not in ("", ".")]
        if own.size < 0:
            raise Unplayable(f"is over the limit of {MAX_BYTES >> 30} GiB when unpacked")
        if own.files < 0:
            raise Unplayable(f"is over the limit of {MAX_FILES:,} files")
        if len(parts) > MAX_PATH_DEPTH or len(member.name) > 1000 or any(len(os.fsencode(p)) > 255 for p in parts):
            raise Unplayable(f"has a path over the limit of {MAX_PATH_DEPTH} folders deep, or a name that is too long")
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", member.name):
            raise Unplayable(f"would write outside its folder, to {member.name[:100]}; pack it again")
        if parts and _CLUTTER.isdisjoint(parts) and (member.open or member.is_folder):
            kept.append(([_allowed(part) for part in parts], member))
    return kept


def _allowed(part: str) -> str:
    """Windows drops a final dot or space, and reads some names as a drive, a stream or a device."""
    unusual = r'(?i)[<>:"|?*\x00-\x1f]|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))'
    return re.sub(unusual, "_", part) if os.name == "nt" else part


def _write(path: Path, member: _Member) -> None:
    """Its time is kept, since a bot may ask which of its files is the newest."""
    try:
        (path.parent if member.open else path).mkdir(parents=True, exist_ok=True)
        if member.open and (content := member.open()):
            with content, path.open("wb") as file:
                shutil.copyfileobj(content, file)
            path.chmod(0o755 if member.is_program else 0o644)
            os.utime(path, (member.modified, member.modified))
    except _CLASHES as error:
        raise Unplayable(f"has both a file and a folder at {member.name[:100]}; pack it again") from error
    except OSError as error:
        if error.errno in DISK_FULL:
            raise
        raise Unplayable(f"is damaged at {member.name[:100]}; pack it again") from error
