"""Decide whether instances that share this process could have affected each other."""

import random
import sys
from types import ModuleType
from typing import Any

# Modules with no state that their users change, or none but what `Sharing` compares.
_PURE = """__future__ abc array base64 binascii bisect cmath collections contextlib copy csv dataclasses datetime
difflib enum fractions functools hashlib heapq itertools json math numbers operator pprint queue re secrets
statistics string struct textwrap time traceback types typing zlib kaggle_environments"""
PURE = frozenset(_PURE.split())
READS_FILES = frozenset({"codecs", "glob", "gzip", "io", "numpy", "os", "pathlib"})
_NETWORK = ("rps.network", "rps.errors")


def _attributes(owner: Any) -> dict[str, Any]:
    """Less what Python itself adds as time goes on: sub-modules and caches."""
    items = list(vars(owner).items())
    return {name: value for name, value in items if name[:2] != "__" and not isinstance(value, ModuleType)}


class Sharing:
    def __init__(self) -> None:
        self.spoilt = ""
        """What the bot does that needs a process for each match; empty if nothing."""
        self._seed = 0
        self._random_state: object = None
        self._numpy_state: object = None
        self._snapshots: dict[int, tuple[Any, dict[str, Any]]] = {}

    def spoil(self, why: str) -> None:
        self.spoilt = self.spoilt or why

    def seed_globals(self, seed: int) -> None:
        """Seed the generators that libraries draw on. Only an instance that is alone may go on to use them."""
        self._seed, self._numpy_state = seed, None
        random.seed(seed + 1)
        self._random_state = random.getstate()
        self.seed_numpy()

    def seed_numpy(self) -> None:
        if self._numpy_state is None and "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(self._seed % 2**32)
            self._numpy_state = _numpy_state()

    def importing(self, name: str) -> None:
        top = name.partition(".")[0]
        if top not in PURE and top not in READS_FILES and not name.startswith(_NETWORK):
            self.spoil(f"imports {top}")

    def watch(self, module: ModuleType) -> None:
        """Remember a shared module and its classes as they are before the bot can patch them."""
        if id(module) not in self._snapshots and not self.spoilt:
            classes = (v for v in vars(module).values() if isinstance(v, type) and v.__flags__ & 0x300 == 0x200)
            for owner in (module, *classes):
                self._snapshots.setdefault(id(owner), (owner, _attributes(owner)))

    def check(self) -> str:
        if random.getstate() != self._random_state:
            self.spoil("draws on a library's random generator")
        if self._numpy_state is not None and _numpy_state() != self._numpy_state:
            self.spoil("uses numpy's global generator")
        for owner, before in self._snapshots.values():
            now = _attributes(owner)
            if now.keys() != before.keys() or any(now[name] is not before[name] for name in now):
                self.spoil(f"changes {owner.__name__}")
        return self.spoilt


def _numpy_state() -> object:
    numpy = sys.modules["numpy"]
    _, keys, *rest = numpy.random.get_state()
    return keys.tobytes(), rest, numpy.geterr()
