"""Read what a seat has left behind: how it died, where in the bot's code it was, and what it imported."""

import os
import re
import signal

from rps.seats.child import reasons, wire


def manner(status: int | None) -> str:
    if status is None:
        return "its process died"
    if status >= 0:
        return f"its process exited with status {status}"
    name = signal.Signals(-status).name if -status in list(signal.Signals) else f"signal {-status}"
    return f"its process died of {name}"


def imports(journal: bytes) -> frozenset[str]:
    return frozenset(map(os.fsdecode, journal.split(wire.IMPORTED)[1::2]))


def place(journal: bytes, home: str) -> str:
    """faulthandler writes the innermost frame first. Its escapes cannot be undone, so ours are escaped to match."""
    frames = re.findall(rb'File "(.*)", line (\d{1,9})', journal.rpartition(wire.IMPORTED)[2][: 1 << 16])
    paths = (os.path.join(parent, name) for parent, _, names in os.walk(home) for name in names) if frames else ()
    known = {path.encode("ascii", "backslashreplace"): path for path in paths if path.lower().endswith(".py")}
    return next((reasons.place(known[file], int(line), home) for file, line in frames if file in known), "")
