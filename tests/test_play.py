"""`rps play`, `rps list`, `rps new` and `rps check`."""

import statistics

import pytest

from rps import __version__


def test_counts_win_rate_and_return(rps):
    rps.bot("b.py", "return 'PPPSR'[n - 1]")
    out = rps("play", "b.py", "ROCK", "--rounds", 5, "--seed", 7, "--verbose").stdout
    assert "Round 4: b scissors, rock rock; rock wins. Score 3-1, 0 ties" in out
    assert "b against rock: 1 match of 5 rounds, seed 7" in out
    assert out.splitlines()[-1].split() == ["b", "3", "1", "1", "75.0%", "+2"]


def test_all_ties_have_no_win_rate(rps):
    result = rps.json("play", "rock", "rock")
    assert (result["win_rate"], result["ties"], result["return_interval"]) == (None, 1000, None)


def test_the_interval_treats_the_match_as_the_sample(rps):
    result = rps.json("play", "qtable", "abbey", "--matches", 10, "--seed", 1)
    returns = [match["wins"] - match["losses"] for match in result["matches"]]
    margin = 2.262157 * statistics.stdev(returns) / 10**0.5
    mean = statistics.mean(returns)
    assert result["return_interval"] == pytest.approx([mean - margin, mean + margin])
    assert (
        f"{mean - margin:.1f} to {mean + margin:.1f}"
        in rps("play", "qtable", "abbey", "--matches", 10, "--seed", 1).stdout
    )


def test_a_drawn_seed_is_printed_and_repeats_the_run(rps):
    first = rps.json("play", "uniform", "qtable")
    assert rps.json("play", "uniform", "qtable", "--seed", first["seed"]) == first
    assert rps.json("play", "uniform", "qtable")["seed"] != first["seed"]


def test_debug_plays_the_same_moves_with_prints_tracebacks_and_breakpoints(rps):
    body = """
        print("round", n)
        if n == 2: breakpoint()
        if n == 20: raise ValueError("oops")
        return random.choice(list({"R", "P", "S"}))
    """
    rps.bot("b.py", body, "import random")
    quiet = rps.moves("b.py", "kris", "--seed", 4, "--matches", 7, status=1)
    command = ("play", "b.py", "kris", "--seed", 4, "--match", 7, "--debug", "--json")
    debugged = rps(*command, input="p n * 111\nc\n", status=1)
    assert f'"moves": ["{quiet[6]}"' in debugged.stdout
    for text in ("round 19", "(Pdb) 222", 'raise ValueError("oops")'):
        assert text in debugged.stderr
    assert "instances.py" not in debugged.stderr


def test_keep_state_is_one_instance_in_the_real_directory(rps):
    rps.bot("deep/b.py", "open('log', 'a').write('x'); return 'P' if n <= 3 else 'R'")
    assert rps.moves("deep/b.py", "rock", "--rounds", 2, "--matches", 3, "--keep-state") == ["PP", "PR", "RR"]
    assert (rps.folder / "log").read_text() == "x" * 6


def test_any_bot_may_explain_itself_and_save(rps):
    hooks = "def explain(): return f'[b]{len(player.__defaults__[0])} rounds'\ndef save(): return b'\\0learnt'"
    rps.bot("b.py", "return 'P'", hooks)
    out = rps("play", "b.py", "rock", "--matches", 2, "--keep-state", "--explain", "--save", "f").stdout
    assert "[b]2000 rounds" in out
    assert (rps.folder / "f").read_bytes() == b"\0learnt"
    assert "`save` hook" in rps.refusal("play", "rock", "cycle", "--save", "f")
    assert (rps.folder / "f").read_bytes() == b"\0learnt"


@pytest.mark.parametrize("bot", ["qtable", "dqn:state=moves"])
def test_what_was_saved_plays_well_from_the_start(rps, bot):
    rps("play", bot, "cycle", "--matches", 3, "--keep-state", "--save", "learnt.bin", "--seed", 1)
    loaded = f"{bot.partition(':')[0]}:load=learnt.bin"
    trained, fresh = (rps.json("play", name, "cycle", "--rounds", 12, "--seed", 2)["wins"] for name in (loaded, bot))
    assert trained >= 10 > fresh


def test_learning_curves(rps):
    rps.bot("b.py", "return 'S' if n <= 500 else 'P'")
    out = rps("play", "b.py", "rock", "--plot", "c.svg").stdout
    assert " win |" + " " * 25 in out
    assert "█| ends at 100%" in out
    assert "b against rock" in (rps.folder / "c.svg").read_text()
    assert ".png" in rps.refusal("play", "rock", "rock", "--plot", "c.txt")


