"""Read what a seat has left behind: how it died, where in the bot's code it was, and what it had done."""

import codecs
import os
import re
import signal
import stat
from contextlib import suppress

from rps.seats import reasons, wire


def manner(status: int | None, sandboxed: bool) -> str:
    if status is not None and sandboxed and status > 128:  # How bubblewrap passes a signal on.
        status = 128 - status
    if status is None:
        return "its process died"
    if status >= 0:
        return f"its process exited with status {status}"
    name = signal.Signals(-status).name if -status in list(signal.Signals) else f"signal {-status}"
    return f"its process died of {name}"


def _read(scratch: str, name: str, limit: int) -> bytes:
    """The bot could have put anything in the file's place."""
    path = os.path.join(scratch, name)
    with suppress(OSError):
        status = os.lstat(path)
        if status.st_size and stat.S_ISREG(status.st_mode):
            with open(path, "rb") as file:
                return file.read(min(limit, status.st_size))
    return b""


def journal(scratch: str) -> set[str]:
    return set(os.fsdecode(_read(scratch, wire.JOURNAL_FILE, 1 << 24)).split("\0")[:-1])


def place(scratch: str, folder: str) -> str:
    frames = re.findall(rb'File "(.*)", line (\d+)', _read(scratch, wire.TRACE_FILE, 1 << 16))
    # faulthandler writes the innermost frame first, and escapes what is not ASCII.
    for escaped, line in frames:
        name = re.sub(rb"\\(?!x\w\w|u\w{4}|U\w{8})", rb"\\\\", escaped)
        if where := reasons.place(codecs.decode(name, "unicode_escape", "replace"), int(line[:9]), folder):
            return where
    return ""
