"""Tell a bot's style from its source, without running it."""

import ast
import itertools
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from rps.entrants.filenames import KAGGLE_FILES
from rps.entrants.styles import KAGGLE_PARAMETERS
from rps.entrants.translation import from_python_2
from rps.errors import RpsError, did_you_mean
from rps.rules import MOVES, NAMES, read_move
from rps.settings import MAX_FILE_BYTES
from rps.text import listed

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_KAGGLE_FIELDS = {"lastOpponentAction", "episodeSteps", "tieRewardThreshold", "remainingOverageTime"}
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
    top = list(_top_level(tree))
    defined = {name for node in top for name in _names_bound(node)}
    has_player = bool(defined & {"player", "make_player"})
    is_kaggle = _shows_kaggle(tree, top, filename)
    is_set_by_a_call = any(isinstance(node, ast.Global) and "output" in node.names for node in ast.walk(tree))
    if "output" in defined or (is_set_by_a_call and not has_player):
        if is_kaggle and not has_player:
            return _script_or_agent(top, defined, filename)
        if _is_script(tree, top, defined):
            return "rpscontest"
    if _has_players_of_udacity(tree, top) and not is_kaggle:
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


def _reads_input(nodes: Iterable[ast.AST]) -> bool:
    nodes = list(nodes)
    called = {node.func for node in nodes if isinstance(node, ast.Call)}
    return any(
        isinstance(n, ast.Name) and n.id == "input" and isinstance(n.ctx, ast.Load) and n not in called for n in nodes
    )


def _script_or_agent(top: list[ast.AST], defined: set[str], filename: str) -> str:
    """The file has a global `output`, and looks like a Kaggle agent too, as a script that was ported there does."""
    if not _reads_input(top) or "input" in defined:
        return "kaggle"
    agents = {node.name for node in top if isinstance(node, ast.FunctionDef) and _takes_observation(node)}
    if idle := agents - _reached(top, {n.id for n in top if isinstance(n, ast.Name)}):
        raise _either(filename, f"a top-level `output` and the Kaggle agent `{min(idle)}`", "rpscontest", "kaggle")
    return "rpscontest"


def _reached(top: list[ast.AST], names: set[str]) -> set[str]:
    """These names, and all that their top-level definitions lead to."""
    uses: dict[str, set[str]] = defaultdict(set)
    for node in top:
        for target in [node] if isinstance(node, _SCOPES) else node.targets if isinstance(node, ast.Assign) else ():
            for name in _names_bound(target):
                uses[name] |= _names_read(node)
    found = list(names)
    for name in found:
        found += uses.pop(name, ())
    return set(found)


def _is_script(tree: ast.Module, top: list[ast.AST], defined: set[str]) -> bool:
    """Is the top-level `output` a move, and not, say, a log or the last layer of a network?"""
    if _reads_input(top) and "input" not in defined:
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
    if defined & {"player", "make_player"}:
        return any(_has_move(value) for value in values if not isinstance(value, ast.List | ast.Dict))
    return _has_move(tree) or "input" in _names_read(tree)


def _has_move(tree: ast.AST) -> bool:
    return any(re.fullmatch("[RPS]+", text) for text in _texts(tree))


def _shows_kaggle(tree: ast.AST, top: list[ast.AST], filename: str) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=word) | ast.Constant(value=str(word)) if word in _KAGGLE_FIELDS:
                return True
            case ast.FunctionDef() | ast.Lambda() if _takes_observation(node) or _has_both_parameters(node):
                return True
            case ast.ImportFrom(module=str(module)) if module.startswith("kaggle_environments.envs.rps"):
                return True
    # With no such sign, it takes two arguments and has the name of an agent, or is the last in a file that has.
    functions = sorted((node for node in top if isinstance(node, ast.FunctionDef)), key=lambda node: node.lineno)
    named = [f for f in functions if re.fullmatch(r"act|(\w+_)?agent(_?v?\d+)?", f.name)]
    last = functions[-1:] if filename.lower() in KAGGLE_FILES else []
    is_made = any(
        isinstance(n, ast.Assign) and _is_partial(n.value) and "agent" in _names_bound(n.targets[0]) for n in top
    )
    return not _has_move(tree) and (is_made or any(len(f.args.args) == 2 for f in named + last))


