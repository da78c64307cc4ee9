"""Give each instance its own `random` and its own copies of the bot's sibling modules."""

import builtins
import os
import random
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

from rps.entrants.styles import Brief, execute
from rps.seats import wire
from rps.seats.inside.files import FileWatch
from rps.seats.inside.sharing import PURE, READS_FILES, Sharing

_import = builtins.__import__
_RANDOM = dict(vars(random))
_DRAWS = [name for name, value in _RANDOM.items() if isinstance(getattr(value, "__self__", 0), random.Random)]


class Siblings:
    """Finds the modules beside the bot, and loads them for whichever instance is importing."""

    def __init__(self, brief: Brief, home: str, files: FileWatch, sharing: Sharing) -> None:
        self.brief, self.home, self.files, self.sharing = brief, home, files, sharing
        self.active: Instance | None = None
        stem = os.path.splitext(os.path.basename(brief.path))[0]
        # A bot called random.py must not get itself when it imports random.
        is_usable = stem.isidentifier() and not _is_installed(stem)
        self.main_name = stem if is_usable else "rps_bot"
        self._known = {stem: is_usable, "random": False}
        self._sources: dict[str, bytes] = {}
        sys.meta_path.insert(0, self)

    def has(self, top: str) -> bool:
        if top not in self._known:
            self._known[top] = False
            with self.files.unwatched():
                self._known[top] = bool(self.brief.folder) and self._look_for(top)
        return self._known[top]

    def _look_for(self, top: str) -> bool:
        stem = os.path.join(self.brief.folder, top)
        if not os.path.isfile(f"{stem}.py") and not os.path.isdir(stem):
            return False
        spec = PathFinder.find_spec(top, [self.brief.folder])
        if spec is None or not _is_installed(top):
            return spec is not None
        # As in Python, a helper may hide a library; but a classmate's bot called copy.py may not.
        from pathlib import Path

        from rps.entrants.recognise import is_bot

        if spec.origin != f"{stem}.py" or top in (*sys.builtin_module_names, "os") or is_bot(Path(spec.origin)):
            return False
        self.sharing.spoil(f"has a module of its own called {top}")
        sys.modules.pop(top, None)
        return True

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        top = name.partition(".")[0]
        # Python's own modules, imported on behalf of other code, are never a sibling.
        if self.active is None or not (self._known.get(top) if top in sys.stdlib_module_names else self.has(top)):
            return None
        with self.files.unwatched():
            spec = PathFinder.find_spec(name, path or [self.brief.folder])
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = self  # type: ignore[assignment]
        elif spec and spec.origin:
            self.sharing.spoil("imports a compiled module")
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__file__
        assert self.active and path
        if path not in self._sources:
            with open(path, "rb") as file:
                self._sources[path] = file.read()
        self.active.adopt(module, path)
        execute(self._sources[path], path, vars(module))

    def activate(self, instance: "Instance") -> None:
        """Let `sys.modules` hold this instance's modules in place of the last one's."""
        if self.active is instance:
            return
        own = {self.main_name, *(top for top, is_sibling in self._known.items() if is_sibling)}
        if self.active:
            names = [name for name in sys.modules if name.partition(".")[0] in own] if len(own) > 1 else own
            self.active.modules = {name: sys.modules.pop(name) for name in names if name in sys.modules}
        sys.modules.update(instance.modules)
        self.active = instance


def _is_installed(top: str) -> bool:
    return top in sys.modules or top in sys.stdlib_module_names or PathFinder.find_spec(top) is not None


class Instance:
    """The modules of one fresh execution of a bot."""

    def __init__(self, siblings: Siblings, seed: int) -> None:
        self.siblings, self.seed = siblings, seed
        self.builtins = {**vars(builtins), "__import__": self.import_module}
        self.main = ModuleType(siblings.main_name)
        self.modules = {siblings.main_name: self.main}
        self._imported: dict[tuple[str, Any], ModuleType] = {}
        self._random: ModuleType | None = None
        self.adopt(self.main, siblings.brief.path)
        siblings.activate(self)

    def adopt(self, module: ModuleType, path: str) -> None:
        vars(module)["__builtins__"] = self.builtins
        module.__file__ = os.path.join(self.siblings.home, path.removeprefix(self.siblings.brief.folder).lstrip(os.sep))

    def import_module(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """Takes the place of `__import__`, so that an import inside a function gets the right copy too."""
        if name == "random" and not level:
            return self._random or self._new_random()
        key = (name, tuple(fromlist or ()))
        if level or key not in self._imported:
            if level or self.siblings.has(name.partition(".")[0]):
                self.siblings.activate(self)
                module = _import(name, globals, locals, fromlist, level)
            else:
                module = self._import_shared(name, fromlist)
            if level:
                return module
            self._imported[key] = module
        return self._imported[key]

    def _new_random(self) -> ModuleType:
        self.siblings.sharing.watch(random)
        generator = random.Random(self.seed)
        self._random = ModuleType("random")
        vars(self._random).update(_RANDOM, _inst=generator, **{name: getattr(generator, name) for name in _DRAWS})
        return self._random

    def _import_shared(self, name: str, fromlist: Any) -> ModuleType:
        files, sharing = self.siblings.files, self.siblings.sharing
        top = name.partition(".")[0]
        if top not in sys.stdlib_module_names and top != "rps":
            # Such a file, if it appeared beside the bot, would be imported in place of the library.
            for suffix in (".py", ""):
                files.note(os.path.join(self.siblings.brief.folder, top + suffix))
            if top not in PURE and top not in READS_FILES:
                files.note(wire.USED_LIBRARY)
        if top in ("threading", "_thread", "concurrent"):  # Not every Python has an audit event for a new thread.
            files.note(wire.STARTED_TASK)
        if name == "RPS_game":
            name, fromlist = "rps.fcc", ("play",)
        elif top == "kaggle_environments":
            import_module("rps.entrants.styles.kaggle").provide_utils()
        sharing.importing(name)
        if top not in PURE:
            files.show_files()
        if sharing.spoilt:
            module = _import(name, None, None, fromlist, 0)
        else:
            with files.unwatched():  # numpy sets environment variables while it loads.
                module = _import(name, None, None, fromlist, 0)
        sharing.seed_numpy()
        for shared in (module, sys.modules.get(name, module)):
            sharing.watch(shared)
        return module
