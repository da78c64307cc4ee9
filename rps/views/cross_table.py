"""The win rate of every entrant against every other, in as many slices as the terminal needs."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.text import Text

from rps.api.scoreboard import TournamentResult
from rps.records import Pairing
from rps.views import cells

_MOST_ENTRANTS = 64
_MOST_WITH_RETURNS = 12
_NAME_WIDTH = 20
_SHADES = ((70, "bold green"), (55, "green"), (45, ""), (30, "red"), (0, "bold red"))


def _rate(pairing: Pairing | None, width: int) -> tuple[str, str]:
    if pairing is None:
        return f"{'·':>{width}}", "dim"
    value = pairing.win_rate
    style = "" if value is None else next(style for floor, style in _SHADES if value >= floor)
    return f"{cells.rate(value, 0):>{width}}", style


def _name(name: str, width: int) -> Text:
    """Cut short if need be: its number finds it in the standings."""
    text = Text(name)
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def cross_table(result: TournamentResult, width: int) -> Iterator[Text]:
    names = [standing.name for standing in result.standings]
    is_gauntlet = result.plan.format == "gauntlet"
    if len(names) > _MOST_ENTRANTS and not is_gauntlet:
        yield cells.note("For a cross-table this large, run with --out FILE, then: rps report FILE --html PAGE")
        return
    sides = {side.players: side for pairing in result.pairings for side in (pairing, pairing.flipped())}
    columns = [(place, n) for place, n in enumerate(names, 1) if not is_gauntlet or n == result.plan.names[0]]
    with_returns = len(columns) <= _MOST_WITH_RETURNS
    returns = {pair: f"{side.mean_return:+z.0f}" for pair, side in sides.items() if with_returns}
    name_width = min(_NAME_WIDTH, max(map(cell_len, names)))
    number_width = len(str(len(names)))
    room = width - name_width - number_width - 1
    cell = 1 + max([3, *map(len, returns.values())])
    named_width = max(cell, 1 + max(cell_len(name) for _, name in columns))
    is_named = named_width * len(columns) <= room
    cell = named_width if is_named else cell
    yield Text("Win rate (%) of the row against the column" + ", and its mean return" * with_returns, "bold")
    slices = -(-len(columns) // max(1, room // cell))
    step = -(-len(columns) // slices)
    indent = " " * (name_width + number_width + 1)
    for start in range(0, len(columns), step):
        shown = columns[start : start + step]
        labels = (name if is_named else str(place) for place, name in shown)
        yield Text("\n" * bool(start) + indent + "".join(" " * (cell - cell_len(t)) + t for t in labels), "bold")
        for place, row in enumerate(names, 1):
            rates = (_rate(sides.get((row, column)), cell) for _, column in shown)
            yield Text.assemble(f"{place:>{number_width}} ", _name(row, name_width), *rates)
            if below := "".join(f"{returns.get((row, column), ''):>{cell}}" for _, column in shown).rstrip():
                yield cells.note(indent + below)
