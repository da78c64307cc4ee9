"""The freeCodeCamp challenge, for one bot or a class."""

import os
import shlex
import subprocess
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from rps.api import Progress, Shown, no_progress
from rps.api.examination import Candidate, block, examine, examiners
from rps.entrants import eligibility
from rps.entrants.bundle import data_files
from rps.entrants.copies import copies_among
from rps.entrants.describe import NO_STYLE
from rps.entrants.entrant import Entrant, Skipped
from rps.entrants.naming import Entrants, roster_of
from rps.errors import RpsError, did_you_mean
from rps.records import Fault
from rps.results.plan import CHALLENGE, Plan
from rps.run.runner import Runner, open_runner
from rps.settings import Limits, Settings, check_whole, seed_or_drawn
from rps.standings.grading import Grade, grade, with_hint, worst_matches
from rps.standings.stopping import is_passed
from rps.text import printable

if TYPE_CHECKING:
    from rps.results.file import ResultsFile

MAX_RUNS = 1000


@dataclass(frozen=True)
class ChallengeResult(Shown):
    seed: int
    bots: list[Grade]
    passed_over: list[Skipped]
    data_files: dict[str, list[str]]
    """What each loose bot was given from beside it."""
    copies: list[list[str]]
    """Groups of submissions that are the same but for comments, layout and names."""
    unfinished: list[str]
    """The bots that had no verdict yet when grading was stopped."""


class Stopped(KeyboardInterrupt):
    """Ctrl-C, with the rows so far."""

    def __init__(self, result: ChallengeResult) -> None:
        self.result = result


def challenge(
    bots: Entrants = (),
    *,
    seed: int | None = None,
    runs: int | None = None,
    only: str | None = None,
    debug: bool = False,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    progress: Progress = no_progress,
    **limits: Unpack[Limits],
) -> ChallengeResult:
    """Grade each bot as freeCodeCamp's own test would. The options are those of `rps challenge`."""
    settings = Settings(seed_or_drawn(seed), **limits)
    check_whole("runs", 1 if runs is None else runs, 1, MAX_RUNS)
    roster = roster_of(_named(bots))
    entrants = [eligibility.renewable(entrant) for entrant in _chosen(roster.entrants, only, debug)]
    with ExitStack() as stack:
        file = None
        if out is not None:
            from rps.results.file import open_results

            file = stack.enter_context(open_results(Path(out), writing=True))
            settings = file.resumed(settings, is_seed_given=seed is not None)
        runner = stack.enter_context(open_runner(entrants + examiners(), settings, jobs))
        grading = _Grading(runner, entrants, roster.entrants, runs)
        given = data_files(runner.entrants.values())
        copies = copies_among(runner.entrants[entrant.name] for entrant in entrants)

        def result() -> ChallengeResult:
            unfinished = [name for name, candidate in grading.candidates.items() if candidate.missing]
            grades = [grading.grade(entrant) for entrant in entrants if entrant.name not in unfinished]
            return ChallengeResult(settings.seed, grades, roster.passed_over, given, copies, unfinished)

        try:
            grading.play(file, progress)
        except KeyboardInterrupt:
            stack.close()
            raise Stopped(result()) from None
        if debug:
            grading.replay(entrants[0])
    return result()


def _named(bots: Entrants) -> Entrants:
    if bots not in ((), []):
        return bots
    if not os.path.isfile("RPS.py"):
        raise RpsError("There is no RPS.py here. Name a bot, or a folder or an archive of them.")
    return "RPS.py"


def _chosen(entrants: list[Entrant], only: str | None, debug: bool) -> list[Entrant]:
    names = [entrant.name for entrant in entrants]
    if only is not None:
        entrants = [e for e in entrants if e.name == only] or [e for e in entrants if e.key == only]
        if not entrants:
            raise RpsError(f"There is no submission called {only}.{did_you_mean(only, names)}")
    if debug and len(entrants) > 1:
        raise RpsError("--debug is for one bot. Choose it with --only NAME.")
    return entrants


