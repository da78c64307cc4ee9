"""Results as CSV, for a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

from rps.api.challenge import ChallengeResult
from rps.api.scoreboard import TournamentResult
from rps.api.season import SeasonResult
from rps.standings.stopping import OPPONENTS
from rps.views.cells import some_of


def _cell(value: object) -> object:
    """A spreadsheet takes text that starts with one of these for a formula, unless a quote comes first."""
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return round(value, 3) if isinstance(value, float) else value


def _sheet(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([headings, *([_cell(value) for value in row] for row in rows)])
    # Excel needs the byte-order mark to read accents, and other readers are spared it when there are none.
    return text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig")


def of_tournament(result: TournamentResult) -> bytes:
    """The standings, and then the excluded entrants with the reason."""
    names = (
        "rank",
        "name",
        "win_rate",
        "mean_return",
        "elo",
        "points",
        "won",
        "drawn",
        "lost",
        "worst_opponent",
        "forfeits",
        *("nash_weight", "nash_return") * (result.plan.rank_by == "nash"),
    )
    bounds = ("return_low", "return_high", "elo_low", "elo_high")
    rows = [
        [*(getattr(s, name) for name in names), *(s.return_interval or (None, None)), *s.elo_interval, None]
        for s in result.standings
    ]
    rows += [[None, a.name, *[None] * (len(names) + len(bounds) - 2), a.reason] for a in result.excluded]
    plan, same_as = result.plan, _same_as(result.plan.copies)
    for row in rows:
        name = str(row[1])
        row += [plan.files.get(name), " ".join(plan.remarks.get(name, ())), same_as.get(name)]
    return _sheet([*names, *bounds, "excluded", "file", "notes", "same_as"], rows)


def of_season(result: SeasonResult) -> bytes:
    rows = ([s.rank, s.name, s.total, s.movement, *s.places] for s in result.standings)
    return _sheet(["rank", "name", "total", "movement", *(week.name for week in result.weeks)], rows)


def of_key(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    return _sheet(headings, rows)


def of_challenge(result: ChallengeResult) -> bytes:
    """The columns under the opponents' own names are with fresh state."""
    columns = [f"{opponent}_pass_share" for opponent in OPPONENTS], [f"{opponent}_official" for opponent in OPPONENTS]
    headings = ["name", "passed", *OPPONENTS, *columns[0], "official_pass_share", "notes"]
    headings += ["verdict", "file", "runs", *columns[1], "same_as"]
    same_as = _same_as(result.copies)
    rows: list[list[object]] = [
        [
            *(grade.name, grade.passed),
            *(showing.win_rate for showing in grade.opponents.values()),
            *(showing.pass_share for showing in grade.opponents.values()),
            *(grade.official_pass_share, " ".join(grade.notes), grade.verdict, grade.file, grade.runs),
            *(showing.win_rate for showing in grade.official.values()),
            same_as.get(grade.name),
        ]
        for grade in result.bots
    ]
    for name in result.unfinished:
        rows.append([{"name": name, "notes": "Grading was stopped first."}.get(heading) for heading in headings])
    return _sheet(headings, rows)


def _same_as(copies: list[list[str]]) -> dict[str, str]:
    return {name: some_of([other for other in group[:21] if other != name]) for group in copies for name in group}
