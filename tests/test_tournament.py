"""`rps tournament`: entrants, files, formats and tables."""

import itertools
import re
from collections import Counter

import pytest

QUICK = ("--rounds", 100, "--matches", 2, "--seed", 1)


def ladder(rps, size):
    """Bots of which each beats all those with a lower number."""
    for level in range(size):
        rps.bot(f"ladder/b{level:02}.py", f"return 'P' if n % 100 < {(level + 1) * (100 // size)} else 'R'")
    return "ladder"


def test_standings_add_up(rps):
    rps.bot("paper.py", "return 'P'")
    result = rps.json("tournament", "rock", "paper.py", "cycle", "--rounds", 30, "--matches", 4)
    assert [(p["players"], p["wins"], p["losses"], p["ties"], p["forfeits"]) for p in result["pairings"]] == [
        (["rock", "paper"], 0, 120, 0, 0),
        (["rock", "cycle"], 40, 40, 40, 0),
        (["paper", "cycle"], 40, 40, 40, 0),
    ]
    keys = ("rank", "name", "win_rate", "mean_return", "won", "drawn", "lost", "worst_opponent")
    assert [tuple(standing[key] for key in keys) for standing in result["standings"]] == [
        (1, "paper", 80, 15, 4, 4, 0, "cycle"),
        (2, "cycle", 50, 0, 0, 8, 0, "paper"),
        (3, "rock", 20, -15, 0, 4, 4, "paper"),
    ]
    assert (result["matches_played"], result["matches_reused"], result["excluded"]) == (12, 0, [])


@pytest.mark.parametrize("size", [5, 50])
@pytest.mark.parametrize("rank_by", ["return", "elo"])
def test_tables_fit_80_columns_and_lose_no_name(rps, size, rank_by):
    out = rps("tournament", ladder(rps, size), "qtable:memory=2,state=both", *QUICK, "--rank-by", rank_by).stdout
    assert max(map(len, out.splitlines())) <= 80
    assert "\x1b" not in out
    assert "of the row against the column" in out
    assert len(re.findall(r"^ *~?\d+ b\d\d .* \d+-\d+-\d+ ", out, re.MULTILINE)) == size


def test_colour_follows_the_terminal_and_no_color(rps):
    command = ("tournament", "rock", "kris", *QUICK)
    assert "\x1b[1;32m" in rps(*command, env={"FORCE_COLOR": "1", "TERM": "xterm"}).stdout
    assert "32m" not in rps(*command, env={"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": "1"}).stdout


def test_a_class_folder(rps):
    for student in ("alice", "Zoë B"):
        rps.bot(f"la classe/{student}/RPS.py", "return 'P'")
        rps.write(f"la classe/{student}/main.py", "from RPS import player")
    rps.bot("la classe/carl.py", "return helper.MOVE", "import helper")
    rps.write("la classe/helper.py", "MOVE = 'S'")
    rps.write("la classe/main.py", "from carl import player")
    rps.write("la classe/dana/RPS.py", "def player(")
    rps.write("la classe/eve/notes.txt", "")
    result = rps.json("tournament", "la classe", *QUICK)
    assert [(s["rank"], s["name"]) for s in result["standings"]] == [(1, "carl"), (2, "Zoë B"), (2, "alice")]
    assert [entry["name"] for entry in result["excluded"]] == ["dana", "eve"]
    assert [entry["name"] for entry in result["passed_over"]] == ["helper.py", "main.py"]


def test_namesakes_are_told_apart(rps):
    names = [rps.bot(f"{folder}/bot.py", "return 'P'") for folder in "ab"]
    result = rps.json("tournament", *names, "rock", "rock", *QUICK)
    assert sorted(s["name"] for s in result["standings"]) == ["a/bot", "b/bot", "rock", "rock#2"]


def test_when_nobody_is_left_to_play_the_reasons_are_given(rps):
    out = rps.refusal("tournament", "rock", rps.write("b.py", "def player("))
    assert "Fewer than two entrants can play" in out and "b.py, line 1" in out


