"""The behaviour of Python 2 that rpscontest scripts rely on."""

import ast
import functools
import itertools
import math
from collections.abc import Callable, ItemsView, Iterable, KeysView, ValuesView
from types import CodeType
from typing import Any

_RENAMED = {"has_key": "__contains__", "iteritems": "items", "iterkeys": "keys", "itervalues": "values"}


class _Divisor:
    """An integer to the right of `/` or `/=`. Wrapping that side leaves the left one evaluated once."""

    def __init__(self, value: int) -> None:
        self.value = value

    def __rtruediv__(self, dividend: Any) -> Any:
        return dividend // self.value if isinstance(dividend, int) else dividend / self.value


def _map(function: Callable[..., Any] | None, *columns: Iterable[Any]) -> list[Any]:
    rows = itertools.zip_longest(*columns)
    if function is None:
        return list(columns[0] if len(columns) == 1 else rows)
    return list(itertools.starmap(function, rows))


def _filter(function: Callable[[Any], Any] | None, items: Iterable[Any]) -> Any:
    kept = filter(function, items)
    return "".join(kept) if isinstance(items, str) else tuple(kept) if isinstance(items, tuple) else list(kept)


def _round(number: float, digits: int = 0) -> float:
    """Halves go away from zero."""
    is_half = abs(number * 2.0 ** (digits + 1)) % 2 == 1
    return float(round(math.nextafter(number, number * math.inf) if is_half else number, digits))


BUILTINS: dict[str, Any] = {
    "xrange": range,
    "range": lambda *bounds: list(range(*bounds)),
    "zip": lambda *columns: list(zip(*columns, strict=False)),
    "map": _map,
    "filter": _filter,
    "round": _round,
    "reduce": functools.reduce,
    "cmp": lambda a, b: (a > b) - (a < b),
    "long": int,
    "unicode": str,
    "basestring": str,
    "unichr": chr,
    "_py2_divisor": lambda value: _Divisor(value) if isinstance(value, int) else value,
    "_py2_list": lambda view: list(view) if isinstance(view, KeysView | ValuesView | ItemsView) else view,
}


def _wrapped(helper: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(helper, ast.Load()), [node], []), node)


class _Rewriter(ast.NodeTransformer):
    floors = True

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.ImportFrom(module="__future__") if any(a.name == "division" for a in node.names):
                self.floors = False
            case ast.BinOp(op=ast.Div()) if self.floors:
                node.right = _wrapped("_py2_divisor", node.right)
            case ast.AugAssign(op=ast.Div()) if self.floors:
                node.value = _wrapped("_py2_divisor", node.value)
            case ast.Call(func=ast.Attribute(attr="keys" | "values" | "items"), args=[]):
                return _wrapped("_py2_list", node)
            case ast.Call(func=ast.Attribute(attr=name) as method) if name in _RENAMED:
                method.attr = _RENAMED[name]
        return node


@functools.cache
def compile_script(source: bytes, path: str) -> CodeType:
    tree = ast.parse(source, path)
    _Rewriter().visit(tree)
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
