"""Prove, from its source, that instances of a bot may share a process. Doubt means no.

Each instance gets its own globals, helpers and `random`. What is left to share is the libraries, so:

1. A bot uses only the names in `safe_names`, none of which has or leads to shared state.
2. It could still keep state on a library's class or function. So either it never holds one as a value, and only
   calls them; or it never sets an attribute on anything.

Names are judged without regard to scope or order: one that is imported anywhere may be that import everywhere.
"""

import ast
import builtins
import re
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import NamedTuple

from rps.entrants import safe_names as safe

_HASHING = {"set", "frozenset", "hash"}
# `-`, `&`, `|` and `^` make a set of a dictionary's view, so a view may only be looped over.
_VIEWS = {"keys", "items"}
_LOOPING = {"all", "any", "dict", "enumerate", "iter", "len", "list", "max", "min", "sorted", "sum", "tuple", "zip"}
_TYPE_PARTS = (ast.Attribute, ast.Subscript, ast.Tuple, ast.List, ast.BinOp)
_BUILTINS = {*vars(builtins), "exit", "quit", "help"} - {"_"}
_FORMATS_ATTRIBUTE = re.compile(r"\{[^{}]*\.(_|gi_)")


class Proof(NamedTuple):
    needs_own_process: str = ""
    """What the bot does that is not known to be safe; empty if there is nothing."""
    ignores_hash_seed: bool = False


class _Doubt(Exception):
    pass


def prove(modules: Mapping[str, ast.Module], own_builtins: Mapping[str, object]) -> Proof:
    """`modules` are the bot and its helpers by name. `own_builtins` are those that its style adds."""
    try:
        return Proof("", _Program(modules, own_builtins).ignores_hash_seed)
    except _Doubt as doubt:
        return Proof(str(doubt))


