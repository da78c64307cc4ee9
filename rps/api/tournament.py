"""Run a tournament, or read one back from its results file."""

import os
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from rps.api import Progress, no_progress, tournament_file
from rps.api.openers import Openers
from rps.api.scoreboard import Scoreboard
from rps.api.scoreboard import TournamentResult as TournamentResult
from rps.entrants.bundle import data_files
from rps.entrants.catalogue import known_tournaments
from rps.entrants.copies import copies_among
from rps.entrants.entrant import Skipped
from rps.entrants.manifest import is_manifest
from rps.entrants.naming import Entrants, Roster, listed, roster_of, told_apart, whole_catalogue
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
    entrants: Entrants = (),
    *,
    against: Entrants | None = None,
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
    roster, candidates = _with_field(roster, chosen, against)
    options = _Options(**{f.name: chosen.pop(f.name) for f in fields(_Options) if f.name in chosen})
    given_seed = chosen.pop("seed", None)
    settings = Settings(seed_or_drawn(given_seed), **chosen)
    plan = _plan(roster, candidates, settings, options)
    with ExitStack() as stack:
        file = None
        if options.out is not None:
            from rps.results.file import open_results

            file = stack.enter_context(open_results(Path(options.out), writing=True))
            settings = file.resumed(settings, is_seed_given=given_seed is not None)
        runner = stack.enter_context(open_runner(roster.entrants, settings, options.jobs, options.scheduler))
        openers = Openers(runner)
        plan = _screened(replace(plan, settings=settings), runner, openers)
        if file:
            file.begin(plan, [runner.entrants[name] for name in plan.names])
        board = Scoreboard(plan, keep_matches)
        try:
            _play(board, openers, file, keep_matches, progress)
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


def _roster_and_settings(entrants: Entrants) -> tuple[Roster, dict[str, Any]]:
    if isinstance(entrants, Mapping):
        return roster_of(entrants), {}
    names = listed(entrants)
    if not names:
        return whole_catalogue(), {}
    if (
        len(names) == 1
        and isinstance(names[0], str | os.PathLike)
        and (path := tournament_file.find(os.fspath(names[0])))
    ):
        settings = tournament_file.read(path)
        if "against" in settings:
            settings["against"] = roster_of(settings["against"], path.parent)
        return roster_of(settings.pop("entrants"), path.parent), settings
    if any(str(name).lower().endswith(".toml") and not is_manifest(Path(str(name))) for name in names):
        raise RpsError("A tournament file lists its own entrants, so it is named alone.")
    return roster_of(names), {}


def _with_field(roster: Roster, chosen: dict[str, Any], against: Entrants | None) -> tuple[Roster, int]:
    """The roster with any field after it, and the number of candidates. A field makes the format a gauntlet."""
    field: Roster | None = chosen.pop("against", None)
    if against is not None:
        field = _field(against)
    if field is None:
        return roster, 1
    if not field.entrants or not roster.entrants:
        raise RpsError("With --against, name at least one candidate and one entrant of the field.")
    if check_choice("format", chosen.setdefault("format", "gauntlet"), FORMATS) != "gauntlet":
        raise RpsError(f"--against makes a gauntlet, so the format cannot be {chosen['format']}.")
    everybody = told_apart(roster.entrants + field.entrants)
    return Roster(everybody, roster.passed_over + field.passed_over), len(roster.entrants)


def _field(against: Entrants) -> Roster:
    """A tournament, named alone, stands for its entrants."""
    if isinstance(against, Mapping):
        return roster_of(against)
    names = listed(against)
    is_tournament = (str(name).lower() in known_tournaments() or str(name).lower().endswith(".toml") for name in names)
    return _roster_and_settings(names)[0] if any(is_tournament) else roster_of(names)


def _plan(roster: Roster, candidates: int, settings: Settings, options: _Options) -> Plan:
    names = [entrant.name for entrant in roster.entrants]
    if len(names) < 2:
        raise RpsError(f"A tournament needs at least two entrants, and this has {len(names)}.")
    check_whole("matches", options.matches, 1, MAX_MATCHES)
    format = check_choice("format", options.format, FORMATS)
    # In a Swiss the strong meet the strong, so a mean return would hold their opponents against them.
    rank_by = check_choice("rank-by", options.rank_by or ("points" if format == "swiss" else "return"), RANKINGS)
    check_size(pairing_count(format, len(names), candidates), options.matches)
    files = {entrant.name: entrant.origin for entrant in roster.entrants if entrant.origin}
    remarks = {entrant.name: list(entrant.remarks) for entrant in roster.entrants if entrant.remarks}
    plan = Plan(settings, names, options.matches, format, rank_by, [], roster.passed_over)
    return replace(plan, candidates=candidates, title=options.title, files=files, remarks=remarks)


def _screened(plan: Plan, runner: Runner, openers: Openers) -> Plan:
    unfit = runner.screen()
    unfit |= openers.screen(plan.without(unfit))
    if plan.format == "gauntlet" and not plan.without(unfit).ranked:
        raise RpsError(f"{plan.names[0]} cannot run the gauntlet: {unfit[plan.names[0]].reason}")
    excluded = [Skipped(name, fault.reason) for name, fault in unfit.items()]
    plan = plan.without(unfit)
    if not pairing_count(plan.format, len(plan.names), plan.candidates):
        reasons = "".join(f" {skipped.name}: {skipped.reason}." for skipped in excluded[:5])
        who = "None of the field" if len(plan.names) > 1 else "Fewer than two entrants"
        raise RpsError(f"{who} can play.{reasons}")
    given, copies = data_files(runner.entrants.values()), copies_among(runner.entrants.values())
    return replace(plan, excluded=excluded, data_files=given, copies=copies)


def _play(
    board: Scoreboard, openers: Openers, file: "ResultsFile | None", with_moves: bool, progress: Progress
) -> None:
    for stage in board.stages():
        pending = PendingMatches(stage.pairs, board.numbers)
        for match in file.matches(stage.pairs, board.numbers, with_moves) if file else ():
            pending.note(match)
            board.add(match, reused=True)
        progress(board.played, board.total - board.reused)
        for result in openers.play(pending):
            if file:
                file.add(result)
            for match in result.matches:
                board.add(match)
            progress(board.played, board.total - board.reused)
