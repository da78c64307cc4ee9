"""`rps challenge`."""

from pathlib import Path
from typing import Any

import click

from rps.api.challenge import challenge
from rps.cli import options, output
from rps.files import SHEET, check_output, write_whole
from rps.views import documents, sheets
from rps.views.challenge import tables


@click.command("challenge")
@click.argument("bots", nargs=-1, required=True, shell_complete=options.complete_bot)
@click.option("--csv", type=options.FILE, metavar="FILE", help="Write a row for each bot, for a spreadsheet.")
@options.seed
@options.jobs
@options.limits
@output.json_option
def command(bots: tuple[str, ...], csv: Path | None, as_json: bool, **chosen: Any) -> None:
    """Say whether each bot passes the freeCodeCamp challenge, and if not, why not.

    A folder of submissions grades the class. The exit status is 1 if any bot fails.
    """
    output.claim_standard_output(csv, as_json)
    if csv:
        check_output(csv, SHEET, bots)
    output.say_if_unconfined(bots, chosen["sandbox"])
    with output.progress_bar("Grading") as progress:
        result = challenge(bots, progress=progress, **options.given(chosen))
    if as_json:
        output.print_json(documents.of_challenge(result))
    else:
        output.show(lambda console: tables(result))
    if csv:
        write_whole(csv, sheets.of_challenge(result), SHEET)
        output.wrote(csv)
    if not all(grade.passed for grade in result.bots):
        raise SystemExit(1)
