"""`rps play`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from rps.api import no_progress
from rps.api.play import PlayResult, play
from rps.cli import options, output
from rps.cli.keyboard import Keyboard
from rps.match import LONG_MATCH
from rps.views import documents


@click.command("play")
@click.argument("a", shell_complete=options.complete_bot)
@click.argument("b", shell_complete=options.complete_bot)
@options.rounds
@click.option("--matches", type=int, metavar="N", help="Matches to play.  [default: 1]")
@options.seed
@click.option("--match", type=int, metavar="N", help="Repeat only this match of a run with the same seed.")
@click.option("--verbose", is_flag=True, help="Show every round.")
@click.option("--debug", is_flag=True, help="The same moves, with prints, tracebacks and breakpoint().")
@click.option("--explain", is_flag=True, help="Show what the bots have learnt.")
@click.option("--keep-state", is_flag=True, help="One instance for all the matches, in this directory.")
@click.option("--plot", type=options.FILE, metavar="FILE", help="Draw the learning curves: PNG, SVG or PDF.")
@click.option("--save", type=options.FILE, metavar="FILE", help="Store what A has learnt, for A:load=FILE.")
@options.jobs
@options.limits
@output.json_option
def command(a: str, b: str, verbose: bool, plot: Path | None, as_json: bool, **chosen: Any) -> None:
    """Play A against B.

    Each is a name from `rps list`, a file, a folder with an RPS.py, or `human`. Options for a bot follow its
    name: qtable:memory=2,state=both.
    """
    board = Keyboard(a, b, by_line=chosen["debug"])
    is_live = bool(board.humans) or (verbose and chosen["debug"])
    output.claim_standard_output(chosen["save"], as_json or verbose)
    on_round = board.commentator(chosen["rounds"]) if is_live else None
    is_long = (chosen["matches"] or 1) > 1 or (chosen["rounds"] or 0) > LONG_MATCH
    has_bar = is_long and not (is_live or chosen["debug"])
    with board, output.progress_bar("Playing") if has_bar else nullcontext(no_progress) as progress:
        result = play(*board.players, plot=plot, on_round=on_round, progress=progress, **options.given(chosen))
    if verbose and not is_live:
        from rps.views.play import rounds_of

        for match in result.matches:
            click.echo("\n".join(rounds_of(match)), err=as_json)
    if as_json:
        output.print_json(documents.of_play(result))
    else:
        _print(result, board)
    if chosen["explain"] and not result.explanations:
        click.echo("Neither bot has an `explain` hook.", err=True)
    for path in filter(None, (chosen["save"], plot)):
        output.wrote(path)
    if board.interrupted:
        raise SystemExit(130)
    if any(match.forfeits for match in result.matches):
        if not chosen["debug"]:
            number = next(match.number for match in result.matches if match.forfeits)
            only = "" if chosen["keep_state"] else f" --match {number}"
            click.echo(f"\nTo see its prints and traceback, add: --seed {result.seed}{only} --debug", err=True)
        raise SystemExit(1)


def _print(result: PlayResult, board: Keyboard) -> None:
    from rps.views.play import summary

    output.show(lambda console: summary(result, console.options.ascii_only))
    if board.humans and result.matches[0].rounds:
        from rps.api.analyse import analysis_of
        from rps.views.analysis import habits

        output.show(lambda console: habits(analysis_of(result, board.reader)))
