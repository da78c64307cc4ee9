"""`rps new`."""

import re
from pathlib import Path

import click

from rps.entrants.catalogue import known_bots
from rps.errors import RpsError

_TEMPLATE = '''"""Plays what beats the opponent's favourite move."""

import random

COUNTER = {"R": "P", "P": "S", "S": "R"}
history = []


def player(prev_play):
    """`prev_play` is the opponent's last move, or "" in round 1. Return "R", "P" or "S"."""
    if prev_play == "":
        history.clear()  # A new match: forget the last opponent.
        return random.choice("RPS")
    history.append(prev_play)

    # Your idea goes here. What does this opponent play after the move that it just made?
    guess = max("RPS", key=history[-50:].count)
    return COUNTER[guess]
'''


@click.command("new")
@click.argument("name")
def command(name: str) -> None:
    """Write a short working bot to ./bots/NAME.py. It never overwrites."""
    name = name.removesuffix(".py")
    if not re.fullmatch(r"[^\W_][\w-]{0,99}", name) or name.lower() in ("human", "rps"):
        raise RpsError(f"{name!r} cannot be a bot's name: use letters, digits, - and _, and not `human` or `rps`.")
    path, namesake = Path("bots", f"{name}.py"), known_bots().get(name.lower())
    if namesake:
        raise RpsError(f"A bot called {name} already exists: {namesake}. Choose another name.")
    try:
        path.parent.mkdir(exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(_TEMPLATE)
    except OSError as error:
        raise RpsError(f"Cannot write {path}: {error.strerror}.") from error
    click.echo(f"Wrote {path}. Next:\n  rps play {name} quincy\n  rps challenge {name}")
