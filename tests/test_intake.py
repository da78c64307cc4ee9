"""Submissions as they really arrive: each gets a row, with the file that was played or why none was."""

import csv
import io
import json
import os
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from rps.entrants import archives
from rps.entrants.catalogue import STARTER
from rps.entrants.naming import one_bot, roster_of
from rps.entrants.unpacked import Allowance
from rps.errors import RpsError

# Our own file, with the same code as the boilerplate's example but for names.
EXAMPLE = """
def player(last, seen=[]):
    seen.append(last)
    move = "R"
    if len(seen) > 2:
        move = seen[-2]
    return move
"""
MAIN = "from RPS_game import play, quincy\nfrom RPS import player\nplay(player, quincy, 1000)"
AGENT = "def agent(observation, configuration):\n    return 1\n"
QUICK = ("--rounds", 3, "--matches", 1, "--seed", 1)


def bot(move="P"):
    return f"def player(prev):\n    return {move!r}\n"


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def tarred(files, **links):
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as archive:
        for name, text in (files | links).items():
            info, data = tarfile.TarInfo(name), text if isinstance(text, bytes) else text.encode()
            if name in links:
                info.type, info.linkname = tarfile.SYMTYPE, text
            else:
                info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return content.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Mine"}, *code], "nbformat": 4})


@pytest.fixture
def rows(rps, monkeypatch):
    """Write these files, and read what is named: by name, each row's file or problem, and its remarks."""
    monkeypatch.chdir(rps.folder)

    def read(files, *named):
        for name, content in files.items():
            rps.write(name, content)
        return {e.name: " | ".join([e.problem or e.origin, *e.remarks]) for e in roster_of(named or "c").entrants}

    return read


@pytest.mark.parametrize(
    ("files", "row"),
    [
        ({"boilerplate-rock-paper-scissors/RPS.py": bot()}, "c/b/boilerplate-rock-paper-scissors/RPS.py"),
        ({"RPS (1).py": bot(), "main.py": MAIN}, "c/b/RPS (1).py"),
        ({"rps.PY.txt": bot()}, "c/b/rps.PY.txt"),
        ({"mine.py": "import helper\n" + bot(), "helper.py": bot("S"), "notes.py": ""}, "c/b/mine.py"),
        ({"main.py": AGENT, "util.py": "x = 1"}, "c/b/main.py"),
        (
            {"RPS.py": bot(), "copy/RPS.py": bot(), "data.zip": b"junk", "venv/pyvenv.cfg": "", "venv/RPS.py": ""},
            "c/b/RPS.py",
        ),
        (
            {"a.zip": zipped({"x/in.tar.gz": tarred({"RPS.py": bot()}), "__MACOSX/RPS.py": "\0"})},
            "c/b/a.zip/x/in.tar.gz/RPS.py",
        ),
        ({"mine.py": bot(), "env/conda-meta/history": "", "env/lib/RPS.py": bot("S")}, "c/b/mine.py"),
        ({"work.ipynb": notebook(bot())}, "c/b/work.ipynb"),
        ({"RPS.py": EXAMPLE, "src/RPS.py": bot()}, "c/b/src/RPS.py | RPS.py is the boilerplate's example, untouched."),
        ({"RPS.py": EXAMPLE, "main.py": bot()}, "c/b/main.py | RPS.py is the boilerplate's example, untouched."),
        ({"RPS.py": bot(), "old/RPS.py": bot("S")}, "c/b/RPS.py | RPS.py was played, and not old/RPS.py."),
        (
            {"submission.py": AGENT, "v1.py": AGENT + "#"},
            "c/b/submission.py | submission.py was played, and not v1.py.",
        ),
        ({"RPS.py": EXAMPLE, "main.py": MAIN}, "RPS.py is the boilerplate's example, untouched"),
        ({"RPS.py": bot(), "RPS (1).py": bot("S")}, "RPS (1).py and RPS.py could each be the entry..."),
        ({"v1/RPS.py": bot(), "x/v2/RPS.py": bot("S")}, "v1/RPS.py and x/v2/RPS.py could each be the entry..."),
        ({"a.py": bot(), "b.py": bot("S")}, "a.py and b.py could each be the entry..."),
        ({"RPS.py": "def Player(p): pass"}, "RPS.py has no entry point..."),
        ({"mine.py": "def player(:", "main.py": MAIN}, "does not parse: ..."),
        (
            {"bot.js": ""},
            'bot.js is not Python. Put it in a folder with an rps.toml that has `command = "node bot.js"`...',
        ),
        ({"RPS.rar": ""}, "RPS.rar is an archive of a kind that rps does not read..."),
        ({"RPS.zip": "PK junk"}, "RPS.zip is damaged..."),
        ({"RPS.ipynb": "{"}, "RPS.ipynb is damaged..."),
        ({"RPS.ipynb": notebook("x = 1", bot()).replace('"code"', '"Code"', 1)}, "RPS.ipynb is damaged..."),
        ({"rps.toml": "name = 'b'\r# An old Mac.\r", "RPS.py": bot()}, "c/b/RPS.py"),
        ({"notes.txt": ""}, "there is no bot in it, only notes.txt"),
    ],
    ids=lambda value: ",".join(value) if isinstance(value, dict) else "",
)
def test_the_entry_in_a_students_folder(rows, files, row):
    for others in ({}, {"c/a/RPS.py": bot()}):
        found = rows({f"c/b/{name}": content for name, content in files.items()} | others)
        if others or "v1/RPS.py" not in files:  # Alone, that one looks like a class in a folder.
            assert found["b"].startswith(row.removesuffix("...")) if row.endswith("...") else found["b"] == row


