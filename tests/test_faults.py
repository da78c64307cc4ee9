"""The machine's fault is never a bot's."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import rps as api
from rps.seats import cores, watchdog

LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
QUICK = ("--rounds", 5, "--matches", 4, "--out", "r.db")
RELEASED = Path(__file__).parent / "data" / "released"


def counts(result):
    return result["matches_played"], result["matches_reused"], result["pairings"][0]["forfeits"]


@pytest.mark.skipif(not shutil.which("bwrap"), reason="needs bubblewrap, to mount a small disk")
@pytest.mark.parametrize(
    "work",
    [
        "open('log', 'wb').write(bytes(2 << 20))",
        "with tempfile.TemporaryFile() as f: f.write(bytes(2 << 20))",
        "try: open('log', 'wb').write(bytes(2 << 20))\nexcept OSError: return 'S'",
    ],
)
def test_a_full_disk_stops_the_run_and_it_resumes_rightly(rps, work):
    rps.bot("b.py", f"if n == 1: return 'P'\n{work}\nreturn 'P'", "import tempfile")
    command = ["tournament", "b.py", "rock", *map(str, QUICK)]
    small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", str(1 << 20), "--tmpfs", rps.temporary]
    stopped = subprocess.run(
        [*small_disk, sys.executable, "-m", "rps", *command],
        cwd=rps.folder,
        env=rps.env,
        capture_output=True,
        text=True,
    )
    assert (stopped.returncode, stopped.stderr.count("\n")) == (2, 1), stopped.stderr
    assert "No space left" in stopped.stderr and "TMPDIR" in stopped.stderr
    result = rps.json(*command)
    assert (counts(result), result["pairings"][0]["wins"]) == ((4, 0, 0), 20)


def test_a_bot_cannot_stop_a_run_by_claiming_that_the_disk_is_full(rps):
    rps.bot("b.py", "if n > 1: raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))\nreturn 'P'", "import errno, os")
    assert counts(rps.json("tournament", "b.py", "rock", *QUICK)) == (4, 0, 4)


def with_descriptors(limit):
    import resource

    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))}


@LINUX
def test_a_lack_of_descriptors_stops_the_run(rps):
    command = ("tournament", *["rock"] * 12, *QUICK, "--jobs", 1)
    assert "Too many open files" in rps.refusal(*command, **with_descriptors(30))
    assert not any(pairing["forfeits"] for pairing in rps.json(*command)["pairings"])


@LINUX
def test_a_bots_open_files_never_add_up(rps):
    rps.bot("b.py", "return 'P'", "kept = [open(__file__) for _ in range(3)]")
    assert rps.moves("b.py", "rock", "--rounds", 1, "--matches", 40, **with_descriptors(64)) == ["P"] * 40


@LINUX
@pytest.mark.parametrize("limit", [("--move-time", 0.3), ("--match-time", 0.5)])
def test_waiting_for_a_core_is_not_charged(rps, limit):
    rps.bot(
        "b.py", "end = time.process_time() + 0.12\nwhile time.process_time() < end: pass\nreturn 'P'", "import time"
    )
    core = {min(os.sched_getaffinity(0))}
    pinned = {"preexec_fn": lambda: os.sched_setaffinity(0, core)}
    with ExitStack() as stack:
        for _ in range(4):
            hog = subprocess.Popen(
                ["timeout", "60", "sh", "-c", "while :; do :; done"], start_new_session=True, **pinned
            )
            stack.enter_context(hog)
            stack.callback(hog.terminate)
        assert rps.moves("b.py", "rock", "--rounds", 2, *limit, **pinned) == ["PP"]


def test_a_program_starts_on_the_time_for_loading(rps):
    rps.write("slow.py", "import time\ntime.sleep(1)\nwhile True: print(input() or 'P')")
    command = (f'exec:"{sys.executable}" slow.py', "rock", "--rounds", 2, "--move-time", 0.5)
    assert rps.moves(*command, "--match-time", 0.9) == ["PR"]
    [match] = rps.json("play", *command, "--load-time", 0.5, status=1)["matches"]
    assert "0.5 s to load" in match["forfeits"][0]["reason"]


def test_a_higher_limit_plays_again_what_the_lower_one_forfeited(rps):
    rps.bot("slow.py", "time.sleep(0.4 * (n == 2)); return 'P'", "import time")
    rps.bot("crash.py", "return 'P' * (n < 2)")
    command = ("tournament", "rock", "slow.py", "crash.py", "--format", "gauntlet", *QUICK)
    assert counts(rps.json(*command, "--move-time", 0.1)) == (8, 0, 4)
    assert counts(rps.json(*command)) == (4, 4, 0)
    assert "move-time 5.0, not 0.1" in rps.refusal(*command, "--move-time", 0.1)


@pytest.mark.parametrize("flags", [[], ["--explain"], ["--keep-state"], ["--verbose"]])
def test_a_bot_that_hangs_late_has_one_result(rps, flags):
    rps.bot("b.py", "time.sleep(600 * (n == 9)); return 'P'", "import time")
    command = ("play", "b.py", "rock", "--rounds", 10, "--matches", 6, "--move-time", 0.2, *flags)
    assert rps.json(*command, status=1)["win_rate"] == 40


def test_a_reader_with_a_half_read_cursor_holds_nothing_up(rps):
    rps("tournament", "rock", "kris", *QUICK)
    with closing(sqlite3.connect(rps.folder / "r.db")) as reader:
        cursor = reader.execute("SELECT * FROM moves")
        assert cursor.fetchone()
        assert counts(rps.json("tournament", "rock", "kris", "cycle", *QUICK)) == (8, 4, 0)
    assert len(api.report(rps.folder / "r.db").matches) == 12


def test_a_released_results_file_opens_whole_extends_and_repeats(rps):
    shutil.copytree(RELEASED, rps.folder, dirs_exist_ok=True, copy_function=shutil.copy)
    before, expected = (rps.folder / "results.db").read_bytes(), json.loads((RELEASED / "results.json").read_text())
    report = rps.json("report", "results.db")
    assert report["pairings"] == expected["pairings"]
    for now, then in zip(report["standings"], expected["standings"], strict=True):
        assert [now[key] for key in ("name", "mean_return")] == [then[key] for key in ("name", "mean_return")]
    assert (rps.folder / "results.db").read_bytes() == before
    stored = api.report(rps.folder / "results.db").matches
    again = api.tournament([rps.folder / "class", "abbey", "uniform"], seed=7, rounds=50, matches=3).matches
    assert [(m.players, m.moves, m.forfeits) for m in again] == [(m.players, m.moves, m.forfeits) for m in stored]
    command = ("tournament", "class", "abbey", "uniform", "kris", "--rounds", 50, "--matches", 3, "--out", "results.db")
    assert counts(rps.json(*command))[:2] == (12, 18)


@LINUX
def test_a_callers_process_is_never_pinned():
    seen = []

    def look(*_):
        seen.append(os.sched_getaffinity(0))
        return "R"

    before = os.sched_getaffinity(0)
    api.play(look, "rock", rounds=2)
    api.play("rock", "kris", rounds=6000, progress=look)
    api.play("rock", "kris", rounds=2, on_round=look)
    assert seen == [before] * 11


@LINUX
@pytest.mark.parametrize(
    ("files", "most"),
    [
        ({"cpu.max": "50000 100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "100000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu.max": "max 100000\n", "cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, None),
    ],
)
def test_a_containers_quota_limits_the_jobs(rps, files, most):
    for name, text in files.items():
        rps.write(name, text)
    assert cores.available(rps.folder) == (most or len(os.sched_getaffinity(0)))


def test_an_open_spiel_without_the_bots_is_a_message(rps):
    rps.write("site/pyspiel.py", "")
    assert "no RoShamBo bots" in rps.refusal("benchmark", "rock", env={"PYTHONPATH": str(rps.folder / "site")})


def test_a_crash_has_its_line_whatever_the_path(rps):
    folder = "university/xé" if sys.platform == "win32" else "\\university\\xé"
    rps.bot(f"{folder}/RPS.py", "os._exit(3)", "import os")
    [match] = rps.json("play", folder, "rock", status=1)["matches"]
    assert match["forfeits"][0]["reason"] == "its process exited with status 3 (RPS.py, line 4)"


@pytest.mark.skipif(sys.platform == "linux", reason="there /proc is about our own processes")
def test_no_stranger_in_proc_keeps_a_sleeping_bot_off_the_clock():
    assert {watchdog.usage(pid) for pid in range(1, 500)} == {watchdog.Usage()}