class _Grading:
    def __init__(self, runner: Runner, entrants: list[Entrant], everybody: list[Entrant], runs: int | None) -> None:
        self._runner, self._everybody, self._is_alone = runner, everybody, len(entrants) == 1
        # A first move that is no move is still worth playing out: freeCodeCamp's test lets it go.
        self._unfit = {name: f for name, f in runner.screen().items() if f.cause != "move" or f.timed_out}
        fit = [runner.entrants[entrant.name] for entrant in entrants if entrant.name not in self._unfit]
        self.candidates = {
            e.name: Candidate(e.name, eligibility.chance_in(e), eligibility.is_testable(e), runs) for e in fit
        }

    def play(self, file: "ResultsFile | None", progress: Progress) -> None:
        runner, candidates = self._runner, list(self.candidates.values())
        if file:
            playing = [entrant for name, entrant in runner.entrants.items() if name not in self._unfit]
            file.begin(Plan(runner.settings, list(self.candidates), 0, CHALLENGE, "", [], []), playing)
            for candidate in candidates:
                for match in file.matches(candidate.pairs, range(1, MAX_RUNS + 1), with_moves=True):
                    candidate.add(match)
        shares = {candidate.name: _share_done(candidate) for candidate in candidates}
        for result in examine(runner, candidates):
            if file:
                file.add(result)
            shares |= {name: _share_done(self.candidates[name]) for name in result.reports.keys() & shares.keys()}
            progress(sum(shares.values()), len(shares))

    def grade(self, entrant: Entrant) -> Grade:
        candidate = self.candidates.get(entrant.name)
        if candidate is None:
            found, has_crashed = _unplayed(entrant, self._unfit[entrant.name]), not entrant.problem
        else:
            official, fresh = candidate.official, candidate.fresh
            found = grade(entrant.name, official, fresh, eligibility.obstacle(entrant))
            has_crashed = any(match.forfeits for run in official + fresh for match in run)
            if self._is_alone and not found.passed and (matches := worst_matches(official, fresh)):
                from rps.habits import two_lines

                command = _typed(["rps", "analyse", entrant.named_as, matches[0].players[1]])
                is_named = entrant.named_as and len(self._everybody) == 1
                found = replace(found, habits=(*two_lines(matches), *[f"For more: {command}"] * bool(is_named)))
        advice = [f"To see its prints and traceback: {self._debug_command(entrant)}"] * has_crashed
        advice *= not entrant.function
        notes = (*found.notes[:1], *advice, *found.notes[1:], *entrant.remarks, *eligibility.edits_beside(entrant))
        return replace(found, file=entrant.origin or None, notes=notes)

    def _debug_command(self, entrant: Entrant) -> str:
        words = ["rps", "challenge", entrant.named_as]
        if sum(other.named_as == entrant.named_as for other in self._everybody) > 1:
            is_same_roster = all(other.named_as == entrant.named_as for other in self._everybody)
            words += ["--only", entrant.name if is_same_roster else entrant.key]
        settings = self._runner.settings
        words += {None: [], True: ["--sandbox"], False: ["--no-sandbox"]}[settings.sandbox]
        return _typed([*words, "--seed", str(settings.seed), "--debug"])

    def replay(self, entrant: Entrant) -> None:
        """Play the most telling run again, with the terminal: the first that crashed, or else that failed."""
        if self._runner.entrants[entrant.name].problem:
            return
        candidate = self.candidates.get(entrant.name)
        kinds = ((True, candidate.official), (False, candidate.fresh)) if candidate else ()
        runs = [
            (not any(match.forfeits for match in run), not is_official, is_passed(run), run[0].number)
            for is_official, played in kinds
            for run in played
        ]
        _, is_fresh, _, number = min(runs, default=(False, False, False, 1))
        job = block(self._runner, entrant.name, not is_fresh, number, debug=True)
        list(self._runner.run([job if candidate else replace(job, matches=job.matches[:1])]))


def _typed(words: list[str]) -> str:
    return printable(subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words))


def _share_done(candidate: Candidate) -> float:
    return 1 - len(candidate.missing) / sum(candidate.wanted)


def _unplayed(entrant: Entrant, fault: Fault) -> Grade:
    if entrant.style == NO_STYLE:
        return Grade(entrant.name, "no entry", notes=(f"Nothing was played: {fault.reason.rstrip('.')}.",))
    return Grade(entrant.name, "fail", notes=(f"It cannot play: {with_hint(fault.reason, 0)}.",))
