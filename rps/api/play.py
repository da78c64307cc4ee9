"""Matches between two bots."""

import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Unpack

from rps.api import Progress, no_progress
from rps.entrants.entrant import Entrant
from rps.entrants.naming import Named, one_bot, playable, told_apart
from rps.errors import RpsError
from rps.files import check_output, saved_kind, write_whole
from rps.records import Match, Pair, Pairing
from rps.run.sitting import Sitting
from rps.seats import wire
from rps.seats.cores import one_core
from rps.seats.seat import Mode
from rps.seats.venue import new_venue
from rps.settings import MAX_JOBS, MAX_MATCHES, MAX_ROUNDS_KEPT, Limits, Settings, check_whole, seed_or_drawn
from rps.standings import intervals, measures
from rps.standings.intervals import Interval
from rps.text import printable

LONG_MATCH = 5000


@dataclass(frozen=True)
class PlayResult:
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
    if save is not None:
        check_output(Path(save), None, [path for bot in (first, second) for path in (bot.path, *bot.attachments)])
    players = (first.name, second.name)
    explanations: dict[str, str] = {}
    records: list[Match] = []
    in_order = keep_state or debug or explain or save or on_round or first.function or second.function
    if in_order or len(numbers) == 1:
        mode, kept = Mode(debug, in_place=keep_state), players if keep_state else ()
        with new_venue(settings) as venue, one_core(), closing(Sitting(venue, mode, kept)) as sitting:
            for number in numbers:
                watcher = on_round or _ticker(progress, len(records), len(numbers), rounds)
                records += sitting.play([(first, second, number)], watcher)
                progress(len(records), len(numbers))
                if number == numbers[0]:
                    _refuse_unloadable(records)
                    if save is not None and len(numbers) > 1:
                        _learning(sitting, players)  # Better to learn now that there is no hook.
                if records[-1].rounds < rounds:  # Somebody left the keyboard.
                    break
            if explain:
                explanations = _explanations(sitting, players)
            if save is not None:
                learnt = _learning(sitting, players)
                write_whole(Path(save), learnt, saved_kind(learnt))
    else:
        for record in _in_blocks(first, second, numbers, settings, jobs):
            records.append(record)
            progress(len(records), len(numbers))
        records.sort(key=lambda record: record.number)
        _refuse_unloadable(records[:1])
    total = reduce(Pairing.plus, records, Pairing(players))
    counts = (total.wins, total.losses, total.ties, total.win_rate, total.mean_return)
    return PlayResult(settings.seed, rounds, players, *counts, records, explanations, total)


def _ticker(progress: Progress, done: int, total: int, rounds: int) -> Callable[[str, str], None] | None:
    """Reports progress from within a long match."""
    played = itertools.count(1)

    def on_round(first: str, second: str) -> None:
        if (number := next(played)) % 1000 == 0:
            progress(done + number / rounds, total)

    return on_round if rounds > LONG_MATCH and progress is not no_progress else None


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


def _in_blocks(a: Entrant, b: Entrant, numbers: range, settings: Settings, jobs: int | None) -> Iterator[Match]:
    from rps.run.crew import new_crew
    from rps.run.ledger import Ledger
    from rps.run.runner import Runner

    with new_crew(settings, jobs) as crew:
        for outcome in Runner([a, b], settings, crew).play(Ledger([(a.name, b.name)], numbers)):
            yield from outcome.matches


def _refuse_unloadable(records: list[Match]) -> None:
    for record in records:
        for forfeit in record.forfeits:
            if forfeit.cause != "move":
                raise RpsError(f"{record.players[forfeit.player]} cannot be loaded: {forfeit.reason}")


def _explanations(sitting: Sitting, players: Pair) -> dict[str, str]:
    answers = {name: sitting.seats[name].hook("explain") for name in players}
    return {
        name: ("" if answer.startswith(wire.DONE) else "It cannot explain itself: ")
        + printable(answer[1:].decode(errors="replace").expandtabs(), keep="\n")
        for name, answer in answers.items()
        if answer != wire.NO_HOOK
    }


def _learning(sitting: Sitting, players: Pair) -> bytes:
    """What the first player that has a `save` hook has learnt."""
    for name in players:
        answer = sitting.seats[name].hook("save")
        if answer.startswith(wire.DONE):
            return answer[1:]
        if answer != wire.NO_HOOK:
            raise RpsError(f"{name} could not save: {answer[1:].decode(errors='replace')}")
    raise RpsError(f"Neither {players[0]} nor {players[1]} has a `save` hook, so there is nothing to save.")
