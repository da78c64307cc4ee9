"""`--out` and `rps report`."""

import random
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import rps as api

QUICK = ("--rounds", 20, "--matches", 3, "--out", "r.db")


def counts(result):
    return result["matches_played"], result["matches_reused"]


def tables(result):
    return {key: value for key, value in result.items() if key not in ("matches_played", "matches_reused")}


def stored(rps, name="r.db"):
    try:
        with closing(sqlite3.connect(f"{(rps.folder / name).as_uri()}?mode=rw", uri=True)) as database:
            return database.execute("SELECT count(*) FROM moves").fetchone()[0]
    except sqlite3.OperationalError:
        return 0


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout"])
def test_a_second_run_and_a_report_play_nothing_and_say_the_same(rps, format):
    command = (
        "tournament",
        "qtable",
        "uniform",
        "abbey",
        rps.bot("b.py", "return 'R' * (n < 9)"),
        "kris",
        *QUICK,
        "--format",
        format,
    )
    first, second, report = rps.json(*command), rps.json(*command), rps.json("report", "r.db")
    assert tables(first) == tables(second) == tables(report)
    assert counts(second) == counts(first)[::-1]
    assert rps(*command).stdout == rps("report", "r.db").stdout


def test_every_move_is_kept_from_either_side(rps):
    seed = rps.json("tournament", "uniform", "qtable", *QUICK)["seed"]
    assert counts(rps.json("tournament", "qtable", "uniform", *QUICK)) == (0, 3)
    replayed = api.play("qtable", "uniform", seed=seed, rounds=20, matches=3)
    assert [m.moves for m in api.report(rps.folder / "r.db").matches] == [m.moves for m in replayed.matches]


def test_only_what_changed_is_played(rps):
    body = "return open(helper.name).read() if n == 9 else 'S' if os.path.exists('flag.txt') else 'R'"
    rps.bot("a/RPS.py", body, "import helper, os")
    rps.write("a/helper.py", "name = 'move' + '.txt'")
    rps.write("a/move.txt", "P")

    def run(*more):
        return counts(rps.json("tournament", "a", "rock", "cycle", *QUICK, *more))

    assert run() == (9, 0)
    assert run("kris") == (9, 9)
    rps.write("a/__pycache__/unused.pyc", "x")
    rps.write("a/.git/HEAD", "x")
    assert run() == (0, 9)
    for name, text in [("move.txt", "S"), ("helper.py", "name = 'move.txt'"), ("flag.txt", "")]:
        rps.write(f"a/{name}", text)
        assert run() == (6, 3)
    rps.bot("a/RPS.py", "return 'R'")
    assert run() == (6, 3)
    rps.bot("a/RPS.py", body, "import helper, os")
    assert run() == (0, 9)
    assert run("--matches", 4) == (3, 9)
    assert run("qtable:memory=1") == run("qtable:memory=2") == (9, 9)


def test_a_file_that_was_read_before_a_crash_counts_too(rps):
    rps.bot(
        "a/RPS.py", "return open(f'{n}.txt').read() if n == 1 or open(f'{n}.txt').read() else os._exit(1)", "import os"
    )
    rps.write("a/1.txt", "R")
    rps.write("a/2.txt", "")
    command = ("tournament", "a", "rock", *QUICK, "--rounds", 2)
    assert rps.json(*command)["pairings"][0]["forfeits"] == 3
    rps.write("a/2.txt", "P")
    assert rps.json(*command)["pairings"][0]["wins"] == 3


def test_the_file_moves_with_its_bots(rps, samples):
    shutil.copytree(samples / "with_sibling", rps.folder / "old" / "bot", copy_function=shutil.copy)
    rps("tournament", "old/bot", "rock", *QUICK)
    (rps.folder / "old").rename(rps.folder / "new")
    assert counts(rps.json("tournament", "new/bot", "rock", *QUICK)) == (0, 3)


