"""`rps challenge` and `rps.fcc`."""

import csv
import json
import os
import random
import re
import runpy
import shlex
import signal
import subprocess
import sys

import pytest

from rps import fcc
from rps.entrants.catalogue import shipped_folder
from rps.standings.stopping import LOOKS, is_counted_out, verdict_of

# Learns what follows each pair of rounds, which is enough for all four opponents.
LEARNER = """
import collections, random
counts, rounds, mine = collections.defaultdict(collections.Counter), [], ["R"]
def player(prev):
    if not prev:
        {reset}
    else:
        for depth in (1, 2, 3):
            for key in [tuple(rounds[-depth:])]:
                counts[key].update({{m: -0.1 * n for m, n in counts[key].items()}})
                counts[key][prev] += 1
        rounds.append(prev + mine[0])
    guess = max("RPS", key=lambda move: sum(9 ** d * counts[tuple(rounds[-d:])][move] for d in (1, 2, 3)))
    mine[0] = "PSR"["RPS".index(guess)]
    return {answer}
"""
RESET = "counts.clear(); rounds.clear()"


def learner(reset=RESET, answer="mine[0]"):
    return LEARNER.format(reset=reset, answer=answer)


def grade(rps, source, status, *options):
    [bot] = rps.json("challenge", rps.write("RPS.py", source), "--seed", 1, *options, status=status)["bots"]
    return bot, " ".join(bot["notes"])


ONCE = ("--runs", 1)


def test_a_good_bot_passes_after_a_few_runs_and_is_found_unnamed(rps):
    assert "no RPS.py here" in rps.refusal("challenge")
    rps.write("RPS.py", learner())
    [bot] = rps.json("challenge", "--seed", 1)["bots"]
    assert (bot["verdict"], bot["passed"], bot["notes"], bot["official"]["runs"]) == ("pass", True, [], 6)
    assert all(showing["pass_share"] == 1 and showing["win_rate"] > 60 for showing in bot["opponents"].values())
    assert bot["official"]["win_rates"]["kris"] == pytest.approx(bot["opponents"]["kris"]["win_rate"])


def test_a_weak_bot_is_told_where_and_its_habits(rps):
    out = rps("challenge", "kris", status=1).stdout
    assert "FAIL" in out and "0 of 3 runs" in out and "under 60% against abbey" in out and "Habits" in out


def test_a_spelling_that_only_rps_takes(rps):
    bot, _ = grade(rps, learner(answer="mine[0].lower()"), 1, *ONCE)
    assert (bot["verdict"], bot["official"]["win_rates"]["kris"]) == ("fail", None)
    assert 'Cure: return "R", "P" or "S"' in bot["notes"][0]


def test_a_non_move_that_only_freecodecamp_lets_go(rps):
    bot, notes = grade(rps, learner(answer="prev and mine[0]"), 0, *ONCE)
    assert bot["verdict"] == "pass" and "round 1 against abbey, it returned ''" in notes


def test_state_that_leaks_between_matches(rps):
    bot, notes = grade(rps, learner(reset="pass", answer="mine[0] if len(rounds) < 1000 else 'R'"), 1)
    assert bot["verdict"] == "fail" and "state leaks" in notes and "Cure: clear its state" in notes


def test_a_parameter_without_a_default_fails_with_that_cause_first(rps):
    bot, _ = grade(rps, learner().replace("player(prev)", "player(prev, history)"), 1)
    assert bot["verdict"] == "fail" and "give every other parameter a default" in bot["notes"][0]
    assert all(showing["win_rate"] > 60 for showing in bot["opponents"].values())


def test_a_bot_that_counts_on_the_order_passes(rps):
    source = learner(
        reset=f"{RESET}; player.match = getattr(player, 'match', 0) + 1",
        answer="'R' if player.match == 1 and ''.join(r[0] for r in rounds[-10:]) in 'RPPSR' * 3 else mine[0]",
    )
    bot, notes = grade(rps, source, 0, "--runs", 2)
    assert bot["verdict"] == "pass" and bot["opponents"]["quincy"]["win_rate"] < 60
    assert "relies on the order" in notes and "Cure" not in notes


