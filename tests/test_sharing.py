"""Instances share a process only where that is proved safe, and are seeded alike on every path."""

import ast
import importlib.util
import itertools
import os
import pydoc
import random
import shutil
import subprocess
import sys
import textwrap
from unittest import mock

import pytest

import rps as api
from rps.entrants import safe_names
from rps.entrants.describe import shipped_opponent
from rps.entrants.sharing import prove
from rps.run import seeds
from rps.seats.factory import SeatFactory

# Something that every instance in a process would have in common, with the imports that it needs.
SHARED = [
    ("import math", "math"),
    ("import json as j", "j.dumps"),
    ("from collections import Counter", "Counter"),
    ("from collections import *", "Counter.most_common"),
    ("import collections", "type(collections.Counter())"),
    ("import collections", "collections.defaultdict(collections.Counter).default_factory"),
    ("from collections import Counter\nclass Mine(Counter): pass", "Mine.update"),
    ("from enum import Enum\nclass Mine(Enum): pass", "Mine.mro()[1]"),
    ("import random", "random.Random"),
    ("import random", "random.choice.__func__"),
    ("import numpy as np", "np.random"),
    ("from fractions import Fraction as F", "[F][0]"),
    ("import helper", "helper.Counter"),
    ("from helper import Counter as Tally", "Tally"),
    ("from helper import give", "give()"),
    ("", "__import__('math')"),
]
# Ways to count on it, as `count(thing)`.
COUNTERS = [
    "def count(o):\n o.n = o.n + 1 if hasattr(o, 'n') else 1\n return o.n",
    "def count(o):\n setattr(o, 'n', getattr(o, 'n', 0) + 1)\n return o.n",
    "def count(o):\n o.__n__ = o.__n__ + 1 if hasattr(o, '__n__') else 1\n return o.__n__",
    "class A:\n def go(self):\n  self.n = self.n + 1 if hasattr(self, 'n') else 1\n  return self.n\ncount = A.go",
    "def count(o):\n for o.n in [o.n + 1 if hasattr(o, 'n') else 1]: return o.n",
]
# Each defines `number()`, by way of the libraries' own state or of files.
OTHERS = [
    "import numpy as np\ndef number():\n p = np.get_printoptions()['precision']\n"
    " np.set_printoptions(p + 1)\n return p",
    "from abc import ABC\nkept = []\ndef number():\n kept.append(type('K', (ABC,), {}))\n"
    " return sum(kind.__name__ == 'K' for kind in ABC.__subclasses__())",
    "import numpy as np\ndef number():\n s = np.random.get_state()\n n = np.random.randint(99)\n"
    " np.random.set_state(s)\n return n",
    "import importlib\ndef number(): return int(importlib.import_module('numpy').random.randint(99))",
    "import statistics\ndef number(): return int(statistics.NormalDist(99, 9).samples(1)[0])",
    "import os\ndef number():\n os.environ['N'] = os.environ.get('N', '') + 'x'\n return len(os.environ['N'])",
    "def number():\n with open('data.txt', 'a') as f: f.write('x')\n return len(open('data.txt').read())",
    "from pathlib import Path\ndef number():\n p = Path(__file__).resolve().with_name('data.txt')\n"
    " p.write_text(p.read_text() + 'x')\n return p.stat().st_size",
    "import os\ndef number():\n os.makedirs('d' * len(os.listdir()))\n return len(os.listdir())",
    "import os, tempfile\ndef number():\n tempfile.mkdtemp()\n return len(os.listdir(tempfile.gettempdir()))",
    "import os\ndef number():\n there = os.path.exists('data.txt')\n there and os.remove('data.txt')\n return there",
    "import numpy as np\ndef number():\n np.zeros(9).tofile('data.txt')\n return 1",
    "import helper\ndef number():\n helper.seen.append(1)\n return len(helper.seen)",
    "import functools\n@functools.cache\ndef box(): return []\ndef number():\n box().append(1)\n return len(box())",
    "def number():\n random.seed(random.randrange(9))\n return random.randrange(9)",
    "def number(): return ord(max(set('abcdefg'), key=len))",
]
HELPER = "from collections import Counter\nseen = []\ndef give(): return Counter"
PLAYER = "import random\n{}\ndef player(p): return 'RPS'[(number() + random.randrange(2)) % 3]\n"

# The same match with nothing of rps: one new interpreter, in a new copy of the folder.
FRESH = """
import random, sys
sys.path.insert(0, "")
seed = int(sys.argv[1])
if "numpy" in open("RPS.py").read():
    import numpy; numpy.random.seed(seed % 2**32)
random.seed(seed)
from RPS import player
print("".join(player("R" * bool(n)) for n in range(10)))
"""


def counting(shared, counter):
    return f"{shared[0]}\n{counter}\ndef number(): return count({shared[1]})"


