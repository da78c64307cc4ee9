"""The freeCodeCamp challenge, for one bot or a class."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Unpack

from rps.api import Progress, no_progress
from rps.entrants.catalogue import shipped_folder
from rps.entrants.describe import file_entrant
from rps.entrants.entrant import Absence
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
_EXAMINERS = {f"\0{name}": name for name in OPPONENTS}
"""Under names that no bot can have."""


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
    folder = shipped_folder("opponents")
    examiners = [replace(file_entrant(folder / f"{key}.py", {}), name=name) for name, key in _EXAMINERS.items()]
    fresh: _Matches = defaultdict(lambda: defaultdict(list))
    official: _Matches = defaultdict(lambda: defaultdict(list))
    with new_crew(settings, jobs) as crew:
        runner = Runner(roster.entrants + examiners, settings, crew)
        # A first move that is no move is still worth playing out: freeCodeCamp's test lets it go.
        unfit = {name: f for name, f in runner.screen().items() if f.cause != "move" or f.timed_out}
        names = [entrant.name for entrant in roster.entrants if entrant.name not in unfit]
        testable = [name for name in names if runner.entrants[name].style == "fcc"]
        total, done = (len(names) + len(testable)) * len(OPPONENTS) * RUNS, 0
        ledger = Ledger([(name, examiner) for name in names for examiner in _EXAMINERS], range(1, RUNS + 1))
        for outcomes, kept in (
            (runner.play(ledger), fresh),
            (runner.run(_tests(runner, testable, official)), official),
        ):
            for match in (match for outcome in outcomes for match in outcome.matches):
                kept[match.players[0]][_EXAMINERS[match.players[1]]].append(match)
                progress(done := done + 1, total)
    grades = [
        Grade(name, notes=(f"It cannot play: {unfit[name].reason}",))
        if name in unfit
        else grade(name, fresh[name], official[name], name in testable)
        for name in (entrant.name for entrant in roster.entrants)
    ]
    return ChallengeResult(settings.seed, grades, roster.passed_over)


def _tests(runner: Runner, names: list[str], played: _Matches) -> Iterator[OfficialTest]:
    """The runs of the official test. A bot that keeps hanging in them is spared the rest."""
    for run in range(1, RUNS + 1):
        for name in names:
            matches = [match for group in played[name].values() for match in group]
            hung = {match.number for match in matches if any(forfeit.timed_out for forfeit in match.forfeits)}
            if not hung.issuperset(range(1, TIMEOUTS_ALLOWED + 1)):
                entrants = {key: runner.entrants[key] for key in (name, *_EXAMINERS)}
                yield OfficialTest(entrants, [((name, examiner), run) for examiner in _EXAMINERS])
