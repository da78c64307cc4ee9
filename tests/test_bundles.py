"""A bot sees a snapshot of its own files, and that is what is hashed."""

import os
import shutil
import sqlite3
import sys
import zipfile
from contextlib import closing

import pytest

import rps as api
from rps.entrants import belongings
from rps.entrants.catalogue import shipped_folder

QUICK = ("--rounds", 3, "--matches", 2)
PYTHON = f'exec:"{sys.executable}"'
LINKS = pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
SERVE = "import sys\nfor line in sys.stdin: print(move)"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def database(path, move, padding=0):
    path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(path)) as book, book:
        book.execute("CREATE TABLE IF NOT EXISTS book (move, padding)")
        book.execute("DELETE FROM book")
        book.execute("INSERT INTO book VALUES (?, ?)", (move, bytes(padding)))


def reason(rps, *arguments):
    return rps.json("play", *arguments, "rock", "--rounds", 1, status=1)["matches"][0]["forfeits"][0]["reason"]


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["confined", "free"])
def test_no_original_changes_and_no_match_sees_anothers_changes(rps, flags):
    rps.write("a/data/model.bin", b"P" * (9 << 20))
    body = "os.rename('data', 'work'); m = open('work/model.bin').read(1); open('work/model.bin', 'w').write('SSS')"
    rps.bot("a/RPS.py", f"{body}; return m", "import os")
    database(rps.folder / "b/book.db", "P", 9 << 20)
    opened = "db = sqlite3.connect('file:book.db?mode=rw', uri=True); [m] = db.execute('SELECT move FROM book')"
    rps.bot("b/loose.py", f"{opened}; db.execute('DELETE FROM book'); db.commit(); return m[0]", "import sqlite3")
    for number in range(250):
        rps.write(f"c/{number}.txt", "")
    for name in ("c/state/games.txt", "memory.txt"):
        rps.write(name, "P")
    rps.write("c/bot.py", f"move = open('state/games.txt').read(); open('state/games.txt', 'w').write('S')\n{SERVE}")
    rps.write("d/bot.py", "def player(p, memory=''):\n m = open(memory).read(); open(memory, 'w').write('S'); return m")
    before = contents(rps.folder)
    for bot in ("a", "b/loose.py", f"{PYTHON} c/bot.py", "d/bot.py:memory=memory.txt"):
        assert rps.moves(bot, "rock", "--rounds", 1, "--matches", 3, "--jobs", 1, *flags) == ["P"] * 3
    assert contents(rps.folder) == before


def test_files_keep_their_times_and_a_change_of_order_counts(rps):
    rps.bot("b.py", "return open(max(glob.glob('model_*.txt'), key=os.path.getmtime)).read()", "import glob, os")
    for name, move in (("model_a.txt", "P"), ("model_b.txt", "S")):
        os.utime(rps.folder / rps.write(name, move), (10**9, 10**9))
    for newest, wins in (("model_a.txt", 6), ("model_b.txt", 0)):
        os.utime(rps.folder / newest, (10**9 + 9 - wins,) * 2)
        assert rps.json("tournament", "b.py", "rock", *QUICK, "--out", "r.db")["pairings"][0]["wins"] == wins


# The entrant, its files, and the file in which P becomes S.
EDITS = {
    "a program's library": (
        f"{PYTHON} js/bot.py",
        {"js/bot.py": f"from lib.strategy import move\n{SERVE}"},
        "js/lib/strategy.py",
    ),
    "a module run by name": (f"{PYTHON} -m bot", {"bot.py": f"from plan import move\n{SERVE}"}, "plan.py"),
    "a program's PYTHONPATH": (f"{PYTHON} p/bot.py", {"p/bot.py": f"from far import move\n{SERVE}"}, "../path/far.py"),
    "on PYTHONPATH": ("b.py", {"b.py": "import far\ndef player(p): return far.move"}, "../path/far.py"),
    "on PYTHONPATH, by a computed name": (
        "b.py",
        {"b.py": "def player(p): return __import__('raf'[::-1]).move"},
        "../path/far.py",
    ),
    "under student-packages": (
        "b.py",
        {"b.py": "import sys\nsys.path.append('student-packages')\nimport plan\ndef player(p): return plan.move"},
        "student-packages/plan.py",
    ),
    "a plain helper": ("b.py", {"b.py": "import plan\ndef player(p): return plan.move"}, "plan.py"),
}


