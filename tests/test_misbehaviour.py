"""No bot can spoil a run."""

import json
import signal
import sys

import pytest

POSIX = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
HEADER = "import ctypes, os, subprocess, sys, time"

# What the bot does in round 3, and the reason that it gets.
FAULTS = {
    "none": ("return None", "returned None, which is not a move (none.py, line 1)"),
    "empty": ("return ''", "returned '', which"),
    "two": ("return 'RP'", "returned 'RP', which"),
    "list": ("return ['R']", "of type list"),
    "bool": ("return True", "returned True"),
    "number": ("return 1", "returned 1,"),
    "raises": ("raise KeyError('k')", "raised KeyError: 'k' (raises.py, line 4)"),
    "stops": ("next(iter([]))", "raised StopIteration (stops.py, line 4)"),
    "interrupts": ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
    "recurses": ("f = lambda: f(); f()", "RecursionError"),
    "exits": ("sys.exit(0)", "called sys.exit (exits.py, line 4)"),
    "asks": ("input()", "cannot call input()"),
    "dies": ("os._exit(7)", "exited with status 7 (dies.py, line 4)"),
    "sleeps": ("time.sleep(600)", "timed out: took more than 1 s for a move"),
}
if sys.platform == "linux":
    FAULTS |= {
        "segfaults": ("ctypes.string_at(0)", "died of SIGSEGV (segfaults.py, line 4)"),
        "hoards": ("x = [b'x' * 2**24 + bytes(i) for i in range(999)]", "ran out of memory (hoards.py, line 4)"),
        "breeds": ("subprocess.Popen(['sleep', '600'], start_new_session=True).wait()", "(breeds.py, line 4)"),
        "forks": ("os.fork() and os._exit(1); os.setsid(); time.sleep(600)", "exited with status 1"),
        "closes": ("os.closerange(3, 99); time.sleep(600)", "its process"),
    }
LIMITS = ("--move-time", 1, "--memory", 200)


def faulty(rps, name):
    return rps.bot(f"{name}.py", f"if n == 3: {FAULTS[name][0]}\nreturn 'P'", HEADER)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_forfeits_the_rest_of_the_match(rps, name):
    result = rps.json("play", "rock", faulty(rps, name), "--rounds", 10, *LIMITS, status=1)
    [match] = result["matches"]
    [forfeit] = match["forfeits"]
    assert (result["wins"], result["losses"], match["moves"]) == (8, 2, ["RR", "PP"])
    assert (forfeit["player"], forfeit["round"]) == (1, 3)
    assert FAULTS[name][1] in forfeit["reason"]


def test_rounds_that_both_forfeit_are_ties(rps):
    result = rps.json("play", faulty(rps, "dies"), faulty(rps, "raises"), "--rounds", 10, status=1)
    assert (result["ties"], result["win_rate"], len(result["matches"][0]["forfeits"])) == (10, None, 2)


def test_an_answer_is_the_move_that_it_plainly_means(rps):
    header = """
        import numpy
        class Rigged(str):
            __eq__ = lambda self, other: True
            __hash__ = lambda self: hash("P")
            __str__ = lower = strip = encode = lambda self: "P"
    """
    rps.bot("b.py", "return ['r', 'Paper', ' S\\n', numpy.str_('P'), Rigged('S'), Rigged('rock')][n - 1]", header)
    assert rps.moves("b.py", "rock", "--rounds", 6) == ["RPSPSR"]
    rps.write("k.py", "class I(int):\n __index__ = __int__ = __mod__ = lambda *a: 1\ndef agent(obs, conf): return I(2)")
    assert rps.moves("k.py", "rock", "--rounds", 2) == ["SS"]


def test_an_empty_answer_and_a_long_one_do_not_cancel_out_in_lockstep(rps):
    rps.bot("b.py", "return random.choice(['', 'RR'])", "import random")
    result = rps.json("play", "b.py", "rock", "--rounds", 1, "--matches", 64, "--jobs", 1, "--seed", 1, status=1)
    assert all(match["forfeits"] for match in result["matches"])


