"""Read, from what a dead seat left, how it died and where in the bot's code it was."""

import codecs
import os
import re
import signal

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


def place(scratch: str, folder: str) -> str:
    path = os.path.join(scratch, wire.TRACE_FILE)
    if os.path.islink(path) or not os.path.isfile(path) or not os.access(path, os.R_OK):
        return ""
    with open(path, "rb") as file:
        frames = re.findall(rb'File "(.*)", line (\d+)', file.read(1 << 16))
    # faulthandler writes the innermost frame first, and escapes what is not ASCII.
    for escaped, line in frames:
        name = re.sub(rb"\\(?!x\w\w|u\w{4}|U\w{8})", rb"\\\\", escaped)
        if where := reasons.place(codecs.decode(name, "unicode_escape", "replace"), int(line[:9]), folder):
            return where
    return ""