@pytest.mark.parametrize("flags", [[], ["--no-sandbox"]], ids=["confined", "free"])
@pytest.mark.parametrize("name", EDITS)
def test_an_edit_is_played_again(rps, name, flags):
    entrant, files, edited = EDITS[name]
    for file, text in files.items():
        rps.write(file, text)
    seen = []
    for move in "PPS":
        rps.write(edited, f"move = {move!r}")
        command = ("tournament", entrant, "rock", *QUICK, "--out", "r.db", *flags)
        result = rps.json(*command, env={"PYTHONPATH": str(rps.folder.parent / "path")})
        seen.append((result["matches_played"], result["pairings"][0]["wins"]))
    assert seen == [(2, 6), (0, 6), (2, 0)]


def test_a_database_a_new_file_and_a_new_library_are_played_again(rps):
    body = """
        book = sqlite3.connect("file:book.db?mode=ro", uri=True)
        if n == 1: return book.execute("SELECT move FROM book").fetchone()[0]
        if n == 2: return "P" if os.path.exists(f"{NAME}.txt") else "R"
        import later
        return "P"
    """
    rps.bot("b.py", body, "import os, sqlite3\nNAME = 'fl' + 'ag'")

    def wins():
        command = ("tournament", "b.py", "rock", *QUICK, "--out", "r.db")
        return rps.json(*command, env={"PYTHONPATH": str(rps.folder.parent / "site")})["pairings"][0]["wins"]

    database(rps.folder / "book.db", "R")
    assert wins() == 0
    database(rps.folder / "book.db", "P")
    assert wins() == 2
    rps.write("flag.txt", "")
    assert wins() == 4
    rps.write("../site/later.py", "")
    rps.write("../site/later-1.dist-info/METADATA", "Name: later\nVersion: 1")
    rps.write("../site/later-1.dist-info/top_level.txt", "later")
    assert wins() == 6
    rps.write("../site/later.py", "1 / 0")
    rps.write("../site/later-1.dist-info/METADATA", "Name: later\nVersion: 2")
    assert wins() == 4


@pytest.mark.parametrize("header", ["", "import gc\n"], ids=["shared", "alone"])
def test_an_edit_during_a_run_changes_nothing(tmp_path, header):
    (tmp_path / "b.py").write_text(f"{header}def player(p):\n import plan\n return plan.move")
    (tmp_path / "plan.py").write_text("move = 'P'")

    def run(progress):
        entrants = [tmp_path / "b.py", "rock"]
        return api.tournament(entrants, rounds=2, matches=4, out=tmp_path / "r.db", progress=progress).pairings[0].wins

    assert run(lambda *_: (tmp_path / "plan.py").write_text("move = 'S'")) == 8
    assert run(lambda *_: None) == 0


def test_copying_is_not_on_the_bots_clock(rps):
    for number in range(3100):
        rps.write(f"b/data/{number}.txt", "P")
    rps.bot("b/RPS.py", "return open('data/7.txt').read()")
    limit = 1 if sys.platform == "win32" else 0.1  # Less than the copying takes there.
    assert rps.moves("b", "rock", *QUICK, "--move-time", limit, "--load-time", limit) == ["PPP"] * 2


def classroom(rps):
    named = ["config.toml", "opening.txt", "model_3.bin", "weights.npy", "day7.log", "tables/a.txt", "helper.py"]
    for name in [*named, "grades.csv", ".env", "bob.ipynb", "notes/x.txt"]:
        rps.write(f"class/{name}", "x = 1")
    for name in ("bob.py", "bob.py.bak", "carl/RPS.py"):
        rps.bot(f"class/{name}", "return 'R'")
    with zipfile.ZipFile(rps.folder / "class/bob.zip", "w") as archive:
        archive.writestr("RPS.py", "")
    rps.write("class/cup.toml", "entrants = ['bob.py']\nseed = 5")
    strings = """
        import helper, os
        "The marks are in grades.csv"
        NAMES = ["config.toml", "opening", "model_*.bin", f"{os.sep}weights.npy", "day%d.log", "tables/a.txt"]
        GREEDY = ["*", "*.*", ".", "bob", "bob*", "*.bak", "*.zip", "carl/RPS.py", "*.toml", "*.db"]
    """
    return sorted([*named, "ann.py"]), strings


