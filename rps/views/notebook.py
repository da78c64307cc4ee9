"""A result in a notebook: what its command prints, with each table as one of HTML."""

from collections.abc import Iterable
from html import escape
from itertools import groupby

from rich.console import RenderableType
from rich.table import Table

from rps.api.analyse import Analysis
from rps.api.benchmark import BenchmarkResult
from rps.api.challenge import ChallengeResult
from rps.api.check import Checkup
from rps.api.compare import Comparison
from rps.api.evolve import Evolution
from rps.api.play import PlayResult
from rps.api.scoreboard import TournamentResult
from rps.api.season import SeasonResult
from rps.views import analysis, benchmark, challenge, checkup, comparison, evolution, play, season, standings

_WIDTH = 120


def html(result: object) -> str:
    blocks = []
    for is_table, parts in groupby(_view(result), lambda part: isinstance(part, Table)):
        if is_table:
            blocks += [_table(part) for part in parts if isinstance(part, Table)]
        elif text := "\n".join(map(str, parts)).strip("\n"):
            blocks.append(f'<pre style="white-space: pre-wrap">{escape(text)}</pre>')
    # The classes keep MathJax from reading a name with $ signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(blocks)}</div>'


def _view(result: object) -> Iterable[RenderableType]:
    match result:
        case TournamentResult():
            return standings.tables(result, _WIDTH)
        case PlayResult():
            return play.summary(result, ascii_only=False)
        case Evolution():
            return evolution.tables(result, _WIDTH, ascii_only=False)
        case SeasonResult():
            return season.tables(result, _WIDTH)
        case ChallengeResult():
            return challenge.tables(result, _WIDTH)
        case BenchmarkResult():
            return benchmark.tables(result)
        case Comparison():
            return comparison.lines(result)
        case Analysis():
            return analysis.report(result)
        case Checkup():
            return [checkup.table(result)]
    raise TypeError(f"no view of {type(result).__name__}")


def _table(table: Table) -> str:
    def row(tag: str, cells: Iterable[RenderableType]) -> str:
        aligned = zip(table.columns, cells, strict=True)
        return f"<tr>{''.join(_cell(tag, column.justify, str(cell)) for column, cell in aligned)}</tr>"

    headings = row("th", (str(column.header).replace("-\n", "") for column in table.columns))
    headings *= table.show_header
    rows = (row("td", cells) for cells in zip(*(column.cells for column in table.columns), strict=True))
    return f"<table><thead>{headings}</thead><tbody>{''.join(rows)}</tbody></table>"


def _cell(tag: str, side: str, text: str) -> str:
    return f'<{tag} style="text-align: {side}; white-space: pre-wrap; font-family: monospace">{escape(text)}</{tag}>'
