"""`rps compare`."""

from typing import Any

import click

from rps.api.compare import compare
from rps.cli import options, output
from rps.views import documents
from rps.views.comparison import lines


@click.command("compare")
@click.argument("new", shell_complete=options.complete_bot)
@click.argument("old", shell_complete=options.complete_bot)
@click.argument("more", nargs=-1, metavar="", shell_complete=options.complete_bot)
@options.against("Compare their returns against this field, and not head to head.")
@click.option("--margin", type=float, metavar="RETURN", help="A smaller gap is `same`.  [default: 5 at 1,000 rounds]")
@click.option("--error-rate", type=float, metavar="P", help="The chance of a wrong verdict.  [default: 0.05]")
@click.option("--max-matches", type=int, metavar="N", help="The most in each pairing.  [default: 2000]")
@options.rounds
@options.seed
@options.jobs
@options.limits
@output.json_option
def command(new: str, old: str, more: tuple[str, ...], against: tuple[str, ...], as_json: bool, **chosen: Any) -> None:
    """Find out whether NEW is better than OLD, playing only until that is clear."""
    if more and not against:
        raise click.UsageError("compare takes two bots. Name a field after them: NEW OLD --against ENTRANT...")
    with output.progress_bar("Playing, at the longest") as progress:
        result = compare(new, old, against + more, progress=progress, **options.given(chosen))
    if as_json:
        output.print_json(documents.of_comparison(result))
    else:
        output.show(lambda console: lines(result))