def test_a_class_may_hold_the_boilerplate_helpers_and_strays(rows):
    files = {"RPS.py": EXAMPLE, "main.py": MAIN, "ann/RPS.py": bot(), "bob.zip": zipped({"bot.py": bot()})}
    files |= {"cy.py": "import tools\nopen('data/x')\n" + bot(), "tools.py": "", "data/x": "", "README.md": ""}
    files |= {"di.py": "def my_bot(p): return 'R'", "ed.js": "", "z.py": "x = 1", "fay.py": EXAMPLE}
    found = rows({f"c/{name}": content for name, content in files.items()})
    assert list(found) == ["ann", "bob", "cy", "di", "ed", "fay"] and "untouched" in found["fay"]
    assert [skipped.name for skipped in roster_of("c").passed_over] == [
        "data/",
        "main.py",
        "RPS.py",
        "tools.py",
        "z.py",
    ]


def test_a_star_in_the_boilerplate_enters_only_the_bot(rows):
    assert list(rows({"c/main.py": MAIN, "c/RPS.py": bot()}, "c/RPS.py", "c/main.py")) == ["c"]


def test_many_loose_bots_are_a_class_even_if_one_is_called_rps(rows):
    assert len(rows({f"c/{name}.py": bot() for name in ["RPS", *"abcdefghijk"]})) == 12
    assert not any(entrant.owns_folder for entrant in roster_of("c").entrants)


@pytest.mark.parametrize(
    ("files", "named", "names"),
    [
        ({"ann.zip": zipped({"boilerplate-main/RPS.py": bot(), "boilerplate-main/main.py": MAIN})}, "ann.zip", ["ann"]),
        ({"ann.tar.gz": tarred({"mine.py": bot()})}, "ann.tar.gz", ["ann"]),
        ({"ann/main.py": AGENT, "ann/docs/x.md": "", "ann/run.sh": ""}, "ann", ["ann"]),
        ({"ann/mine.py": bot()}, "ann", ["mine"]),
        ({"ann/RPS.py": EXAMPLE}, "ann", ["ann"]),
        ({"ann/rps.toml": "name = 'Rocky'", "ann/src/RPS.py": bot()}, "ann/rps.toml", ["Rocky"]),
        ({"all.zip": zipped({"class/a.py": bot(), "class/b.py": bot()})}, "all.zip", ["a", "b"]),
        (
            {"gh/rps-submissions/rps-a/RPS.py": bot(), "gh/rps-submissions/rps-b/RPS.py": bot()},
            "gh",
            ["rps-a", "rps-b"],
        ),
        ({"c/net_64_128_a.py": bot(), "c/net_64_256_a.py": bot()}, "c", ["net_64_128_a", "net_64_256_a"]),
    ],
)
def test_what_is_named_is_one_bot_or_a_class(rows, files, named, names):
    assert list(rows(files, named)) == names
    assert not any(entrant.problem for entrant in roster_of(named).entrants)


