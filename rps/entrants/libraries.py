"""Find the libraries that a bot is sure to import, so that they load once and not once a match."""

import ast
import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from rps.entrants.recognise import Unplayable, parse, read_source


def libraries_of(tree: ast.Module, path: Path) -> tuple[str, ...]:
    """In the order of import, up to the first statement that could change what an import does."""
    found: dict[str, None] = {}
    for module in _imports(tree, path.parent, {path.stem, "random"}):
        if module is None:
            break
        found[module] = None
    return tuple(found)


def _imports(tree: ast.Module, folder: Path, seen: set[str]) -> Iterator[str | None]:
    for statement in tree.body:
        match statement:
            case ast.Import(names=aliases):
                for alias in aliases:
                    yield from _follow(alias.name, folder, seen)
            case ast.ImportFrom(module=str(module), level=0):
                yield from _follow(module, folder, seen)
            case ast.FunctionDef() | ast.ClassDef():
                pass
            case _ if any(isinstance(n, ast.Name) and n.id in ("os", "sys") for n in ast.walk(statement)):
                yield None


def _follow(module: str, folder: Path, seen: set[str]) -> Iterator[str | None]:
    top = module.partition(".")[0]
    sibling = folder / f"{top}.py"
    if top in seen or top in sys.stdlib_module_names or top == "kaggle_environments":
        return
    if sibling.is_file():
        seen.add(top)
        with contextlib.suppress(Unplayable):
            yield from _imports(parse(read_source(sibling), sibling.name), folder, seen)
    elif not (folder / top).is_dir():
        yield {"RPS_game": "rps.fcc", "numpy": "numpy.random"}.get(top, module)
