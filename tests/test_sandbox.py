"""`--sandbox`, against files and a loopback server that the test sets up."""

import os
import shutil
import socket
import sys

import pytest

needs_bubblewrap = pytest.mark.skipif(
    not shutil.which("bwrap") and not (os.environ.get("CI") and sys.platform == "linux"), reason="needs bubblewrap"
)


def prober(rps, name, attempt):
    """Plays P if the attempt succeeds, else R."""
    return rps.bot(name, f"try:\n    {attempt}\nexcept Exception:\n    return 'R'\nreturn 'P'", "import os, socket")


def both_ways(rps, bot, **options):
    return [rps.moves(bot, "rock", "--rounds", 1, flag, **options)[0] for flag in ("--no-sandbox", "--sandbox")]


@needs_bubblewrap
def test_no_network(rps):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert both_ways(rps, prober(rps, "a/RPS.py", f"socket.create_connection({server.getsockname()}, 2)")) == [
            "P",
            "R",
        ]


@needs_bubblewrap
@pytest.mark.parametrize(
    "attempt",
    [
        "open('{folder}/secret.txt').read()",
        "open('{folder}/class/bob/RPS.py').read()",
        "open('{folder}/class/carl.py').read()",
        "open('{folder}/class/t.toml').read()",
        "open('{folder}/class/data.txt', 'r+').close()",
        "os.environ['TEST_SECRET']",
        "os.stat('/proc/{pid}')",
    ],
)
@pytest.mark.parametrize("bot", ["class/loose.py", "class/alice/RPS.py"])
def test_what_is_not_its_own_is_out_of_reach(rps, bot, attempt):
    for name in ("secret.txt", "class/data.txt", "class/t.toml"):
        rps.write(name, "x")
    for name in ("class/bob/RPS.py", "class/carl.py"):
        rps.bot(name, "return 'R'")
    prober(rps, bot, attempt.format(folder=rps.folder, pid=os.getpid()))
    assert both_ways(rps, bot, env={"TEST_SECRET": "x"}) == ["P", "R"]


@needs_bubblewrap
def test_honest_bots_play_the_same_moves(rps, samples):
    rps.write("c/writer.py", "import numpy, helper\ndef player(p):\n open('d.txt', 'a').write('x')\n return helper.f()")
    rps.write("c/helper.py", "def f(): return 'RPS'[len(open('d.txt').read()) % 3]")
    rps.write("c/d.txt", "x")
    rps.write("c/boiler.py", "from RPS_game import abbey as player")
    rps.write("p/echo.py", "while True: print(input() or 'R')")
    names = ("c/writer.py", "c/boiler.py", samples / "with_sibling", "dqn", f"exec:{sys.executable} p/echo.py")
    command = ("tournament", *names, "--rounds", 20, "--matches", 1, "--seed", 1)
    result = rps.json(*command, "--sandbox")
    assert result == rps.json(*command)
    assert result["excluded"] == []


@needs_bubblewrap
@pytest.mark.parametrize(("fault", "reason"), [("os._exit(3)", "status 3"), ("time.sleep(600)", "timed out")])
def test_a_fault_is_still_explained(rps, fault, reason):
    rps.bot("b.py", fault, "import os, time")
    out = rps("play", "b.py", "rock", "--sandbox", "--move-time", 1, status=1).stdout.replace("\n", "")
    assert reason in out and "(b.py, line 4)" in out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_it_refuses_and_never_falls_back(rps):
    command, env = ("tournament", "rock", "kris", "--sandbox"), {"PATH": str(rps.folder)}
    assert "needs bubblewrap" in rps.refusal(*command, env=env)
    (rps.folder / rps.write("bwrap", "#!/bin/sh\necho no namespaces >&2; exit 1")).chmod(0o755)
    assert "no namespaces" in rps.refusal(*command, env=env)
