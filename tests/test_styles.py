"""Each style of bot file runs unchanged."""

import itertools
import sys

import pytest

from rps.entrants.styles import BotError, kaggle

TEN = ("--rounds", 10)
UDACITY = """
class Player:
    def move(self): return "rock"
    def learn(self, my_move, their_move): pass
class HumanPlayer(Player):
    def move(self): return input()
class Mirror(Player):
    next = "scissors"
    def move(self): return self.next
    def learn(self, my_move, their_move): self.next = {"rock": "rock", "paper": "paper"}[their_move]
"""


@pytest.mark.parametrize(
    ("file", "opponent", "rounds", "moves"),
    [
        ("default_state.py", "rock", 10, "PPPRRRRRRR"),
        ("five_arguments.py", "rock", 10, "RPSRPSRPSP"),
        ("kaggle_last_function.py", "cycle", 10, "PSRPSRPSRP"),
        ("noisy.py", "rock", 10, "P" * 10),
        ("rpscontest_division.py", "rock", 6, "RRPPSS"),
        ("second_is_not_history.py", "rock", 10, "P" * 10),
        ("with_sibling", "rock", 10, "PPRRRRRRRR"),
    ],
)
def test_samples_play_their_moves_in_every_match_and_either_seat(rps, samples, file, opponent, rounds, moves):
    assert rps.moves(samples / file, opponent, "--rounds", rounds, "--matches", 34, "--jobs", 1) == [moves] * 34
    result = rps.json("play", opponent, samples / file, "--rounds", rounds)
    assert (result["players"][1], result["matches"][0]["moves"][1]) == (file.removesuffix(".py"), moves)


@pytest.mark.parametrize(("file", "round", "wins"), [("returns_none.py", 4, 3), ("hangs.py", 2, 1)])
def test_samples_that_forfeit(rps, samples, file, round, wins):
    result = rps.json("play", samples / file, "rock", *TEN, "--move-time", 1, status=1)
    [forfeit] = result["matches"][0]["forfeits"]
    assert (result["wins"], result["losses"], forfeit["round"]) == (wins, 10 - wins, round)
    assert ("timed out" if (file, sys.platform) == ("hangs.py", "win32") else f"({file}, line ") in forfeit["reason"]


