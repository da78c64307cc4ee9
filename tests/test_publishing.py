"""`rps report --title` and `--anonymous`."""

import csv
import io
import json
import re
import shutil

import pytest

from rps.api.anonymous import AnonymousMatches, anonymous_tournament
from rps.api.scoreboard import Scoreboard
from rps.records import Match
from rps.results.plan import Plan
from rps.settings import Settings
from rps.views import web

SEED = 918273645
PLAYING = ["zqalice", "zqbob", "=zqcarol", "zqdave", "zqémile"]


def contest(rps, *options):
    """Every name, path and message has `zq` in it."""
    for name, move in zip(PLAYING, "RRPSR", strict=True):
        rps.bot(f"zqclass/{name}.py", f"return {move!r}")
    rps.bot("zqclass/zqdave.py", "if n == 3: raise ValueError('zqsecret')\nreturn 'S'")
    rps.write("zqclass/zqbroken.py", "import zqmissing\ndef player(prev):\n    return 'R'\n")
    rps.write("zqclass/zqnotes.py", "x = 1\n")
    sizes = ["--rounds", 5, "--matches", 2, "--jobs", 1]
    return rps.json("tournament", "zqclass", "--seed", SEED, *sizes, "--out", "zq.db", *options)


def key(rps, name="zq.key.csv"):
    rows = csv.DictReader(io.StringIO((rps.folder / name).read_text(encoding="utf-8-sig")))
    return {row["name"].removeprefix("'"): row["alias"] for row in rows}


def published(rps, *arguments):
    done = rps("report", *arguments, "--anonymous", "--html", "page.html", "--csv", "sheet.csv", "--json")
    page, sheet = ((rps.folder / name).read_text(encoding="utf-8") for name in ("page.html", "sheet.csv"))
    for text in (re.sub(r'"moves":"[^"]*"', "", page), sheet, done.stdout):
        assert not re.search(f"zq|ValueError|{SEED}|{rps.folder.parent.name}", text)
    return page, json.loads(done.stdout), done.stderr


@pytest.mark.parametrize("format", ["round-robin", "swiss", "knockout", "gauntlet"])
def test_nothing_published_has_a_name_and_the_key_gives_the_same_results_back(rps, format):
    real = contest(rps, "--format", format)
    page, document, messages = published(rps, "zq.db")
    aliases = key(rps)
    assert "Wrote the key zq.key.csv" in messages
    assert ("Who met whom" in messages) == (format in ("swiss", "knockout"))
    assert "Seed" not in page.partition("<body>")[2].partition("<script")[0]
    figures = ("rank", "mean_return", "points", "won", "lost", "forfeits")
    assert {s["name"]: [s[f] for f in figures] for s in document["standings"]} == {
        aliases[s["name"]]: [s[f] for f in figures] for s in real["standings"]
    }
    assert document["excluded"] == [{"name": aliases["zqbroken"], "reason": "could not play"}]
    assert document["seed"] is None


def test_the_key_is_kept_extended_and_checked(rps):
    contest(rps)
    first, _, _ = published(rps, "zq.db")
    again, _, messages = published(rps, "zq.db")
    assert (again, messages.startswith("Used the key")) == (first, True)
    published(rps, "zq.db", "--key", "other.csv")
    assert key(rps, "other.csv") != key(rps)

    shutil.copy(rps.folder / "zq.db", rps.folder / "zq2.db")
    rps.write("own.csv", b'\xef\xbb\xbfname,alias,mail\r\n\r\nzqALICE , Tiger ,"a,b"\r\nzqbob,,c\r\nleft,Owl\r\n')
    page, document, _ = published(rps, "zq.db", "zq2.db", "--key", "own.csv", "--title", " <b>Spring</b>\ncup ")
    assert "<title>&lt;b&gt;Spring&lt;/b&gt; cup</title>" in page
    assert [week["name"] for week in document["weeks"]] == ["Week 1", "Week 2"]
    assert {s["name"] for s in document["standings"]} == {
        "Tiger",
        *(key(rps, "own.csv")[n] for n in [*PLAYING[1:], "zqbroken"]),
    }
    assert re.match(
        r'name,alias,mail\nzqALICE ,Tiger,"a,b"\nzqbob,Bot \w+,c\nleft,Owl\n',
        (rps.folder / "own.csv").read_text("utf-8-sig"),
    )

    for content, message in [
        (b"name,alias\nzqalice,Owl\nzqbob,Owl\n", "Owl is given to 2 entrants"),
        (b"name,alias\nzqalice,ZQBOB\n", "is an entrant's name"),
        (b"name,alias\nzqalice,Owl\nzqalice,Fox\n", "2 rows for zqalice"),
        (b"name,alias\nzq\xe9mile,Owl\n", "CSV UTF-8"),
        (b"student,grade\n", "not a key"),
        (b"name;alias\nzqalice;Owl\n", "commas"),
    ]:
        rps.write("bad.csv", content)
        assert message in rps.refusal("report", "zq.db", "--anonymous", "--key", "bad.csv", "--html", "new.html")
        assert (rps.folder / "bad.csv").read_bytes() == content
    assert not (rps.folder / "new.html").exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--key", "k.csv", "--html", "p.html"], "give --anonymous too"),
        (["--anonymous"], "give --html"),
        (["--title", "Cup"], "give --html"),
        (["--anonymous", "--csv", "r.key.csv"], "uses too"),
    ],
)
def test_options_that_would_do_nothing_or_harm(rps, options, message):
    assert message in rps.refusal("report", "r.db", *options)


class Constant:
    """A results file of entrants that each repeat a move."""

    def __init__(self, moves):
        self.moves = moves

    def matches(self, pairs, numbers, with_moves=False):
        return (Match.scored(p, n, 5, (5 * self.moves[p[0]], 5 * self.moves[p[1]])) for p in pairs for n in numbers)


def test_the_page_is_the_same_whatever_the_names_their_order_and_the_seed():
    moves = dict(zip(["Bot B1", "Bot C2", "Bot D3", "Bot F4", "Bot G5"], "RRPPS", strict=True))
    pages = set()
    for seed, names in enumerate(["abcde", "edcba", "xzvyw"]):
        aliases = dict(zip(names, moves, strict=True))
        stored = Constant({name: moves[alias] for name, alias in aliases.items()})
        board = Scoreboard(Plan(Settings(seed, 5), sorted(names), 2, "round-robin", "return", [], []), False)
        for stage in board.stages():
            for match in stored.matches(stage.pairs, board.numbers):
                board.add(match)
        public = anonymous_tournament(board.result(), aliases)
        pages.add(web.page(public, AnonymousMatches(stored, aliases), has_seeds=False))
    assert len(pages) == 1


def test_a_tournament_files_title_heads_the_page_unless_it_is_anonymous(rps):
    rps.write("cup.toml", 'title = "For zqalice"\nentrants = ["kris", "rock"]\nrounds = 5\nmatches = 1\n')
    rps("tournament", "cup.toml", "--jobs", 1, "--out", "zq.db")
    assert "<title>For zqalice</title>" in rps("report", "zq.db", "--html", "-").stdout
    assert "<title>Round-robin of 2 entrants</title>" in published(rps, "zq.db")[0]
