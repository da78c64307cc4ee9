"""Where the files of archives, notebooks and uploads are put, and how much may be."""

import re
import weakref
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from rps.seats.scratch import machine_faults as machine_faults
from rps.seats.scratch import new_scratch

MAX_BYTES, MAX_FILES, MAX_NESTING, MAX_PATH_DEPTH = 2**30, 50_000, 4, 32
MAX_ARCHIVES_WORTH = 4
"""All the archives of one command together may hold this many times as much as one."""


class Scratch:
    """A folder that lasts as long as any entrant that refers to it."""

    _latest: Callable[[], "Scratch | None"] = staticmethod(lambda: None)

    def __init__(self) -> None:
        stack = ExitStack()
        self._root, self._count = Path(stack.enter_context(new_scratch())), 0
        weakref.finalize(self, stack.close)

    @classmethod
    def shared(cls) -> "Scratch":
        """One at a time, so that the paths of two entrants, which can break a tie for a seed, keep their order."""
        scratch = cls._latest() or cls()
        cls._latest = weakref.ref(scratch)
        return scratch

    def new_folder(self, name: str) -> Path:
        self._count += 1
        folder = self._root / f"{self._count:06}" / (re.sub(r"[^\w -]", "_", name)[:40].strip() or "files")
        with machine_faults():
            folder.mkdir(parents=True)
        return folder

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return object, ()  # A worker gets the bundle, and has no use for this.


@dataclass
class Allowance:
    """What may yet be unpacked."""

    size: int = MAX_BYTES
    files: int = MAX_FILES
