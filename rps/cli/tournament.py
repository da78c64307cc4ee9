"""`rps tournament`."""

from importlib import import_module
from typing import Any

import click

from rps.api import Progress
from rps.api.scoreboard import TournamentResult
from rps.api.tournament import Interrupted, tournament
from rps.cli import options, output
from rps.views import documents


@click.command("tournament")
@click.argument("entrants", nargs=-1, shell_complete=options.complete_entrant)
@options.rounds
@click.option("--matches", type=int, metavar="N", help="Matches in a pairing.  [default: 10]")
@options.seed
@options.jobs
@click.option("--format", metavar="F", help="round-robin, gauntlet, swiss or knockout.  [default: round-robin]")
@options.rank_by
@click.option("--out", type=options.FILE, metavar="FILE", help="Store every move here. Run again to resume.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler.")
@options.limits
@output.json_option
def command(entrants: tuple[str, ...], as_json: bool, **chosen: Any) -> None:
    """Run a tournament and print its tables.

    ENTRANTS are names, files and folders of bots; or one TOML file; or the name of a file in tournaments/, such
    as `classic`. With none, every bot that `rps list` shows plays.
    """
    output.say_if_unconfined(entrants, chosen["sandbox"])
    try:
        with output.progress_bar("Playing") as progress:
            result = tournament(
                entrants, keep_matches=False, progress=_getting_ready(progress), **options.given(chosen)
            )
    except Interrupted as interruption:
        show(interruption.result, as_json)
        raise
    show(result, as_json)


def _getting_ready(progress: Progress) -> Progress:
    """Import what the tables need once a block is done: the last ones often leave a core idle."""

    def advance(done: float, total: float) -> None:
        progress(done, total)
        for module in ("rps.standings.elo", "rps.views.standings") if done else ():
            import_module(module)

    return advance


def show(result: TournamentResult, as_json: bool) -> None:
    if as_json:
        output.print_json(documents.of_tournament(result))
    else:
        from rps.views.standings import tables

        output.show(lambda console: tables(result, console.width))