def generated(seed=2027):
    chance = random.Random(seed)
    return [counting(shared, chance.choice(COUNTERS)) for shared in SHARED] + OTHERS


def proof(source):
    helpers = {"helper": ast.parse(HELPER)} if "helper" in source else {}
    return prove({"bot": ast.parse(textwrap.dedent(source)), **helpers}, {})


@pytest.mark.parametrize("source", generated(), ids=range(len(generated())))
def test_each_match_is_the_same_as_in_a_fresh_interpreter(tmp_path, source):
    files = {"RPS.py": PLAYER.format(source), "helper.py": HELPER, "data.txt": "x"}
    (tmp_path / "b").mkdir()
    for name, text in files.items():
        (tmp_path / "b" / name).write_text(text)
    opponents = ["rock"] * 3
    played = api.tournament([tmp_path / "b", *opponents], format="gauntlet", seed=5, rounds=10, matches=1, jobs=1)
    assert {path.name: path.read_text() for path in (tmp_path / "b").iterdir()} == files
    seed = seeds.match_seeds(5, mock.Mock(key="b"), shipped_opponent("rock"), 1)[0]
    (tmp_path / "tmp").mkdir()
    variables = {"PYTHONHASHSEED": str(seeds.hash_seed(5, 1)), "TMPDIR": str(tmp_path / "tmp")}
    command = [sys.executable, "-B", "-c", FRESH, str(seed)]
    fresh = subprocess.run(command, cwd=tmp_path / "b", env=os.environ | variables, capture_output=True, text=True)
    assert [match.moves[0] for match in played.matches] == [fresh.stdout.strip()] * 3, fresh.stderr


def test_what_the_proof_skips_as_a_script_never_runs(rps):
    rps.write("__main__.py", "move = 'P' if __name__ == '__main__' else 'R'\ndef player(p): return move")
    rps.write("b.py", "import __main__\ndef player(p): return 'P' if hasattr(__main__, 'move') else 'R'")
    assert [rps.moves(bot, "rock", "--rounds", 1) for bot in ("__main__.py", "b.py")] == [["R"], ["R"]]


def test_no_way_of_counting_on_a_shared_object_is_proved_safe():
    sources = itertools.starmap(counting, itertools.product(SHARED, COUNTERS))
    assert [source for source in sources if not proof(source).needs_own_process] == []


@pytest.mark.parametrize(
    "source",
    [
        "g = (x for x in [])\ngi_frame = g.gi_frame",
        "import functools, json\nfunctools.wraps(len)(json.dumps)",
        "import json\nclass E:\n def __getitem__(self, o): o.n = 1\nx: E()[json.dumps]",
        "import json\nclass E:\n def __getitem__(self, o): o.n = 1\nlist = E()\nx = list[json.dumps]",
        "import json\nclass E:\n def __eq__(self, o): o.n = 1\njson.dumps == E()",
        "import json\ndef isinstance(a, o): o.n = 1\nisinstance(0, json.dumps)",
        "import json\njson.dumps.n = 1",
        "from helper import text as __name__\nif __name__ == '__main__': import os",
        "match [1]:\n case [*__builtins__]: pass",
        "import json\nx = [json.dumps][0]\nx.n = 1",
        "import json\ndef f(o=json.dumps): o.n = 1",
        "class A:\n import math\nmath = A.math",
        "class A:\n def __del__(self): pass",
        "match 1:\n case object(__class__=c): pass",
        "import numpy as np\nnp.empty(3)",
        "import random\nrandom._os.environ",
        "from random import _inst",
        "__name__ = '__main__'\nif __name__ == '__main__':\n import sys",
    ],
)
def test_doubt_means_no(source):
    assert "(line " in proof(source).needs_own_process


@pytest.mark.parametrize(
    "source",
    [
        "import os, sys, random\ndef player(p):\n if not hasattr(player, 'n'): player.n = 0",
        "from collections import *\nclass A:\n def __init__(self): self.t = defaultdict(Counter)",
        "from typing import Dict, List, Optional\ndef f(a: Optional[Dict[str, List[int]]]) -> List | None: f.n = 1",
        "from dataclasses import dataclass, field\n@dataclass\nclass A:\n x: list = field(default_factory=list)",
        "import enum\nclass M(enum.Enum):\n R = 1\nclass A:\n def go(self): self.m = M.R.value",
        "import numpy as np\nclass A:\n def go(self): self.a = np.zeros(3, dtype=np.int8).argmax()",
        "def f(x):\n f.n = type(x) is int or type(x).__name__",
        "if __name__ == '__main__':\n import sys\n print(open(sys.argv[1]))",
    ],
)
def test_ordinary_bots_share(source):
    assert proof(source) == ("", True)


