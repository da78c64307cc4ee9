"""The win rate of every entrant against each that it meets, in as many slices as the terminal needs."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size
from rich.console import RenderableType
from rich.text import Text

from rps.api.scoreboard import TournamentResult
from rps.records import Pairing
from rps.standings import measures
from rps.views import cells
from rps.views.short_names import shortened

_MOST_ENTRANTS = 64
_MOST_WITH_RETURNS = 12
_NAME_WIDTH = 20
_SHADES = ((70, "bold green"), (55, "green"), (45, ""), (30, "red"), (0, "bold red"))


def _shade(rate: float | None) -> str:
    return "" if rate is None else next(style for floor, style in _SHADES if rate >= floor)


def _rate(pairing: Pairing | None, width: int) -> tuple[str, str]:
    if pairing is None:
        return f"{'·':>{width}}", "dim"
    return f"{cells.rate(pairing.win_rate, 0):>{width}}", _shade(pairing.win_rate)


def runner_table(result: TournamentResult, width: int) -> Iterator[RenderableType]:
    """A gauntlet of one, from its runner's side, with the hardest opponent first."""
    names = shortened(result.plan.unranked, width // 2)
    table = cells.table("<Against", "Win %", "Mean return", "", "W-D-L")
    for p in sorted(result.pairings, key=lambda p: (p.mean_return, p.players)):
        margin = cells.margin(measures.mean_return([p]).estimate.interval, p.mean_return)
        figures = Text(cells.rate(p.win_rate), _shade(p.win_rate)), cells.signed(p.mean_return), cells.note(margin)
        table.add_row(Text(names[p.players[1]]), *figures, f"{p.won}-{p.drawn}-{p.lost}")
    yield from (Text(f"{result.plan.ranked[0]} against each opponent, the hardest first", "bold"), table)


def cross_table(result: TournamentResult, rows: list[str], width: int) -> Iterator[Text]:
    """The rows are the entrants in the order of the standings. So are the columns, unless there is a field."""
    field = result.plan.unranked
    columns = field or rows
    if len(rows) * len(columns) > _MOST_ENTRANTS**2:
        yield cells.note("For a cross-table this large, run with --out FILE, then: rps report FILE --html PAGE")
        return
    sides = {side.players: side for pairing in result.pairings for side in (pairing, pairing.flipped())}
    with_returns = len(columns) <= _MOST_WITH_RETURNS
    returns = {pair: f"{side.mean_return:+z.0f}" for pair, side in sides.items() if with_returns}
    short = shortened(result.plan.names, _NAME_WIDTH)
    name_width = max(cell_len(short[name]) for name in rows)
    number_width = len(str(len(rows)))
    room = width - name_width - number_width - 1
    cell = 1 + max([3, len(str(len(columns))), *map(len, returns.values())])
    named_width = max(cell, 1 + max(cell_len(short[name]) for name in columns))
    is_named = named_width * len(columns) <= room
    cell = named_width if is_named else cell
    yield Text("Win rate (%) of the row against the column" + ", and its mean return" * with_returns, "bold")
    slices = -(-len(columns) // max(1, room // cell))
    step = -(-len(columns) // slices)
    indent = " " * (name_width + number_width + 1)
    for start in range(0, len(columns), step):
        shown = dict(enumerate(columns[start : start + step], start + 1))
        labels = (short[name] if is_named else str(place) for place, name in shown.items())
        yield Text("\n" * bool(start) + indent + "".join(" " * (cell - cell_len(t)) + t for t in labels), "bold")
        for place, row in enumerate(rows, 1):
            rates = (_rate(sides.get((row, column)), cell) for column in shown.values())
            yield Text.assemble(f"{place:>{number_width}} ", set_cell_size(short[row], name_width), *rates)
            if below := "".join(f"{returns.get((row, column), ''):>{cell}}" for column in shown.values()).rstrip():
                yield cells.note(indent + below)
        if field and not is_named:  # The standings give no number to the field.
            yield cells.note("Columns: " + ", ".join(f"{place}={short[name]}" for place, name in shown.items()))
