"""Tell a bot's style from its source, without running it."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from rps.entrants.styles import KAGGLE_PARAMETERS
from rps.errors import RpsError, did_you_mean
from rps.settings import MAX_FILE_BYTES

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_KAGGLE_FIELDS = {"lastOpponentAction", "episodeSteps", "tieRewardThreshold", "remainingOverageTime"}
_PYTHON_2 = re.compile(
    r"\b(print|exec)\s+[^\s(=]|\bexcept\s+[\w.]+\s*,|\braise\s+\w+\s*,|\blambda\s*\(|<>|`.+`|\b\d+L\b|\b0\d|\bur[\"']"
)


class Unplayable(RpsError):
    """The file cannot be entered."""


class NoEntryPoint(Unplayable):
    """The file is sound Python, but no bot."""


def read_source(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Unplayable(f"{path.name} is not an ordinary file")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Unplayable(
                f"{path.name} is over the limit of {MAX_FILE_BYTES >> 20} MiB; keep data in a file beside it"
            )
        return path.read_bytes()
    except OSError as error:
        raise Unplayable(f"{path.name} cannot be read: {error.strerror}") from error


def parse(source: bytes, filename: str) -> ast.Module:
    if b"\0" in source:
        raise Unplayable(f"{filename} is not UTF-8 text (it has null bytes, as UTF-16 does); save it as UTF-8")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source, filename)
    except SyntaxError as error:
        advice = ""
        if "decode" in error.msg or "utf-8" in error.msg.lower():
            advice = ". Save the file as UTF-8"
        elif _PYTHON_2.search(error.text or ""):
            advice = ". This is Python 2 syntax, and bots run on Python 3"
        raise Unplayable(f"does not parse: {error.msg} ({filename}, line {error.lineno}){advice}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise Unplayable(f"{filename} does not parse: {error or 'it is nested too deeply'}") from error


def style_of(tree: ast.Module, filename: str) -> str:
    """`fcc`, `kaggle` or `rpscontest`."""
    top = list(_top_level(tree))
    defined = {name for node in top for name in _names_bound(node)}
    if "output" in defined and _is_script(tree, top, defined):
        return "rpscontest"
    is_kaggle = _shows_kaggle(tree)
    if defined & {"player", "make_player"}:
        return _player_or_agent(top, filename) if is_kaggle else "fcc"
    if is_kaggle:
        return "kaggle"
    if "*" in defined and filename.lower() == "rps.py":
        return "fcc"
    near = [name for name in defined if name.lower() == "player" or did_you_mean(name, ["player"])]
    hint = f"; it has `{min(near)}`: did you mean `player`?" if near else ""
    raise NoEntryPoint(f"{filename} has no entry point: no `player`, Kaggle agent or top-level `output`{hint}")


def is_bot(path: Path) -> bool:
    try:
        style_of(parse(read_source(path), path.name), path.name)
    except Unplayable as error:
        return not isinstance(error, NoEntryPoint)
    return True


def _top_level(tree: ast.AST) -> Iterator[ast.AST]:
    """The nodes that run on import: not function or class bodies, nor `if __name__ == "__main__"`."""
    stack = [tree]
    while stack:
        node = stack.pop()
        yield node
        if isinstance(node, ast.If) and "__name__" in _names_read(node.test):
            stack += node.orelse
        elif not isinstance(node, _SCOPES):
            stack += ast.iter_child_nodes(node)


def _names_bound(node: ast.AST) -> list[str]:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return [node.name]
        case ast.Name(ctx=ast.Store()):
            return [node.id]
        case ast.alias():
            return [node.asname or node.name]
    return []


def _names_read(tree: ast.AST) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}


def _is_script(tree: ast.Module, top: list[ast.AST], defined: set[str]) -> bool:
    """Is the top-level `output` a move, and not, say, a log or the last layer of a network?"""
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    read = {n.id for n in top if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load) and n not in called}
    if "input" in read and "input" not in defined:
        return True
    values = [
        node.value
        for node in top
        if isinstance(node, ast.Assign) and any("output" in _names_bound(target) for target in node.targets)
    ]
    if any("player" in _names_read(value) for value in values):
        return True
    if any(isinstance(node, ast.FunctionDef) and "output" in _names_read(node) for node in top):
        return not defined & {"player", "make_player"} and "input" in _names_read(tree)
    if defined & {"player", "make_player"} or _shows_kaggle(tree):
        return any(_has_move(value) for value in values if not isinstance(value, ast.List | ast.Dict))
    return _has_move(tree) or "input" in _names_read(tree)


def _has_move(tree: ast.AST) -> bool:
    texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return any(isinstance(text, str) and re.fullmatch("[RPS]+", text) for text in texts)


def _shows_kaggle(tree: ast.AST) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=word) | ast.Constant(value=str(word)) if word in _KAGGLE_FIELDS:
                return True
            case ast.FunctionDef() | ast.Lambda() if _takes_observation(node):
                return True
    return False


def _takes_observation(function: ast.FunctionDef | ast.Lambda) -> bool:
    names = [parameter.arg for parameter in function.args.args if parameter.arg != "self"]
    if not 1 <= len(names) <= 2:
        return getattr(function, "name", "") == "agent" and not names
    plain = [name.strip("_").lower() for name in names]
    if len(plain) == 2 and all(name in usual for name, usual in zip(plain, KAGGLE_PARAMETERS, strict=True)):
        return True
    if getattr(function, "name", "") == "agent" and (len(plain) == 2 or plain[0] in KAGGLE_PARAMETERS[0]):
        return not plain[0].startswith(("prev", "last", "opp"))
    if plain == ["observation"] and not isinstance(function, ast.Lambda):
        returned = [node.value for node in ast.walk(function) if isinstance(node, ast.Return)]
        if returned and all(isinstance(v, ast.Constant) and v.value in (0, 1, 2) for v in returned):
            return True
    called = {node.func for node in ast.walk(function) if isinstance(node, ast.Call)}
    for node in ast.walk(function):
        match node:
            case (
                ast.Attribute(value=ast.Name(id=owner), attr=field)
                | ast.Subscript(value=ast.Name(id=owner), slice=ast.Constant(value=str(field)))
            ) if owner in names and field in ("step", "signs") and node not in called:
                return True
    return False


def _player_or_agent(top: list[ast.AST], filename: str) -> str:
    """The file has the name `player`, and looks like a Kaggle agent too. The outer function is the entry."""
    functions = {node.name: node for node in top if isinstance(node, ast.FunctionDef)}
    player = functions.get("player")
    agents = {name: node for name, node in functions.items() if _takes_observation(node)}
    if player is None:
        return "kaggle" if agents and "make_player" not in functions else "fcc"
    if "player" in agents or any("player" in _names_read(agent) for agent in agents.values()):
        return "kaggle"
    used = {name for function in functions.values() for name in _names_read(function)}
    rivals = agents.keys() - used
    if not rivals:
        return "fcc"
    raise Unplayable(
        f"{filename} has both `player` and the Kaggle agent `{min(rivals)}`; "
        f"choose with fcc:{filename} or kaggle:{filename}"
    )
