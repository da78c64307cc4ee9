"""A bot's health: what it is, whether it plays, and whether its results can be trusted to repeat."""

import re
import time
from dataclasses import dataclass, replace
from typing import Literal, Unpack

from rps.api import Shown
from rps.entrants.bundle import listing
from rps.entrants.describe import NO_STYLE, shipped_opponent
from rps.entrants.entrant import Entrant
from rps.entrants.naming import Named, one_bot
from rps.entrants.recognise import Unplayable
from rps.records import Pair
from rps.run.jobs import Block, BlockResult, PlayOptions
from rps.run.runner import Runner, open_runner
from rps.seats.seat import Mode
from rps.settings import Limits, Settings, seed_or_drawn

_OPPONENTS = ("uniform", "abbey", "rock")
_OUTSIDE_CHANCE = re.compile(
    rb"\b(time|datetime|urandom|secrets|uuid|getpid|SystemRandom)\b|(seed|Random|RandomState|default_rng)\((None)?\)"
)
_UNSETTLED_RUNS, _UNSETTLED_SECONDS = 12, 5


@dataclass(frozen=True)
class Checkup(Shown):
    """A finding is None when an earlier one made it impossible to tell."""

    name: str
    seed: int
    style: str | None
    entry_point: str | None = None
    loads: bool = False
    legal: bool | None = None
    problem: str | None = None
    seconds_a_move: float | None = None
    repeatable: bool | None = None
    varies_with: Literal["system", "addresses", "sharing"] | None = None
    """Why it is not repeatable: the clock or the system, where objects are in memory, or sharing a process."""
    keeps_state: bool | None = None
    shares_process: bool | None = None
    needs_own_process: str | None = None
    bundle: tuple[str, ...] = ()


def check(bot: Named, *, rounds: int = 1000, seed: int | None = None, **limits: Unpack[Limits]) -> Checkup:
    """Play three matches with fresh instances; then the same three again, in each way that could change them."""
    settings = Settings(seed_or_drawn(seed), rounds, **limits)
    entrant = one_bot(bot)
    found = Checkup(entrant.name, settings.seed, entrant.style if entrant.style not in ("", NO_STYLE) else None)
    with open_runner([entrant, *map(shipped_opponent, _OPPONENTS)], settings, jobs=1) as runner:
        entrant = runner.entrants[entrant.name]
        try:
            bundle = () if entrant.problem else tuple(listing(entrant, settings.sandbox))
        except Unplayable as error:  # A bot that has no way to open a file plays all the same.
            bundle = (f"not listed, since {error}",)
        if entrant.problem:
            return replace(found, problem=entrant.problem)
        why = entrant.needs_own_process
        return _played(
            runner, entrant, replace(found, shares_process=not why, needs_own_process=why or None, bundle=bundle)
        )


def _played(runner: Runner, entrant: Entrant, found: Checkup) -> Checkup:
    started, first = time.time(), []
    for key, match in zip(_OPPONENTS, _matches(runner, entrant), strict=True):
        result = _run(runner, [match])
        first += result.matches
        found = replace(found, entry_point=result.reports[entrant.name].entry_point or None, loads=True, legal=True)
        for forfeit in first[-1].forfeits:
            if forfeit.cause != "move":
                return replace(found, loads=False, legal=None, problem=forfeit.reason)
            return replace(found, legal=False, problem=f"in round {forfeit.round} against {key}, it {forfeit.reason}")
    found = replace(found, seconds_a_move=sum(m.seconds[0] for m in first) / (len(first) * runner.settings.rounds))
    if cause := _variation(runner, entrant, [match.moves for match in first], started):
        return replace(found, repeatable=False, varies_with=cause)
    fresh, kept = (_moves(runner, entrant, PlayOptions(Mode(reseeded=True), kept)) for kept in ((), (entrant.name,)))
    return replace(found, repeatable=True, keeps_state=kept != fresh)


def _variation(
    runner: Runner, entrant: Entrant, moves: list[Pair], started: float
) -> Literal["system", "addresses", "sharing"] | None:
    paths = entrant.bundle.root.rglob("*.py") if entrant.bundle else ()
    may_ask_system = entrant.style in ("program", "function") or any(
        _OUTSIDE_CHANCE.search(p.read_bytes()) for p in paths
    )
    if may_ask_system:
        time.sleep(max(0, started + 1.2 - time.time()))  # A seed from the clock may be in whole seconds.
    if _moves(runner, entrant, PlayOptions()) != moves:
        return "system" if may_ask_system or entrant.ignores_hash_seed else "addresses"
    # A set of two can be in the same order by chance, so it takes several interpreters to be sure.
    until = time.monotonic() + _UNSETTLED_SECONDS
    for run in range(0 if entrant.ignores_hash_seed or entrant.style in ("program", "function") else _UNSETTLED_RUNS):
        place = run % len(moves)
        again = _run(runner, [_matches(runner, entrant)[place]], PlayOptions(Mode(unsettled=True)))
        if again.matches[0].moves != moves[place]:
            return "addresses"
        if time.monotonic() > until:
            break
    together = [] if entrant.needs_own_process else _run(runner, _matches(runner, entrant), in_lockstep=True).matches
    return "sharing" if together and [match.moves for match in together] != moves else None


def _matches(runner: Runner, entrant: Entrant) -> list[tuple[Pair, int]]:
    return [((entrant.name, name), 1) for name in runner.entrants if name != entrant.name]


def _moves(runner: Runner, entrant: Entrant, options: PlayOptions) -> list[Pair]:
    return [match.moves for match in _run(runner, _matches(runner, entrant), options).matches]


def _run(
    runner: Runner, matches: list[tuple[Pair, int]], options: PlayOptions | None = None, in_lockstep: bool = False
) -> BlockResult:
    [result] = runner.run([Block(runner.entrants, matches, in_lockstep, options=options or PlayOptions())])
    return result
