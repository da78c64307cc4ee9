"""What `rps analyse` prints."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from rps.api.analyse import Analysis
from rps.views import cells, play


def report(analysis: Analysis) -> Iterator[RenderableType]:
    yield from play.score(analysis.played)
    yield from habits(analysis)


def habits(analysis: Analysis) -> Iterator[RenderableType]:
    for side, (name, found) in enumerate(zip(analysis.players, analysis.habits, strict=True)):
        yield from (Text(), Text(f"Habits of {name}{' (you)' * (side == analysis.reader)}", "bold"))
        rows = Table.grid(padding=(0, 2))
        rows.add_column(justify="right", no_wrap=True)
        rows.add_column(overflow="fold")
        for habit in found:
            rows.add_row(f"{habit.gain:+6,.0f}", Text(habit.description))
        yield rows if found else Text("None that is beyond luck.")
    if any(analysis.habits):
        yield from (Text(), cells.note("Each figure is what the best reply to that habit returns in 1,000 rounds."))
    yield from (Text(), Text.assemble(("Next: ", "bold"), analysis.next_step))
