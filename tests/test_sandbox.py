"""Confinement and `--sandbox`, against files and a loopback server that the test sets up."""

import getpass
import os
import shutil
import socket
import subprocess
import sys

import pytest

from rps.seats.child.linux import STOPS_SIGNALS, landlock_version

needs_bubblewrap = pytest.mark.skipif(
    not shutil.which("bwrap") and not (os.environ.get("CI") and sys.platform == "linux"), reason="needs bubblewrap"
)


def prober(rps, name, attempt):
    """Plays P if the attempt succeeds, else R."""
    return rps.bot(name, f"try:\n    {attempt}\nexcept Exception:\n    return 'R'\nreturn 'P'", "import os, socket")


needs_landlock = pytest.mark.skipif(landlock_version() < STOPS_SIGNALS, reason="needs Linux 6.12")
CONFINED = [pytest.param([], marks=needs_landlock, id="default"), pytest.param(["--sandbox"], marks=needs_bubblewrap)]


@pytest.fixture
def bystander():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as process:
        yield process


@needs_landlock
def test_a_confined_bot_may_set_its_own_limits(rps):
    bot = prober(rps, "b.py", "import resource; resource.setrlimit(resource.RLIMIT_NOFILE, (99, 99))")
    assert rps.moves(bot, "rock", "--rounds", 1) == ["P"]


@pytest.mark.parametrize("flags", CONFINED)
def test_what_is_not_its_own_is_out_of_reach(rps, flags, bystander):
    for name in ("secret.txt", "class/data.txt", "class/t.toml"):
        rps.write(name, "x")
    for name in ("class/bob/RPS.py", "class/carl.py"):
        rps.bot(name, "return 'R'")
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(type=socket.SOCK_DGRAM) as letterbox:
        letterbox.bind(("127.0.0.1", 0))
        attempts = [
            *(f"open('{rps.folder}/{name}').read()" for name in ("secret.txt", "class/bob/RPS.py", "class/carl.py")),
            f"open('{rps.folder}/class/data.txt', 'r+').close()",
            f"open('{rps.folder}/new.txt', 'w').close()",
            f"os.listdir('{rps.folder}')",
            f"os.listdir('{rps.temporary}')",
            "os.environ['TEST_SECRET']",
            f"open('/proc/{os.getpid()}/cmdline').read()",
            f"os.kill({os.getpid()}, 0)",
            f"import resource; resource.prlimit({bystander.pid}, resource.RLIMIT_CORE, (0, 0))",
            f"socket.create_connection({server.getsockname()}, 2)",
        ]
        if flags:
            attempts += [
                f"os.stat('/proc/{os.getpid()}')",
                f"os.chmod('{rps.folder}/secret.txt', 0o644)",
                f"u = socket.socket(type=2); u.connect({letterbox.getsockname()}); u.send(b'x'); u.send(b'x')",
            ]
        body = f"try:\n    exec({attempts}[n - 1])\nexcept Exception:\n    return 'R'\nreturn 'P'"
        for bot in ("class/loose.py", "class/alice/RPS.py"):
            command = (rps.bot(bot, body, "import os, socket"), "rock", "--rounds", len(attempts))
            variables = {"TEST_SECRET": "x", "PYTHONPATH": str(rps.folder)}
            assert rps.moves(*command, "--no-sandbox", env=variables) == ["P" * len(attempts)]
            assert rps.moves(*command, *flags, env=variables) == ["R" * len(attempts)]


@pytest.mark.parametrize("flags", CONFINED)
def test_a_denial_names_the_way_out(rps, flags):
    secret = rps.folder / rps.write("secret.txt", "P")
    rps.write("p/read.sh", f"cat {secret}")
    with socket.create_server(("127.0.0.1", 0)) as server:
        attempts = [
            f"open('{secret}')",
            "os.environ['TEST_SECRET']",
            f"socket.create_connection({server.getsockname()})",
        ]
        bots = [rps.bot(f"b{number}.py", attempt, "import os, socket") for number, attempt in enumerate(attempts)]
        bots += ["exec:sh p/read.sh"] * (not flags)
        excluded = rps.json("tournament", *bots, "rock", "kris", "--rounds", 1, *flags)["excluded"]
    assert ["--no-sandbox" in entry["reason"] for entry in excluded] == [True] * len(bots)


@needs_landlock
def test_a_results_file_never_mixes_confined_and_free_matches(rps):
    prober(rps, "b.py", f"os.listdir('{rps.folder}')")
    command = ("tournament", "b.py", "rock", "--rounds", 1, "--matches", 1, "--out", "r.db")
    assert [rps.json(*command, *flags)["pairings"][0]["wins"] for flags in ([], ["--no-sandbox"], [])] == [0, 1, 0]


def test_where_nothing_can_confine_a_folder_of_entrants_is_told_so(rps):
    for name in "ab":
        rps.bot(f"class/{name}.py", "return 'R'")
    script = "import sys; from rps.seats.child import linux; linux.landlock_version = lambda: 0\n"
    command = [sys.executable, "-c", f"{script}from rps.cli import main; main(sys.argv[1:])", "tournament"]
    for arguments, lines in ((["class"], 1), (["class", "--no-sandbox"], 0), (["rock", "kris"], 0)):
        said = subprocess.run(command + arguments, cwd=rps.folder, capture_output=True, text=True, check=True).stderr
        assert said.count("cannot confine") == said.count("\n") == lines


JAVA = """
public class Bot {
    public static void main(String[] arguments) throws Exception {
        new java.security.SecureRandom().nextInt();
        var lines = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        while (lines.readLine() != null) System.out.println("P");
    }
}
"""


@pytest.mark.parametrize("flags", CONFINED)
def test_programs_and_the_users_name_work_as_they_do_unconfined(rps, flags):
    rps.bot("who.py", f"return 'P' if getpass.getuser() == {getpass.getuser()!r} else 'R'", "import getpass")
    rps.write("py/echo.py", "while True: print(input() * 0 + 'P')")
    (rps.folder / "link").symlink_to(os.path.realpath(sys.executable))
    subprocess.run([rps.folder / "link", "-m", "venv", "--without-pip", rps.folder / "py/env"], check=True)
    (rps.folder / rps.write("sh/go", "#!/usr/bin/env sh\nwhile read -r move; do echo P; done")).chmod(0o755)
    rps.write("js/bot.js", "require('readline').createInterface(process.stdin).on('line', () => console.log('P'))")
    rps.write("java/Bot.java", JAVA)
    bots = ["who.py", "exec:py/env/bin/python py/echo.py", "exec:sh/go"]
    bots += [f"exec:{line}" for line in ("node js/bot.js", "java java/Bot.java") if shutil.which(line.split()[0])]
    assert [rps.moves(bot, "rock", "--rounds", 2, *flags) for bot in bots] == [["PP"]] * len(bots)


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
