"""The freeCodeCamp style, `player(prev_play)`, and its relatives with two and five parameters."""

import os
from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from rps.entrants.styles import Bot, BotError, BotSpec, Namespace, Option, OptionError, Player, execute
from rps.rules import read_move

_FIVE = ("opponent_prev_play", "opponent_history", "me_prev_play", "me_history", "num_games")


def load(namespace: Namespace, spec: BotSpec, seed: int) -> Bot:
    execute(spec.source, spec.path, namespace)
    options = spec.options
    if _is_factory(namespace, spec):
        _check_options(namespace["make_player"], options, 0)
        try:
            entry, options = namespace["make_player"](**options), {}
        except (ValueError, TypeError) as error:
            if options:
                raise OptionError(str(error)) from error
            raise
    elif "player" in namespace:
        entry = namespace["player"]
    else:
        raise BotError("has no entry point: it does not define `player`")
    if not callable(entry):
        raise BotError(f"its `player` is of type {type(entry).__name__}, not a function")
    _check_options(entry, options, 1)
    player = partial(entry, **options) if options else entry
    return Bot(player if spec.literal else adapt(player, spec.rounds, spec), entry)


def _is_factory(namespace: Namespace, spec: BotSpec) -> bool:
    """A `make_player` is ours to call, unless the file has chosen its own arguments and the user has given none."""
    factory = None if spec.literal and not spec.options else namespace.get("make_player")
    if not callable(factory) or spec.options or "player" not in namespace:
        return callable(factory)
    lines = (line for line in spec.source.splitlines() if line.startswith(b"player"))
    return not required(factory) and not any(b"make_player(" in line and b"make_player()" not in line for line in lines)


def _check_options(function: Callable[..., object], options: dict[str, Option], skip: int) -> None:
    if not options:
        return
    import inspect

    from rps.errors import unknown_option

    parameters = list(inspect.signature(function).parameters.values())
    known = [p.name for p in parameters[skip:] if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]
    unknown = [name for name in options if name not in known]
    if unknown and not any(p.kind is p.VAR_KEYWORD for p in parameters):
        raise OptionError(unknown_option(unknown[0], known))


def required(function: Callable[..., object]) -> list[str]:
    """The names of the parameters that have no default."""
    plain: Any = function if isinstance(function, FunctionType) else type(function).__call__
    if isinstance(plain, FunctionType) and not hasattr(function, "__wrapped__"):
        # Read from the code itself, since importing inspect takes longer than a match.
        code, keyword_defaults = plain.__code__, plain.__kwdefaults__ or {}
        positional = code.co_varnames[plain is not function : code.co_argcount - len(plain.__defaults__ or ())]
        keywords = code.co_varnames[code.co_argcount : code.co_argcount + code.co_kwonlyargcount]
        return [*positional, *(name for name in keywords if name not in keyword_defaults)]
    import inspect

    try:
        # A decorator may supply arguments itself, so the outer function speaks first.
        signatures = [inspect.signature(function, follow_wrapped=follow) for follow in (False, True)]
    except ValueError:
        return []
    names = [
        [p.name for p in s.parameters.values() if p.default is p.empty and not str(p).startswith("*")]
        for s in signatures
    ]
    return names[0] or names[1]


def adapt(function: Callable[..., object], rounds: int, spec: BotSpec | None = None) -> Player:
    """A player of one argument, from a function of any of the three signatures."""
    names = required(function)
    if len(names) <= 1:
        return function
    if len(names) == 2:
        return _with_two(function, names, spec)
    if len(names) == 5 and sorted(names) == sorted(_FIVE):
        return _with_five(function, [_FIVE.index(name) for name in names], rounds)
    if len(names) == 5 and any(word in names[4].lower() for word in ("game", "round")):
        return _with_five(function, list(range(5)), rounds)
    raise BotError(
        f"`player` requires {', '.join(f'`{name}`' for name in names[2:])}, which rps cannot fill; give each a default"
    )


def _with_two(function: Callable[..., object], names: list[str], spec: BotSpec | None) -> Player:
    from rps.entrants.styles.histories import reading

    plain = getattr(function, "func", function)
    code = getattr(getattr(plain, "__wrapped__", plain), "__code__", None) or getattr(plain.__call__, "__code__", None)  # type: ignore[operator]
    place = (_source(code.co_filename, spec), code.co_name, code.co_firstlineno) if code else (b"", "", 0)
    parameters = reading(tuple(names), *place)
    own: list[str] = []
    if parameters[1].side is None:
        return lambda prev_play: function(prev_play, own)
    moves: dict[str | None, list[str]] = {"mine": [], "theirs": []}

    def player(prev_play: str) -> object:
        if prev_play:
            moves["theirs"].append(prev_play)
        else:
            moves.update(mine=[], theirs=[])
        lists = (moves[side][:] if may_change else moves[side] for side, _, may_change in parameters)
        answer = function(
            *[seen if p.is_list else "".join(seen[-1:]) for p, seen in zip(parameters, lists, strict=True)]
        )
        moves["mine"].append(read_move(answer) or "")
        return answer

    return player


def _source(path: str, spec: BotSpec | None) -> bytes:
    """A bot that shares a process has no files, and a callable's may be a notebook's cell."""
    if spec and path == spec.path:
        return spec.source
    import linecache

    helpers = (spec and spec.helpers) or {}
    return helpers.get(os.path.basename(path).removesuffix(".py")) or "".join(linecache.getlines(path)).encode()


def _with_five(function: Callable[..., object], order: list[int], rounds: int) -> Player:
    their_history: list[str] = []
    my_history: list[str] = []
    mine = ""

    def player(prev_play: str) -> object:
        nonlocal mine
        values = (prev_play, their_history, mine if prev_play else "", my_history, rounds)
        answer = function(*[values[index] for index in order])
        mine = read_move(answer) or ""
        return answer

    return player
