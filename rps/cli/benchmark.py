"""`rps benchmark`."""

from typing import Any

import click

from rps.api.benchmark import benchmark
from rps.cli import options, output
from rps.views import documents
from rps.views.benchmark import tables


@click.command("benchmark")
@click.argument("bot", shell_complete=options.complete_bot)
@click.argument("more", nargs=-1, metavar="", shell_complete=options.complete_bot)
@options.against("The population: a folder, or any bots.  [default: the RoShamBo bots]")
@click.option("--matches", type=int, metavar="N", help="Matches against each bot.  [default: 20]")
@options.seed
@options.jobs
@options.limits
@output.json_option
def command(bot: str, more: tuple[str, ...], against: tuple[str, ...], as_json: bool, **chosen: Any) -> None:
    """Score BOT against the 43 RoShamBo bots, or any population.

    The RoShamBo bots need the `roshambo` extra.
    """
    if more and not against:
        raise click.UsageError("benchmark takes one bot. Name a population after it: BOT --against ENTRANT...")
    with output.progress_bar("Playing") as progress:
        result = benchmark(bot, against + more or None, progress=progress, **options.given(chosen))
    if as_json:
        output.print_json(documents.of_benchmark(result))
    else:
        output.show(lambda console: tables(result))