FILES = {
    "two parameters": ("def player(p, h):\n h.append(p)\n return 'RP'[len(h) % 2]", "PRPR"),
    "five in another order": (
        "def player(num_games, me_history, me_prev_play, opponent_history, opponent_prev_play):\n"
        " return 'S' if me_prev_play == 'P' and num_games == 4 else 'paper'",
        "PSPS",
    ),
    "callable object": ("class B:\n def __call__(self, p): return 'S'\nplayer = B()", "SSSS"),
    "bound method": ("class B:\n def go(self, p): return 'S'\nplayer = B().go", "SSSS"),
    "decorated": (
        "import functools\ndef d(f):\n @functools.wraps(f)\n def w(p): return f(p, 'P', 0)\n return w\n"
        "@d\ndef player(p, m, x): return m",
        "PPPP",
    ),
    "dataclass": (
        "from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass A:\n m: str = 'S'\n"
        "def player(p): return A().m",
        "SSSS",
    ),
    "main guard": ("def player(p): return 'P'\nif __name__ == '__main__':\n output = input()", "PPPP"),
    "output is a log": ("output = []\ndef player(p):\n output.append(p)\n return 'P'", "PPPP"),
    "output is a layer": ("input = len\noutput = input('ab')\ndef player(p): return 'RPS'[output]", "SSSS"),
    "output is its global": ("output = 'R'\ndef player(p):\n global output\n output = 'P'\n return output", "PPPP"),
    "output is a trial": ("def player(p): return p or 'S'\noutput = player('P')", "SRRR"),
    "helper make_player": ("def make_player(m): return lambda p: m\nplayer = make_player('S')", "SSSS"),
    "its own options": ("def make_player(m='R'): return lambda p: m\nplayer = make_player(m='S')", "SSSS"),
    "RPS_game": ("from RPS_game import play, quincy, kris\nplay(quincy, kris, 5)\nplayer = quincy", "RPPS"),
    "crlf and bom": ("\ufeff# é\r\ndef player(p):\r\n return 'P'\r\n", "PPPP"),
    "kaggle, one argument": ("def f(obs): return obs.step % 3", "RPSR"),
    "kaggle, odd names": ("def f(a, b): return a['reward'] if a.step else b.episodeSteps - 4", "PPSP"),
    "kaggle, helper last": ("def f(observation, configuration): return g()\ndef g(): return 2", "SSSS"),
    "kaggle, class agent": ("class agent:\n n = 1\ndef f(obs, conf): return agent.n\nclass Z: pass", "PPPP"),
    "kaggle, instance": ("class A:\n def __call__(self, obs, conf): return 2\nbot = A()", "SSSS"),
    "kaggle, numpy": ("import numpy\ndef agent(obs, conf): return numpy.int8(1)", "PPPP"),
    "kaggle, enum": ("import enum\nM = enum.IntEnum('M', 'P S')\ndef agent(obs, conf): return M.S", "SSSS"),
    "kaggle, get_score": (
        "from kaggle_environments.envs.rps.utils import get_score\n"
        "def agent(obs, conf): return int(get_score(1, 0) - get_score(2, 0))",
        "SSSS",
    ),
    "kaggle, opens with None": ("def agent(obs, conf):\n if obs.step: return 1", "RPPP"),
    "script with a player": ("def player(): return 'S'\noutput = player()", "SSSS"),
    "script with an unused player": ("def player(p): return 'S'\noutput = 'P'", "PPPP"),
    "script keeps output": ("if not input: output = 'S'", "SSSS"),
    "script in Python 2": (
        "d = {'R': 1}\nn = 5\nn /= 2\noutput = (range(1) + zip('a') + filter(None, [0]) + d.keys() + ['S'])[n + 1]\n"
        "assert list(xrange(1)) == [0] and 1.0 / 2 == .5 and round(2.5) == 3 and d.has_key('R') and input in 'RPS'",
        "SSSS",
    ),
    "kaggle, ported script": (
        "output = 'R'\ndef agent(obs, conf):\n global output\n input = 'RPS'[obs.step % 3]\n output = input\n"
        " return 'RPS'.index(output)",
        "RPSR",
    ),
    "kaggle, wrapper": ("def agent(obs, conf): return 0\ndef safe(o, c): return agent(o, c) + 1", "PPPP"),
    "kaggle, second version": ("def agent(obs, conf): return 0\ndef v2(a, b): return 2", "SSSS"),
    "kaggle, idle helpers last": (
        "def agent(obs, conf): return 1\ndef beat(a): return (a + 1) % 3\ndef same(a, b): return a == b\n"
        "def main(): print(agent)\nfrom random import choice",
        "PPPP",
    ),
    "kaggle, act": ("def act(o, c): return 1", "PPPP"),
    "kaggle, partial": (
        "from functools import partial\ndef always(n, obs, conf): return n\nmine = partial(always, 2)",
        "SSSS",
    ),
    "kaggle, helper named player": ("def player(n): return n\ndef f(): pass\ndef act(obs, conf): return 1", "PPPP"),
    "kaggle, its own path": ("def agent(obs, conf): return int(conf['__raw_path__'].endswith('b.py'))", "PPPP"),
    "two histories": (
        "def player(my_moves, opp_moves): return 'RPS'[len(my_moves) % 3 + opp_moves.count('P')]",
        "RPSR",
    ),
    "two histories, theirs first": ("def player(theirs, mine): return 'S' if 'P' in mine[-1:] else 'P'", "PSPS"),
    "two histories, one trimmed": (
        "def player(mine, theirs): return mine.pop() if len(mine) > 1 else 'PS'[len(mine)]",
        "PSSS",
    ),
    "two last moves": (
        "def player(my_last, opp_last): return 'S' if my_last == 'P' and opp_last == 'R' else 'P'",
        "PSPS",
    ),
    "a history that it only reads": (
        "def player(prev, opponent_history): return 'PS'[len(opponent_history) > 1]",
        "PPSS",
    ),
    "a list that a helper fills": (
        "def f(p, h): h.append(p)\ndef player(p, h):\n f(p, h)\n return 'RP'[len(h) % 2]",
        "PRPR",
    ),
    "the boilerplate's signatures": (
        "from RPS_game import abbey, quincy\nseen, counts, n = [], [{a + b: 0 for a in 'RPS' for b in 'RPS'}], [1]\n"
        "def player(p):\n abbey(p, seen, play_order=counts)\n assert counts[0]['RR'] == len(seen) - 1\n"
        " return quincy(prev_play=p, counter=n)",
        "PPSR",
    ),
    "udacity": (UDACITY, "SRRR"),
    "script with Python 2's syntax": (
        "if input <> 'x':\n\tn = 010\n        print `n`, 1L\ntry: raise ValueError, 'x'\nexcept ValueError, e: pass\n"
        "output = (lambda (a, b): b)(('R', 'P'))\nglobal output",
        "PPPP",
    ),
    "script with Python 2's library": (
        "from itertools import imap\nimport itertools\nm = list(imap(str, 'RSP'))\nm.sort(cmp=lambda a, b: cmp(b, a))\n"
        "assert None < 0 and sorted([1, 2], lambda a, b: b - a) == [2, 1]\noutput = itertools.izip(m).next()[0]",
        "SSSS",
    ),
    "script that sets output in a function": ("def go():\n global output\n output = input or 'S'\ngo()", "SRRR"),
    "script with true division": ("from __future__ import division\noutput = 'RP'[1 / 2 > 0]", "PPPP"),
}