def test_a_moodle_download_gives_every_student_a_row(rps):
    def of(student, number, name):
        return f"{student}_{number}_assignsubmission_file_/{name}"

    download = {
        of("Zoë Ng", 11, "RPS.py"): bot(),
        of("Bob Ray", 12, "work.zip"): zipped({"boilerplate/RPS.py": EXAMPLE, "boilerplate/src/RPS.py": bot("S")}),
        of("Cy Lee", 13, "RPS.py"): EXAMPLE,
        of("Cy Lee", 14, "RPS.ipynb"): notebook("!pip install x", "def player(last):\n    return 'P'  # Mine."),
        "Di Wu_15_assignsubmission_onlinetext_/onlinetext.html": "",
        "Ed Oz_16_assignsubmission_file_RPS.py": "def player(",
    }
    name = rps.write("moodle.zip", zipped(download))
    result = rps.json("challenge", name, "--runs", 1, "--csv", "g.csv", status=1)
    assert [
        (row["name"], row["verdict"], row["file"] and row["file"].rpartition("_file_")[2]) for row in result["bots"]
    ] == [
        ("Bob Ray", "fail", "/work.zip/boilerplate/src/RPS.py"),
        ("Cy Lee (13)", "no entry", None),
        ("Cy Lee (14)", "fail", "/RPS.ipynb"),
        ("Di Wu", "no entry", None),
        ("Ed Oz", "fail", "RPS.py"),
        ("Zoë Ng", "fail", "/RPS.py"),
    ]
    assert result["copies"] == [["Cy Lee (14)", "Zoë Ng"]]
    with open(rps.folder / "g.csv", encoding="utf-8-sig") as file:
        sheet = list(csv.DictReader(file))
    assert len(sheet) == 6 and "untouched" in sheet[1]["notes"] and sheet[5]["same_as"] == "Cy Lee (14)"
    contest = rps.json("tournament", name, *QUICK)
    assert [row["name"] for row in contest["excluded"]] == ["Cy Lee (13)", "Di Wu", "Ed Oz"]
    assert contest["copies"] == result["copies"] and contest["files"]["Bob Ray"] == result["bots"][0]["file"]


def test_of_canvas_resubmissions_the_latest_plays_with_its_helpers(rps, rows):
    files = {
        "doeann_101_9001_RPS.py": bot("R"),
        "doeann_101_10002_RPS-1.py": "import helper\ndef player(p): return helper.MOVE",
        "doeann_101_10003_helper.py": "MOVE = 'S'",
        "doeann_101_10004_main-1.py": MAIN,
        "raybob_LATE_102_9005_RPS.py": bot("R"),
        "raybob_LATE_102_9900_final.zip": zipped({"RPS.py": bot("P")}),
        "wudi_103_9006_main.py": MAIN,
        "ozed_104_link.html": "",
    }
    found = rows({f"c/{name}": content for name, content in files.items()})
    assert found == rows({}, *sorted(f"c/{name}" for name in files))
    assert list(found) == ["doeann", "ozed", "raybob", "wudi"] and "pip" not in found["wudi"]
    assert "doeann_101_10002_RPS-1.py, the latest upload, replaces doeann_101_9001_RPS.py" in found["doeann"]
    assert "final.zip/RPS.py, the latest upload, was played" in found["raybob"] and "late." in found["raybob"]
    [pairing] = rps.json("tournament", "c", *QUICK)["pairings"]
    assert (pairing["players"], pairing["wins"]) == (["doeann", "raybob"], 3)


