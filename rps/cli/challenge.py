"""`rps challenge`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from rps.api import no_progress
from rps.api.challenge import ChallengeResult, Stopped, challenge
from rps.cli import options, output
from rps.files import SHEET, check_output, write_whole
from rps.views import documents, sheets
from rps.views.challenge import slow_bots, tables


@click.command("challenge")
@click.argument("bots", nargs=-1, shell_complete=options.complete_bot)
@click.option("--csv", type=options.FILE, metavar="FILE", help="Write a row for each bot, for a spreadsheet.")
@click.option("--out", type=options.FILE, metavar="FILE", help="Store every match here. Run again to resume.")
@click.option("--runs", type=int, metavar="N", help="Runs of the test.  [default: until the verdict is clear]")
@click.option("--only", metavar="NAME", help="Grade just this submission.")
@click.option("--debug", is_flag=True, help="Play a run that failed again, with prints, tracebacks and breakpoint().")
@options.seed
@options.jobs
@options.limits
@output.json_option
def command(bots: tuple[str, ...], csv: Path | None, as_json: bool, **chosen: Any) -> None:
    """Say whether freeCodeCamp's own test would pass each bot, and if not, why not.

    With no BOTS, this grades ./RPS.py. A folder or an archive of submissions grades the class. The exit status is 1
    unless every verdict is `pass`.
    """
    output.claim_standard_output(csv, as_json)
    if csv:
        check_output(csv, SHEET, [*bots, chosen["out"]])
    output.say_if_unconfined(bots, chosen["sandbox"])
    try:
        with nullcontext(no_progress) if chosen["debug"] else output.progress_bar("Grading") as progress:
            result = challenge(bots, progress=progress, **options.given(chosen))
    except Stopped as stop:
        # A few rows must not replace the whole grades of an earlier run.
        _show(stop.result, csv if csv and not csv.exists() else None, as_json)
        raise
    _show(result, csv, as_json)
    if not all(grade.passed for grade in result.bots):
        raise SystemExit(1)


def _show(result: ChallengeResult, csv: Path | None, as_json: bool) -> None:
    if csv:
        write_whole(csv, sheets.of_challenge(result), SHEET)
    if as_json:
        output.print_json(documents.of_challenge(result))
        for name, pace in slow_bots(result):
            click.echo(f"Slow: {name}, at {pace}", err=True)
    else:
        output.show(lambda console: tables(result, console.width))
    if csv:
        output.wrote(csv)