def test_a_tournament_file_has_paths_relative_to_itself_and_yields_to_the_command_line(rps):
    rps.bot("club/p.py", "return 'P'")
    text = '\ufeffEntrants = ["p.py", " Rock "]\r\nrounds = 7\r\nmatches = 2\r\nrank_by = "Elo"\r\nout = "r.db"\r\n'
    result = rps.json("tournament", rps.write("club/t.toml", text.encode()), "--matches", 3)
    assert (result["pairings"][0]["wins"], result["rank_by"]) == (21, "elo")
    assert (rps.folder / "club/r.db").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("entrants = []\nmatchs = 1", "Did you mean `matches`"),
        ("entrants = 'rock'", "must be a list"),
        ("entrants = ['rock', 'kris']\nrounds = '9'", "must be a whole number"),
        ("entrants = ['rock', 'kris']\nrounds = true", "whole number"),
        ("rounds = 1", "has no entrants"),
        ("entrants =\xa0[]", "no-break space"),
        ("entrants = [", "not valid TOML"),
    ],
)
def test_a_bad_tournament_file(rps, text, message):
    assert message in rps.refusal("tournament", rps.write("t.toml", text))


@pytest.mark.parametrize(("name", "size"), [("classic", 8), ("memory", 10)])
def test_shipped_tournaments(rps, name, size):
    result = rps.json("tournament", name, "--matches", 1, "--seed", 1)
    assert (len(result["standings"]), result["excluded"], result["standings"][-1]["name"]) == (size, [], "quincy")


def test_with_no_entrants_everything_listed_plays_without_a_forfeit(rps):
    listed = rps.json("list")
    result = rps.json("tournament", "--rounds", 40, "--matches", 1)
    assert {s["name"] for s in result["standings"]} == {entry["name"] for entry in listed["bots"] + listed["opponents"]}
    assert not any(pairing["forfeits"] for pairing in result["pairings"])


def test_a_gauntlet_is_shown_from_the_runners_side(rps):
    command = ("tournament", "kris", "rock", "cycle", "--format", "gauntlet", *QUICK)
    result = rps.json(*command)
    assert [pairing["players"] for pairing in result["pairings"]] == [["kris", "rock"], ["kris", "cycle"]]
    assert ([standing["name"] for standing in result["standings"]], result["against"]) == (["kris"], ["rock", "cycle"])
    assert result == rps.json("tournament", "kris", "--against", "rock", "cycle", *QUICK)
    assert re.search(r"\ncycle +100.0 +\+1.0 +±0.0 +0-2-0\nrock +100.0 +\+100.0 +±0.0 +2-0-0", rps(*command).stdout)


def test_candidates_meet_only_the_field_and_are_ranked_among_themselves(rps):
    broken = rps.write("broken.py", "def player(")
    command = ("tournament", "rock", broken, "kris", "--against", "cycle", *QUICK, "rock", broken, "--out", "r.db")
    result = rps.json(*command)
    pairs = [[candidate, other] for candidate in ("rock", "kris") for other in ("cycle", "rock#2")]
    assert [pairing["players"] for pairing in result["pairings"]] == pairs
    assert [(s["rank"], s["name"], s["mean_return"]) for s in result["standings"]] == [
        (1, "kris", 50.5),
        (2, "rock", 0),
    ]
    assert [entry["name"] for entry in result["excluded"]] == ["broken", "broken#2"]
    assert rps.json("report", "r.db")["standings"] == result["standings"]
    assert rps.json(*command)["matches_played"] == 0
    published = rps.json("report", "r.db", "--anonymous")
    assert [standing["mean_return"] for standing in published["standings"]] == [50.5, 0]


def test_a_field_in_a_tournament_file_or_as_one(rps):
    rps.bot("club/p.py", "return 'P'")
    own = rps.write("club/t.toml", 'entrants = ["rock", "kris"]\nagainst = ["p.py"]')
    assert rps.json("tournament", own, *QUICK)["against"] == ["p"]
    assert rps.json("tournament", own, "--against", "cycle", *QUICK)["against"] == ["cycle"]
    assert rps.json("tournament", "cycle", "--against", own, *QUICK)["against"] == ["rock", "kris"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rock --against kris --format swiss", "--against makes a gauntlet"),
        ("rock --against abey", "Did you mean `abbey`"),
        ("rock kris --against broken.py", "None of the field can play. broken:"),
        ("broken.py --against rock kris", "broken cannot run the gauntlet"),
        ("rock kris --format knockout --rank-by nash", "needs every pairing"),
    ],
)
def test_a_field_or_a_ranking_that_cannot_be(rps, arguments, message):
    rps.write("broken.py", "def player(")
    assert message in rps.refusal("tournament", *arguments.split())