def test_a_weak_bot_that_crashes_hears_of_the_crash_first_and_can_debug_it(rps):
    source = "seen = []\ndef player(prev):\n    seen.append(prev)\n    return ['R'][len(seen) // 1500]"
    bot, notes = grade(rps, source, 1)
    assert "round 500 against kris, it raised IndexError" in bot["notes"][0] and "(RPS.py, line 4)" in bot["notes"][0]
    assert "under 60%" in notes
    command = shlex.split(bot["notes"][1].partition(": rps ")[2])
    assert 'RPS.py", line 4, in player' in rps(*command, status=1).stderr


def test_a_bot_that_dies_between_matches_fails(rps):
    source = """
        import os, sys
        def leave(frame, event, argument):
            if frame.f_code.co_name == "report":
                os._exit(0)
        def player(prev):
            sys.setprofile(leave)
            return "R"
    """
    bot, _ = grade(rps, source, 1, *ONCE)
    assert "against kris, it was dead" in bot["notes"][0]


def test_the_empty_first_move_is_explained(rps):
    bot, _ = grade(rps, "def player(prev):\n    return {'R': 'P', 'P': 'S', 'S': 'R'}[prev]", 1)
    assert "(RPS.py, line 2); prev_play is empty in round 1" in bot["notes"][0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import rps.network\n" + learner(), "it cannot import rps"),
        (learner().replace("def player(", "def move(") + "def make_player(): return move", "does not define `player`"),
        (
            learner().replace("def player(", "def move(")
            + "def agent(obs): return move(obs.step and 'RPS'[obs.lastOpponentAction])",
            "cannot run it",
        ),
    ],
    ids=["imports rps", "only a factory", "another style"],
)
def test_a_strong_bot_that_the_real_test_cannot_run_fails(rps, source, cause):
    bot, _ = grade(rps, source, 1, *ONCE)
    assert (bot["verdict"], bot["official"]["pass_share"]) == ("fail", 0) and cause in bot["notes"][0]
    assert bot["opponents"]["abbey"]["win_rate"] > 60


def test_an_edited_game_or_test_is_mentioned(rps):
    rps.write("RPS_game.py", "def abbey(prev): return 'R'")
    rps.write("test_module.py", "class T:\n    def test(self): assert play() >= 40")
    _, notes = grade(rps, "def player(prev): return 'P'", 1, *ONCE)
    assert "opponents in its RPS_game.py differ" in notes and "threshold in its test_module.py differs" in notes


def test_a_pass_that_hangs_on_luck(rps):
    source = learner(
        reset=f"{RESET}; player.lucky = random.random() < 0.85",
        answer="mine[0] if player.lucky or len(rounds) < 50 else 'R'",
    )
    bot, notes = grade(rps, source, 1)
    assert (bot["verdict"], bot["passed"]) == ("lucky", False) and "hangs on luck" in notes


@pytest.mark.parametrize(("rate", "right"), [(0.96, "pass"), (0.75, "lucky"), (0.25, "lucky"), (0.04, "fail")])
def test_the_count_keeps_its_error_rate(rate, right):
    """Exactly, over every sequence of runs."""
    going, wrong = {0: 1.0}, 0.0
    for runs in range(1, LOOKS[-1] + 1):
        going = {n: going.get(n, 0) * (1 - rate) + going.get(n - 1, 0) * rate for n in range(runs + 1)}
        for passes in [n for n in going if runs in LOOKS and is_counted_out(n, runs)]:
            wrong += going.pop(passes) * (verdict_of(passes, runs) != right)
    assert not going and wrong < 0.02


