"""`rps export`: the file plays in a Python that has no rps, and makes the moves that the bot makes here."""

import json
import shutil
import subprocess
import sys

import pytest

from rps.entrants.naming import one_bot
from rps.run.seeds import match_seeds

ROUNDS = 1000
# How each site loads and calls a file. Two copies play side by side, as two agents do in one Kaggle process.
SITE = """
import json, os, random, sys
site, path, seed, theirs = sys.argv[1:]
sys.modules["rps"], directory = None, os.getcwd()
def load():
    names = {}
    exec(compile(open(path, "rb").read(), path, "exec"), names)
    return names["player"] if site == "fcc" else [value for value in names.values() if callable(value)][-1]
def move(entry, step):
    if site == "fcc":
        return entry(theirs[step - 1] if step else "")
    seen = {"lastOpponentAction": "RPS".index(theirs[step - 1])} if step else {}
    return "RPS"[entry(type("Struct", (dict,), {"__getattr__": dict.get})(seen, step=step), {})]
other = load()
move(other, 0)
random.seed(int(seed))
entry = load()
print("".join(move(entry, step) for step in range(len(theirs))))
assert os.getcwd() == directory and sys.modules["rps"] is None
"""


@pytest.fixture
def same_moves(rps, tmp_path, monkeypatch):
    """Export the bot, and play the file, alone in another folder, against the moves of a match here."""

    def compare(bot, site):
        out = tmp_path / "site" / f"{site}.py"
        out.parent.mkdir(exist_ok=True)
        messages = rps("export", bot, "--for", site, "--out", out).stderr
        ((mine, theirs),) = (
            m["moves"] for m in rps.json("play", bot, "abbey", "--seed", 5, "--rounds", ROUNDS)["matches"]
        )
        monkeypatch.chdir(rps.folder)
        seed = match_seeds(5, one_bot(str(bot)), one_bot("abbey"), 1)[0]
        monkeypatch.chdir(out.parent)
        shutil.rmtree(rps.folder)
        command = [sys.executable, "-c", SITE, site, out.name, str(seed), theirs]
        assert subprocess.check_output(command, text=True).split()[-1] == mine
        rps.folder.mkdir()
        return out, messages

    return compare


@pytest.mark.parametrize(
    ("bot", "site"), [("qtable", "fcc"), ("markov:memory=3", "kaggle"), ("winprob", "kaggle"), ("ensemble", "fcc")]
)
def test_shipped_bots(same_moves, bot, site):
    _, messages = same_moves(bot, site)
    assert ("it needs numpy" in messages) == (bot in ("winprob", "ensemble"))


@pytest.mark.parametrize(("bot", "site"), [("dqn", "kaggle"), ("qtable", "fcc")])
def test_what_it_has_learnt_goes_with_it(rps, same_moves, bot, site):
    rps("play", bot, "abbey", "--rounds", 200, "--save", "learnt.json")
    same_moves(f"{bot}:load=learnt.json,epsilon=0.1", site)


@pytest.mark.parametrize(
    ("sample", "site"),
    [
        ("with_sibling", "kaggle"),
        ("five_arguments.py", "fcc"),
        ("kaggle_last_function.py", "fcc"),
        ("rpscontest_division.py", "kaggle"),
    ],
)
def test_every_style_goes_to_either_site(same_moves, samples, sample, site):
    same_moves(samples / sample, site)


def test_packages_data_and_odd_text_survive(rps, same_moves):
    rps.write("ann/brain/__init__.py", "import os\nfrom rps.rules import NAMES\nfrom .book import MOVES\nos.environ")
    rps.write("ann/brain/book.py", "'''Caf\u00e9.'''\r\nMOVES = list(open('data/b\u00f6k.bin', 'rb').read())".encode())
    rps.write("ann/data/b\u00f6k.bin", bytes(range(256)) * 4)
    rps.bot("ann/RPS.py", "import brain\nreturn ('rock', 'p', 'S')[brain.MOVES.pop() // 2 % 3]")
    rps.write("ann/.env", "TOKEN=secret")
    rps("export", "ann", "--for", "kaggle", "--out", "ann/main.py")
    assert "holds RPS.py, brain/__init__.py, brain/book.py and data/b\u00f6k.bin." in same_moves("ann", "fcc")[1]


def test_a_file_that_already_suits_the_site_is_copied(rps, same_moves):
    rps("new", "mine")
    source = (rps.folder / "bots" / "mine.py").read_bytes()
    assert same_moves("mine", "fcc")[0].read_bytes() == source


def test_one_that_only_rps_would_understand_is_packed(rps, same_moves):
    same_moves(rps.bot("b.py", "return 'paper'"), "fcc")


def test_the_export_plays_in_rps_too_and_can_be_made_again(rps):
    (rps.folder / "out").mkdir()
    for _ in range(2):
        rps("export", "qtable", "--for", "fcc", "--out", "out/qtable.py")
    here, there = (rps.moves(bot, "abbey", "--seed", 1, "--rounds", ROUNDS) for bot in ("qtable", "out/qtable.py"))
    assert here == there


@pytest.mark.parametrize(
    ("bot", "source", "why"),
    [
        ("exec:" + json.dumps(sys.executable), "", "it is a program"),
        ("b.py", "import rps\ndef player(p): return 'R'", "imports `rps`, which needs the whole of rps"),
        ("b.py", "from RPS_game import kris\ndef player(p): return kris(p)", "only the boilerplate has"),
        ("b.py", "def player(p): return p[0]", "in round 1 of a trial match"),
        ("qtable:memory=0", "", "memory must be"),
    ],
)
def test_it_says_why_a_bot_cannot_go(rps, bot, source, why):
    rps.write("b.py", source)
    assert why in rps.refusal("export", bot, "--for", "kaggle", "--out", "main.py")
    assert not (rps.folder / "main.py").exists()


def test_a_file_that_would_not_play_is_not_written(rps):
    rps.write("ann/.key", "R")
    rps.bot("ann/RPS.py", "return open(chr(46) + 'key').read()")
    assert "a trial of it as one file" in rps.refusal("export", "ann", "--for", "kaggle", "--out", "main.py")


def test_it_never_writes_over_somebodys_own_file(rps):
    rps.bot("RPS.py", "return 'R'")
    assert "is not a bot that rps exported" in rps.refusal("export", "qtable", "--for", "fcc", "--out", "RPS.py")
    assert "this command uses" in rps.refusal("export", "RPS.py", "--for", "kaggle", "--out", "RPS.py")