@pytest.mark.parametrize(
    "cells",
    [
        ["%matplotlib inline\n!pip install a \\\n  b", "x = (7\n%5)", "%%bash\nls", "%%time\n" + bot(), "player?"],
        ["1 / 0", "%%writefile old.py\n" + AGENT.replace("1", "0"), "%%writefile submission.py\n" + AGENT],
        ["%%writefile a.py\n" + bot("R"), "\n%%writefile a.py\ndef player(p):", "%%writefile -a a.py\n    return 'P'"],
        ["%%writefile tools.py\nMOVE = 'P'", "%%writefile RPS.py\nimport tools\ndef player(p): return tools.MOVE"],
    ],
    ids=["code cells", "the submission", "rewritten", "a helper"],
)
def test_a_notebook_plays(rps, cells):
    assert rps.moves(rps.write("n.ipynb", notebook(*cells)), "rock", "--rounds", 2) == ["PP"]


def test_a_notebook_that_writes_two_bots_is_refused(rows):
    found = rows({"n.ipynb": notebook("%%writefile a.py\n" + AGENT, "%%writefile b.py\n" + AGENT)}, "n.ipynb")
    assert "a.py and b.py; call the entry submission.py" in found["n"]


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"RPS.py": bot()})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (zipped({"../../evil.py": bot()}), "outside its folder"),
        (zipped({"a\\..\\..\\evil.py": bot()}), "outside its folder"),
        (tarred({"/evil.py": bot()}), "outside its folder"),
        (zipped({"a/" * 40 + "RPS.py": bot()}), "32 folders deep"),
        (zipped({"a": "", "a/RPS.py": bot()}), "both a file and a folder"),
        (nested(5), "4 archives inside one another"),
        (tarred({"x" * (9 << 20): ""}), "header of over 8 MiB"),
        (tarred({"RPS.py": bot() + os.urandom(9999).hex()})[:5000], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_and_costs_nobody_else_a_row(rows, content, message):
    found = rows({"c/a.zip": content, "c/b.py": bot()})
    assert message in found["a"] and found["b"] == "c/b.py" and list(rows({}, "c/a.zip", "c/b.py")) == ["a", "b"]
    with pytest.raises(RpsError, match=message):
        one_bot("c/a.zip")


@pytest.mark.parametrize("pack", [zipped, tarred])
@pytest.mark.parametrize("allowance", [{"size": 150}, {"files": 1}])
def test_nothing_is_written_of_an_archive_that_is_over_a_limit(tmp_path, pack, allowance):
    (tmp_path / "a").write_bytes(pack({"x": "x" * 100, "y": "y" * 100}))
    with pytest.raises(RpsError, match="over the limit"):
        archives.unpack(tmp_path / "a", tmp_path / "out", Allowance(**allowance), Allowance())
    assert not (tmp_path / "out").exists()


def test_unpacked_files_last_as_long_as_their_entrant_and_hold_no_link(rps):
    entrant = one_bot(rps.folder / rps.write("a.tgz", tarred({"RPS.py": bot()}, secret=__file__)))
    folder = entrant.folder
    assert os.listdir(folder) == ["RPS.py"]
    del entrant
    assert not folder.exists()


@pytest.mark.skipif(os.name == "nt", reason="It needs links and scripts that can be run.")
@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("cat ../../secret.txt", "outside its folder"),
        ("cat link", "outside its folder"),
        ("cat ..", "outside its folder"),
        ("../../tool/bin/run", "outside its folder"),
        ("{tool}", "outside its folder"),
        ("./script", "not on the PATH"),
        ("nonesuch", "neither in its folder nor on the PATH"),
        ("", "must be a command"),
    ],
)
def test_a_command_reaches_nothing_outside_its_folder(rps, rows, command, message):
    tool = rps.folder / rps.write("tool/bin/run", "#!/bin/sh")
    rps.write("tool/pyvenv.cfg", "")
    for program in (tool, rps.folder / rps.write("c/b/script", f"#!{tool}")):
        program.chmod(0o755)
    Path("c/b/link").symlink_to(rps.folder / rps.write("secret.txt", ""))
    assert message in rows({"c/b/rps.toml": f"command = '{command.format(tool=tool)}'"})["b"]


