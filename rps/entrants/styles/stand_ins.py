"""What rps provides in place of the boilerplate's game, and of Kaggle's package."""

import importlib
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType


class _Loader:
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return provide(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def spec_for(name: str, found: ModuleSpec | None) -> ModuleSpec | None:
    """`found` is what an ordinary import would load."""
    if name.partition(".")[0] == "kaggle_environments" or (found is None and name == "RPS_game"):
        return ModuleSpec(name, _Loader(), is_package=True)  # type: ignore[arg-type]
    return found


def provide(name: str) -> ModuleType:
    if name == "RPS_game":
        return importlib.import_module("rps.fcc")
    importlib.import_module("rps.entrants.styles.kaggle").provide_utils()
    if name not in sys.modules:
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)
    return sys.modules[name]
