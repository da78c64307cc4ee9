"""A season in the terminal, and the words that the web page shares."""

from collections.abc import Iterator

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from rps.api.season import SeasonResult
from rps.text import counted
from rps.views import cells
from rps.views.short_names import shortened

RULE = (
    "The weeks show places; a dash is a week not played. Last place in a week adds 1 to the total, and each place "
    "above it 1 more. Movement is places gained since the week before."
)
_WEEK_WIDTH = 10


def heading(season: SeasonResult) -> str:
    return f"Season of {counted(len(season.weeks), 'week')}: {counted(len(season.standings), 'entrant')}"


def movement(places: int | None) -> str:
    return cells.DASH if places is None else f"▲{places}" if places > 0 else f"▼{-places}" if places else "="


def warnings(season: SeasonResult) -> list[str]:
    return [
        f"Week {number} is unfinished, with {counted(week.matches_missing, 'match', 'matches')} not played. "
        "Its places so far are counted."
        for number, week in enumerate(season.weeks, 1)
        if week.matches_missing
    ]


def tables(season: SeasonResult, width: int) -> Iterator[RenderableType]:
    """The weeks go in as many tables as the terminal needs."""
    rows = season.standings
    names = shortened((s.name for s in rows), width // 3)
    labels = shortened((week.name for week in season.weeks), _WEEK_WIDTH)
    place_width = len(str(len(rows)))
    name_width = max(map(cell_len, ["Entrant", *names.values()]))
    week_width = max(place_width, *map(cell_len, labels.values())) + 2
    step = max(1, (width - place_width - name_width - len("    Total  Movement")) // week_width)
    yield Text(heading(season), "bold")
    yield from (Text(warning, "yellow") for warning in warnings(season))
    for start in range(0, len(season.weeks), step):
        shown = slice(start, start + step)
        table = cells.table("#", "<Entrant", "Total", "Movement")
        for week in season.weeks[shown]:
            table.add_column(Text(labels[week.name]), justify="right", no_wrap=True)
        for s in rows:
            moved = Text(movement(s.movement), "dim" if not s.movement else "green" if s.movement > 0 else "red")
            places = (str(place or cells.DASH) for place in s.places[shown])
            table.add_row(str(s.rank), Text(names[s.name], "bold"), str(s.total), moved, *places)
        yield from (Text(), table)
    yield cells.note(RULE)
