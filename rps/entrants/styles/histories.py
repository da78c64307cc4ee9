"""What a `player` with two required parameters means by them, from their names and from what it does with them."""

import ast
import re
from functools import cache
from typing import Literal, NamedTuple

from rps.entrants.styles import BotError

_SIDES = {
    "mine": r"my|me|mine|own|self|our|ours|us",
    "theirs": r"opp\w*|op|their|theirs|them|enemy|rival|other|others|his|her|foe|adversary",
}
_MANY = r"\w*(moves|plays|hist\w*|choices|actions|throws|hands|list)|past|seq|sequence|log"
_ONE = r"prev\w*|last\w*|move|play"
_READERS = "Counter array choice choices enumerate join list max min mode reversed sample set sorted tuple zip"
_CALLS: dict[str, tuple[str, ...]] = {"append": ("as_move",), "len": (), "print": ()}
_CALLS |= dict.fromkeys(_READERS.split(), ("as_list",))

_Function = ast.FunctionDef | ast.Lambda


class Parameter(NamedTuple):
    side: Literal["mine", "theirs"] | None
    """None for a list that the bot fills itself."""
    is_list: bool
    may_change: bool = False
    """The bot may sort or trim the list, and so needs a copy for each move."""


class _Use(NamedTuple):
    is_read: bool = False
    as_list: bool = False
    as_move: bool = False
    is_filled: bool = False
    is_passed_on: bool = False
    """Or changed in some way other than by filling it."""


@cache
def reading(names: tuple[str, ...], source: bytes, function: str, line: int) -> tuple[Parameter, Parameter]:
    """The function of that name starts at `line` of `source`, which is empty if it is not known."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # A notebook's cell, with its magics.
        tree = ast.parse("")
    definitions = (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.Lambda))
    named = (n for n in definitions if getattr(n, "name", "<lambda>") == function and n.lineno >= line)
    definition = min(named, key=lambda node: node.lineno, default=None)
    uses = [_use(definition, name, tree) if definition else _Use(True, is_passed_on=True) for name in names]
    words = [re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()) for name in names]
    first, second = (_side(some) for some in words)
    are_lists = [_is_list(some, use) for some, use in zip(words, uses, strict=True)]
    is_called_a_move = _is_list(words[0], _Use()) is False and uses[1].is_filled
    if (is_called_a_move or not are_lists[0]) and first != "mine":  # It is freeCodeCamp's `prev_play`.
        if uses[1].is_filled or not uses[1].is_read:
            return Parameter("theirs", False), Parameter(None, True)
        if second == "mine" and are_lists[1] is False:
            return Parameter("theirs", False), Parameter("mine", False)
        if uses[1].is_passed_on and are_lists[1] is not False:
            return Parameter("theirs", False), Parameter(None, True)
        if second and are_lists[1]:
            return Parameter("theirs", False), Parameter(second, True, uses[1].is_passed_on)
    elif first != second and are_lists != [None, None]:
        is_mine_first = first == "mine" or second == "theirs"
        a, b = (are_lists[n] if are_lists[n] is not None else are_lists[1 - n] for n in (0, 1))
        if not uses[0].is_filled and not uses[1].is_filled:
            sides: tuple[Literal["mine", "theirs"], ...] = ("mine", "theirs") if is_mine_first else ("theirs", "mine")
            return Parameter(sides[0], bool(a), uses[0].is_passed_on), Parameter(
                sides[1], bool(b), uses[1].is_passed_on
            )
    raise BotError(
        f"`player({', '.join(names)})` could be read in more than one way. For the two histories, call the parameters "
        "`my_moves` and `opponent_moves`, and do not add to them; for the last moves, `my_last` and `opponent_last`; "
        "for a list that the bot fills itself, give it the default []"
    )


def _has(pattern: str, words: list[str]) -> bool:
    return any(re.fullmatch(pattern, word) for word in words)


def _side(words: list[str]) -> Literal["mine", "theirs"] | None:
    is_mine, is_theirs = (_has(rf"({pattern})({_MANY}|{_ONE})?", words) for pattern in _SIDES.values())
    return "theirs" if is_theirs else "mine" if is_mine else None  # As in `my_opponent`.


def _is_list(words: list[str], use: _Use) -> bool | None:
    if use.as_list != use.as_move:
        return use.as_list
    return True if _has(_MANY, words) else False if _has(rf"\w*({_ONE})", words) else None


def _use(function: _Function, name: str, tree: ast.Module) -> _Use:
    """What is done with a parameter, also by the functions of the file that are handed it."""
    helpers = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    found, trail = set[str](), [(function, name)]
    for function, name in trail:
        for parent in ast.walk(function):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.Call) and _is(node.func, "len") and node.args and _is(node.args[0], name):
                    # A move has a length too, but only 0 or 1.
                    others = [getattr(other, "value", 2) for other in getattr(parent, "comparators", ())]
                    found.update(["as_list"] * (isinstance(parent, ast.BinOp) or any(n not in (0, 1) for n in others)))
                if not _is(node, name):
                    continue
                helper = helpers.get(getattr(getattr(parent, "func", None), "id", ""))
                given = getattr(parent, "args", [])
                if helper and node in given[: len(helper.args.args)]:
                    step = (helper, helper.args.args[given.index(node)].arg)
                    trail += [step] * (step not in trail)
                else:
                    found |= {"is_read", *_meaning(parent, node)}
    return _Use(**dict.fromkeys(found, True))


def _is(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _meaning(parent: ast.AST, node: ast.AST) -> tuple[str, ...]:
    """Fields of `_Use`, for a name in this place."""
    match parent:
        case ast.Attribute(attr="append" | "extend" | "insert"):
            return "is_filled", "as_list"
        case ast.AugAssign(target=owner) | ast.Subscript(value=owner, ctx=ast.Store()) if owner is node:
            return "is_filled", "as_list"
        case ast.Attribute(attr="clear" | "pop" | "remove" | "reverse" | "sort") | ast.Subscript(ctx=ast.Del()):
            return "is_passed_on", "as_list"
        case ast.Attribute(attr="count") | ast.For() | ast.comprehension():
            return ("as_list",)
        case ast.Subscript(slice=key) if key is not node:
            return () if isinstance(key, ast.Constant) else ("as_list",)
        case ast.Subscript() | ast.Compare(comparators=[ast.Constant(value=str())]) | ast.Return():
            return ("as_move",)
        case ast.Call(func=ast.Name(id=callee) | ast.Attribute(attr=callee)) if callee in _CALLS:
            return _CALLS[callee]
        case ast.IfExp(test=test) if test is node:
            return ()
        case ast.Call() | ast.keyword() | ast.Assign() | ast.Tuple() | ast.List() | ast.Dict() | ast.IfExp():
            return ("is_passed_on",)
    return ()