@pytest.mark.parametrize("name", FILES)
def test_style_is_recognised(rps, name):
    source, moves = FILES[name]
    assert rps.moves(rps.write("b.py", source.encode()), "rock", "--rounds", 4) == [moves]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (b"def Player(p): return 'R'", "did you mean `player`?"),
        (b"def helper(a, b): return 1", "no entry point"),
        (b"from kaggle_environments.envs.rps.utils import get_score\ndef act(state, n): return n", "no entry point"),
        (b"def player(p, a, b): return 'R'", "`b`"),
        (b"def player(p)\n return 'R'", "(b.py, line 1)"),
        (b"print 'hello'\ndef player(p): return 'R'", "Python 2"),
        (b"def player(a, b): return a[-1] if b[-1:] else 'R'", "`my_moves` and `opponent_moves`"),
        (b"import random\ndef f(h): return random.choice(h)\ndef player(a, b): return f(b)", "more than one way"),
        (b"output = input or 'R'\ndef agent(obs, conf): return 1", "rpscontest:b.py or kaggle:b.py"),
        (UDACITY.encode() + b"class Other(Player): pass", "b.py:class=Other"),
        (b"import numpy.nope\ndef player(p): pass", "a version that differs from the one here"),
        (b"import sklearn_nope.x\ndef player(p): pass", "the name comes from the bot's own file"),
        ("def player(p): return 'R'".encode("utf-16"), "UTF-8"),
        (b"import sklearn_nope\ndef player(p): pass", "pip install sklearn_nope"),
        (b"from kaggle_environments import make\ndef agent(obs, conf): pass", "needs the module kaggle_environments"),
        (b"x = 1\n1 / 0\ndef player(p): pass", "ZeroDivisionError: division by zero (b.py, line 2)"),
        (b"player = 3", "not a function"),
        (b"def player(p): return 'R'\ndef agent(obs, conf): return 1", "fcc:b.py or kaggle:b.py"),
        (b"#" * (11 << 20), "limit of 10 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_play_is_refused_with_the_cause(rps, source, message):
    assert message in rps.refusal("play", rps.write("b.py", source), "rock")


def test_a_fault_is_told_with_its_true_line_and_its_cure(rps):
    def reason(source):
        result = rps.json("play", rps.write("b.py", source), "rock", status=1)
        return result["matches"][0]["forfeits"][0]["reason"]

    assert "(b.py, line 4)" in reason("def f((a, b)):\n  return a\nprint f((1, 2))\noutput = 'R'[len(input)]")
    assert "--rounds 999" in reason("seen = [0] * 1000\ndef agent(obs, conf): return seen[obs.step + 1]")


def test_a_class_of_udacitys_can_be_chosen(rps):
    assert rps.moves(rps.write("b.py", UDACITY) + ":class=Player", "rock", "--rounds", 2) == ["RR"]


def test_a_kaggle_agent_has_its_folder_and_its_time_bank(rps):
    rps.write("a/move.txt", "2")
    rps.write("a/model.py", "MOVE = int(open('/kaggle_simulations/agent/move.txt').read())")
    agent = """
        import time, model
        def agent(obs, conf):
            time.sleep(0 if obs.step else 5.5)
            return model.MOVE if obs.remainingOverageTime < 56 else 1
    """
    rps.write("a/main.py", agent)
    assert rps.moves("a", "rock", "--rounds", 2) == ["PS"]
    assert "0.3 s for a move" in rps("play", "a", "rock", "--move-time", 0.3, status=1).stdout


def test_a_kaggle_agent_forfeits_once_its_bank_is_spent(monkeypatch):
    monkeypatch.setattr(kaggle, "perf_counter", itertools.count(0, 31).__next__)
    player = kaggle.adapt(lambda observation: 0, 10, has_time_bank=True)
    assert [player(""), player("R")] == ["R", "R"]
    with pytest.raises(BotError, match="bank of 60 s"):
        player("R")


def test_kaggles_own_package_is_used_where_it_is_installed(rps):
    rps.write("lib/kaggle_environments-1.dist-info/METADATA", "")
    rps.write("lib/kaggle_environments/__init__.py", "def make(): return 1")
    rps.write("lib/kaggle_environments/envs/rps/agents.py", "def paper(observation, configuration): return 1")
    rps.write("lib/kaggle_environments/envs/rps/utils.py", "def get_score(a, b): return 0")
    start = "from kaggle_environments.envs.rps.utils import get_score\n"
    rps.write("a.py", start + "from kaggle_environments import make\ndef agent(obs, conf): return make() + 1")
    rps.write("b.py", start + "from kaggle_environments.envs.rps.agents import paper")
    result = rps.json("play", "a.py", "b.py", "--rounds", 1, env={"PYTHONPATH": "lib"})
    assert result["matches"][0]["moves"] == ["S", "P"]


def test_a_style_can_be_forced(rps):
    rps.write("b.py", "def player(p): return 'S'\ndef agent(obs, conf): return 1")
    assert rps.json("play", "kaggle:b.py", "fcc:b.py", "--rounds", 2)["matches"][0]["moves"] == ["PP", "SS"]


def test_a_bot_called_random_and_its_neighbours_get_the_real_module(rps):
    rps.write("c/random.py", "import random\ndef agent(obs, conf): return random.randint(1, 1)")
    rps.write("c/copy.py", "import copy, random\ndef player(p): return random.choice(copy.copy('S'))")
    rps.write("c/other.py", "import copy\ndef player(p): return copy.copy('R')")
    result = rps.json("tournament", "c", *TEN, "--matches", 1)
    assert [(p["players"], p["wins"]) for p in result["pairings"]] == [
        (["copy", "other"], 0),
        (["copy", "random"], 10),
        (["other", "random"], 0),
    ]


def test_siblings_are_fresh_and_never_mix(rps):
    for name, moves in (("a", "RRP"), ("b", "SSP")):
        rps.write(f"{name}/utils.py", "from pack import state\ndef move():\n return next(state.moves) + ''")
        rps.write(f"{name}/pack/__init__.py", "from . import state")
        rps.write(f"{name}/pack/state.py", f"moves = iter({moves!r})")
        rps.write(f"{name}/RPS.py", "def player(p):\n import utils\n return utils.move()")
    result = rps.json("play", "a", "b", "--rounds", 3, "--matches", 40, "--jobs", 1)
    assert [match["moves"] for match in result["matches"]] == [["RRP", "SSP"]] * 40


def test_a_helper_may_have_the_name_of_a_standard_module(rps):
    rps.write("a/statistics.py", "best = 'P'")
    rps.write("a/RPS.py", "import statistics\ndef player(p): return statistics.best")
    assert rps.moves("a", "rock", "--rounds", 2, "--matches", 17) == ["PP"] * 17


def test_a_program_plays_any_style(rps, samples):
    rps.write("my bots/echo.py", "import sys\nfor line in sys.stdin:\n print(line.strip() or 'scissors')")
    result = rps.json(
        "play", f'exec:"{sys.executable}" "my bots/echo.py"', samples / "rpscontest_division.py", "--rounds", 6
    )
    assert (result["players"][0], result["matches"][0]["moves"]) == ("echo", ["SRRPPS", "RRPPSS"])


def test_a_program_that_ends_forfeits_and_a_missing_one_is_refused(rps):
    rps.write("once.py", "input()\nprint('P')\nraise SystemExit(3)")
    [forfeit] = rps.json("play", f'exec:"{sys.executable}" once.py', "rock", status=1)["matches"][0]["forfeits"]
    assert (forfeit["round"], forfeit["reason"]) == (2, "the program ended with status 3")
    assert "no program ./nope" in rps.refusal("tournament", "exec:./nope", "rock", "cycle")


def test_options_go_to_make_player_or_else_to_player(rps):
    rps.write(
        "f.py", "def make_player(move='R', n=0): return lambda p: move if n == 2 else 'R'\nplayer = make_player()"
    )
    rps.write("p.py", "def player(p, move='R', loud=False): return move if loud is True else 'R'")
    result = rps.json("play", "f.py:n=2, move=S", "p.py:move=P,loud=true", "--rounds", 1)
    assert (result["players"], result["matches"][0]["moves"]) == (["f:move=S,n=2", "p:loud=True,move=P"], ["S", "P"])
    assert "Its options are: move, n" in rps.refusal("play", "f.py:mvoe=S", "rock")
    assert "`memory`" in rps.refusal("tournament", "qtable:memroy=2", "rock", "cycle")


def test_what_a_bot_writes_stays_in_its_match(rps):
    rps.write("b/history.csv", "x")
    rps.write("b/data/deep.txt", "y")
    body = """
        here = pathlib.Path(__file__).resolve().parent
        for path in ("history.csv", here / "data" / "deep.txt", "new.txt"):
            with open(path, "a") as file:
                file.write("z")
        assert os.path.exists("data/deep.txt")
        return "RPS"[sum(map(os.path.getsize, ("history.csv", "data/deep.txt", "new.txt"))) % 4 % 3]
    """
    rps.bot("b/RPS.py", body, "import os, pathlib")
    before = {path: path.read_bytes() for path in rps.folder.rglob("*") if path.is_file()}
    assert rps.moves("b", "rock", "--rounds", 4, "--matches", 18, "--jobs", 1) == ["PRRS"] * 18
    assert {path: path.read_bytes() for path in rps.folder.rglob("*") if path.is_file()} == before
