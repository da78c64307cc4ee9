"""Repeated calls of `rps.play` share interpreters, and nothing else."""

import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="fork servers are for Linux")

PRELUDE = """
import os, pathlib, psutil, rps, time
from rps.api import warm

def servers():
    return {p.pid for p in psutil.Process().children() if "fork_server" in " ".join(p.cmdline())}

def moves(bot, **options):
    return rps.play(bot, "uniform", rounds=30, seed=1, **options).matches[0].moves
"""


def run(rps, script):
    command = [sys.executable, "-c", PRELUDE + textwrap.dedent(script)]
    done = subprocess.run(command, cwd=rps.folder, env=rps.env, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")


def test_servers_are_kept_and_change_no_move(rps):
    rps.bot("np.py", "return list({'R', 'P', 'S'})[numpy.random.randint(3)]", "import numpy, os\nopen('x', 'x')")
    run(
        rps,
        """
        first = moves("np.py")
        assert not servers()
        second, kept = moves("np.py"), servers()
        assert first == second == moves("np.py", matches=2, jobs=1) and len(first[0]) == 30
        assert moves("np.py") == first and kept
        kept = servers()
        assert moves("np.py") == first and servers() == kept
        assert not [path for path in pathlib.Path(os.environ["TMPDIR"]).rglob("*") if path.is_file()]
        """,
    )


def test_an_edit_a_new_environment_and_a_dead_server_are_all_noticed(rps):
    run(
        rps,
        """
        for move in "RPS":
            pathlib.Path("b.py").write_text(f"def player(prev): return '{move}'")
            assert moves("b.py")[0][0] == move
        pathlib.Path("b.py").write_text("import os\\ndef player(prev): return os.environ.get('MOVE', 'R')")
        for move in "RP":
            os.environ["MOVE"] = move
            assert (moves("b.py", sandbox=False)[0][0], moves("b.py")[0][0]) == (move, "R")
        for pid in servers():
            os.kill(pid, 9)
        assert moves("b.py")[0] == moves("b.py")[0] == "R" * 30
        """,
    )


def test_they_end_when_idle_and_after_an_error(rps):
    run(
        rps,
        """
        moves("rock"), moves("rock")
        try:
            moves("rock", on_round=lambda a, b: 1 / 0)
        except ZeroDivisionError:
            assert not psutil.Process().children()
        warm.IDLE_SECONDS = 0.1
        moves("rock")
        while psutil.Process().children():
            time.sleep(0.05)
        """,
    )


def test_they_end_with_a_process_that_dies(rps):
    run(rps, 'moves("rock"), moves("rock"), os._exit(0)')
    rps.wait_until(lambda: not rps.leftovers())