def _is_partial(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("partial")


def _has_both_parameters(function: ast.FunctionDef | ast.Lambda) -> bool:
    """Among any others, which a partial may fill."""
    names = [parameter.arg.strip("_").lower() for parameter in function.args.args]
    pairs = itertools.pairwise(names)
    return names == ["o", "c"] or any(a in KAGGLE_PARAMETERS[0] and b in KAGGLE_PARAMETERS[1] for a, b in pairs)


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


def _player_or_agent(tree: ast.Module, top: list[ast.AST], filename: str) -> str:
    """The file has the name `player`, and looks like a Kaggle agent too. The outer function is the entry."""
    functions = {node.name: node for node in top if isinstance(node, ast.FunctionDef)}
    agents = {name for name, node in functions.items() if _takes_observation(node) or _has_both_parameters(node)}
    if "player" not in functions:
        return "kaggle" if (agents or not _has_move(tree)) and "make_player" not in functions else "fcc"
    if "player" in agents:
        return "kaggle"
    rivals = agents - _reached(top, {"player"})
    # With no move spelt anywhere in the file, `player` has none to return.
    if not _spells_a_move(tree) and (rivals or not agents):
        return "kaggle"
    if "player" in _reached(top, rivals):
        return "fcc" if filename.lower() == "rps.py" and _has_move(functions["player"]) else "kaggle"
    if not rivals:
        return "fcc"
    raise _either(filename, f"`player` and the Kaggle agent `{min(rivals)}`", "fcc", "kaggle")


def _texts(tree: ast.AST) -> Iterator[str]:
    return (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str))


def _spells_a_move(tree: ast.AST) -> bool:
    return _has_move(tree) or any(map(read_move, _texts(tree)))


def _has_players_of_udacity(tree: ast.Module, top: list[ast.AST]) -> bool:
    """A `player` that is no function may be an instance of one of them."""
    names = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    is_called = "__call__" in names or any(
        (isinstance(node, ast.FunctionDef | ast.alias) and {"player", "make_player"} & {*_names_bound(node)})
        or (
            isinstance(node, ast.Assign)
            and "player" in _names_bound(node.targets[0])
            and not isinstance(node.value, ast.Call)
        )
        for node in top
    )
    return {"move", "learn"} <= names and not is_called and bool(_udacity_classes(tree))


def _udacity_classes(tree: ast.Module) -> list[str]:
    """Those with `move()` and `learn(my_move, their_move)`, less the human and a base that is only there to inherit."""
    methods: dict[str, dict[str, ast.FunctionDef]] = {}
    roots, bases = set(), set()
    for node in (node for node in tree.body if isinstance(node, ast.ClassDef)):
        own_bases = [base.id for base in node.bases if isinstance(base, ast.Name) and base.id in methods]
        inherited = {name: method for base in reversed(own_bases) for name, method in methods[base].items()}
        methods[node.name] = inherited | {m.name: m for m in node.body if isinstance(m, ast.FunctionDef)}
        bases.update(own_bases)
        roots.update([] if own_bases else [node.name])
    playing = [
        name
        for name, found in methods.items()
        if {"move", "learn"} <= found.keys()
        and len(found["learn"].args.args) == 3
        and len(found["move"].args.args) - len(found["move"].args.defaults) == 1
        and "input" not in _names_read(found["move"])
        and "human" not in name.lower()
    ]
    return [name for name in playing if name not in roots & bases] or playing


def udacity_command(tree: ast.Module, filename: str, chosen: object) -> tuple[str, ...]:
    """The class that plays, and how the file spells the moves."""
    classes = _udacity_classes(tree)
    if chosen is None and len(classes) != 1:
        raise Unplayable(f"{filename} has the players {listed(classes)}; choose one: {filename}:class={classes[-1]}")
    texts = set(_texts(tree))
    spellings = ([spell(word) for word in NAMES.values()] for spell in (str.lower, str.title, str.upper))
    words = max([*spellings, [*MOVES], [*MOVES.lower()]], key=lambda words: len(texts.intersection(words)))
    return (str(chosen or classes[0]), *words)
