"""The behaviour of Python 2 that rpscontest scripts rely on."""

import ast
import bisect
import functools
import itertools
import math
import re
from collections.abc import Callable, ItemsView, Iterable, KeysView, ValuesView
from types import CodeType
from typing import Any

_RENAMED = {"has_key": "__contains__", "iteritems": "items", "iterkeys": "keys", "itervalues": "values"}
_ITERTOOLS = {
    "imap": map,
    "izip": zip,
    "ifilter": filter,
    "ifilterfalse": itertools.filterfalse,
    "izip_longest": itertools.zip_longest,
}
_BYTES = {"compress", "crc32", "digest", "md5", "sha1", "sha224", "sha256", "sha384", "sha512", "urandom"}
"""These took and gave `str`."""
_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_ADDED_LINE = re.compile(rb"= xxx_todo_changeme\d*\s*$")
"""Translating `def f((a, b)):` takes one more line, to unpack the argument."""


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


def _sort(sort: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
    """`sorted`, or the `sort` of a list, with a function that compares."""
    items = arguments[: sort is sorted]
    options |= zip(("cmp", "key", "reverse"), arguments[len(items) :], strict=False)
    if compare := options.pop("cmp", None):
        ordered, key = functools.cmp_to_key(compare), options.get("key")
        options["key"] = lambda item: ordered(key(item) if key else item)
    return sort(*items, **options)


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
    **_ITERTOOLS,
    "_py2_sort": _sort,
    "_py2_next": lambda source: source.next() if hasattr(source, "next") else next(source),
    "_py2_ordered": lambda value: -math.inf if value is None else value,
    "_py2_bytes": lambda value: value.encode("latin-1") if isinstance(value, str) else value,
    "_py2_text": lambda value: value.decode("latin-1") if isinstance(value, bytes) else value,
    "_py2_divisor": lambda value: _Divisor(value) if isinstance(value, int) else value,
    "_py2_list": lambda view: list(view) if isinstance(view, KeysView | ValuesView | ItemsView) else view,
}


def _wrapped(helper: str, node: ast.expr) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(helper, ast.Load()), [node], []), node)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, source: bytes) -> None:
        self.floors = True
        # None is less than any number. Only a script that may hold one pays for that in every comparison.
        self.has_none = any(map(_may_give_none, ast.walk(tree)))
        self.has_bytes = re.search(rb"\b(bz2|hashlib|urandom|zlib)\b", source) is not None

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
            case ast.Attribute(value=ast.Name(id="dict"), attr=name) if name in _RENAMED:
                node.attr = _RENAMED[name]
            case ast.Compare() if self.has_none and all(isinstance(sign, _ORDERINGS) for sign in node.ops):
                node.left, *node.comparators = (_wrapped("_py2_ordered", n) for n in (node.left, *node.comparators))
            case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)) if self.has_bytes and name in _BYTES:
                node.args[:1] = [_wrapped("_py2_bytes", argument) for argument in node.args[:1]]
                return _wrapped("_py2_text", node)
            case ast.Module() | ast.FunctionDef():
                _declare_globals_first(node)
        return _with_old_libraries(node)


def _with_old_libraries(node: ast.AST) -> ast.AST:
    match node:
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in _ITERTOOLS:
            return ast.copy_location(ast.Name(name, ast.Load()), node)
        case ast.ImportFrom(module="itertools"):  # The old names are built in.
            node.names = [alias for alias in node.names if alias.asname or alias.name not in _ITERTOOLS]
            return node if node.names else ast.copy_location(ast.Pass(), node)
        case ast.Call(func=ast.Attribute(value=source, attr="next"), args=[], keywords=[]):
            return _wrapped("_py2_next", source)
        case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)) if name in ("sort", "sorted"):
            is_method = isinstance(node.func, ast.Attribute)
            if is_method == (name == "sort") and (
                node.args[not is_method :] or "cmp" in (k.arg for k in node.keywords)
            ):
                node.func, node.args = ast.Name("_py2_sort", ast.Load()), [node.func, *node.args]
    return node


def _may_give_none(node: ast.AST) -> bool:
    if isinstance(node, ast.FunctionDef) and not isinstance(node.body[-1], ast.Return):
        return any(isinstance(inner, ast.Return) for inner in ast.walk(node))
    return isinstance(node, ast.Constant) and node.value is None


def _declare_globals_first(scope: ast.Module | ast.FunctionDef) -> None:
    """Python 2 let `global` stand after the name's first use."""
    nodes, names = list[ast.AST]([scope]), set[str]()
    for node in nodes:
        if isinstance(node, ast.Global):
            names.update(node.names)
            node.names = ["_py2_unused"]
        elif node is scope or not isinstance(node, ast.FunctionDef | ast.ClassDef | ast.expr):
            nodes += ast.iter_child_nodes(node)
    if names and isinstance(scope, ast.FunctionDef):
        scope.body.insert(0, ast.copy_location(ast.Global(sorted(names)), scope))


@functools.cache
def compile_script(source: bytes, path: str) -> CodeType:
    tree = ast.parse(source, path)
    _Rewriter(tree, source).visit(tree)
    added = [number for number, line in enumerate(source.splitlines(), 1) if _ADDED_LINE.search(line)]
    for node in ast.walk(tree) if added else ():
        if hasattr(node, "lineno"):
            place = dict.fromkeys(("lineno", "end_lineno"), node.lineno - bisect.bisect(added, node.lineno))
            vars(node).update(place, col_offset=0, end_col_offset=0)
    return compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True)
