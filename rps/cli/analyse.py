"""`rps analyse`."""

from typing import Any

import click

from rps.api.analyse import analyse, analysis_of
from rps.api.play import play
from rps.cli import options, output
from rps.cli.keyboard import Keyboard
from rps.views import analysis as view
from rps.views import documents


@click.command("analyse")
@click.argument("a", shell_complete=options.complete_bot)
@click.argument("b", shell_complete=options.complete_bot)
@options.rounds
@click.option("--matches", type=int, metavar="N", help="Matches to study.  [default: 10; at the keyboard, 1]")
@options.seed
@options.jobs
@options.limits
@output.json_option
def command(a: str, b: str, as_json: bool, **chosen: Any) -> None:
    """Play A against B, and say which habits of each a rival could use.

    A is "you". Either may be any bot, or `human`. A habit's gain is what the best reply to it returns in 1,000
    rounds, measured on rounds that were not used to find it.
    """
    board = Keyboard(a, b)
    if board.humans:
        with board:
            played = play(*board.players, on_round=board.commentator(chosen["rounds"]), **options.given(chosen))
        analysis = analysis_of(played, board.reader)
    else:
        with output.progress_bar("Playing") as progress:
            analysis = analyse(a, b, progress=progress, **options.given(chosen))
    if as_json:
        output.print_json(documents.of_analysis(analysis))
    else:
        output.show(lambda console: view.report(analysis))
    raise SystemExit(130 if board.interrupted else int(any(analysis.played.pairing.forfeits)))