@pytest.mark.parametrize("flags", [[], ["--sandbox"]] if shutil.which("bwrap") else [[]])
def test_a_loose_bot_sees_what_it_names_and_never_a_rival(rps, flags):
    own, strings = classroom(rps)
    tops = sorted(name.partition("/")[0] for name in own)
    rps.bot("class/ann.py", f"assert sorted(os.listdir()) == {tops}, os.listdir()\nreturn 'P'", strings)
    command = ("tournament", "class/ann.py", "class/bob.py", *QUICK, "--out", "class/r.db", *flags)
    result = rps.json(*command)
    assert (result["excluded"], result["pairings"][0]["wins"]) == ([], 6)
    assert sorted(result["data_files"]["ann"]) == [name for name in tops if not name.endswith(".py")]
    assert rps.json(*command)["matches_played"] == 0
    assert "ann: config.toml, day7.log" in rps("report", "class/r.db").stdout
    assert rps.json("check", "class/ann.py", "--rounds", 2, *flags)["bundle"] == own


def test_a_folder_is_whole_but_for_tools_and_our_outputs(rps):
    for name in (".git/HEAD", "env/pyvenv.cfg", "env/x.py", "__pycache__/a.pyc", "data/.hidden", "notes.txt"):
        rps.write(f"b/{name}", "")
    rps.bot("b/RPS.py", "return 'R'")
    rps("tournament", "b", "rock", *QUICK, "--out", "b/r.db")
    rps("report", "b/r.db", "--csv", "b/r.csv", "--html", "b/r.html")
    assert rps.json("check", "b", "--rounds", 2)["bundle"] == ["RPS.py", "data/.hidden", "notes.txt"]


def test_a_copy_of_a_shipped_learner_finds_its_saved_table(rps):
    rps("play", "qtable", "cycle", "--save", "table.json")
    source = (shipped_folder("bots") / "qtable.py").read_text(encoding="utf-8")
    rps.write("mine.py", source.replace("player = make_player()", "player = make_player(load='table.json')"))
    assert rps.json("play", "mine.py", "cycle", "--rounds", 30, "--matches", 2)["wins"] >= 50


def test_a_file_that_is_left_out_gets_its_cure(rps):
    for name in ("c/zq.txt", "shared.txt"):
        rps.write(name, "P")
    rps.bot("c/rival.py", "return 'P'")
    assert "as RPS.py" in reason(rps, rps.bot("c/a.py", "return open(chr(122) + 'txt.q'[::-1].upper().lower()).read()"))
    assert "outside the bot's folder" in reason(rps, rps.bot("c/b.py", "return open('../shared.txt').read()"))
    borrower = rps.bot("c/c.py", "import rival\nreturn rival.player(prev)")
    assert "never another bot" in reason(rps, borrower) and "pip" not in reason(rps, borrower)
    assert rps.moves(borrower, "rock", "--rounds", 1, "--no-sandbox") == ["P"]


@LINKS
def test_a_link_is_copied_and_leads_out_only_without_confinement(rps):
    for name in ("secret.txt", "b/real.txt"):
        rps.write(name, "P")
    for name, target in (
        ("in.txt", "real.txt"),
        ("out.txt", "../secret.txt"),
        ("deep/loop", ".."),
        ("deep/up", "../.."),
    ):
        (rps.folder / "b/deep").mkdir(exist_ok=True)
        (rps.folder / "b" / name).symlink_to(target)
    rps.write(
        "b/RPS.py", "def player(p, name=''):\n m = open(name + '.txt').read(); open(name + '.txt', 'w'); return m"
    )
    assert rps.moves("b:name=in", "rock", "--rounds", 1) == ["P"]
    assert "link out of the bot's folder" in reason(rps, "b:name=out")
    assert "FileNotFoundError" in reason(rps, "b:name=deep/up/secret")
    (rps.folder / "b/deep/up").unlink()
    assert rps.moves("b:name=out", "rock", "--rounds", 1, "--no-sandbox") == ["P"]
    assert [(rps.folder / name).read_text() for name in ("secret.txt", "b/real.txt")] == ["P", "P"]


def test_a_bundle_past_the_limit_is_refused(tmp_path, monkeypatch):
    (tmp_path / "RPS.py").write_text("def player(p): return open('a').read()")
    for name in "abc":
        (tmp_path / name).write_text("R")
    for limit, value in (("MAX_BUNDLE_FILES", 3), ("MAX_BUNDLE_BYTES", 40)):
        with monkeypatch.context() as patch, pytest.raises(api.RpsError, match=r"over the limit.*folder of its own"):
            patch.setattr(belongings, limit, value)
            api.play(tmp_path, "rock")