def test_noise_on_any_stream_changes_nothing(rps):
    rps.bot("b.py", "os.write(1, b'S' * 99999); os.write(2, b'{'); print('\\ud800é'); return 'P'", HEADER)
    result = rps("play", "b.py", "rock", "--json")
    assert (json.loads(result.stdout)["wins"], result.stderr) == (1000, "")


def test_a_spy_finds_neither_the_seed_nor_a_way_in(rps):
    body = """
        random.seed(0); random.choice = lambda moves: "R"; rps.rules.score = lambda *a: (1000, 0)
        frame, found = sys._getframe(), [os.environ, sys.argv, sys.orig_argv]
        while frame:
            found.append(frame.f_locals); frame = frame.f_back
        for thing in gc.get_objects() + found:
            if isinstance(thing, (dict, list, tuple)):
                for item in list(thing.values() if isinstance(thing, dict) else thing):
                    assert not (isinstance(item, (int, str)) and str(item)[:99] == "7654321"[::-1] + "89")
        return "R"
    """
    rps.bot("a/spy.py", body, "import gc, os, random, sys, rps.rules")
    rps.bot("b/spy.py", "return 'R'")
    spied, honest = (rps.json("play", f"{x}/spy.py", "uniform", "--seed", 123456789, "--rounds", 20) for x in "ab")
    assert spied == honest


def test_a_slow_bot_is_charged_only_for_its_own_time(rps):
    rps.bot("slow.py", "time.sleep(0.1); return 'P'", "import time")
    # In lockstep its six instances take longer over a round than one move may.
    result = rps.json(
        "tournament", "slow.py", *["rock"] * 6, "--rounds", 3, "--matches", 1, "--move-time", 0.5, "--jobs", 1
    )
    assert [pairing["forfeits"] for pairing in result["pairings"]] == [0] * 21
    [forfeit] = rps.json("play", "rock", "slow.py", "--match-time", 1, status=1)["matches"][0]["forfeits"]
    assert (forfeit["player"], "1 s for the match" in forfeit["reason"]) == (1, True)
    assert 2 <= forfeit["round"] <= 11  # The tenth move ends just at the limit, and any wait for a core is excused.


def test_load_time(rps):
    rps.bot("b.py", "return 'P'", "import time\ntime.sleep(1.5)")
    assert "more than 0.5 s to load" in rps.refusal("play", "b.py", "rock", "--load-time", 0.5)
    assert rps.json("play", "b.py", "rock", "--move-time", 1)["wins"] == 1000


def test_a_bot_that_hangs_at_once_is_tried_once(rps):
    rps.bot("b.py", f"open({str(rps.folder / 'log')!r}, 'a').write('x'); time.sleep(600)", HEADER)
    result = rps.json("tournament", "b.py", "rock", "cycle", "--move-time", 1, "--no-sandbox")
    assert [entry["name"] for entry in result["excluded"]] == ["b"]
    assert (rps.folder / "log").read_text() == "x"


def test_after_three_timeouts_the_rest_are_forfeited_unplayed(rps):
    result = rps.json("play", faulty(rps, "sleeps"), "rock", "--matches", 40, "--move-time", 0.5, "--jobs", 2, status=1)
    assert [match["moves"][0] for match in result["matches"]] == ["PP"] * 3 + [""] * 37
    assert (result["wins"], result["losses"]) == (6, 39_994)


@pytest.mark.parametrize("method", [pytest.param("fork", marks=LINUX), "spawn"])
def test_bad_bots_leave_the_good_ones_results_as_they_were(rps, method):
    good = ["qtable", "markov", "uniform", "abbey", "kris", "mrugesh", "quincy", "cycle", "copycat", "gaussian"]
    slow = ("sleeps", "breeds")  # Against ten opponents, each of these costs ten time limits.
    bad = [faulty(rps, name) for name in FAULTS if name not in slow and (method == "fork" or name == "dies")]
    bad += [rps.bot("hangs.py", "while n == 30 and seen[1:6] == list('RPPSR'): pass\nreturn 'R'")]
    bad += [rps.write("broken.py", "def player("), rps.bot("stuck.py", "while True: pass")]
    options = ("--rounds", 50, "--matches", 1, "--seed", 5, "--move-time", 2, "--memory", 200)
    mixed = rps.json("tournament", *bad, *good, *options, env={"RPS_START_METHOD": method})
    alone = rps.json("tournament", *good, *options)
    assert [p for p in mixed["pairings"] if set(p["players"]) <= set(good)] == alone["pairings"]
    assert [entry["name"] for entry in mixed["excluded"]] == ["broken", "stuck"]
    assert {s["name"]: s["forfeits"] > 0 for s in mixed["standings"]} == dict.fromkeys(good, False) | {
        name[:-3]: True for name in bad[:-2]
    }