class _Program:
    def __init__(self, modules: Mapping[str, ast.Module], own_builtins: Mapping[str, object]) -> None:
        self.modules, self.own_builtins = modules, own_builtins
        self.parents: dict[ast.AST, ast.AST] = {}
        self.imported: dict[str, set[str]] = defaultdict(set)
        """The dotted library names that each name may stand for."""
        self.assigned: set[str] = set()
        self.words: set[str] = set()
        """Whatever else could be the name of an attribute of the bot's own."""
        self.holds: ast.AST | None = None
        self.sets: ast.AST | None = None
        self.ignores_hash_seed = True
        nodes = [node for tree in modules.values() for node in self._running(tree)]
        for node in nodes:
            self._note_names(node)
        for node in nodes:
            self._check(node)
        if self.holds and self.sets:
            held = f"`{ast.unparse(self.holds)}`{self._place(self.holds)}"
            raise self._doubt(self.sets, f"passes {held} around, and sets an attribute")

    def _running(self, tree: ast.Module) -> Iterator[ast.AST]:
        """Parents before children, less what is under `if __name__ == "__main__"`."""
        nodes: list[ast.AST] = [tree]
        for node in nodes:
            yield node
            is_main = isinstance(node, ast.If) and self.parents[node] is tree and _is_main_test(node.test)
            for child in node.orelse if is_main else ast.iter_child_nodes(node):  # type: ignore[attr-defined]
                if not isinstance(child, ast.expr_context):
                    self.parents[child] = node
                    nodes.append(child)

    def _lineage(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def _place(self, node: ast.AST) -> str:
        *_, tree = self._lineage(node)
        module = next(name for name, other in self.modules.items() if other is tree)
        line = getattr(node, "lineno", 1)
        return f" (line {line})" if module == next(iter(self.modules)) else f" ({module}.py, line {line})"

    def _doubt(self, node: ast.AST, deed: str) -> _Doubt:
        return _Doubt(deed + self._place(node))

    def _note_names(self, node: ast.AST) -> None:
        match node:
            case ast.Name(ctx=ast.Store()) if self._is_type_alias(self.parents[node]):
                self.imported[node.id].add("typing.Any")
            case (
                ast.Name(id=name, ctx=ast.Store() | ast.Del())
                | ast.arg(arg=name)
                | ast.FunctionDef(name=name)
                | ast.AsyncFunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.ExceptHandler(name=str(name))
                | ast.MatchAs(name=str(name))
                | ast.MatchStar(name=str(name))
                | ast.MatchMapping(rest=str(name))
            ):
                self._check_definition(node, name)
                self.assigned.add(name)
            case ast.alias():
                self._check_definition(node, node.asname or node.name)
            case ast.Attribute(attr=name, ctx=ast.Store()) | ast.keyword(arg=str(name)):
                self.words.add(name)
            case ast.Constant(value=str(text)):
                self.words.update(text[:1000].replace(",", " ").split())
            case ast.Import() | ast.ImportFrom():
                self._note_import(node)

    def _check_definition(self, node: ast.AST, name: str) -> None:
        if _is_dunder(name) and name not in safe.METHODS:
            raise self._doubt(node, f"defines `{name}`")

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        scope = next((n for n in self._lineage(node) if isinstance(n, ast.FunctionDef | ast.ClassDef)), None)
        if getattr(node, "level", 0) or isinstance(scope, ast.ClassDef):
            raise self._doubt(node, "imports in an unusual way")
        for alias in node.names:
            module = alias.name if isinstance(node, ast.Import) else node.module or ""
            if module in self.modules:
                if alias.asname and isinstance(node, ast.ImportFrom):  # Both names are then the same thing.
                    self.imported[alias.asname] = self.imported[alias.name] = (
                        self.imported[alias.asname] | self.imported[alias.name]
                    )
                self.assigned.add(alias.asname or alias.name)
            elif module not in safe.MODULES or module.partition(".")[0] in self.modules:
                raise self._doubt(node, f"imports `{module}`")
            elif isinstance(node, ast.Import):
                top = module.partition(".")[0]
                self.imported[alias.asname or top].add(module if alias.asname else top)
            elif alias.name != "*":
                if module != "__future__" and f"{module}.{alias.name}" not in safe.LIBRARY | safe.MODULES:
                    raise self._doubt(node, f"imports `{module}.{alias.name}`")
                self.imported[alias.asname or alias.name].add(f"{module}.{alias.name}")
            elif module in sys.stdlib_module_names:
                for name in getattr(import_module(module), "__all__", dir(import_module(module))):
                    self.imported[name].update([f"{module}.{name}"] * (name[0] != "_"))
            else:
                raise self._doubt(node, f"imports all of `{module}`")

    def _check(self, node: ast.AST) -> None:
        match node:
            case ast.Name(ctx=ast.Load()):
                self._check_name(node)
            case ast.Attribute():
                self._check_attribute(node)
            case ast.Set() | ast.SetComp() if not self._is_only_searched(node):
                self.ignores_hash_seed = False
            case ast.MatchClass(kwd_attrs=[name, *_]) | ast.keyword(arg="metaclass" as name):
                raise self._doubt(node, f"uses `{name}=`")
            case ast.Constant(value=str(text)) if _FORMATS_ATTRIBUTE.search(text):
                raise self._doubt(node, "formats a hidden attribute")

    def _check_name(self, node: ast.Name) -> None:
        name = node.id
        for dotted in self.imported.get(name, ()):
            self._check_library(node, dotted)
        if (name in _BUILTINS or _is_dunder(name)) and name not in safe.BUILTINS:
            raise self._doubt(node, f"uses `{name}`")
        if name in _HASHING:
            self.ignores_hash_seed = False
        if name == "type" and self._is_callee(node):
            self._follow(self.parents[node])
        elif name == "type" or hasattr(self.own_builtins.get(name), "__code__"):
            self._follow(node)

    def _check_library(self, node: ast.AST, dotted: str) -> None:
        while dotted in safe.MODULES and isinstance(outer := self.parents[node], ast.Attribute):
            node, dotted = outer, f"{dotted}.{outer.attr}"
            if not isinstance(outer.ctx, ast.Load):
                raise self._doubt(node, f"changes `{dotted}`")
        if dotted not in safe.LIBRARY:
            raise self._doubt(node, f"uses `{dotted}`")
        if dotted in safe.SETTERS:
            self.sets = self.sets or node
        if dotted not in safe.IMMUTABLE and not (dotted in safe.BASES and self._is_base(node)):
            self._follow(node)

    def _check_attribute(self, node: ast.Attribute) -> None:
        name, owner = node.attr, node.value
        if not isinstance(node.ctx, ast.Load):
            self.sets = self.sets or node
        if self._dotted(owner) & safe.MODULES:
            return  # `_check_library` has the whole name.
        is_own = (name in self.assigned or name in self.words) and not safe.REFLECTIVE.fullmatch(name)
        is_inherited = name in safe.METHODS and self._is_callee(node)
        is_a_helpers_import = len(self.modules) > 1 and self.imported.get(name)
        if is_a_helpers_import or not (is_own or is_inherited or name in safe.ATTRIBUTES):
            raise self._doubt(node, f"uses the attribute `{name}`")
        if name == "__hash__" or (name in _VIEWS and not self._is_only_looped_over(node)):
            self.ignores_hash_seed = False

    def _dotted(self, node: ast.AST) -> set[str]:
        """The library names that an expression is sure to be one of."""
        if isinstance(node, ast.Attribute):
            return {f"{owner}.{node.attr}" for owner in self._dotted(node.value)}
        return self.imported.get(node.id, set()) if isinstance(node, ast.Name) and self._is_fixed(node) else set()

    def _is_fixed(self, node: ast.Name) -> bool:
        return node.id not in self.assigned

    def _is_builtin(self, node: ast.AST, *names: str) -> bool:
        return isinstance(node, ast.Name) and node.id in (names or safe.BUILTINS) and self._is_fixed(node)

    def _follow(self, start: ast.AST) -> None:
        """`start` is shared and may take attributes. Note it, unless it goes where the bot cannot get hold of it."""
        node = start
        while self._passes_on(outer := self.parents[node]):
            if getattr(outer, "attr", "") == "__name__":
                return
            node = outer
        match outer:
            case ast.Call() if outer.func is node or self._is_builtin(outer.func, "isinstance", "issubclass"):
                return
            case ast.Call(args=[first, *_]) if first is node and self._dotted(outer.func) == {
                "collections.defaultdict"
            }:
                return
            case ast.keyword(arg="default_factory") if self._dotted(getattr(self.parents[outer], "func", outer)) == {
                "dataclasses.field"
            }:
                return
            case ast.arg() | ast.ExceptHandler() | ast.FunctionDef() | ast.FormattedValue():
                return  # An annotation, a class to catch, a decorator or mere text.
            case ast.ClassDef() if node in outer.decorator_list:
                return
            case ast.AnnAssign() if outer.annotation is node:
                return
            case ast.Assign() if self._is_type_alias(outer):
                return
            case ast.Compare(left=left, comparators=[other]) if left is node:
                if all(map(self._is_builtin, getattr(other, "elts", [other]))):
                    return
        self.holds = self.holds or start

    def _passes_on(self, node: ast.AST) -> bool:
        """Does it only make a larger type, or read an attribute, with no code of the bot's called?"""
        if isinstance(node, ast.Subscript):
            return bool(self._dotted(node.value)) or self._is_builtin(node.value)
        if isinstance(node, ast.BinOp):
            return isinstance(node.op, ast.BitOr)
        return isinstance(node, _TYPE_PARTS) and isinstance(getattr(node, "ctx", None), ast.Load)

    def _is_type_alias(self, node: ast.AST) -> bool:
        match node, self.parents.get(node):
            case ast.Assign(targets=[ast.Name()], value=ast.Subscript(value=generic)), ast.Module():
                root = next((part.id for part in ast.walk(generic) if isinstance(part, ast.Name)), "")
                return root in ("Callable", "Literal", "NDArray", "Optional", "Union", "dict", "list", "tuple")
        return False

    def _is_callee(self, node: ast.AST) -> bool:
        return isinstance(outer := self.parents[node], ast.Call) and outer.func is node

    def _is_base(self, node: ast.AST) -> bool:
        return isinstance(outer := self.parents[node], ast.ClassDef) and node in outer.bases

    def _is_only_searched(self, node: ast.AST) -> bool:
        match self.parents[node]:
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[container]):
                return container is node
        return False

    def _is_only_looped_over(self, view: ast.Attribute) -> bool:
        call = self.parents[view]
        match self.parents.get(call) if self._is_callee(view) else None:
            case ast.For(iter=source) | ast.comprehension(iter=source):
                return source is call
            case ast.Call(func=function, args=[source, *_]):
                return source is call and self._is_builtin(function, *_LOOPING)
        return self._is_callee(view) and self._is_only_searched(call)


def _is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__") and bool(name.strip("_"))


def _is_main_test(test: ast.expr) -> bool:
    match test:
        case ast.Compare(left=ast.Name(id="__name__"), ops=[ast.Eq()], comparators=[ast.Constant(value="__main__")]):
            return True
    return False
