"""Libraries in a bot's process: importing them ahead, seeding their generators, and noting which were imported.

Every path takes the same steps: `preload`, then `seed`, then the bot. A library that comes later is seeded as it
arrives.
"""

import importlib
import os
import random
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from rps.entrants.styles import stand_ins
from rps.seats.child import wire

# Keras, pandas, SciPy and scikit-learn draw on these.
_SEEDERS: dict[str, Callable[[Any, int], object]] = {
    "tensorflow": lambda tensorflow, seed: tensorflow.random.set_seed(seed % 2**31),
    "torch": lambda torch, seed: torch.manual_seed(seed),
    "numpy.random": lambda generator, seed: generator.seed(seed % 2**32),
}


def preload(names: Iterable[str]) -> None:
    for name in names:
        with suppress(Exception):  # The bot's own import will report it.
            importlib.import_module(name)


class Libraries:
    """First on `sys.meta_path`, for a bot that has a process to itself. It leaves the finding to the others."""

    def __init__(self, home: str, journal: int) -> None:
        self._home, self._journal = home, journal
        self._seed = 0
        self._noted = set(sys.stdlib_module_names)
        for name in [name for name in sys.modules if "." not in name and name[0] != "_"]:
            self._note(name)
        sys.meta_path.insert(0, self)

    def seed(self, seed: int) -> None:
        self._seed = seed
        for name in _SEEDERS.keys() & sys.modules.keys():
            self._seed_library(sys.modules[name])
        random.seed(seed)

    def _seed_library(self, module: ModuleType) -> None:
        with suppress(AttributeError):  # A helper may have a library's name.
            _SEEDERS[module.__name__](module, self._seed)

    def _note(self, entry: str) -> None:
        """Written at once, since it counts even if the process dies."""
        if entry not in self._noted:
            self._noted.add(entry)
            with suppress(OSError):
                os.write(self._journal, wire.IMPORTED + os.fsencode(entry) + wire.IMPORTED)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        others = (finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec"))
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in others)), None)
        origin = spec.origin if spec and spec.has_location else None
        if origin and origin.startswith(self._home + os.sep):
            return spec
        top = name.partition(".")[0]
        self._note(top)
        if origin and top not in sys.stdlib_module_names:
            self._note(origin)
        if name in _SEEDERS and spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                self._seed_library(module)

            spec.loader.exec_module = execute_and_seed  # type: ignore[method-assign]
        return stand_ins.spec_for(name, spec)
