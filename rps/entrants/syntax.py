"""Questions about a module's syntax tree, for telling its style."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)


def top_level(tree: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run on import: not function or class bodies, nor `if __name__ == "__main__"`."""
    stack = [tree]
    while stack:
        node = stack.pop()
        yield node
        if isinstance(node, ast.If) and "__name__" in names_read(node.test):
            stack += node.orelse
        elif not isinstance(node, _SCOPES):
            stack += ast.iter_child_nodes(node)


def names_bound(node: ast.AST) -> list[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Name(ctx=ast.Store()):
            return [node.id]
        case ast.alias():
            return [node.asname or node.name]
    return []


def names_read(tree: ast.AST) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def reached(top: list[ast.AST], names: set[str]) -> set[str]:
    """These names, and all that their top-level definitions lead to."""
    uses: dict[str, set[str]] = defaultdict(set)
    for node in top:
        for target in [node] if isinstance(node, _SCOPES) else node.targets if isinstance(node, ast.Assign) else ():
            for name in names_bound(target):
                uses[name] |= names_read(node)
    found = list(names)
    for name in found:
        found += uses.pop(name, ())
    return set(found)


def texts_in(tree: ast.AST) -> Iterator[str]:
    return (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str))


def has_move(tree: ast.AST) -> bool:
    return any(re.fullmatch("[RPS]+", text) for text in texts_in(tree))
