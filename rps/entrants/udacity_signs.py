"""The player classes of a file from Udacity's course."""

import ast

from rps.entrants.syntax import names_bound, names_read, texts_in
from rps.rules import MOVES, NAMES


def has_players_of_udacity(tree: ast.Module, top: list[ast.AST]) -> bool:
    """A `player` that is no function may be an instance of one of them."""
    names = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    is_called = "__call__" in names or any(
        (isinstance(node, ast.FunctionDef | ast.alias) and {"player", "make_player"} & {*names_bound(node)})
        or (
            isinstance(node, ast.Assign)
            and "player" in names_bound(node.targets[0])
            and not isinstance(node.value, ast.Call)
        )
        for node in top
    )
    return {"move", "learn"} <= names and not is_called and bool(udacity_classes(tree))


def udacity_classes(tree: ast.Module) -> list[str]:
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
        and "input" not in names_read(found["move"])
        and "human" not in name.lower()
    ]
    return [name for name in playing if name not in roots & bases] or playing


def spelling_of_moves(tree: ast.Module) -> list[str]:
    texts = set(texts_in(tree))
    spellings = ([spell(word) for word in NAMES.values()] for spell in (str.lower, str.title, str.upper))
    return max([*spellings, [*MOVES], [*MOVES.lower()]], key=lambda words: len(texts.intersection(words)))
