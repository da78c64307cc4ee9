"""What a bot's source says about how freeCodeCamp's own test would take it."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from rps.entrants import boilerplate, mentions
from rps.entrants.belongings import Belongings
from rps.entrants.entrant import Entrant
from rps.entrants.recognise import parse
from rps.entrants.styles import KAGGLE_PARAMETERS, fcc
from rps.errors import RpsError

# All that is left of chance among the names that a bot which may share a process can use.
_CHANCE = {"random", "secrets", "time", "numpy.random", "default_rng", "rps.network"}


def is_testable(entrant: Entrant) -> bool:
    """Is it a `player(prev_play)`, as far as can be told without calling it?"""
    if entrant.function is None:
        return entrant.style == "fcc"
    with suppress(Exception):  # Its first match will tell of that.
        entry = entrant.function()
        names = fcc.required(entry) if callable(entry) else ["", ""]
        return len(names) <= 1 and not set(names) & set(KAGGLE_PARAMETERS[0])
    return True


def obstacle(entrant: Entrant) -> str:
    """Why the real test fails it, however well it plays; or nothing."""
    if not is_testable(entrant):
        needs = "a function `player(prev_play)`" if entrant.function else "a Python file with `player(prev_play)`"
        return f"freeCodeCamp's test cannot run it: that needs {needs}, whose other parameters have defaults."
    trees = Belongings(entrant, {}, None).modules.values() if entrant.folder else ()
    imports = (node for tree in trees for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom))
    for node in imports:
        for module in mentions.imported(node):
            if module.partition(".")[0] == "rps":
                return (
                    f"It imports {module} (line {node.lineno}), and in freeCodeCamp's boilerplate it cannot import "
                    "rps. Cure: copy what it needs into a file beside it."
                )
    return ""


def edits_beside(entrant: Entrant) -> Iterator[str]:
    return boilerplate.edits_in(entrant.folder) if entrant.folder and entrant.owns_folder else iter(())


def chance_in(entrant: Entrant) -> Literal["none", "sets", "any"]:
    """What its moves may draw on. Only the proof for sharing limits that, so the entrant must be bundled."""
    if entrant.needs_own_process or not entrant.bundle or not entrant.source:
        return "any"
    for source in (entrant.source, *entrant.bundle.helpers.values()):
        for node in ast.walk(parse(source, "")):
            match node:
                case ast.Name(id=word) | ast.Attribute(attr=word) | ast.ImportFrom(module=str(word)) if word in _CHANCE:
                    return "any"
                case ast.alias(name=word, asname=alias) if word in _CHANCE and (alias or "." in word):
                    return "any"
    return "none" if entrant.ignores_hash_seed else "sets"


def renewable(entrant: Entrant) -> Entrant:
    """A callable keeps its state, and every run must start from the same one: so each gets a copy of it."""
    if (function := entrant.function) is None:
        return entrant
    import cloudpickle

    module = sys.modules.get(getattr(function, "__module__", ""))
    is_lent = module is not None and module.__name__ not in cloudpickle.list_registry_pickle_by_value()
    try:
        if is_lent:  # Otherwise it would be pickled by name, and the copy would be the original.
            cloudpickle.register_pickle_by_value(module)
        pickled = cloudpickle.dumps(function)
    except Exception as error:
        raise RpsError(
            f"The challenge copies {entrant.name} for each run, and cannot: {error}. Name its file."
        ) from error
    finally:
        if is_lent:
            cloudpickle.unregister_pickle_by_value(module)

    def copy(cls: type) -> object:
        made: Callable[..., object] = cloudpickle.loads(pickled)
        return made() if isinstance(made, type) else made

    return replace(entrant, function=type(entrant.key, (), {"__new__": copy}))
