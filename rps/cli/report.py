"""`rps report`."""

from pathlib import Path

import click

from rps.api.anonymous import AnonymousMatches, anonymous_season, anonymous_tournament, names_in
from rps.api.scoreboard import TournamentResult
from rps.api.season import SeasonResult, season
from rps.api.tournament import report
from rps.cli import options, output
from rps.cli.tournament import show
from rps.errors import RpsError
from rps.files import PAGE, SHEET, check_output, write_whole
from rps.results.file import open_results
from rps.text import printable
from rps.views import documents, sheets
from rps.views.key import aliases_from

_DRAWS = {
    "swiss": "a Swiss starts by pairing neighbours in the alphabet, with any bye for the last",
    "knockout": "a knockout's draw and byes follow the order of entry",
}


@click.command("report")
@click.argument("files", nargs=-1, required=True, type=options.FILE)
@click.option("--csv", type=options.FILE, metavar="FILE", help="Write the standings for a spreadsheet.")
@click.option("--html", type=options.FILE, metavar="FILE", help="Write one web page that works offline.")
@click.option("--title", metavar="TEXT", help="The page's heading.  [default: the tournament file's title]")
@click.option("--anonymous", is_flag=True, help="Use aliases, and leave out paths, error text and the seed.")
@click.option(
    "--key",
    type=options.FILE,
    metavar="FILE",
    help="Keep the aliases here, and use those that are here already.  [default: the first of FILES, as .key.csv]",
)
@options.rank_by
@output.json_option
def command(
    files: tuple[Path, ...],
    csv: Path | None,
    html: Path | None,
    title: str | None,
    anonymous: bool,
    key: Path | None,
    rank_by: str | None,
    as_json: bool,
) -> None:
    """Show the tournament that `rps tournament --out FILE` stored, without playing.

    Several FILES are the weeks of a season, from the first to the latest.
    """
    if title is not None and not html:
        raise RpsError("--title is the heading of the page, so give --html FILE too.")
    if key and not anonymous:
        raise RpsError("--key holds the aliases of an anonymous report, so give --anonymous too.")
    if anonymous and not (csv or html or as_json):
        raise RpsError("--anonymous is for what you publish, so give --html FILE, --csv FILE or --json too.")
    key = key or (files[0].parent / f"{files[0].stem}.key.csv" if anonymous else None)
    # The key is read before it is written, and its kind is checked then.
    outputs = [(path, kind) for path, kind in ((csv, SHEET), (html, PAGE), (key, None)) if path]
    for path, kind in outputs:
        output.claim_standard_output(path, as_json)
        check_output(path, kind, [*files, *(other for other, its_kind in outputs if its_kind != kind)])

    weeks = season(files, rank_by=rank_by) if len(files) > 1 else None
    result = weeks.latest if weeks else report(files[0], rank_by=rank_by, keep_matches=False)
    aliases = _aliases(key, result, weeks) if key else None
    if aliases is not None:
        weeks = weeks and anonymous_season(weeks, aliases)
        result = weeks.latest if weeks else anonymous_tournament(result, aliases)

    if csv:
        write_whole(csv, sheets.of_season(weeks) if weeks else sheets.of_tournament(result), SHEET)
        output.wrote(csv)
    if html:
        from rps.views.web import page

        with open_results(files[-1]) as stored:
            matches = stored if aliases is None else AnonymousMatches(stored, aliases)
            heading = printable(" ".join((title or "").split()))
            text = page(result, matches, title=heading, season=weeks, has_seeds=not anonymous)
        write_whole(html, text.encode(), PAGE)
        output.wrote(html)
    if as_json or not (csv or html):
        _print(result, weeks, as_json, anonymous)


def _aliases(key: Path, result: TournamentResult, weeks: SeasonResult | None) -> dict[str, str]:
    aliases, is_written = aliases_from(key, names_in(result, weeks))
    done = "Wrote" if is_written else "Used"
    click.echo(f"{done} the key {printable(str(key))}. It holds the names: do not publish it.", err=True)
    if draw := _DRAWS.get(result.plan.format):
        click.echo(f"Who met whom is published, and can hint at who is who: {draw}.", err=True)
    return aliases


def _print(result: TournamentResult, weeks: SeasonResult | None, as_json: bool, anonymous: bool) -> None:
    if weeks and as_json:
        output.print_json(documents.of_season(weeks))
    elif weeks:
        from rps.views.season import tables

        output.show(lambda console: tables(weeks, console.width))
    elif anonymous:
        output.print_json(documents.of_tournament(result) | {"seed": None})
    else:
        show(result, as_json)
