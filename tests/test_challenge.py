"""`rps challenge` and `rps.fcc`."""

import csv
import subprocess
import sys

import pytest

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


def grade(rps, source, status):
    [bot] = rps.json("challenge", rps.write("RPS.py", source), "--seed", 1, status=status)["bots"]
    return bot, " ".join(bot["notes"])


def test_a_good_bot_passes_both_ways(rps):
    bot, notes = grade(rps, learner(), 0)
    assert (bot["passed"], bot["official"]["pass_share"], notes) == (True, 1, "")
    assert all(showing["pass_share"] == 1 and showing["win_rate"] > 60 for showing in bot["opponents"].values())
    assert bot["official"]["win_rates"]["kris"] == bot["opponents"]["kris"]["win_rate"]


def test_a_weak_bot_is_told_where(rps):
    out = rps("challenge", "kris", status=1).stdout
    assert "FAIL" in out and "under 60% against abbey" in out


def test_a_spelling_that_only_rps_takes(rps):
    bot, notes = grade(rps, learner(answer="mine[0].lower()"), 0)
    assert (bot["official"]["pass_share"], bot["official"]["win_rates"]["kris"]) == (0, None)
    assert 'Cure: return "R", "P" or "S"' in notes


def test_a_non_move_that_only_freecodecamp_lets_go(rps):
    bot, notes = grade(rps, learner(answer="prev and mine[0]"), 1)
    assert bot["official"]["pass_share"] == 1
    assert "round 1 against abbey, it returned ''" in notes and "It fails here, yet" in notes


def test_state_that_leaks_between_matches(rps):
    bot, notes = grade(rps, learner(reset="pass", answer="mine[0] if len(rounds) < 1000 else 'R'"), 0)
    assert bot["official"]["pass_share"] == 0
    assert "state leaks" in notes and "Cure: clear its state" in notes


def test_a_pass_that_hangs_on_luck(rps):
    source = learner(
        reset=f"{RESET}; player.lucky = random.random() < 0.95",
        answer="mine[0] if player.lucky or len(rounds) < 50 else random.choice('RPS')",
    )
    [bot] = rps.json("challenge", rps.write("RPS.py", source), "--seed", 1, status=0)["bots"]
    assert 0 < bot["official"]["pass_share"] < 1
    assert "hangs on luck" in " ".join(bot["notes"])


def test_a_class_is_graded_a_row_a_student(rps):
    rps.write("class/Zoë/RPS.py", learner())
    rps.bot("class/=bob/RPS.py", "return 'R'")
    rps.write("class/carl/RPS.py", "def player(")
    rps.bot("class/dana/RPS.py", "while n == 2: pass\nreturn 'R'")
    rps.write("class/eve/RPS.py", "def player(p, history): return 'R'")
    out = rps("challenge", "class", "--csv", "grades.csv", "--move-time", 0.5, status=1).stdout
    assert "1 of 5 pass" in out
    with open(rps.folder / "grades.csv", encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert [name for name, row in rows.items() if row["passed"] == "True"] == ["Zoë"]
    assert list(rows) == ["'=bob", "carl", "dana", "eve", "Zoë"]
    assert "does not parse" in rows["carl"]["notes"] and "timed out" in rows["dana"]["notes"]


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


def test_the_boilerplates_play_lets_errors_through():
    from rps import fcc

    with pytest.raises(ZeroDivisionError):
        fcc.play(lambda prev: 1 / 0, fcc.random_player, 5)
