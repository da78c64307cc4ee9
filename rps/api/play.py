"""Matches between two bots."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any, Unpack

from rps.api import Progress, Shown, frames, no_progress, warm
from rps.entrants.naming import Named, one_bot, playable, told_apart
from rps.errors import RpsError
from rps.files import check_output, saved_kind, write_whole
from rps.records import Fault, Forfeit, Match, Pair, Pairing
from rps.run.jobs import PlayOptions
from rps.run.pending import PendingMatches
from rps.run.runner import open_runner
from rps.seats.child import wire
from rps.seats.seat import Mode
from rps.settings import MAX_JOBS, MAX_MATCHES, MAX_ROUNDS_KEPT, Limits, Settings, check_whole, seed_or_drawn
from rps.standings import intervals, measures
from rps.standings.intervals import Interval
from rps.text import printable

_Answers = dict[tuple[str, str], bytes]
_UNPLAYED = wire.FAILED + b"the last match was not played to its end"


@dataclass(frozen=True)
class PlayResult(Shown):
    """Counts are from the side of the first player."""

    seed: int
    rounds: int
    players: Pair
    wins: int
    losses: int
    ties: int
    win_rate: float | None
    mean_return: float
    matches: list[Match] = field(repr=False)
    explanations: dict[str, str] = field(repr=False)
    """With `explain`: what each bot that has the hook said after the last match."""
    pairing: Pairing = field(repr=False)
    kept_state: bool = field(default=False, repr=False)

    def to_pandas(self) -> Any:
        """The matches as a DataFrame, with one plain value in each cell."""
        return frames.data_frame(self.matches)

    @property
    def return_interval(self) -> Interval | None:
        return measures.mean_return([self.pairing]).estimate.interval

    @property
    def return_deviation(self) -> float | None:
        return intervals.deviation([match.match_return for match in self.matches])

    @property
    def win_rate_deviation(self) -> float | None:
        return intervals.deviation([match.win_rate for match in self.matches if match.win_rate is not None])

    @property
    def win_rate_interval(self) -> Interval | None:
        return None if self.win_rate is None else measures.win_rate([self.pairing]).estimate.percent_interval


def play(
    a: Named,
    b: Named,
    *,
    rounds: int = 1000,
    matches: int = 1,
    seed: int | None = None,
    match: int | None = None,
    keep_state: bool = False,
    debug: bool = False,
    explain: bool = False,
    save: str | os.PathLike[str] | None = None,
    plot: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    on_round: Callable[[str, str], None] | None = None,
    progress: Progress = no_progress,
    **limits: Unpack[Limits],
) -> PlayResult:
    """Play `a` against `b`: each a name, a path or a callable. The options are those of `rps play`.

    `on_round` is called with the two moves of every round.
    """
    settings = Settings(seed_or_drawn(seed), rounds, **limits)
    numbers = _numbers(rounds, matches, match, keep_state)
    check_whole("jobs", 1 if jobs is None else jobs, 1, MAX_JOBS)
    if match is not None and seed is None:
        raise RpsError("--match repeats a match, so it needs the --seed that was printed with it.")
    first, second = told_apart([playable(one_bot(a)), playable(one_bot(b))])
    inputs = [path for bot in (first, second) for path in (bot.path, *bot.attachments)]
    if save is not None:
        check_output(Path(save), None, inputs)
    if plot is not None:
        from rps.views.pictures import check_picture

        check_picture(Path(plot), [*inputs, None if save is None else Path(save)])
    players = (first.name, second.name)
    hooks = ("explain",) * explain + ("save",) * (save is not None)
    options = PlayOptions(Mode(debug, in_place=keep_state), players * keep_state, keep_state, hooks, on_round)
    records: list[Match] = []
    jobs = 1 if keep_state or debug else jobs
    with warm.scratch_for(settings) as scratch, open_runner([first, second], settings, jobs, at=scratch) as runner:
        for entrant in runner.entrants.values():
            playable(entrant)
        if len(numbers) > 1 and not runner.needs_own_process:
            _refuse_unloadable(runner.screen() if not debug else {})
        runner.tick = lambda part: progress(len(records) + part, len(numbers))
        for result in runner.play(PendingMatches([players], numbers), options):
            records += result.matches
            answers = result.answers
            progress(len(records), len(numbers))
            for record in result.matches:
                if record.number == numbers[0]:
                    _refuse_unloadable({record.players[forfeit.player]: forfeit for forfeit in record.forfeits})
            if save is not None and answers:
                check_output(Path(save), saved_kind(_learning(answers, players)))
            if result.matches and result.matches[-1].rounds < rounds:  # Somebody left the keyboard.
                break
    records.sort(key=lambda record: record.number)
    if save is not None:
        learnt = _learning(answers, players)
        write_whole(Path(save), learnt, saved_kind(learnt))
    explanations = _explanations(answers, players) if explain else {}
    total = reduce(Pairing.plus, records, Pairing(players))
    counts = (total.wins, total.losses, total.ties, total.win_rate, total.mean_return)
    played = PlayResult(settings.seed, rounds, players, *counts, records, explanations, total, keep_state)
    if plot is not None:
        from rps.views.chart import save_picture

        save_picture(played, Path(plot))
    return played


def _numbers(rounds: int, matches: int, match: int | None, keep_state: bool) -> range:
    check_whole("matches", matches, 1, MAX_MATCHES)
    if rounds * matches > MAX_ROUNDS_KEPT:
        raise RpsError(
            f"That is {rounds * matches:,} rounds, and the limit for `rps play`, which keeps every move in "
            f"memory, is {MAX_ROUNDS_KEPT:,}. `rps tournament` has no such limit."
        )
    if match is None:
        return range(1, matches + 1)
    check_whole("match", match, 1, MAX_MATCHES)
    if keep_state and match > 1:
        raise RpsError("With --keep-state a match depends on those before it, so --match cannot repeat it.")
    return range(match, match + 1)


def _refuse_unloadable(faults: Mapping[str, Fault | Forfeit]) -> None:
    for name, fault in faults.items():
        if fault.cause != "move":
            raise RpsError(f"{name} cannot be loaded: {fault.reason}")


def _explanations(answers: _Answers, players: Pair) -> dict[str, str]:
    return {
        name: ("" if answer.startswith(wire.DONE) else "It cannot explain itself: ")
        + printable(answer[1:].decode(errors="replace").expandtabs(), keep="\n")
        for name in players
        if (answer := answers.get((name, "explain"), _UNPLAYED)) != wire.NO_HOOK
    }


def _learning(answers: _Answers, players: Pair) -> bytes:
    """What the first player that has a `save` hook has learnt."""
    for name in players:
        answer = answers.get((name, "save"), _UNPLAYED)
        if answer.startswith(wire.DONE):
            return answer[1:]
        if answer != wire.NO_HOOK:
            raise RpsError(f"{name} could not save: {answer[1:].decode(errors='replace')}")
    raise RpsError(f"Neither {players[0]} nor {players[1]} has a `save` hook, so there is nothing to save.")
