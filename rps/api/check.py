"""A bot's health: what it is, whether it plays, and whether its results can be trusted to repeat."""

import time
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Unpack

from rps.entrants.describe import NO_STYLE, shipped_opponent
from rps.entrants.entrant import Entrant
from rps.entrants.naming import Named, one_bot
from rps.records import Match, Pair
from rps.run.sitting import Sitting
from rps.seats.cores import one_core
from rps.seats.seat import Mode
from rps.seats.venue import Venue, new_venue
from rps.settings import Limits, Settings, seed_or_drawn

_OPPONENTS = ("uniform", "abbey", "rock")


@dataclass(frozen=True)
class Checkup:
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
    keeps_state: bool | None = None


def check(bot: Named, *, rounds: int = 1000, seed: int | None = None, **limits: Unpack[Limits]) -> Checkup:
    """Play three matches with fresh instances, and the same three again; then compare fresh with kept."""
    settings = Settings(seed_or_drawn(seed), rounds, **limits)
    entrant = one_bot(bot)
    found = Checkup(entrant.name, settings.seed, entrant.style if entrant.style not in ("", NO_STYLE) else None)
    if entrant.problem:
        return replace(found, problem=entrant.problem)
    with new_venue(settings) as venue, one_core():
        started = time.time()
        first, entry_point = _matches(venue, entrant)
        found = replace(found, entry_point=entry_point, loads=True, legal=True)
        if forfeits := first[-1].forfeits:
            if forfeits[0].cause != "move":
                return replace(found, loads=False, legal=None, problem=forfeits[0].reason)
            where = f"round {forfeits[0].round} against {_OPPONENTS[len(first) - 1]}"
            return replace(found, legal=False, problem=f"in {where}, it {forfeits[0].reason}")
        found = replace(found, seconds_a_move=sum(match.seconds[0] for match in first) / (len(first) * rounds))
        if b"time" in entrant.source or entrant.style == "program":
            time.sleep(max(0, started + 1.2 - time.time()))  # A seed from the clock may be in whole seconds.
        if _moves(venue, entrant) != [match.moves for match in first]:
            return replace(found, repeatable=False)
        fresh, kept = (_moves(venue, entrant, reseeded=True, kept=kept) for kept in (False, True))
        return replace(found, repeatable=True, keeps_state=kept != fresh)


def _moves(venue: Venue, entrant: Entrant, reseeded: bool = False, kept: bool = False) -> list[Pair]:
    return [match.moves for match in _matches(venue, entrant, reseeded, kept)[0]]


def _matches(
    venue: Venue, entrant: Entrant, reseeded: bool = False, kept: bool = False
) -> tuple[list[Match], str | None]:
    """The matches up to the first forfeit, and the name of what was called."""
    with closing(Sitting(venue, Mode(reseeded=reseeded), [entrant.name] * kept)) as sitting:
        for key in _OPPONENTS:
            if sitting.play([(entrant, shipped_opponent(key), 1)])[0].forfeits:
                break
        return sitting.outcome.matches, sitting.seats[entrant.name].account().entry_point or None