@pytest.mark.parametrize("ending", ["q\n", ""])
def test_a_human_sees_the_score_and_can_leave(rps, ending):
    result = rps("play", "human", "rock", "--json", input=f"p\nwhat\nScissors\nP\n{ending}")
    assert "Round 3: human paper, rock rock; human wins. Score 2-1" in result.stderr
    assert '"wins": 2, "losses": 1, "ties": 0' in result.stdout


def test_a_human_can_leave_before_the_first_round(rps):
    assert "0 rounds" in rps("play", "abbey", "human", input="q\n").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["play", "abey", "rock"], "Did you mean `abbey`?"),
        (["play", "nope.py", "rock"], "no file or folder nope.py"),
        (["play", "qtable:memory", "rock"], "option=value"),
        (["play", "qtable:memory=-1", "rock"], "memory"),
        (["play", "qtable:load=nope", "rock"], "no such file"),
        (["play", "rock", "rock", "--rounds", 0], "from 1 to 100,000,000"),
        (["play", "rock", "rock", "--rounds", 10**12], "from 1 to 100,000,000"),
        (["play", "rock", "rock", "--rounds", 10**7, "--matches", 1000], "limit"),
        (["play", "rock", "rock", "--match", 2], "--seed"),
        (["play", "rock", "rock", "--move-time", "nan"], "move-time"),
        (["play", "x" * 300, "rock"], "no bot called"),
        (["tournament", "rock", "nope.py"], "no file or folder"),
        (["tournament", "rock", "human"], "only in `rps play`"),
        (["tournament", "rock"], "at least two"),
        (["tournament", "clasic"], "Did you mean `classic`?"),
        (["tournament", "classic", "--format", "league"], "round-robin, gauntlet"),
        (["tournament", "classic", "--matches", 10**7], "1,000,000"),
        (["tournament", *["rock"] * 5001], "limit is 5,000"),
        (["tornament"], "Did you mean `tournament`?"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_its_cause(rps, arguments, message):
    assert message in rps.refusal(*arguments)


def test_version(rps):
    assert rps("--version").stdout == f"rps, version {__version__}\n"


def test_a_dropped_in_file_is_listed_and_found_ahead_of_a_shipped_one(rps):
    rps.write("bots/Abbey.py", '"""Only scissors."""\ndef player(p): return "S"')
    assert "Only scissors." in rps("list").stdout
    assert "classic" in [entry["name"] for entry in rps.json("list")["tournaments"]]
    assert rps.moves("abbey", "rock", "--rounds", 3) == ["SSS"]


def test_new_writes_a_working_bot_and_never_overwrites(rps):
    assert "rps play mine quincy" in rps("new", "mine").stdout
    checkup = rps.json("check", "mine")
    assert (checkup["legal"], checkup["repeatable"], checkup["keeps_state"]) == (True, True, False)
    rps.write("bots/mine.py", "precious")
    assert "already exists" in rps.refusal("new", "mine")
    assert (rps.folder / "bots/mine.py").read_text() == "precious"
    assert "cannot be a bot's name" in rps.refusal("new", "../out")


@pytest.mark.parametrize(
    ("source", "status", "found"),
    [
        ("def player(p, h=[]):\n h.append(p)\n return 'RPS'[len(h) % 3]", 0, {"repeatable": True, "keeps_state": True}),
        ("import os\ndef player(p): return 'RPS'[os.urandom(1)[0] % 3]", 0, {"repeatable": False}),
        (
            "import random, time\nrandom.seed(int(time.time()))\nr = random.Random(int(time.time()))\n"
            "def player(p): return r.choice('RPS')",
            0,
            {"repeatable": False},
        ),
        (
            "import random, time\nrandom.seed(time.time())\ndef player(p): return random.choice('RPS')",
            0,
            {"repeatable": False},
        ),
        ("def go(obs, conf): return 1", 0, {"style": "kaggle", "entry_point": "go(obs, conf) (b.py, line 1)"}),
        ("def player(p): return p", 1, {"loads": True, "legal": False}),
        ("import nope\ndef player(p): return p", 1, {"style": "fcc", "loads": False}),
        ("x = 1", 1, {"style": None, "loads": False}),
    ],
)
def test_check(rps, source, status, found):
    checkup = rps.json("check", rps.write("b.py", source), status=status)
    assert {key: checkup[key] for key in found} == found
    assert "Loads" in rps("check", "b.py", "--rounds", 5, status=status).stdout


def test_completion_offers_commands_and_bots(rps):
    def offered(words):
        env = {"_RPS_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": str(len(words.split()) - 1)}
        return rps(env=env).stdout.split()

    rps.bot("bots/quark.py", "return 'R'")
    assert offered("rps tou") == ["plain,tournament"]
    assert offered("rps play abbey qu") == ["plain,quark", "plain,quincy"]