@pytest.mark.skipif(os.name == "nt", reason="It needs links.")
def test_a_link_to_a_rival_is_no_entry(rps, rows):
    rps.write("c/b/notes.txt", "")
    Path("c/b/RPS.py").symlink_to(rps.folder / rps.write("c/a/RPS.py", bot()))
    assert rows({})["b"] == "RPS.py is a link out of its folder"
    Path("c/d_1_assignsubmission_file_RPS.py").symlink_to("a/RPS.py")
    assert rows({})["d"] == "it is empty"


def test_a_manifest_and_a_table_of_names_enter_any_language_under_a_title(rps):
    program = "import sys\nfor line in sys.stdin: print(open('move.txt').read())"
    manifest = f"\ufeffName = ' Snake '\r\ncommand = {json.dumps([sys.executable, 'src/go.py'])}\r\n"
    rps.write("c/ann.zip", zipped({"rps.toml": manifest, "src/go.py": program, "move.txt": "P"}))
    rps.write("c/bob/rps.toml", "comand = 'x'")
    rps.write("c/cy.py", bot("R"))
    result = rps.json("tournament", "c", *QUICK)
    assert [(row["name"], row["won"]) for row in result["standings"]] == [("Snake", 1), ("cy", 0)]
    assert "Did you mean `command`?" in result["excluded"][0]["reason"]
    rps.write("t/cup.toml", 'title = "The Cup"\n[entrants]\n"Team A" = "../c/ann.zip"\nrock = "../c/cy.py"')
    result = rps.json("tournament", "t/cup.toml", *QUICK)
    assert (result["title"], [row["name"] for row in result["standings"]]) == ("The Cup", ["Team A", "rock"])
    assert "Move it above" in rps.refusal("tournament", rps.write("x.toml", '[entrants]\na = "rock"\ntitle = "x"'))


def test_a_loose_bot_never_gets_what_intake_takes_for_a_rival(rps):
    rps.write("c/bob/mine.py", bot())
    rps.write("c/data/x.txt", "")
    rps.bot("c/ann.py", "return 'SRP'[os.path.exists('data/x.txt') + os.path.exists('bob/mine.py')]", "import os")
    assert rps.moves("c/ann.py", "rock", "--rounds", 1) == ["R"]


def test_a_loose_bots_own_packages_are_no_rivals(rps):
    for name in ("kit/__init__.py", "plain/a.py", "plain/__pycache__/a.pyc", "docs/notes.txt"):
        rps.write(f"c/{name}", "")
    rps.write("c/kit/base.py", bot())
    rps.write("c/ann.py", "import plain.a\nfrom kit.base import player")
    assert rps.moves("c", "rock", "--rounds", 1) == ["P"]


def test_copies_differ_only_in_comments_layout_and_names(rps):
    first = "import tools\ndef f(x):\n y = tools.BEATS[x]\n return y\ndef player(p):\n y = p or 'R'\n return f(x=y)"
    second = '''
        """Mine."""
        import aid

        def g(a):  # Go.
            b = aid.WINS[a]
            return (b)
        def player(q):
            z = q or "R"
            return g(a = z)
    '''
    table = "{'R': 'P', 'P': 'S', 'S': 'R'}"
    files = {"a/RPS.py": first, "a/tools.py": f"BEATS = {table}", "b/RPS.py": second, "b/aid.py": f"WINS = {table}"}
    files |= {"d/RPS.py": first, "d/tools.py": "BEATS = dict.fromkeys('RPS', 'R')", "e.py": STARTER, "f.py": STARTER}
    for name, content in files.items():
        rps.write(f"c/{name}", content)
    examples = [rps.write(f"{name}.py", EXAMPLE) for name in "gh"]
    assert rps.json("tournament", "c", *examples, "rock", "rock", *QUICK)["copies"] == [["a", "b"]]
