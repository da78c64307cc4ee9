"""Tell, from its source, that a bot cannot notice PYTHONHASHSEED.

Only `hash` and the order of a set depend on it. A bot that has no way to reach either plays the same under
every hash seed, so all its matches can share a seat. Whatever is in doubt counts as noticing.
"""

import ast
from pathlib import Path

_HARMLESS_MODULES = """__future__ bisect collections copy dataclasses enum functools heapq itertools json math numpy
operator pathlib random re statistics string time typing"""
_MODULES = {*_HARMLESS_MODULES.split(), "rps.network"}
_WAYS_IN = {"set", "frozenset", "hash", "eval", "exec", "compile", "Set", "KeysView", "ItemsView", "os", "sys"}
_PLAIN_DUNDERS = {"__init__", "__call__", "__name__", "__file__", "__len__", "__main__"}
# `-`, `&`, `|` and `^` make a set of a dictionary's view, so a view may only be looped over.
_VIEWS = {"keys", "items"}
_LOOPING = {"all", "any", "dict", "enumerate", "iter", "len", "list", "max", "min", "sorted", "sum", "tuple", "zip"}


def ignores_hash_seed(tree: ast.Module, folder: Path) -> bool:
    looped: set[ast.AST] = set()
    for node in ast.walk(tree):  # Parents come before their children.
        match node:
            case ast.For() | ast.comprehension():
                looped.add(getattr(node.iter, "func", node))
            case ast.Call(func=ast.Name(id=name)) if name in _LOOPING:
                looped.update(getattr(argument, "func", node) for argument in node.args[:1])
            case ast.Set() | ast.SetComp():
                return False
            case ast.Attribute(attr=name) if name in _VIEWS and node not in looped:
                return False
            case ast.Attribute(attr=name) | ast.Name(id=name) if _is_way_in(name):
                return False
            case ast.Constant(value=str(name)) if name in _VIEWS or _is_way_in(name):  # For getattr, say.
                return False
            case ast.Import() if not all(_is_harmless(alias.name, folder) for alias in node.names):
                return False
            case ast.ImportFrom():
                if node.level or not _is_harmless(node.module or "", folder):
                    return False
                if any(_is_way_in(alias.name) for alias in node.names):
                    return False
    return True


def _is_way_in(name: str) -> bool:
    return name in _WAYS_IN or (name.startswith("__") and name not in _PLAIN_DUNDERS)


def _is_harmless(module: str, folder: Path) -> bool:
    top = module.partition(".")[0]
    is_sibling = top != "random" and (folder / f"{top}.py").exists()
    return (module in _MODULES or top in _MODULES) and not is_sibling
