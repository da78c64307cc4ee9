"""Tournaments for the tests of the page: small ones really played, and large ones made up."""

import json
import os
import random
import subprocess
import sys
import zlib
from dataclasses import dataclass
from pathlib import Path

from rps.api.scoreboard import Scoreboard
from rps.records import Match
from rps.results.plan import Plan
from rps.settings import Settings
from rps.views import documents, web

ROUNDS = 43  # Not a multiple of the five rounds that are packed together.
PLAIN = ["abbey", "uniform", "quincy", "kris", "rock"]
HOSTILE = ["__proto__", "{{ 7*7 }} & 'é'", "x" * 200]
if os.name != "nt":
    HOSTILE += ['<img src=x onerror="window.hacked=1">', "<!--<script>"]
REASON = "</script><script>window.hacked=1</script><!-- {{ 7*7 }} \"é'"
ROCK = "def player(prev):\n    return 'R'\n"
BROKEN = f"def player(prev):\n    raise ValueError({REASON!r})\n"
TIRES = f"""
seen = []
def player(prev):
    seen.append(prev)
    if len(seen) == 4:
        raise ValueError({REASON!r})
    return 'P'
"""


def run(folder, *arguments):
    command = [sys.executable, "-m", "rps", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@dataclass
class Report:
    file: Path
    html: Path
    document: dict

    @property
    def names(self):
        return [standing["name"] for standing in self.document["standings"]]


def reported(folder):
    document = json.loads(run(folder, "report", "results.db", "--html", "page.html", "--json"))
    return Report(folder / "results.db", folder / "page.html", document)


def played(folder, *arguments, matches=3):
    options = ["--seed", 5, "--rounds", ROUNDS, "--matches", matches, "--jobs", 1, "--out", "results.db"]
    run(folder, "tournament", *arguments, *options)
    return reported(folder)


def write_bots(folder, sources):
    (folder / "class").mkdir()
    for name, source in sources.items():
        (folder / "class" / f"{name}.py").write_text(source, encoding="utf-8")


class MadeUp:
    """Matches of random moves, which stand in for a results file that would take minutes to play."""

    def __init__(self, rounds):
        self.rounds = rounds
        self.moves = "".join(random.Random(1).choices("RPS", k=rounds + 2**16))

    def matches(self, pairs, numbers, with_moves=False):
        for pair in pairs:
            for number in numbers:
                starts = divmod(zlib.crc32(repr((pair, number)).encode()), 2**16)
                yield Match.scored(pair, number, self.rounds, tuple(self.moves[at : at + self.rounds] for at in starts))


def students(count):
    return [f"cs101_homework3_student{number:02}" for number in range(count)]


def made_up(folder, names, format="round-robin", matches=1, rounds=ROUNDS):
    plan = Plan(Settings(1, rounds), names, matches, format, "points" if format == "swiss" else "return", [], [])
    board, source = Scoreboard(plan, keep_matches=False), MadeUp(rounds)
    for stage in board.stages():
        for match in source.matches(stage.pairs, board.numbers):
            board.add(match)
    result = board.result()
    (folder / "page.html").write_text(web.page(result, source), encoding="utf-8")
    return Report(None, folder / "page.html", documents.of_tournament(result))
