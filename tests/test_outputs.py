"""An output replaces only a file of its own kind, and never an input."""

import os

import pytest

QUICK = ("--rounds", 5, "--matches", 1)
WRITERS = {
    "grades": ("challenge", "rock", "--csv"),
    "standings": ("report", "r.db", "--csv"),
    "page": ("report", "r.db", "--html"),
    "table": ("play", "qtable", "rock", *QUICK, "--save"),
    "own learning": ("play", "saver.py", "rock", *QUICK, "--save"),
    "coin": ("coin", "train", "--games", 1000, "--target", 8, "--max-coins", 3, "--out"),
    "results": ("tournament", "rock", "kris", *QUICK, "--out"),
    "curve": ("play", "rock", "kris", *QUICK, "--plot"),
}


@pytest.fixture
def desk(rps):
    rps(*WRITERS["results"], "r.db")
    rps.bot("saver.py", "return 'R'", "import random\ndef save(): return str(random.random())")
    return rps


@pytest.mark.parametrize("name", WRITERS)
def test_an_output_replaces_its_own_kind_and_no_other(desk, name):
    desk.write("notes.png", "name,mark\nann,7\n")
    desk(*WRITERS["table" if name in ("results", "own learning") else "results"], "other.png")
    for victim in ("notes.png", "other.png"):
        before = (desk.folder / victim).read_bytes()
        assert victim in desk.refusal(*WRITERS[name], victim)
        assert (desk.folder / victim).read_bytes() == before
    for _ in range(2):
        desk(*WRITERS[name], "own.jpg" if name == "curve" else "own", status=int(name == "grades"))


def test_an_input_is_never_an_output(desk):
    desk(*WRITERS["table"], "q.json")
    desk.write("empty.py", "")
    before = {path: path.read_bytes() for path in desk.folder.iterdir()}
    for command in [
        ("challenge", "--csv", "saver.py", "rock"),
        ("challenge", "empty.py", "--csv", "empty.py"),
        ("report", "r.db", "--html", "saver.py"),
        ("report", "r.db", "--csv", "./r.db"),
        ("report", "r.db", "--csv", "new", "--html", "new"),
        ("play", "qtable:load=q.json", "rock", "--save", "q.json"),
        ("play", "dqn", "rock", *QUICK, "--save", "q.json"),
    ]:
        assert "write over" in desk.refusal(*command)
    assert {path: path.read_bytes() for path in desk.folder.iterdir()} == before


def test_a_dash_is_standard_output(desk):
    assert desk("report", "r.db", "--csv", "-").stdout.startswith("rank,name,")
    assert len(desk("challenge", "rock", "--csv", "-", status=1).stdout.split("\n")) == 3
    assert "Name a file" in desk.refusal("report", "r.db", "--csv", "-", "--json")
    assert "Name a file" in desk.refusal(*WRITERS["results"], "-")
    assert not (desk.folder / "-").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("flags", [["--json"], []])
def test_a_full_standard_output_is_a_message(rps, flags):
    with open("/dev/full", "w") as full, rps.start("play", "rock", "kris", *flags, stdout=full) as process:
        assert process.communicate()[1] == "Error: Cannot go on: No space left on device.\n"
    assert process.returncode == 2
