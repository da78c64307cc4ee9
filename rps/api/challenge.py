"""The freeCodeCamp challenge, for one bot or a class."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Unpack

from rps.api import Progress, no_progress
from rps.entrants.describe import shipped_opponent
from rps.entrants.entrant import Absence, Entrant
from rps.entrants.naming import Named, roster_of
from rps.errors import RpsError
from rps.records import Match
from rps.run.crew import new_crew
from rps.run.jobs import OfficialTest
from rps.run.ledger import TIMEOUTS_ALLOWED, Ledger
from rps.run.runner import Runner
from rps.settings import Limits, Settings, seed_or_drawn
from rps.standings.grading import OPPONENTS, RUNS, Grade, grade

_Matches = dict[str, dict[str, list[Match]]]
"""By bot, then by opponent."""


@dataclass(frozen=True)
class ChallengeResult:
    seed: int
    bots: list[Grade]
    passed_over: list[Absence]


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
    with new_crew(settings, jobs) as crew:
        runner = Runner(roster.entrants + examiners, settings, crew)
        # A first move that is no move is still worth playing out: freeCodeCamp's test lets it go.
        unfit = {name: f for name, f in runner.screen().items() if f.cause != "move" or f.timed_out}
        names = [entrant.name for entrant in roster.entrants if entrant.name not in unfit]
        testable = [name for name in names if runner.entrants[name].style == "fcc"]
        total, done = (len(names) + len(testable)) * len(OPPONENTS) * RUNS, 0
        ledger = Ledger([(name, examiner.name) for name in names for examiner in examiners], range(1, RUNS + 1))
        for outcomes, kept in (
            (runner.play(ledger), fresh),
            (runner.run(_tests([runner.entrants[name] for name in testable], examiners, official)), official),
        ):
            for match in (match for outcome in outcomes for match in outcome.matches):
                kept[match.players[0]][runner.entrants[match.players[1]].key].append(match)
                progress(done := done + 1, total)
    grades = [
        Grade(name, notes=(f"It cannot play: {unfit[name].reason}",))
        if name in unfit
        else grade(name, fresh[name], official[name], name in testable)
        for name in (entrant.name for entrant in roster.entrants)
    ]
    return ChallengeResult(settings.seed, grades, roster.passed_over)


def _tests(bots: list[Entrant], examiners: list[Entrant], played: _Matches) -> Iterator[OfficialTest]:
    """The runs of the official test. A bot that keeps hanging in them is spared the rest."""
    for run in range(1, RUNS + 1):
        for bot in bots:
            matches = [match for group in played[bot.name].values() for match in group]
            hung = {match.number for match in matches if any(forfeit.timed_out for forfeit in match.forfeits)}
            if not hung.issuperset(range(1, TIMEOUTS_ALLOWED + 1)):
                entrants = {entrant.name: entrant for entrant in (bot, *examiners)}
                yield OfficialTest(entrants, [((bot.name, examiner.name), run) for examiner in examiners])
