"""Know the files of freeCodeCamp's boilerplate under any name, and what a student has changed in them.

The digests are the `likeness` of github.com/freeCodeCamp/boilerplate-rock-paper-scissors at e3d5140.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rps.entrants import mentions
from rps.entrants.likeness import likeness
from rps.entrants.recognise import Unplayable, parse, read_source
from rps.text import listed

UNTOUCHED = "is the boilerplate's example, untouched"
_EXAMPLE = "d4e2cfec7514c9b0"
_GAME = {
    "play": "3073daec8396c1c4",
    "quincy": "e645f796f1d73276",
    "mrugesh": "11c10ade5cf0ae9c",
    "kris": "66c52d3d45be89d2",
    "abbey": "f9ae56878b82da41",
}
_TESTS = "e5351b27a871baae"
_FILES = ("main.py", "rps_game.py", "test_module.py")


def is_example(tree: ast.Module) -> bool:
    """Is it the RPS.py that every student starts with?"""
    return len(tree.body) < 4 and likeness([tree]) == _EXAMPLE


def is_scaffolding(tree: ast.Module, filename: str = "") -> bool:
    """Is it main.py, RPS_game.py or test_module.py, with no `player` but one that it imports?"""
    functions = _functions(tree)
    if not (filename.lower() in _FILES or _GAME.keys() <= functions.keys() or "RPS" in mentions.imported(tree)):
        return False
    assigned = (n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store))
    return not {"player", "make_player"} & {*functions, *assigned}


def _functions(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def edits_in(folder: Path) -> Iterator[str]:
    """How the student's own run of the test may differ from the real one."""
    with suppress(Unplayable):
        functions = _functions(parse(read_source(folder / "RPS_game.py"), ""))
        changed = [
            f"`{name}`"
            for name, digest in _GAME.items()
            if name not in functions or likeness([functions[name]], without_prints=True) != digest
        ]
        if changed:
            what = "rules" if changed == ["`play`"] else "opponents"
            yield (
                f"The {what} in its RPS_game.py differ from freeCodeCamp's ({listed(changed)}), "
                "so a run with that file may give another result. The verdict is against the originals."
            )
    with suppress(Unplayable):
        tests = [
            node for node in parse(read_source(folder / "test_module.py"), "").body if isinstance(node, ast.ClassDef)
        ]
        if likeness(tests, without_prints=True) != _TESTS:
            comparisons = (node for test in tests for node in ast.walk(test) if isinstance(node, ast.Compare))
            marks = {
                ast.unparse(c.comparators[0])[:20] for c in comparisons if isinstance(c.comparators[0], ast.Constant)
            }
            what = "The tests in its test_module.py differ from freeCodeCamp's"
            if others := sorted(marks - {"60"})[:4]:
                what = f"The threshold in its test_module.py differs from freeCodeCamp's ({listed(others)}, not 60)"
            yield f"{what}, so a run with that file may give another result. The verdict is by the original."
