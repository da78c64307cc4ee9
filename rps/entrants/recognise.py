"""Tell a bot's style from its source, without running it."""

import ast
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from rps.entrants.kaggle_signs import has_both_parameters, shows_kaggle, takes_observation
from rps.entrants.syntax import has_move, names_bound, names_read, reached, texts_in, top_level
from rps.entrants.translation import from_python_2
from rps.entrants.udacity_signs import has_players_of_udacity, spelling_of_moves, udacity_classes
from rps.errors import RpsError, did_you_mean
from rps.rules import read_move
from rps.settings import MAX_FILE_BYTES
from rps.text import listed

_PYTHON_2 = re.compile(
    r"\b(print|exec)\s+[^\s(=]|\bexcept\s+[\w.]+\s*,|\braise\s+\w+\s*,|\blambda\s*\(|<>|`.+`|\b\d+L\b|\b0\d|\bur[\"']"
)


class Unplayable(RpsError):
    """The file cannot be entered."""


class NoEntryPoint(Unplayable):
    """The file is sound Python, but no bot."""


def read_source(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if not path.is_file():
            raise Unplayable(f"{path.name} is not an ordinary file")
        if path.stat().st_size > limit:
            raise Unplayable(f"{path.name} is over the limit of {limit >> 20} MiB; keep data in a file beside it")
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
            advice = ". This is Python 2 syntax, which only an rpscontest script may have"
        raise Unplayable(f"does not parse: {error.msg} ({filename}, line {error.lineno}){advice}") from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise Unplayable(f"{filename} does not parse: {error or 'it is nested too deeply'}") from error


def understood(source: bytes, filename: str, style: str = "") -> tuple[bytes, ast.Module, str]:
    """The source as it will run, its tree and its style, which may be given."""
    try:
        tree = parse(source, filename)
    except Unplayable:
        if style not in ("", "rpscontest") or b"output" not in source or not (translated := from_python_2(source)):
            raise
        with suppress(Unplayable):
            tree = parse(translated, filename)
            if (style or style_of(tree, filename)) == "rpscontest":
                return translated, tree, "rpscontest"
        raise
    style = style or style_of(tree, filename)
    return (at_home(source), parse(at_home(source), filename), style) if style == "kaggle" else (source, tree, style)


def at_home(source: bytes) -> bytes:
    """Kaggle unpacks an agent's files in a fixed folder, and here they are in the working directory."""
    return re.sub(rb"/kaggle_simulations/agent\b", b".", source)


def style_of(tree: ast.Module, filename: str) -> str:
    """`fcc`, `kaggle`, `rpscontest` or `udacity`."""
    top = list(top_level(tree))
    defined = {name for node in top for name in names_bound(node)}
    has_player = bool(defined & {"player", "make_player"})
    is_kaggle = shows_kaggle(tree, top, filename)
    is_set_by_a_call = any(isinstance(node, ast.Global) and "output" in node.names for node in ast.walk(tree))
    has_output = "output" in defined or (is_set_by_a_call and not has_player and "input" in names_read(tree))
    if has_output and (
        _is_script_and_no_agent(top, defined, filename) if is_kaggle else _is_script(tree, top, defined)
    ):
        return "rpscontest"
    if has_players_of_udacity(tree, top) and not is_kaggle:
        return "udacity"
    if has_player:
        return _player_or_agent(tree, top, filename) if is_kaggle else "fcc"
    if is_kaggle:
        return "kaggle"
    if "*" in defined and filename.lower() == "rps.py":
        return "fcc"
    near = [name for name in defined if name.lower() == "player" or did_you_mean(name, ["player"])]
    hint = f"; it has `{min(near)}`: did you mean `player`?" if near else ""
    raise NoEntryPoint(f"{filename} has no entry point: no `player`, Kaggle agent or top-level `output`{hint}")


def _either(filename: str, what: str, *styles: str) -> Unplayable:
    return Unplayable(f"{filename} has both {what}; choose with {' or '.join(f'{s}:{filename}' for s in styles)}")


def is_bot(path: Path) -> bool:
    try:
        style_of(parse(read_source(path), path.name), path.name)
    except Unplayable as error:
        return not isinstance(error, NoEntryPoint)
    return True


def _reads_input(nodes: Iterable[ast.AST]) -> bool:
    nodes = list(nodes)
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return any(
        isinstance(n, ast.Name) and n.id == "input" and isinstance(n.ctx, ast.Load) and n not in called for n in nodes
    )


def _is_script_and_no_agent(top: list[ast.AST], defined: set[str], filename: str) -> bool:
    """The file has a global `output`, and looks like a Kaggle agent too, as a script that was ported there does."""
    if not _reads_input(top) or "input" in defined:
        return False
    agents = {node.name for node in top if isinstance(node, ast.FunctionDef) and takes_observation(node)}
    if idle := agents - reached(top, {n.id for n in top if isinstance(n, ast.Name)}):
        raise _either(filename, f"a top-level `output` and the Kaggle agent `{min(idle)}`", "rpscontest", "kaggle")
    return True


def _is_script(tree: ast.Module, top: list[ast.AST], defined: set[str]) -> bool:
    """Is the top-level `output` a move, and not, say, a log or the last layer of a network?"""
    if _reads_input(top) and "input" not in defined:
        return True
    values = [
        node.value
        for node in top
        if isinstance(node, ast.Assign) and any("output" in names_bound(target) for target in node.targets)
    ]
    if calls := [value for value in values if "player" in names_read(value)]:
        # `output = player("R")` is somebody trying a freeCodeCamp player out.
        return "input" in names_read(tree) or not all(getattr(call, "args", True) for call in calls)
    if any(isinstance(node, ast.FunctionDef) and "output" in names_read(node) for node in top):
        return not defined & {"player", "make_player"} and "input" in names_read(tree)
    if defined & {"player", "make_player"}:
        return any(has_move(value) for value in values if not isinstance(value, ast.List | ast.Dict))
    return has_move(tree) or "input" in names_read(tree)


def _player_or_agent(tree: ast.Module, top: list[ast.AST], filename: str) -> str:
    """The file has the name `player`, and looks like a Kaggle agent too. The outer function is the entry."""
    functions = {node.name: node for node in top if isinstance(node, ast.FunctionDef)}
    agents = {name for name, node in functions.items() if takes_observation(node) or has_both_parameters(node)}
    if "player" not in functions:
        return "kaggle" if (agents or not has_move(tree)) and "make_player" not in functions else "fcc"
    if "player" in agents:
        return "kaggle"
    rivals = agents - reached(top, {"player"})
    # With no move spelt anywhere in the file, `player` has none to return.
    if not spells_a_move(tree) and (rivals or not agents):
        return "kaggle"
    if "player" in reached(top, rivals):
        return "fcc" if filename.lower() == "rps.py" and has_move(functions["player"]) else "kaggle"
    if not rivals:
        return "fcc"
    raise _either(filename, f"`player` and the Kaggle agent `{min(rivals)}`", "fcc", "kaggle")


def spells_a_move(tree: ast.AST) -> bool:
    return has_move(tree) or any(map(read_move, texts_in(tree)))


def udacity_command(tree: ast.Module, filename: str, chosen: object) -> tuple[str, ...]:
    """The class that plays, and how the file spells the moves."""
    classes = udacity_classes(tree)
    if chosen is None and len(classes) != 1:
        raise Unplayable(f"{filename} has the players {listed(classes)}; choose one: {filename}:class={classes[-1]}")
    return (str(chosen or classes[0]), *spelling_of_moves(tree))
