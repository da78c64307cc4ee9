"""What `rps challenge` prints: a full page for one bot, a row each for a class."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from rps.api.challenge import ChallengeResult
from rps.standings.grading import OPPONENTS, PASS_MARK, RUNS, Grade, Showing
from rps.views import cells


def _verdict(passed: bool) -> Text:
    return Text("PASS", "bold green") if passed else Text("FAIL", "bold red")


def _rate(showing: Showing) -> Text:
    return Text(cells.rate(showing.win_rate), "green" if showing.passed else "red")


def _runs(share: float) -> str:
    return f"{round(share * RUNS)} of {RUNS}"


def tables(result: ChallengeResult) -> Iterator[RenderableType]:
    yield from (cells.title(f"freeCodeCamp challenge: {RUNS} matches an opponent", result.seed), Text())
    yield from _student(result.bots[0]) if len(result.bots) == 1 else _class(result.bots)
    yield from cells.absences("Passed over", result.passed_over)
    yield from cells.data_files(result.data_files)


def _student(grade: Grade) -> Iterator[RenderableType]:
    table = cells.table(
        "<Opponent",
        "Win\nrate",
        "95% interval",
        "Mean\nreturn",
        f"Matches at\n{PASS_MARK}% or more",
        "Win rate in the\nofficial test",
    )
    for name, showing in grade.opponents.items():
        figures = cells.span(showing.interval), cells.signed(showing.mean_return), _runs(showing.pass_share)
        table.add_row(name, _rate(showing), *figures, _rate(grade.official[name]))
    yield table
    rule = f"a mean win rate of {PASS_MARK}% against each, with fresh state"
    yield Text.assemble("\n", _verdict(grade.passed), f": {grade.name} {'has' if grade.passed else 'needs'} {rule}.")
    yield Text(f"freeCodeCamp's own test passes it in {_runs(grade.official_pass_share)} runs.")
    for note in grade.notes:
        yield Text(f"\n{note}")


def _class(grades: list[Grade]) -> Iterator[RenderableType]:
    table = cells.table("<Bot", "Verdict", *OPPONENTS, "Mean\nreturn", "Official\ntest passes")
    for grade in grades:
        rates = map(_rate, grade.opponents.values())
        table.add_row(
            Text(grade.name),
            _verdict(grade.passed),
            *rates,
            cells.signed(grade.mean_return),
            _runs(grade.official_pass_share),
        )
    yield table
    yield Text(
        f"{sum(grade.passed for grade in grades)} of {len(grades)} pass: a mean win rate of {PASS_MARK}% against each."
    )
    yield from cells.section("Notes", ((grade.name, " ".join(grade.notes)) for grade in grades if grade.notes))
