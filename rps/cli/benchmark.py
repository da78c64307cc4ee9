"""`rps benchmark`."""

from typing import Any

import click

from rps.api.benchmark import benchmark
from rps.cli import options, output
from rps.views import documents
from rps.views.benchmark import tables


@click.command("benchmark")
@click.argument("bot", shell_complete=options.complete_bot)
@click.option("--matches", type=int, metavar="N", help="Matches against each bot.  [default: 20]")
@options.seed
@options.jobs
@options.limits
@output.json_option
def command(bot: str, as_json: bool, **chosen: Any) -> None:
    """Score BOT against the 43 bots of the RoShamBo competitions. Needs the `roshambo` extra."""
    with output.progress_bar("Playing") as progress:
        result = benchmark(bot, progress=progress, **options.given(chosen))
    if as_json:
        output.print_json(documents.of_benchmark(result))
    else:
        output.show(lambda console: tables(result))