def test_a_class_is_graded_a_row_a_student(rps):
    rps.write("class/Zoë/RPS.py", learner())
    rps.bot("class/=bob/RPS.py", "return 'R'")
    rps.write("class/carl/RPS.py", "def player(")
    rps.bot("class/dana/RPS.py", "while n == 2: pass\nreturn 'R'")
    rps.bot("class/eve/RPS.py", "time.sleep(0.0002)\nreturn 'R'", "import time")
    out = rps("challenge", "class", "--csv", "grades.csv", "--move-time", 0.3, *ONCE, status=1).stdout
    assert "1 of 5 pass" in out and re.search(r"Slow\n(.*\n)*- eve: ", out) and re.search(r"carl +FAIL( +-){6}", out)
    with open(rps.folder / "grades.csv", encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert [name for name, row in rows.items() if row["passed"] == "True"] == ["Zoë"]
    assert list(rows) == ["'=bob", "carl", "dana", "eve", "Zoë"]
    assert "does not parse" in rows["carl"]["notes"] and "timed out" in rows["dana"]["notes"]
    assert "rps challenge class --only dana --seed" in rows["dana"]["notes"]


@pytest.mark.skipif(os.name == "nt", reason="It sends SIGINT.")
def test_grading_that_is_stopped_keeps_its_rows_and_resumes(rps):
    rps.bot("class/ann.py", "return 'R'")
    rps.bot(
        "class/bob.py",
        "while n == 2 and os.path.exists(FLAG): open(FLAG, 'w').write('x')\nreturn 'R'",
        f"import os\nFLAG = {str(rps.folder / 'wait')!r}",
    )
    flag = rps.folder / rps.write("wait", "")
    command = ("challenge", "class", "--no-sandbox", "--jobs", 1, *ONCE)
    with rps.start(*command, "--out", "r.db", "--json") as process:
        rps.wait_until(flag.read_text)
        process.send_signal(signal.SIGINT)
        stopped = json.loads(process.communicate()[0])
    assert (process.returncode, [bot["name"] for bot in stopped["bots"]], stopped["unfinished"]) == (
        130,
        ["ann"],
        ["bob"],
    )
    flag.unlink()
    resumed = rps.json(*command, "--out", "r.db", status=1)
    assert resumed == rps.json(*command, "--seed", stopped["seed"], status=1)
    flag.touch()  # Now bob would hang, if anything were played again.
    assert rps.json(*command, "--out", "r.db", status=1) == resumed
    assert "holds a challenge" in rps.refusal("report", "r.db")
    assert "holds a challenge" in rps.refusal("tournament", "rock", "kris", "--no-sandbox", "--out", "r.db")


def test_a_callable_is_graded_as_its_file_is_and_keeps_its_state(rps):
    script = learner(reset="pass", answer="mine[0] if len(rounds) < 2500 else 'R'") + (
        "if __name__ == '__main__':\n"
        "    import rps\n"
        "    [a], [b] = (rps.challenge(bot, seed=1, runs=2).bots for bot in (player, 'b.py'))\n"
        "    print(a.verdict, rounds, a.official['kris'] == b.official['kris'], a.opponents['quincy'].passed)"
    )
    ran = subprocess.run([sys.executable, rps.write("b.py", script)], cwd=rps.folder, capture_output=True, text=True)
    assert ran.stdout == "fail [] True True\n", ran.stderr


@pytest.mark.parametrize(
    ("call", "printed"),
    [
        (
            "play(lambda p: 'P', quincy, 5)",
            "Final results: {'p1': 2, 'p2': 1, 'tie': 2}\nPlayer 1 win rate: 66.66666666666666%\n66.66666666666666\n",
        ),
        (
            "play(lambda p: 'P', kris, 1, verbose=True)",
            "Player 1: P | Player 2: P\nTie.\n\n"
            "Final results: {'p1': 0, 'p2': 0, 'tie': 1}\nPlayer 1 win rate: 0%\n0\n",
        ),
        ("play(lambda p: None, abbey, 3)", "Final results: {'p1': 0, 'p2': 0, 'tie': 0}\nPlayer 1 win rate: 0%\n0\n"),
        (
            "play(human, mrugesh, 1)",
            "[R]ock, [P]aper, [S]cissors? P\n"
            "Final results: {'p1': 1, 'p2': 0, 'tie': 0}\nPlayer 1 win rate: 100.0%\n100.0\n",
        ),
    ],
)
def test_the_boilerplates_names(call, printed):
    script = f"from rps.fcc import play, mrugesh, abbey, quincy, kris, human, random_player\nprint({call})"
    assert subprocess.run([sys.executable, "-c", script], input="P\n", capture_output=True, text=True).stdout == printed


@pytest.mark.parametrize("name", ["abbey", "kris", "mrugesh", "quincy"])
def test_the_boilerplates_opponents_play_as_the_shipped_ones(name):
    ours = runpy.run_path(str(shipped_folder("opponents") / f"{name}.py"))["player"]
    theirs = runpy.run_path(fcc.__file__)[name]
    heard = ["", *random.Random(1).choices("RPS", k=500)]
    assert list(map(theirs, heard)) == list(map(ours, heard))


def test_the_boilerplates_play_lets_errors_through():
    with pytest.raises(ZeroDivisionError):
        fcc.play(lambda prev: 1 / 0, fcc.random_player, 5)
