"""Where a command's words go: results to standard output, progress and messages to standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rps.errors import RpsError
from rps.files import STANDARD_OUTPUT
from rps.text import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")

_CLAIMED = "rps.standard_output_is_a_file"


def claim_standard_output(path: Path | None, as_json: bool) -> None:
    """An output named `-` has standard output to itself, and the tables go to standard error."""
    if path == STANDARD_OUTPUT:
        if as_json:
            raise RpsError("Standard output cannot hold both the file `-` and the result. Name a file.")
        click.get_current_context().meta[_CLAIMED] = True


def results() -> "Console":
    """Markup is off, so that a bot's name or message is never read as a style."""
    from rich.console import Console

    is_claimed = click.get_current_context().meta.get(_CLAIMED, False)
    return Console(stderr=is_claimed, markup=False, emoji=False, highlight=False)


def show(view: Callable[["Console"], Iterable["RenderableType"]]) -> None:
    with results() as console:
        for part in view(console):
            console.print(part)


def say_if_unconfined(entrants: Iterable[str], sandbox: bool | None) -> None:
    """A folder, an archive or a tournament file may bring in other people's code."""
    from rps.seats.child import linux

    is_many = any(os.path.exists(name) and not name.lower().endswith(".py") for name in entrants)
    if sandbox is None and is_many and not linux.landlock_version():
        click.echo("This system cannot confine bots: they can reach your files and the network.", err=True)


def wrote(path: Path) -> None:
    if path != STANDARD_OUTPUT:
        click.echo(f"Wrote {printable(str(path))}", err=True)


def print_json(document: Any) -> None:
    click.echo(json.dumps(document, allow_nan=False))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, float], None]]:
    """Yield `advance(done, total)`. The bar is drawn only on a terminal, and is wiped at the end."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    columns = (label, BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), "left")
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
