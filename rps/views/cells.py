"""How each kind of figure is written, and the table that all views share."""

import math
from collections.abc import Iterable, Sequence

from rich import box
from rich.table import Table
from rich.text import Text

from rps.entrants.entrant import Skipped
from rps.records import Pairing
from rps.standings.intervals import Interval
from rps.text import counted

DASH = "-"


def rate(value: float | None, digits: int = 1) -> str:
    return DASH if value is None else f"{value:z.{digits}f}"


def signed(value: float) -> str:
    return f"{value:+z.1f}" if abs(value) < 10_000 else f"{value:+.0f}"


def margin(interval: Interval | None, centre: float | None = None) -> str:
    """How far an interval reaches from its centre: each way, if the limit of what is possible has cut it short."""
    if interval is None:
        return ""
    centre = sum(interval) / 2 if centre is None else centre
    up, down = (f"{reach:z.{1 if reach < 9.95 else 0}f}" for reach in (interval[1] - centre, centre - interval[0]))
    return f"±{up}" if math.isclose(sum(interval) / 2, centre, abs_tol=1e-6) else f"+{up}/-{down}"


def span(interval: Interval | None) -> str:
    return DASH if interval is None else f"{interval[0]:.1f} to {interval[1]:.1f}"


def duration(seconds: float | None) -> str:
    if seconds is None:
        return DASH
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    return f"{seconds * scale:.{1 if seconds * scale < 10 else 0}f}{unit}"


def table(*headings: str) -> Table:
    """A heading that starts with `<` is of names, which fold and are never cut. The rest are of numbers."""
    result = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading in headings:
        if heading.startswith("<"):
            result.add_column(Text(heading[1:]), overflow="fold")
        else:
            result.add_column(Text(heading), justify="right", no_wrap=True)
    return result


def title(text: str, seed: int) -> Text:
    """The seed is never split from its word, so that it can be found and copied."""
    ending = f"seed {seed}"
    gap = " " if len(text) + len(ending) < 79 else "\n"
    return Text(f"{text},{gap}{ending}", "bold")


def note(text: str) -> Text:
    return Text(text, "dim")


def section(title: str, lines: Iterable[tuple[str, str]]) -> list[Text]:
    """A title and a line about each name; nothing if there are no lines."""
    body = [Text.assemble("- ", (name, "bold"), f": {text}") for name, text in lines]
    return [Text(), Text(title, "bold yellow"), *body] if body else []


def absences(title: str, listed: Iterable[Skipped]) -> list[Text]:
    return section(title, ((absence.name, absence.reason) for absence in listed))


def forfeits(pairings: Iterable[Pairing]) -> list[Text]:
    return section("Forfeits", forfeit_lines(pairings))


def forfeit_lines(pairings: Iterable[Pairing]) -> list[tuple[str, str]]:
    """For each bot that forfeited: how often, and one example."""
    counts: dict[str, int] = {}
    examples: dict[str, str] = {}
    for pairing in pairings:
        for side, first in enumerate(pairing.first_forfeits):
            if first:
                name, other, (number, forfeit) = pairing.players[side], pairing.players[1 - side], first
                counts[name] = counts.get(name, 0) + pairing.forfeits[side]
                examples.setdefault(name, f"Match {number} against {other}, round {forfeit.round}: {forfeit.reason}")
    return [(name, f"{counted(count, 'match', 'matches')}. {examples[name]}") for name, count in counts.items()]


def data_files(given: dict[str, list[str]]) -> list[Text]:
    return section("Data files given to loose bots", ((name, some_of(files)) for name, files in given.items()))


def copies(groups: Iterable[list[str]]) -> list[Text]:
    lines = ((some_of(names), "the same code") for names in groups)
    return section("The same but for comments, layout and names", lines)


def some_of(names: Sequence[str], most: int = 20) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
