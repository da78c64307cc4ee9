"""`rps new`."""

import re
from pathlib import Path

import click

from rps.entrants.catalogue import STARTER, known_bots
from rps.errors import RpsError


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
            file.write(STARTER)
    except OSError as error:
        raise RpsError(f"Cannot write {path}: {error.strerror}.") from error
    click.echo(f"Wrote {path}. Next:\n  rps play {name} quincy\n  rps challenge {name}")
