"""A match's moves depend only on the seed, its two entrants, the rounds and its number."""

import os
import subprocess
import sys
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rps as api
from rps.run import planner

# Each of these would play otherwise if instances could see each other, or shared a seed or a hash seed.
BOTS = {
    "plain": "import random\ndef player(p, d={}):\n d[p] = random.random()\n return max(d.items())[0] or 'R'",
    "dice": "from random import *\ndef player(p): return choice('RPS')",
    "lazy": "def player(p):\n import random\n return random.choice('RPS')",
    "sets": "def player(p, h=[]):\n h.append(p)\n return next(iter({'R', 'P', 'S', str(len(h))} - {str(len(h))}))",
    "legacy": "import numpy as np\ndef player(p): return np.random.choice(list('RPS'))",
    "late": "import numpy as np, random\n"
    "def player(p): return 'RPS'[np.random.randint(3) if random.random() < .02 else 0]",
    "writer": "def player(p):\n with open('h', 'a') as f: f.write('x')\n return 'RPS'[len(open('h').read()) % 3]",
    "stash": "import math\ndef player(p):\n math.n = getattr(math, 'n', 0) + 1\n return 'RPS'[math.n % 3]",
    "classy": "import collections as c\ndef player(p):\n c.Counter.n = getattr(c.Counter, 'n', 0) + 1\n"
    " return 'RPS'[c.Counter.n % 3]",
    "environ": "import os\ndef player(p):\n os.environ['N'] = os.environ.get('N', '') + 'x'\n"
    " return 'RPS'[len(os.environ['N']) % 3]",
    "library": "import statistics\ndef player(p): return 'RPS'[int(statistics.NormalDist(9).samples(1)[0]) % 3]",
    "fragile": "import random\ndef player(p): return random.choice('RPS' * 20 + 'x' * bool(p))",
    "mortal": "import os, random\ndef player(p): return 'R' if not p or random.random() < .99 else os._exit(1)",
}


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    folder = tmp_path_factory.mktemp("field")
    for name, source in BOTS.items():
        (folder / f"{name}.py").write_text(source)
    return {name: str(folder / f"{name}.py") for name in BOTS} | {name: name for name in ("qtable", "mrugesh")}


def essence(match):
    return match.players, match.number, match.moves, match.forfeits


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(
    names=st.lists(st.sampled_from([*BOTS, "qtable", "mrugesh"]), min_size=3, max_size=4, unique=True),
    seed=st.integers(0, 2**64 - 1),
    matches=st.sampled_from([1, 3, 18]),
    jobs=st.integers(1, 3),
    block=st.sampled_from([1, 2, 5, 1024]),
    method=st.sampled_from(["fork", "spawn"]),
    data=st.data(),
)
def test_a_tournaments_match_is_the_same_when_played_alone(field, names, seed, matches, jobs, block, method, data):
    with mock.patch.object(planner, "BLOCK_MATCHES", block), mock.patch.dict(os.environ, RPS_START_METHOD=method):
        matches = min(matches, 2) if method == "spawn" else matches
        played = api.tournament([field[name] for name in names], seed=seed, rounds=30, matches=matches, jobs=jobs)
    for match in data.draw(st.lists(st.sampled_from(played.matches), min_size=3, max_size=3)):
        a, b = match.players
        [alone] = api.play(field[b], field[a], seed=seed, rounds=30, match=match.number).matches
        assert essence(alone.flipped()) == essence(match)


@pytest.mark.parametrize("name", BOTS)
def test_lockstep_never_changes_a_move(field, name):
    def run(block):
        with mock.patch.object(planner, "BLOCK_MATCHES", block):
            entrants = [field[name], "uniform", "abbey", "rock", "cycle"]
            return api.tournament(entrants, format="gauntlet", seed=3, rounds=60, matches=2, jobs=1).matches

    assert [essence(match) for match in run(1024)] == [essence(match) for match in run(1)]


def test_the_seed_and_the_number_change_the_moves_and_the_hash_seed(field):
    def moves(name, seed):
        return [match.moves[0] for match in api.play(field[name], "rock", seed=seed, rounds=30, matches=17).matches]

    assert len(set(moves("dice", 1) + moves("dice", 2))) == 34
    by_set_order = moves("sets", 1)
    assert len(set(by_set_order)) > 1
    assert by_set_order[0] == by_set_order[16]


def test_a_bot_that_plays_itself_has_two_generators():
    result = api.play("uniform", "uniform", seed=1)
    assert result.players == ("uniform", "uniform#2")
    assert 250 < result.ties < 420


def test_it_plays_where_there_is_no_fork(rps):
    script = "import os, sys; del os.fork; from rps.cli import main; main(sys.argv[1:])"
    command = ["tournament", "qtable", "uniform", "mrugesh", "--seed", "1", "--matches", "2", "--json", "--jobs", "1"]
    forkless = subprocess.run([sys.executable, "-c", script, *command], capture_output=True, text=True, check=True)
    assert forkless.stdout == rps(*command).stdout


@pytest.mark.parametrize(
    "expression",
    [
        "list({'R', 'P', 'S'})[0]",
        "list({m for m in 'RPS'})[0]",
        "list(frozenset('RPS'))[0]",
        "list(D.keys() - 'x')[0]",
        "list(D.items() | [])[0][0]",
        "list(getattr(D, 'keys')() & D)[0]",
        "'RPS'[hash('x') % 3]",
        "'RPS'['x'.__hash__() % 3]",
        "eval('list(se' + 't(D))[0]')",
        "helper.move",
    ],
)
def test_every_way_to_set_order_sees_its_own_matchs_hash_seed(tmp_path, expression):
    (tmp_path / "helper.py").write_text("move = list(set('RPS'))[0]")
    header = "import helper\n" * ("helper" in expression)
    (tmp_path / "b.py").write_text(f"{header}D = dict.fromkeys('RPS', 0)\ndef player(p): return {expression}")
    matches = api.play(tmp_path / "b.py", "rock", seed=1, rounds=1, matches=8, jobs=1).matches
    assert len({match.moves for match in matches}) > 1


def test_blocks_are_cut_by_the_pace_that_screening_measured(tmp_path):
    (tmp_path / "b.py").write_text(
        "import random, time\ndef player(p): return time.sleep(.001) or random.choice('RPS')"
    )

    def run(seconds):
        steps = []
        with mock.patch.object(planner, "BLOCK_SECONDS", seconds):
            options = {"seed": 1, "rounds": 40, "matches": 12, "jobs": 1, "progress": lambda n, _: steps.append(n)}
            return [essence(match) for match in api.tournament([tmp_path / "b.py", "kris"], **options).matches], steps

    (whole, few), (cut, many) = run(600), run(0.1)
    assert (cut, len(cut), few) == (whole, 12, [0, 12])
    assert len(many) > 4
