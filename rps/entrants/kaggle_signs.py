"""The signs that a file, or a function in it, is a Kaggle agent."""

import ast
import itertools
import re

from rps.entrants.filenames import KAGGLE_FILES
from rps.entrants.styles import KAGGLE_PARAMETERS
from rps.entrants.syntax import has_move, names_read

_KAGGLE_FIELDS = {"lastOpponentAction", "episodeSteps", "tieRewardThreshold", "remainingOverageTime"}


def shows_kaggle(tree: ast.AST, top: list[ast.AST], filename: str) -> bool:
    has_partial = any(map(_is_partial, top))
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=word) | ast.Constant(value=str(word)) if word in _KAGGLE_FIELDS:
                return True
            case ast.FunctionDef() | ast.Lambda() if takes_observation(node) or (
                has_partial and has_both_parameters(node)
            ):
                return True
            case ast.ImportFrom(module="kaggle_environments.envs.rps.agents"):
                return True
            case ast.Assign(targets=[ast.Name(id="agent")], value=value) if _is_partial(value) and not has_move(tree):
                return True
    # An agent that reads none of Kaggle's fields still takes two arguments, and has a name or a file that says so.
    last = max((node for node in top if isinstance(node, ast.FunctionDef)), key=lambda f: f.lineno, default=None)
    if last is None or len(names := [parameter.arg for parameter in last.args.args]) != 2:
        return False
    is_named = re.fullmatch(r"act|\w*agent\w*", last.name) or filename.lower() in KAGGLE_FILES or names == ["o", "c"]
    answers = any(isinstance(node, ast.Return) and node.value for node in ast.walk(last))
    return bool(is_named) and answers and names_read(last).isdisjoint(names)


def takes_observation(function: ast.FunctionDef | ast.Lambda) -> bool:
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


def has_both_parameters(function: ast.FunctionDef | ast.Lambda) -> bool:
    """Among any others, which a partial may fill."""
    names = [parameter.arg.strip("_").lower() for parameter in function.args.args]
    pairs = itertools.pairwise(names)
    return any(a in KAGGLE_PARAMETERS[0] and b in KAGGLE_PARAMETERS[1] for a, b in pairs)


def _is_partial(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func).endswith("partial")
