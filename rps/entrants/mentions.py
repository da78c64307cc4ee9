"""What a bot's source mentions: the modules that it imports, and the files that its strings may name."""

import ast
import glob
import re
from collections.abc import Iterator, Mapping

# rps seeds the global generators of numpy, PyTorch and TensorFlow. The others draw on those or on `random`.
_PRELOADABLE = {"keras", "matplotlib", "numpy", "pandas", "scipy", "sklearn", "tensorflow", "torch"}
_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[\d.]*[sdif]")
_LONGEST_PATH = 1000


def imported(tree: ast.AST) -> Iterator[str]:
    """The dotted name of each absolute import, wherever it stands."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def preloadable(modules: Mapping[str, ast.Module]) -> tuple[str, ...]:
    """The libraries that the first module is sure to import, up to a statement that could change how they load."""
    found: dict[str, None] = {}
    for module in _import_order(modules, next(iter(modules)), set()):
        if module is None:
            break
        if module == "RPS_game":
            found["rps.fcc"] = None
        elif module == "rps.network" or (module.partition(".")[0] in _PRELOADABLE and "._" not in module):
            found["numpy.random" if module == "numpy" else module] = None
    return tuple(found)


def _import_order(modules: Mapping[str, ast.Module], name: str, seen: set[str]) -> Iterator[str | None]:
    seen.add(name)
    for statement in modules[name].body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            for module in imported(statement):
                if (top := module.partition(".")[0]) not in modules:
                    yield module
                elif top not in seen:
                    yield from _import_order(modules, top, seen)
        elif not isinstance(statement, ast.FunctionDef | ast.ClassDef) and any(
            isinstance(node, ast.Name) and node.id in ("os", "sys") for node in ast.walk(statement)
        ):
            yield None


def file_names(tree: ast.AST) -> set[str]:
    """Names, stems and glob patterns, one for each part of each string that could be a path."""
    prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = {_as_pattern(node) for node in ast.walk(tree) if node not in prose and isinstance(node, ast.expr)}
    return {name for text in texts for name in names_in(text)}


def names_in(text: str) -> set[str]:
    """A pattern of nothing but wildcards names no file."""
    if len(text) > _LONGEST_PATH:
        return set()
    parts = {*re.split(r"[/\\]", text), *re.split(r"[/\\:]|\?\w+=.*", text)}
    words = {word for part in parts for word in part.split() if "." in word[1:-1] and not glob.has_magic(word)}
    return {part for part in parts | words if re.search(r"\w", re.sub(r"\[.*\]", "", part))}


def _as_pattern(node: ast.AST, depth: int = 0) -> str:
    """The text of an expression, with `*` for whatever is known only at run time."""
    match node:
        case ast.Constant(value=str(text)):
            return _PLACEHOLDER.sub("*", text)
        case ast.JoinedStr():
            return "".join(_as_pattern(part) for part in node.values)
        case ast.BinOp(op=ast.Add()) if depth < 10:
            return _as_pattern(node.left, depth + 1) + _as_pattern(node.right, depth + 1)
    return "*"
