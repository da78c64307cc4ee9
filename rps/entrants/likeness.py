"""A digest of Python code that ignores comments, docstrings, layout and the names that the code itself chose."""

import ast
import hashlib
from collections.abc import Collection, Iterable, Iterator

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NAME_FIELDS = {"id", "arg", "name", "asname", "attr", "module", "names"}
_IGNORED_FIELDS = {"ctx", "kind", "type_comment", "type_ignores", "returns", "annotation"}


def likeness(trees: Iterable[ast.AST], own_modules: Collection[str] = (), without_prints: bool = False) -> str:
    """The same under every version of Python, so that a digest can be written down."""
    trees = list(trees)
    nodes = [node for tree in trees for node in ast.walk(tree)]
    chosen = {*own_modules, *(name for node in nodes for name in _bound(node))}
    chosen |= {node.attr for node in nodes if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)}
    numbers: dict[tuple[object, str], int] = {}
    words: list[object] = []
    # A stack and not recursion, since a long chain of `elif` or `+` is as deep as it is long.
    stack: list[tuple[object, str, dict[str, ast.AST]]] = [(tree, "", {}) for tree in reversed(trees)]
    while stack:
        value, field, owners = stack.pop()
        if isinstance(value, ast.AST):
            words.append(type(value).__name__)
            if isinstance(value, _SCOPES):
                owners = owners | dict.fromkeys(_locals(value), value)
            is_outer = isinstance(value, ast.Attribute)
            for name, inner in reversed(list(ast.iter_fields(value))):
                if name not in _IGNORED_FIELDS and inner is not None and inner != []:
                    # A keyword could name the parameter of any function.
                    is_free = isinstance(value, ast.keyword) and name == "arg" and inner in chosen
                    stack.append(("=" if is_free else inner, name, {} if is_outer and name == "attr" else owners))
        elif isinstance(value, list):
            kept = [item for item in value if not _is_idle(item, without_prints)]
            words.append((field, len(kept)))
            stack += [(item, field, owners) for item in reversed(kept)]
        elif field in _NAME_FIELDS and isinstance(value, str) and value in chosen:
            words.append(numbers.setdefault((owners.get(value), value), len(numbers)))
        else:
            words.append((field, hex(value) if type(value) is int else value))
    return hashlib.sha256(ascii(words).encode()).hexdigest()[:16]


def _bound(node: ast.AST) -> Iterator[str]:
    match node:
        case (
            ast.Name(id=name, ctx=ast.Store())
            | ast.arg(arg=name)
            | ast.FunctionDef(name=name)
            | ast.ClassDef(name=name)
            | ast.ExceptHandler(name=str(name))
            | ast.alias(asname=str(name))
        ):
            yield name


def _locals(scope: ast.AST) -> set[str]:
    nodes, names, shared = list(ast.iter_child_nodes(scope)), set[str](), set[str]()
    for node in nodes:
        names.update(_bound(node))
        if isinstance(node, ast.Global | ast.Nonlocal):
            shared.update(node.names)
        elif not isinstance(node, (*_SCOPES, ast.ClassDef)):
            nodes += ast.iter_child_nodes(node)
    return names - shared


def _is_idle(statement: object, without_prints: bool) -> bool:
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.Pass():
            return True
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"))):
            return without_prints
    return False