@pytest.mark.skipif(sys.platform == "win32", reason="would start a thousand interpreters")
def test_killed_again_and_again_it_ends_as_an_unbroken_run(rps):
    rps.bot("writer.py", "open('log', 'w').close(); return random.choice('RPS')", "import random")
    command = (
        "tournament",
        "qtable",
        "markov",
        "mrugesh",
        "uniform",
        "writer.py",
        "--seed",
        9,
        "--rounds",
        100,
        "--matches",
        48,
    )
    unbroken, moments = rps.json(*command), random.Random(1)
    for attempt in range(20):
        before = stored(rps)
        with rps.start(*command, "--out", "r.db") as process:
            if attempt % 4:
                rps.wait_until(lambda: stored(rps) > before or process.poll() is not None)  # noqa: B023
            time.sleep(moments.uniform(0, 0.03 if attempt % 4 else 0.3))
            process.kill()
    resumed = rps.json(*command, "--out", "r.db")
    assert tables(resumed) == tables(unbroken)
    assert resumed["matches_reused"] > 0
    rps.wait_until(lambda: not rps.leftovers(), 10)


@pytest.mark.parametrize("option", [("--seed", 2), ("--rounds", 21), ("--move-time", 1), ("--memory", 99)])
def test_conflicting_settings_are_refused(rps, option):
    command = ("tournament", "rock", "kris", *QUICK, "--seed", 1)
    rps(*command)
    before = (rps.folder / "r.db").read_bytes()
    assert f"other settings: {option[0][2:]}" in rps.refusal(*command, *option)
    assert (rps.folder / "r.db").read_bytes() == before


def test_foreign_newer_and_damaged_files_are_refused_untouched(rps):
    rps("tournament", "rock", "kris", *QUICK)
    rps.write("text.db", "somebody's notes, which are long enough to be taken for a header" * 9)
    rps.write("cut.db", (rps.folder / "r.db").read_bytes()[:5000])
    for name, statement in [("other.db", "CREATE TABLE t (x)"), ("r.db", "PRAGMA user_version = 99")]:
        with closing(sqlite3.connect(rps.folder / name)) as database:
            database.execute(statement)
    for name, message in [
        ("text.db", "not an rps"),
        ("other.db", "not an rps"),
        ("r.db", "newer"),
        ("cut.db", "damaged"),
    ]:
        before = (rps.folder / name).read_bytes()
        assert message in rps.refusal("tournament", "rock", "kris", "--out", name)
        assert message in rps.refusal("report", name)
        assert (rps.folder / name).read_bytes() == before
    assert "no results file" in rps.refusal("report", "nope.db")


def test_a_report_never_writes_over_the_results(rps):
    rps("tournament", "rock", "kris", *QUICK)
    assert "write over" in rps.refusal("report", "r.db", "--csv", "./r.db")
    assert stored(rps) == 3


def test_a_second_writer_is_refused_and_a_reader_is_not(rps):
    rps.bot("b.py", "time.sleep(600 * (n - 1)); return 'R'", "import time, sys")
    command = ("tournament", "rock", "kris", "b.py", *QUICK, "--move-time", 600)
    with rps.start(*command) as process:
        rps.wait_until(lambda: stored(rps) == 3)
        assert "in use" in rps.refusal(*command)
        assert rps.json("report", "r.db")["matches_missing"] == 6
        process.kill()
    rps.wait_until(lambda: not rps.leftovers(), 10)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on file size")
def test_a_full_disk_loses_nothing(rps):
    import resource

    command = ("tournament", "rock", "mrugesh", "--matches", 400, "--out", "r.db")
    message = rps.refusal(*command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000,) * 2))
    assert "disk is full" in message
    kept = stored(rps)
    assert kept > 0
    assert counts(rps.json(*command)) == (400 - kept, kept)


def test_a_file_of_format_1_opens_whole(rps):
    with closing(sqlite3.connect(rps.folder / "r.db")) as database:
        database.executescript((Path(__file__).parent / "data" / "results_1.sql").read_text())
    result = api.report(rps.folder / "r.db")
    assert [(s.name, s.mean_return) for s in result.standings] == [("kris", 4.5), ("returns_none", -1.5), ("rock", -3)]
    assert (result.seed, result.matches[0].moves) == (1, ("RRRRR", "PPPPP"))
    assert result.matches[1].forfeits[0].round == 4