@pytest.mark.parametrize("how", [(), ("--format", "knockout"), ("--rank-by", "nash"), ("--against", "rock", "cycle")])
def test_names_that_differ_only_in_their_options_can_be_told_apart_in_every_table(rps, how):
    rps.write("a_bot_with_a_long_name.py", "def player(prev, learning_rate=0, move='R', warm_up=0): return move")
    names = [f"a_bot_with_a_long_name.py:learning_rate=0.001,move={move},warm_up=100" for move in "RPS"]
    out = rps("tournament", *names, *how, *QUICK).stdout
    assert max(map(len, out.splitlines())) <= 80
    _, standings, *tables = out.split("\n\n")
    for table in tables:
        assert table.startswith(("Bracket", "Final")) or all(f"move={move}" in table for move in "RPS"), table
    assert len(re.findall(r"-\d+ +(\S*=[RPS]|rock|cycle)", standings)) == 3
    folded = "".join(re.findall(r"^ *(?:~?\d )? *([\w:=,.]+)", standings, re.MULTILINE))
    assert all(name.replace(".py", "") in folded for name in names)


def test_an_interval_stays_within_what_is_possible(rps):
    command = ("tournament", "rock", "abbey", "kris", "--matches", 1, "--seed", 1)
    assert [s["return_interval"] for s in rps.json(*command)["standings"]] == [[-1000, 1000]] * 2 + [[-1000, -1000]]
    assert "+501.5 +498/-1502" in rps(*command).stdout
    played = rps.json("play", "uniform", "rock", "--rounds", 5, "--matches", 2, "--seed", 2)
    assert played["return_interval"] == [-5, 5]


def test_a_plain_tournament_does_not_wait_for_numpy(rps):
    imports = rps("tournament", "rock", "kris", *QUICK, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "rps.views.cells" in imports and "numpy" not in imports


def test_swiss_has_no_rematch_and_fair_byes(rps):
    result = rps.json("tournament", ladder(rps, 11), "--format", "swiss", *QUICK)
    meetings = Counter(frozenset(pairing["players"]) for pairing in result["pairings"])
    byes = [name for stage in result["stages"] for name in stage["byes"]]
    assert (len(meetings), set(meetings.values()), len(set(byes))) == (20, {1}, 4)
    assert (result["standings"][0]["name"], result["standings"][0]["points"]) == ("b10", 8)
    assert sum(standing["points"] for standing in result["standings"]) == 2 * (20 + 4)


def test_knockout_gives_byes_to_the_top_seeds_and_prints_a_bracket(rps):
    command = ("tournament", ladder(rps, 5), "--format", "knockout", *QUICK)
    result = rps.json(*command)
    assert result["stages"] == [
        {"pairs": [["b03", "b04"]], "byes": ["b00", "b01", "b02"]},
        {"pairs": [["b00", "b04"], ["b01", "b02"]], "byes": []},
        {"pairs": [["b02", "b04"]], "byes": []},
    ]
    assert [standing["name"] for standing in result["standings"]] == ["b04", "b02", "b01", "b00", "b03"]
    assert re.search(r"Final\n +\(3\) b02 +0 ─┬─ b04", rps(*command).stdout)


def test_a_drawn_knockout_goes_to_the_higher_seed(rps):
    assert "─┬─ rock on seeding" in rps("tournament", "rock", "copycat", "--format", "knockout", *QUICK).stdout


@pytest.mark.parametrize("key", ["return", "win-rate", "points", "elo"])
def test_rank_by_and_entrant_order(rps, key):
    names = ["qtable", "abbey", "uniform", "quincy"]
    first, second = (
        rps.json("tournament", *order, "--rank-by", key, *QUICK)["standings"] for order in (names, names[::-1])
    )
    assert first == second
    field = {"return": "mean_return", "win-rate": "win_rate"}.get(key, key)
    assert all(upper[field] >= lower[field] for upper, lower in itertools.pairwise(first))


def test_neighbours_within_noise_are_marked(rps):
    rps.bot("dice.py", "return random.choice('RPS')", "import random")
    result = rps.json("tournament", "kris", "uniform", "dice.py", "rock", "--seed", 1)
    assert [standing["within_noise_of_next"] for standing in result["standings"]] == [False, True, False, False]