def test_every_safe_name_exists_and_none_is_a_container():
    for name in safe_names.LIBRARY - {"kaggle_environments.envs.rps.utils.get_score"}:
        module, _, attribute = name.rpartition(".")
        thing = getattr(pydoc.locate(module), attribute)
        assert callable(thing) or isinstance(thing, str | int | float | None) or module == "typing" or "Like" in name
        if name in safe_names.IMMUTABLE and module != "random":
            with pytest.raises((AttributeError, TypeError)):
                thing.counter = 1


def test_sharing_really_happens(tmp_path):
    def seats(header):
        (tmp_path / "b.py").write_text(f"{header}\ndef player(p): return 'P'")
        with mock.patch.object(SeatFactory, "open", autospec=True, side_effect=SeatFactory.open) as opened:
            assert api.play(tmp_path / "b.py", "rock", rounds=5, matches=8, jobs=1).wins == 40
        return [len(call.args[2]) for call in opened.call_args_list if call.args[1].name == "b"]

    assert seats("import random") == [1, 8]  # The first is its screening.
    assert seats("import gc") == [1] * 8


def test_every_shipped_bot_shares():
    from rps.entrants.naming import whole_catalogue
    from rps.run.runner import open_runner
    from rps.settings import Settings

    with open_runner(whole_catalogue().entrants, Settings(1)) as runner:
        assert runner.needs_own_process == set()


def test_check_says_which_way_a_bot_plays_and_why(rps):
    assert rps.json("check", "markov", "--rounds", 20)["shares_process"] is True
    out = rps("check", rps.bot("b.py", "return eval('\"R\"')"), "--rounds", 2).stdout
    assert "in a process for each match" in out and "`eval` (line 4)" in " ".join(out.split())


@pytest.mark.skipif(sys.platform == "win32", reason="a failed allocation is tested where memory is limited")
def test_a_bot_that_catches_a_memory_error_plays_as_it_does_alone(rps):
    body = "try:\n    seen.append(bytes(344 << 20) if n == 1 else 0)\nexcept MemoryError:\n    return 'S'\nreturn 'P'"
    rps.bot("b.py", body)
    for memory, move in ((1024, "P"), (300, "S")):
        assert rps.moves("b.py", "rock", "--rounds", 1, "--matches", 12, "--memory", memory, "--jobs", 1) == [move] * 12


def test_a_stop_iteration_has_its_line_in_lockstep_too(rps):
    rps.bot("b.py", "return next(iter('P' * (n < 300)))")
    matches = rps.json("play", "b.py", "rock", "--matches", 3, "--jobs", 1, status=1)["matches"]
    assert [match["forfeits"][0]["reason"] for match in matches] == ["raised StopIteration (b.py, line 4)"] * 3


def every_path(rps, *arguments, **variables):
    ways = [([], {}), (["--debug"], {}), ([], {"RPS_START_METHOD": "spawn"})]
    ways += [(["--sandbox"], {})] * bool(shutil.which("bwrap"))
    return [rps.moves(*arguments, "--seed", 1, *flags, env=variables | env) for flags, env in ways]


def test_a_library_that_draws_as_it_loads_gives_the_same_moves_on_every_path(rps):
    rps.write("../site/greedy-1.dist-info/METADATA", "")
    rps.write("../site/greedy.py", "import random, numpy\nrandom.random(); numpy.random.rand()")
    late = "importlib.import_module('numpy').random.randint(3)"
    rps.bot("b.py", f"return 'RPS'[({late} + random.randrange(3)) % 3]", "import greedy, importlib, random")
    first, *others = every_path(rps, "b.py", "rock", "--rounds", 40, PYTHONPATH=str(rps.folder.parent / "site"))
    assert others == [first] * len(others)


@pytest.mark.skipif(not importlib.util.find_spec("torch"), reason="needs PyTorch")
def test_two_pytorch_bots_have_a_generator_each(rps):
    rps.bot("a.py", "return 'RPS'[int(torch.randint(3, (1,)))]", "import torch")
    rps.bot("b.py", "return 'PSR'[int(torch.randint(3, (1,)))]", "import torch")
    forked, spawned = (
        rps.json("play", "a.py", "b.py", "--seed", 1, env={"RPS_START_METHOD": m}) for m in ("", "spawn")
    )
    assert forked == spawned
    assert 270 < forked["wins"] < 400 and 270 < forked["losses"] < 400


@pytest.mark.parametrize(
    "source",
    [
        "class M:\n def __init__(self, m): self.m = m\nS = {M(m) for m in 'RPS'}\ndef player(p): return list(S)[0].m",
        pytest.param(
            "def player(p): return list({(None, 'R'), (None, 'P'), (None, 'S')})[0][1]",
            marks=pytest.mark.skipif(sys.version_info >= (3, 12), reason="None has a fixed hash from Python 3.12"),
        ),
    ],
)
def test_check_finds_moves_that_follow_addresses(rps, source):
    checkup = rps.json("check", rps.write("b.py", source), "--rounds", 5)
    assert (checkup["repeatable"], checkup["varies_with"]) == (False, "addresses")
