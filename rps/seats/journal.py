"""What a seat writes down in case it dies: each import, and where in the bot's code it was."""

import os
import re
import sys
import tempfile
from contextlib import suppress

from rps.seats.child import reasons, wire

_LONGEST = 1 << 24


class Journal:
    def __init__(self, folder: str) -> None:
        # A file with no name, which outlives the seat and which no bot can swap for something else.
        self.file = tempfile.TemporaryFile(dir=folder, buffering=0)  # noqa: SIM115 - its channel closes it

    def read(self) -> bytes:
        with suppress(ValueError, OSError):  # The watchdog may find it closed.
            size = min(os.fstat(self.file.fileno()).st_size, _LONGEST)
            if sys.platform != "win32":
                return os.pread(self.file.fileno(), size, 0)
            self.file.seek(0)
            return self.file.read(size)
        return b""

    def imports(self) -> frozenset[str]:
        return frozenset(map(os.fsdecode, self.read().split(wire.IMPORTED)[1::2]))

    def place(self, home: str) -> str:
        """faulthandler writes the innermost frame first. Its escapes cannot be undone, so we escape to match."""
        frames = re.findall(rb'File "(.*)", line (\d{1,9})', self.read().rpartition(wire.IMPORTED)[2][: 1 << 16])
        paths = (os.path.join(parent, name) for parent, _, names in os.walk(home) for name in names) if frames else ()
        known = {path.encode("ascii", "backslashreplace"): path for path in paths}
        return next((reasons.place(known[file], int(line), home) for file, line in frames if file in known), "")
