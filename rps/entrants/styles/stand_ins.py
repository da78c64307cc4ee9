"""What rps provides in place of the boilerplate's game, and of Kaggle's package.

That package takes seconds to import, and most agents want only `get_score`. So it is imported, if it is installed,
only once a bot asks for anything else.
"""

import importlib
import sys
from functools import partial
from importlib.machinery import ModuleSpec
from types import ModuleType

_KAGGLE = "kaggle_environments"
_STOOD_IN_FOR = (_KAGGLE, f"{_KAGGLE}.envs", f"{_KAGGLE}.envs.rps", f"{_KAGGLE}.envs.rps.utils")
_has_given_way = False


class _Loader:
    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return provide(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        pass


def spec_for(name: str, found: ModuleSpec | None) -> ModuleSpec | None:
    """`found` is what an ordinary import would load."""
    is_real = _has_given_way or hasattr(vars(sys.modules.get(_KAGGLE, sys)).get("make"), "__code__")
    if (name.partition(".")[0] == _KAGGLE and not is_real) or (found is None and name == "RPS_game"):
        return ModuleSpec(name, _Loader(), is_package=True)  # type: ignore[arg-type]
    return found


def provide(name: str) -> ModuleType:
    if name == "RPS_game":
        return importlib.import_module("rps.fcc")
    if name not in _STOOD_IN_FOR:
        return _real(name)
    if _KAGGLE not in sys.modules:
        for dotted in _STOOD_IN_FOR:
            module = sys.modules[dotted] = ModuleType(dotted)
            vars(module).update(__path__=[], __getattr__=partial(_real_attribute, dotted))
            if parent := dotted.rpartition(".")[0]:
                setattr(sys.modules[parent], dotted.rpartition(".")[2], module)
        vars(module)["get_score"] = _get_score
    return sys.modules[name]


def _get_score(left_move: int, right_move: int) -> float:
    """Kaggle's is a float for a decided round and the integer 0 for a tie."""
    return (0, 1.0, -1.0)[int(left_move - right_move) % 3]


def _real(name: str) -> ModuleType:
    global _has_given_way
    if _has_given_way:
        return importlib.import_module(name)
    _has_given_way, stand_ins = True, {dotted: sys.modules.pop(dotted) for dotted in _STOOD_IN_FOR}
    try:
        return importlib.import_module(name)
    except ImportError:
        if _KAGGLE not in sys.modules:  # A bot may catch this, and go on to ask for `get_score`.
            _has_given_way = False
            sys.modules.update(stand_ins)
        raise


def _real_attribute(module: str, name: str) -> object:
    if name.startswith("_"):
        raise AttributeError(name)
    return getattr(_real(module), name)
