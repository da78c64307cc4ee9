"""Where a command's words go: results to standard output, progress and messages to standard error."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rps.text import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def results() -> "Console":
    """Markup is off, so that a bot's name or message is never read as a style."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def show(view: Callable[["Console"], Iterable["RenderableType"]]) -> None:
    with results() as console:
        for part in view(console):
            console.print(part)


def wrote(path: Path) -> None:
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
