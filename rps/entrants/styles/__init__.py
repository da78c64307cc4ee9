"""One adapter for each style of bot. Each has `load(namespace, spec, seed)`, which gives a fresh `Bot`.

These run in every seat's process, so they import little.
"""

from collections.abc import Callable
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

Option = int | float | bool | str | None
Player = Callable[[Any], object]
Namespace = dict[str, Any]

KAGGLE_PARAMETERS = (
    ("observation", "observations", "obs", "ob"),
    ("configuration", "config", "conf", "cfg"),
)
MOVE_SECONDS, TIME_BANK = 1, 60
"""At Kaggle, what a move takes over the first comes out of the second."""


class BotSpec(NamedTuple):
    """All that a seat is told about the bot that it hosts."""

    style: str
    path: str
    """Its file, in the seat's copy of its bundle."""
    module: str
    """Its `__name__`."""
    source: bytes
    helpers: dict[str, bytes] | None
    """Its other modules by name, if it may share a process. Any other bot imports them from its folder."""
    options: dict[str, Option]
    command: tuple[str, ...]
    rounds: int
    literal: bool
    """freeCodeCamp's own rules hold: `player` gets one argument, and only "R", "P" and "S" are moves."""
    has_time_bank: bool = False
    """Kaggle's limits on time hold, in place of the default one for a move."""


class Bot(NamedTuple):
    player: Player
    """Takes the opponent's last move."""
    entry: object = None
    """The bot's own callable, which `player` may wrap. The optional hooks are attributes of it."""


class BotError(Exception):
    """The bot broke the rules of its style. The message is the whole reason."""


class OptionError(BotError):
    """The user gave the bot an option that it does not take."""


@cache
def _compiled(source: bytes, path: str) -> CodeType:
    return compile(source, path, "exec", dont_inherit=True)


def execute(source: bytes, path: str, namespace: Namespace) -> None:
    exec(_compiled(source, path), namespace)


def refuse_options(spec: BotSpec) -> None:
    if spec.options:
        raise OptionError(f"unknown option `{next(iter(spec.options))}`; it takes no options")
