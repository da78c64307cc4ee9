"""What `rps challenge` prints: a full page for one bot, a row each for a class."""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.segment import Segment, Segments
from rich.text import Text

from rps.api.challenge import ChallengeResult
from rps.standings.grading import Grade, Showing
from rps.standings.stopping import OPPONENTS, PASS_MARK
from rps.views import cells
from rps.views.short_names import shortened

_COLOURS = {"pass": "green", "lucky": "yellow", "fail": "red", "no entry": "red"}
_SLOW_MOVE = 200e-6
_FIGURES_WIDTH = 56


def _verdict(grade: Grade) -> Text:
    return Text(grade.verdict.upper(), f"bold {_COLOURS[grade.verdict]}")


def _rate(showing: Showing) -> Text:
    return Text(cells.rate(showing.win_rate), "green" if showing.passed else "red")


def _runs(share: float, runs: int) -> str:
    return f"{round(share * runs)} of {runs}" if runs else cells.DASH


def _return(value: float | None) -> str:
    return cells.DASH if value is None else cells.signed(value)


def slow_bots(result: ChallengeResult) -> list[tuple[str, str]]:
    """The slowest first."""
    paces = sorted(((grade.seconds_a_move or 0, grade.name) for grade in result.bots), reverse=True)
    return [(name, f"{cells.duration(pace)} a move") for pace, name in paces if pace >= _SLOW_MOVE]


def tables(result: ChallengeResult, width: int) -> Iterator[RenderableType]:
    yield from (cells.title("freeCodeCamp challenge", result.seed), Text())
    yield from _student(result.bots[0]) if len(result.bots) == 1 else _class(result.bots, width)
    yield from cells.copies(result.copies)
    yield from cells.section("Slow", slow_bots(result))
    yield from cells.absences("Passed over", result.passed_over)
    yield from cells.data_files(result.data_files)
    if result.unfinished:
        yield Text(f"\nStopped before grading {cells.some_of(result.unfinished)}.", "bold yellow")


def _unfolded(note: str) -> RenderableType:
    """A command is not folded, so that it can be copied."""
    words, mark, command = note.partition(": rps ")
    return Segments([Segment(f"{words}:\n  rps {command}\n")]) if mark and note.endswith("--debug") else Text(note)


def _student(grade: Grade) -> Iterator[RenderableType]:
    file = f" ({grade.file})" if grade.file else ""
    outcome = f"freeCodeCamp's own test passes {grade.name}{file} in {grade.passes} of {grade.runs} runs."
    yield Text.assemble(_verdict(grade), ": ", outcome if grade.runs else f"{grade.name}{file}")
    for note in grade.notes:
        yield from (Text(), _unfolded(note))
    if not any(showing.matches for showing in grade.opponents.values()):
        return
    table = cells.table(
        "<Opponent",
        "Win rate\nin the test",
        "95% interval",
        f"Matches at\n{PASS_MARK}% or more",
        "Win rate with\nfresh state",
        "Its mean\nreturn",
    )
    for name, showing in grade.official.items():
        fresh = grade.opponents[name]
        figures = cells.span(showing.interval), _runs(showing.pass_share, showing.matches)
        table.add_row(name, _rate(showing), *figures, _rate(fresh), _return(fresh.mean_return))
    yield from (Text(), table)
    if grade.habits:
        yield from (Text(), Text("Habits", "bold yellow"), *(Text(f"- {line}") for line in grade.habits))


def _class(grades: list[Grade], width: int) -> Iterator[RenderableType]:
    table = cells.table("<Bot", "Verdict", "Runs\npassed", *OPPONENTS, "Fresh\nreturn")
    names = shortened((grade.name for grade in grades), max(width - _FIGURES_WIDTH, 12))
    for grade in grades:
        rates = map(_rate, (grade.official if grade.runs else grade.opponents).values())
        runs = _runs(grade.official_pass_share, grade.runs)
        table.add_row(Text(names[grade.name]), _verdict(grade), runs, *rates, _return(grade.mean_return))
    yield table
    counts = Counter[str](grade.verdict for grade in grades)
    rest = "".join(f"; {verdict}: {counts[verdict]}" for verdict in list(_COLOURS)[1:] if counts[verdict])
    yield Text(f"{counts['pass']} of {len(grades)} pass freeCodeCamp's own test in nine runs of ten{rest}.")
    noted = [grade for grade in grades if grade.file or grade.notes]
    if noted:
        yield from (Text(), Text("Files and notes", "bold yellow"))
    for grade in noted:
        notes = [note for note in grade.notes if not note.endswith("--debug")]
        yield Text.assemble(
            "- ", (grade.name, "bold"), f" ({grade.file})" * bool(grade.file), *[": "][: len(notes)], " ".join(notes)
        )
        yield from (_unfolded(f"  {note}") for note in grade.notes if note not in notes)
