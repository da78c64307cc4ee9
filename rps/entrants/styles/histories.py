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
_CHANGING = {"append", "extend", "insert"}


class Parameter(NamedTuple):
    side: Literal["mine", "theirs"] | None
    """None for a list that the bot fills itself."""
    is_list: bool


class _Use(NamedTuple):
    is_read: bool = False
    as_list: bool = False
    as_move: bool = False
    is_filled: bool = False
    is_passed_on: bool = False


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
    uses = [_use(definition, name) if definition else _Use(True, is_passed_on=True) for name in names]
    words = [re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()) for name in names]
    first, second = (_side(some) for some in words)
    are_lists = [_is_list(some, use) for some, use in zip(words, uses, strict=True)]
    if not are_lists[0] and first != "mine":  # It is freeCodeCamp's `prev_play`.
        if uses[1].is_filled or not uses[1].is_read:
            return Parameter("theirs", False), Parameter(None, True)
        if second == "mine" and are_lists[1] is False:
            return Parameter("theirs", False), Parameter("mine", False)
        if uses[1].is_passed_on and are_lists[1] is not False:
            return Parameter("theirs", False), Parameter(None, True)
        if second and are_lists[1]:
            return Parameter("theirs", False), Parameter(second, True)
    elif first != second and are_lists != [None, None]:
        is_mine_first = first == "mine" or second == "theirs"
        a, b = (are_lists[n] if are_lists[n] is not None else are_lists[1 - n] for n in (0, 1))
        if not uses[0].is_filled and not uses[1].is_filled:
            sides: tuple[Literal["mine", "theirs"], ...] = ("mine", "theirs") if is_mine_first else ("theirs", "mine")
            return Parameter(sides[0], bool(a)), Parameter(sides[1], bool(b))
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


def _use(function: ast.AST, name: str) -> _Use:
    found: set[str] = set()

    def is_it(node: ast.AST) -> bool:
        return isinstance(node, ast.Name) and node.id == name

    for node in ast.walk(function):
        match node:
            case ast.Name(ctx=ast.Load()) if is_it(node):
                found.add("is_read")
            case ast.Attribute(value=owner, attr=method) if is_it(owner) and method in _CHANGING:
                found |= {"is_filled", "as_list"}
            case ast.AugAssign(target=owner) | ast.Subscript(value=owner, ctx=ast.Store()) if is_it(owner):
                found |= {"is_filled", "as_list"}
            case ast.Attribute(value=owner, attr="count") | ast.For(iter=owner) | ast.comprehension(iter=owner) if (
                is_it(owner)
            ):
                found.add("as_list")
            case ast.Subscript(value=owner, slice=ast.UnaryOp() | ast.Slice() | ast.Name() | ast.BinOp()) if is_it(
                owner
            ):
                found.add("as_list")
            case ast.Subscript(slice=key) | ast.Compare(left=key, comparators=[ast.Constant(value=str())]) if is_it(
                key
            ):
                found.add("as_move")
            case ast.Call(func=ast.Attribute(attr="append"), args=[item]) | ast.Return(value=ast.AST() as item) if (
                is_it(item)
            ):
                found.add("as_move")
            case ast.Call(func=ast.Name(id="len" | "max" | "set" | "Counter") | ast.Attribute(attr="join")):
                pass
            case ast.Call(args=given, keywords=keywords) if any(map(is_it, [*given, *(k.value for k in keywords)])):
                found.add("is_passed_on")
            case ast.Assign(value=value) if any(map(is_it, getattr(value, "elts", [value]))):
                found.add("is_passed_on")
    return _Use(**dict.fromkeys(found, True))
