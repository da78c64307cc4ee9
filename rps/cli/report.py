"""`rps report`."""

from pathlib import Path

import click

from rps.api.tournament import report
from rps.cli import options, output
from rps.cli.tournament import show
from rps.files import PAGE, SHEET, check_output, write_whole
from rps.views import sheets


@click.command("report")
@click.argument("file", type=options.FILE)
@click.option("--csv", type=options.FILE, metavar="FILE", help="Write the standings for a spreadsheet.")
@click.option("--html", type=options.FILE, metavar="FILE", help="Write one web page that works offline.")
@options.rank_by
@output.json_option
def command(file: Path, csv: Path | None, html: Path | None, rank_by: str | None, as_json: bool) -> None:
    """Show the tournament that `rps tournament --out FILE` stored, without playing."""
    for path, kind, other in ((csv, SHEET, html), (html, PAGE, csv)):
        output.claim_standard_output(path, as_json)
        if path:
            check_output(path, kind, [file, other])
    result = report(file, rank_by=rank_by, keep_matches=False)
    if csv:
        write_whole(csv, sheets.of_tournament(result), SHEET)
        output.wrote(csv)
    if html:
        from rps.results.file import open_results
        from rps.views.web import page

        with open_results(file) as stored:
            write_whole(html, page(result, stored).encode(), PAGE)
        output.wrote(html)
    if as_json or not (csv or html):
        show(result, as_json)
