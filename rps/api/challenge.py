"""The freeCodeCamp challenge, for one bot or a class."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Unpack

from rps.api import Progress, no_progress
from rps.entrants.bundle import data_files
from rps.entrants.describe import shipped_opponent
from rps.entrants.entrant import Skipped
from rps.entrants.naming import Named, roster_of
from rps.errors import RpsError
from rps.records import Match
from rps.run.jobs import Block, BlockResult, PlayOptions
from rps.run.pending import TIMEOUTS_ALLOWED, PendingMatches
from rps.run.runner import Runner, open_runner
from rps.seats.seat import Mode
from rps.settings import Limits, Settings, seed_or_drawn
from rps.standings.grading import OPPONENTS, RUNS, Grade, grade

_Matches = dict[str, dict[str, list[Match]]]
"""By bot, then by opponent."""


@dataclass(frozen=True)
class ChallengeResult:
    seed: int
    bots: list[Grade]
    passed_over: list[Skipped]
    data_files: dict[str, list[str]]
    """What each loose bot was given from beside it."""


def challenge(
    bots: Iterable[Named] | str,
    *,
    seed: int | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
    **limits: Unpack[Limits],
) -> ChallengeResult:
    """Grade each bot on fresh matches, and on runs of freeCodeCamp's own test."""
    settings = Settings(seed_or_drawn(seed), **limits)
    roster = roster_of(bots)
    if any(entrant.function for entrant in roster.entrants):
        raise RpsError("The challenge loads a bot afresh for every match, so it takes a file and not a callable.")
    examiners = [shipped_opponent(key) for key in OPPONENTS]
    fresh: _Matches = defaultdict(lambda: defaultdict(list))
    official: _Matches = defaultdict(lambda: defaultdict(list))
    with open_runner(roster.entrants + examiners, settings, jobs) as runner:
        # A first move that is no move is still worth playing out: freeCodeCamp's test lets it go.
        unfit = {name: f for name, f in runner.screen().items() if f.cause != "move" or f.timed_out}
        names = [entrant.name for entrant in roster.entrants if entrant.name not in unfit]
        testable = [name for name in names if runner.entrants[name].style == "fcc"]
        total, done = (len(names) + len(testable)) * len(OPPONENTS) * RUNS, 0
        pending = PendingMatches([(name, e.name) for name in names for e in examiners], range(1, RUNS + 1))
        for results, kept in (
            (runner.play(pending), fresh),
            (_official_tests(runner, testable, [examiner.name for examiner in examiners]), official),
        ):
            for match in (match for result in results for match in result.matches):
                kept[match.players[0]][runner.entrants[match.players[1]].key].append(match)
                progress(done := done + 1, total)
    grades = [
        Grade(name, notes=(f"It cannot play: {unfit[name].reason}",))
        if name in unfit
        else grade(name, fresh[name], official[name], name in testable)
        for name in (entrant.name for entrant in roster.entrants)
    ]
    return ChallengeResult(settings.seed, grades, roster.passed_over, data_files(runner.entrants.values()))


def _official_tests(runner: Runner, bots: list[str], examiners: list[str]) -> Iterator[BlockResult]:
    """Runs of freeCodeCamp's own test: one instance meets all four, under its rules. A bot that hangs is spared."""
    runs = range(1, RUNS + 1)
    pending = PendingMatches([(bot, examiner) for bot in bots for examiner in examiners], runs)
    for numbers in (runs[:TIMEOUTS_ALLOWED], runs[TIMEOUTS_ALLOWED:]):
        due = [bot for bot in bots if not any(pending.hopeless((bot, examiner)) for examiner in examiners)]
        for result in runner.run(
            Block(
                runner.named([bot, *examiners]),
                [((bot, examiner), run) for examiner in examiners],
                options=PlayOptions(Mode(literal=True), kept=(bot,)),
            )
            for run in numbers
            for bot in due
        ):
            for match in result.matches:
                pending.note(match)
            yield result
