"""Options and arguments that several commands share."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from rps.entrants.catalogue import known_bots, known_tournaments
from rps.settings import Settings

FILE = click.Path(path_type=Path, readable=False)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Only the options that were typed, so that a tournament file's values and the API's defaults apply."""
    return {name: value for name, value in options.items() if value is not None}


def _completer(
    names: Callable[[], Iterable[str]],
) -> Callable[[click.Context, click.Parameter, str], list[CompletionItem]]:
    def complete(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
        found = [CompletionItem(name) for name in names() if name.startswith(typed.lower())]
        return found or [CompletionItem(typed, type="file")]

    return complete


complete_bot = _completer(known_bots)
complete_entrant = _completer(lambda: [*known_tournaments(), *known_bots()])

rounds = click.option("--rounds", type=int, metavar="N", help=f"Rounds in a match.  [default: {Settings.rounds}]")
seed = click.option("--seed", type=int, metavar="N", help="Repeat a run. Without it, one is drawn and printed.")
jobs = click.option("--jobs", type=int, metavar="N", help="Cores to use.  [default: all]")
rank_by = click.option(
    "--rank-by", metavar="KEY", help="return, win-rate, points, elo or nash.  [default: return; in a Swiss, points]"
)


def against(purpose: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option("--against", multiple=True, metavar="ENTRANT...", shell_complete=complete_bot, help=purpose)


_LIMITS = (
    click.option(
        "--move-time",
        type=float,
        metavar="SECONDS",
        help=f"Limit for a move.  [default: {Settings.move_time:g}]",
    ),
    click.option(
        "--load-time",
        type=float,
        metavar="SECONDS",
        help=f"Limit for loading a bot.  [default: {Settings.load_time:g}]",
    ),
    click.option("--match-time", type=float, metavar="SECONDS", help="Limit for all of a bot's moves in a match."),
    click.option("--memory", type=int, metavar="MIB", help=f"Limit for a bot's memory.  [default: {Settings.memory}]"),
    click.option(
        "--sandbox/--no-sandbox",
        default=None,
        help="Seal bots off with bubblewrap, or let them run as you do.  [default: confine them as the kernel can]",
    ),
)


def limits(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_LIMITS):
        command = option(command)
    return command