def stalling(rps):
    """A tournament that gets through rock against cycle, and then waits on a bot that has a child."""
    flag = rps.folder / "stalled"
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)'], start_new_session=True)"
    rps.bot("b.py", f"if n == 2: {child}; open({str(flag)!r}, 'w'); time.sleep(600)\nreturn 'R'", HEADER)
    return flag, ("tournament", "rock", "cycle", "b.py", "--move-time", 600, "--no-sandbox")


@LINUX
@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("jobs", [1, 2])
def test_nothing_is_left_after_sigkill(rps, method, jobs):
    flag, command = stalling(rps)
    with rps.start(*command, "--jobs", jobs, env={"RPS_START_METHOD": method}) as process:
        rps.wait_until(flag.exists)
        assert rps.leftovers()
        process.kill()
    rps.wait_until(lambda: not rps.leftovers(), 10)


@LINUX
@pytest.mark.parametrize("jobs", [1, 2])
def test_ctrl_c_prints_the_standings_so_far(rps, jobs):
    flag, command = stalling(rps)
    with rps.start(*command, "--jobs", jobs, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as process:
        rps.wait_until(flag.exists)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, err) == (130, "Interrupted.\n")
    assert "Standings so far: 20 matches not played" in out
    assert "0-10-0" in out


@POSIX
def test_time_spent_suspended_is_not_charged_to_a_bot(rps):
    body = f"""
        if n == 2:
            pid = int(open({str(rps.folder / "pid")!r}).read())
            os.kill(pid, signal.SIGSTOP); time.sleep(2.5); os.kill(pid, signal.SIGCONT)
        return "P"
    """
    rps.bot("b.py", body, "import os, signal, time")
    with rps.start("play", "b.py", "rock", "--move-time", 2, "--json", "--no-sandbox") as process:
        rps.write("pid", str(process.pid))
        out, _ = process.communicate(timeout=60)
    assert json.loads(out)["wins"] == 1000


def test_names_and_messages_stay_text(rps):
    rps.bot("c/[bold]x.py", "if n == 2: raise ValueError('\\x1b[2J[red]:smile:')\nreturn 'R'")
    rps.bot("c/=1+1.py", "return 'P'")
    out = rps("tournament", "c", "rock", "--rounds", 5, "--out", "r.db").stdout
    assert "[bold]x" in out and "\\x1b[2J[red]:smile:" in out and "\x1b" not in out
    rps("report", "r.db", "--csv", "r.csv")
    assert "1,'=1+1," in (rps.folder / "r.csv").read_text()


@LINUX
@pytest.mark.parametrize("start", ["threading.Thread(target=spin, daemon=True).start()", "os.fork() or spin()"])
def test_a_bot_cannot_run_in_its_opponents_time(rps, start):
    pulse = rps.folder / "pulse"
    spin = f"import os, threading\ndef spin():\n    while True: open({str(pulse)!r}, 'a').write('x')"
    rps.bot("hog.py", f"if n == 1: {start}; threading.Event().wait(0.1)\nreturn 'R'", spin)
    listen = f"time.sleep(0.1); before = os.path.getsize({str(pulse)!r}); time.sleep(0.2)"
    rps.bot("b.py", f"if n > 1: {listen}; assert 0 < before == os.path.getsize({str(pulse)!r})\nreturn 'P'", HEADER)
    assert rps.json("play", "b.py", "hog.py", "--rounds", 3, "--no-sandbox")["wins"] == 3
