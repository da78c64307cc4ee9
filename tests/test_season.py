"""`rps report` of several files."""

import csv
import sqlite3
from contextlib import closing

import pytest
from rich.cells import cell_len

import rps as api
from rps.api.season import SeasonResult, Week
from rps.standings.season import rank_season
from rps.views.season import tables

WEEKS = ["week1.db", "week2.db", "week3.db"]


def week(rps, file, **moves):
    """Each entrant repeats one move, so that the places are known."""
    folder = file.replace(".", "_").replace("/", "_")
    for name, move in moves.items():
        rps.write(f"{folder}/{name}.py", f"def player(prev):\n    return {move!r}\n" if move else "def player(:\n")
    rps("tournament", folder, "--rounds", 5, "--matches", 1, "--jobs", 1, "--out", file)


def test_a_season_in_the_terminal_the_csv_the_json_and_python(rps):
    week(rps, "week1.db", ada="P", bob="R", cy="R", dot="R")
    week(rps, "week2.db", Ada="R", bob="P", dot=None)
    week(rps, "week3.db", Ada="S", bob="P", cy="P", eve=None)
    expected = [
        ["1", "Ada", "8", "1", "1", "2", "1"],
        ["2", "bob", "7", "-1", "2", "1", "2"],
        ["3", "cy", "5", "", "2", "", "2"],
        ["4", "dot", "3", "", "2", "", ""],
        ["5", "eve", "0", "", "", "", ""],
    ]
    for _ in range(2):
        document = rps.json("report", *WEEKS, "--csv", "season.csv")
    sheet = list(csv.reader((rps.folder / "season.csv").read_text().splitlines()))
    assert sheet == [["rank", "name", "total", "movement", "week1", "week2", "week3"], *expected]
    assert document["weeks"][0] == {"name": "week1", "matches_missing": 0}
    assert document["standings"][2] == {"rank": 3, "name": "cy", "places": [2, None, 2], "movement": None, "total": 5}
    lines = [" ".join(line.split()) for line in rps("report", *WEEKS).stdout.splitlines()]
    assert lines[0] == "Season of 3 weeks: 5 entrants"
    assert lines[4:7] == ["1 Ada 8 ▲1 1 2 1", "2 bob 7 ▼1 2 1 2", "3 cy 5 - 2 - 2"]
    season = api.season(rps.folder / file for file in WEEKS)
    assert [(s.name, s.total) for s in season.standings] == [(row[1], int(row[2])) for row in expected]


def test_weeks_that_are_doubled_missing_unfinished_or_named_alike(rps):
    (rps.folder / "later").mkdir()
    week(rps, "r.db", ada="P", bob="R", cy="S")
    (rps.folder / "later/r.db").write_bytes((rps.folder / "r.db").read_bytes())
    with closing(sqlite3.connect(rps.folder / "later/r.db")) as database, database:
        database.execute("DELETE FROM matches WHERE first = 1")
    assert "named twice" in rps.refusal("report", "r.db", "later/../r.db")
    assert "nothing.db" in rps.refusal("report", "r.db", "nothing.db")
    assert "write over later/r.db" in rps.refusal("report", "r.db", "later/r.db", "--csv", "later/r.db")
    shown = rps("report", "r.db", "later/r.db").stdout
    assert "Week 2 is unfinished, with 2 matches not played" in shown
    assert "later/r.db" in shown
    with pytest.raises(api.RpsError, match="at least one"):
        api.season([])


def test_spellings_are_one_entrant_unless_a_week_has_both():
    standings = rank_season([{"Zoe\u0308": 1, "al": 2, "Al": 3}, {"zoë": 2, "Al": 1}])
    assert [(s.rank, s.name, s.places) for s in standings] == [
        (1, "zoë", (1, 2)),
        (2, "Al", (3, 1)),
        (3, "al", (2, None)),
    ]


@pytest.mark.parametrize("width", [50, 80])
def test_a_long_season_loses_no_week_in_a_narrow_terminal(width):
    from rich.console import Console

    names = [f"cs101_homework3_submission_of_student{number:02}" for number in range(12)]
    standings = rank_season([{name: place for place, name in enumerate(names, 1)}] * 30)
    console = Console(width=width, color_system=None)
    with console.capture() as captured:
        for part in tables(SeasonResult([Week(f"autumn_term_week{n}", 0) for n in range(30)], standings, None), width):
            console.print(part)
    lines = captured.get().splitlines()
    assert max(map(cell_len, lines)) <= width
    assert [place for line in lines if "student11" in line for place in line.split()[4:]] == ["12"] * 30
    assert all(f"week{number} " in " ".join(lines) for number in range(30))
