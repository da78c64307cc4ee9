"""`rps check`."""

from dataclasses import asdict
from typing import Any

import click

from rps.api.check import check
from rps.cli import options, output
from rps.views.checkup import table


@click.command("check")
@click.argument("bot", shell_complete=options.complete_bot)
@options.rounds
@options.seed
@options.limits
@output.json_option
def command(bot: str, as_json: bool, **chosen: Any) -> None:
    """Say what kind of bot BOT is, whether it plays legal moves, and whether it is repeatable.

    The exit status is 1 if it does not load, or forfeits.
    """
    checkup = check(bot, **options.given(chosen))
    if as_json:
        output.print_json(asdict(checkup))
    else:
        output.show(lambda console: [table(checkup)])
    if checkup.problem:
        raise SystemExit(1)
