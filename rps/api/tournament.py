"""Run a tournament, or read one back from its results file."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from rps.api import Progress, no_progress, tournament_file
from rps.api.scoreboard import Scoreboard
from rps.api.scoreboard import TournamentResult as TournamentResult
from rps.entrants.bundle import data_files
from rps.entrants.copies import copies_among
from rps.entrants.entrant import Skipped
from rps.entrants.naming import Named, Roster, roster_of, whole_catalogue
from rps.errors import RpsError
from rps.results.plan import CHALLENGE, RANKINGS, Plan
from rps.run.pending import PendingMatches
from rps.run.runner import Runner, open_runner
from rps.schedule import FORMATS, pairing_count
from rps.settings import MAX_MATCHES, Limits, Settings, check_choice, check_size, check_whole, seed_or_drawn

if TYPE_CHECKING:
    from rps.results.file import ResultsFile


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the tournament as far as it got."""

    def __init__(self, result: TournamentResult) -> None:
        self.result = result


@dataclass(frozen=True)
class _Options:
    """The options that are not `Settings`, with their defaults."""

    matches: int = 10
    jobs: int | None = None
    format: str = "round-robin"
    rank_by: str | None = None
    out: str | os.PathLike[str] | None = None
    scheduler: str | None = None
    title: str = ""


def tournament(
    entrants: Iterable[Named] | str | os.PathLike[str] = (),
    *,
    rounds: int | None = None,
    matches: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    format: str | None = None,
    rank_by: str | None = None,
    out: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    keep_matches: bool = True,
    progress: Progress = no_progress,
    **limits: Unpack[Limits],
) -> TournamentResult:
    """Play entrants, a folder, or a tournament file. The options are those of `rps tournament`.

    An option that is None is the tournament file's, or else the default. Turn `keep_matches` off to keep only
    the totals, so that memory does not grow with the number of matches.
    """
    given: dict[str, Any] = {
        "rounds": rounds,
        "matches": matches,
        "seed": seed,
        "jobs": jobs,
        "format": format,
    }
    given |= {"rank_by": rank_by, "out": out, "scheduler": scheduler, **limits}
    roster, chosen = _roster_and_settings(entrants)
    chosen |= {name: value for name, value in given.items() if value is not None}
    options = _Options(**{f.name: chosen.pop(f.name) for f in fields(_Options) if f.name in chosen})
    given_seed = chosen.pop("seed", None)
    settings = Settings(seed_or_drawn(given_seed), **chosen)
    plan = _plan(roster, settings, options)
    with ExitStack() as stack:
        file = None
        if options.out is not None:
            from rps.results.file import open_results

            file = stack.enter_context(open_results(Path(options.out), writing=True))
            settings = file.resumed(settings, is_seed_given=given_seed is not None)
        runner = stack.enter_context(open_runner(roster.entrants, settings, options.jobs, options.scheduler))
        plan = _screened(replace(plan, settings=settings), runner)
        if file:
            file.begin(plan, [runner.entrants[name] for name in plan.names])
        board = Scoreboard(plan, keep_matches)
        try:
            _play(board, runner, file, keep_matches, progress)
        except KeyboardInterrupt:
            stack.close()
            raise Interrupted(board.result()) from None
    return board.result()


def report(file: str | os.PathLike[str], *, rank_by: str | None = None, keep_matches: bool = True) -> TournamentResult:
    """The latest tournament in a results file, as far as it has been played."""
    from rps.results.file import open_results

    with open_results(Path(file)) as results:
        if results.plan is None:
            raise RpsError(f"{file} holds no tournament yet.")
        if results.plan.format == CHALLENGE:
            raise RpsError(
                f"{file} holds a challenge. To see it, repeat its `rps challenge` command: nothing is played twice."
            )
        ranking = check_choice("rank-by", rank_by or results.plan.rank_by, RANKINGS)
        board = Scoreboard(replace(results.plan, rank_by=ranking), keep_matches)
        for stage in board.stages():
            for match in results.matches(stage.pairs, board.numbers, keep_matches):
                board.add(match, reused=True)
    return board.result()


def _roster_and_settings(entrants: Iterable[Named] | str | os.PathLike[str]) -> tuple[Roster, dict[str, Any]]:
    names = [entrants] if isinstance(entrants, str | os.PathLike) else list(entrants)
    if not names:
        return whole_catalogue(), {}
    if (
        len(names) == 1
        and isinstance(names[0], str | os.PathLike)
        and (path := tournament_file.find(os.fspath(names[0])))
    ):
        settings = tournament_file.read(path)
        return roster_of(settings.pop("entrants"), path.parent), settings
    if any(str(name).lower().endswith(".toml") for name in names):
        raise RpsError("A tournament file lists its own entrants, so it is named alone.")
    return roster_of(names), {}


def _plan(roster: Roster, settings: Settings, options: _Options) -> Plan:
    names = [entrant.name for entrant in roster.entrants]
    if len(names) < 2:
        raise RpsError(f"A tournament needs at least two entrants, and this has {len(names)}.")
    check_whole("matches", options.matches, 1, MAX_MATCHES)
    format = check_choice("format", options.format, FORMATS)
    # In a Swiss the strong meet the strong, so a mean return would hold their opponents against them.
    rank_by = check_choice("rank-by", options.rank_by or ("points" if format == "swiss" else "return"), RANKINGS)
    check_size(pairing_count(format, len(names)), options.matches)
    files = {entrant.name: entrant.origin for entrant in roster.entrants if entrant.origin}
    remarks = {entrant.name: list(entrant.remarks) for entrant in roster.entrants if entrant.remarks}
    plan = Plan(settings, names, options.matches, format, rank_by, [], roster.passed_over)
    return replace(plan, title=options.title, files=files, remarks=remarks)


def _screened(plan: Plan, runner: Runner) -> Plan:
    unfit = runner.screen()
    if plan.format == "gauntlet" and plan.names[0] in unfit:
        raise RpsError(f"{plan.names[0]} cannot run the gauntlet: {unfit[plan.names[0]].reason}")
    excluded = [Skipped(name, fault.reason) for name, fault in unfit.items()]
    names = [name for name in plan.names if name not in unfit]
    if len(names) < 2:
        reasons = "".join(f" {skipped.name}: {skipped.reason}." for skipped in excluded[:5])
        raise RpsError(f"Fewer than two entrants can play.{reasons}")
    given, copies = data_files(runner.entrants.values()), copies_among(runner.entrants.values())
    return replace(plan, names=names, excluded=excluded, data_files=given, copies=copies)


def _play(board: Scoreboard, runner: Runner, file: "ResultsFile | None", with_moves: bool, progress: Progress) -> None:
    for stage in board.stages():
        pending = PendingMatches(stage.pairs, board.numbers)
        for match in file.matches(stage.pairs, board.numbers, with_moves) if file else ():
            pending.note(match)
            board.add(match, reused=True)
        progress(board.played, board.total - board.reused)
        for result in runner.play(pending):
            if file:
                file.add(result)
            for match in result.matches:
                board.add(match)
            progress(board.played, board.total - board.reused)
