"""The modules of one fresh instance of a bot."""

import builtins
import importlib
import os
import random
import sys
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from rps.entrants.styles import BotSpec, execute, stand_ins
from rps.seats.child import libraries

_RANDOM = dict(vars(random))
_DRAWS = [name for name, value in _RANDOM.items() if isinstance(getattr(value, "__self__", 0), random.Random)]


def _new_module(name: str, path: str, own_builtins: dict[str, Any]) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)  # dataclasses and pickle look a class's module up there.
    vars(module).update(__file__=path, __builtins__=own_builtins)
    return module


class OrdinaryModules:
    """For a bot that has the process to itself, and imports from its folder as any script does."""

    def __init__(self, spec: BotSpec, journal: int) -> None:
        home, file = os.path.split(spec.path)
        importlib.invalidate_caches()
        # As in Python, a helper may hide a library; but a bot called copy.py does not hide one from itself.
        sys.path.insert(0 if file == f"{spec.module}.py" else len(sys.path), home)
        for name in {name.partition(".")[0] for name in os.listdir(home) if name != file} & sys.modules.keys():
            found = PathFinder.find_spec(name, [home])
            if found and found.origin and name not in (*sys.builtin_module_names, "os", "random", "rps"):
                del sys.modules[name]
        self.seed = libraries.Libraries(home, journal).seed
        self.main = _new_module(spec.module, spec.path, dict(vars(builtins)))


class PrivateModules:
    """For a bot that is proved to use only safe names: its own helpers and `random`, beside other instances'."""

    def __init__(self, spec: BotSpec) -> None:
        self._spec = spec
        self._builtins = {**vars(builtins), "__import__": self._import}
        self.main = _new_module(spec.module, spec.path, self._builtins)
        self._modules = {spec.module: self.main}
        self._seed = 0

    def seed(self, seed: int) -> None:
        self._seed = seed
        if "random" in self._modules:
            self._modules["random"].seed(seed)

    def _import(self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        if name in self._modules:
            return self._modules[name]
        if name == "random":
            generator, module = random.Random(self._seed), self._modules.setdefault(name, ModuleType(name))
            vars(module).update(_RANDOM, _inst=generator, **{draw: getattr(generator, draw) for draw in _DRAWS})
            return module
        if self._spec.helpers and name in self._spec.helpers:
            path = os.path.join(os.path.dirname(self._spec.path), f"{name}.py")
            module = self._modules[name] = _new_module(name, path, self._builtins)
            try:
                execute(self._spec.helpers[name], path, vars(module))
            except BaseException:
                del self._modules[name]
                raise
            return module
        if name.startswith("kaggle_environments"):
            stand_ins.provide(name)
        return __import__(name, None, None, fromlist, level)
