"""An environment's opponents: drawing them, seating them, and ending their processes."""

import os
import warnings
import weakref
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from typing import Any, NamedTuple, cast

import numpy as np

from rps.entrants.bundle import with_cure
from rps.entrants.entrant import Entrant
from rps.entrants.naming import Entrants, roster_of
from rps.env.follow import following
from rps.env.sides import Agent, Local, Shared, Side
from rps.errors import RpsError, unknown_option
from rps.match import Referee
from rps.run import seeds
from rps.run.runner import open_runner
from rps.seats.child.wire import MOST_INSTANCES
from rps.seats.factory import SeatFactory
from rps.seats.seat import Mode, Seat
from rps.settings import Limits, Settings

_LIMITS = {name.replace("memory", "memory_limit"): name for name in Limits.__annotations__}
"""The settings, by the environment's names for them: its own `memory` is of rounds."""
_inherited: list["Opponents"] = []
"""In a forked process: its parent's, which must never be cleaned up from here."""


class Draw(NamedTuple):
    """The opponent of one episode."""

    name: str
    seed: int
    hash_seed: int


class Opponents:
    def __init__(self, owner: object, named: Entrants, rounds: int, limits: dict[str, Any]) -> None:
        """They are closed when `owner` is collected, or at the latest when Python exits."""
        for typed in limits.keys() - _LIMITS.keys():
            raise RpsError(f"RockPaperScissors: {unknown_option(typed, ['opponent', 'rounds', 'memory', *_LIMITS])}")
        settings = Settings(0, rounds, **{_LIMITS[name]: value for name, value in limits.items()})
        self._process = os.getpid()
        self._lockstep: set[Matches] = set()
        with ExitStack() as stack:
            self._runner = stack.enter_context(open_runner(roster_of(named).entrants, settings, jobs=1))
            unfit = self._runner.screen()
            self.names = [name for name in self._runner.entrants if name not in unfit]
            reasons = "".join(f" {name}: {fault.reason}." for name, fault in list(unfit.items())[:5])
            if not self.names:
                raise RpsError(f"There is no opponent that can play.{reasons}")
            if unfit:
                warnings.warn(f"{len(unfit):,} of the opponents cannot play, and are left out.{reasons}", stacklevel=2)
            self._factory = stack.enter_context(closing(SeatFactory(self._runner.scratch, settings)))
            self._stack = stack.pop_all()
        self.close = weakref.finalize(owner, self._close)

    def draws(self, generator: np.random.Generator) -> Iterator[Draw]:
        """The episodes that follow from one seeding. They keep one hash seed, since each needs an interpreter."""
        hash_seed = seeds.hash_seed(0, int(generator.integers(seeds.HASH_SEEDS)))
        while True:
            entrant = self._runner.entrants[self.names[generator.integers(len(self.names))]]
            own_seed = seeds.match_seeds(int(generator.integers(2**63)), entrant, entrant, 1)[0]
            yield Draw(entrant.name, own_seed, 0 if entrant.ignores_hash_seed else hash_seed)

    def start(self, draws: Sequence[Draw]) -> "Matches":
        if not self.close.alive or os.getpid() != self._process:
            raise RpsError("This environment is closed, or belongs to another process. Make a new one.")
        groups = defaultdict(list)
        for index, draw in enumerate(draws):
            groups[draw.name, draw.hash_seed].append(index)
        sides: dict[int, Side] = {}
        with ExitStack() as stack:
            for (name, hash_seed), indices in groups.items():
                size = 1 if name in self._runner.needs_own_process else MOST_INSTANCES
                for together in (indices[first : first + size] for first in range(0, len(indices), size)):
                    side = self._seat(self._runner.entrants[name], [draws[i].seed for i in together], hash_seed)
                    sides |= dict.fromkeys(together, stack.enter_context(closing(side)))
            entrants = [self._runner.entrants[draw.name] for draw in draws]
            matches = Matches(entrants, [sides[index] for index in range(len(draws))], stack.pop_all())
        self._lockstep.add(matches)
        return matches

    def _seat(self, entrant: Entrant, own_seeds: list[int], hash_seed: int) -> Side:
        def open(some: list[int]) -> Seat:
            return following(self._factory.open(entrant, some, hash_seed, Mode()))

        if entrant.function:
            return Local(open, own_seeds)
        return Shared(open, own_seeds) if len(own_seeds) > 1 else open(own_seeds)

    def end(self, matches: "Matches") -> None:
        self._lockstep.discard(matches)
        matches.seats.close()

    def end_all(self) -> None:
        for matches in list(self._lockstep) if os.getpid() == self._process else ():
            self.end(matches)

    def _close(self) -> None:
        if os.getpid() != self._process:
            _inherited.append(self)
            return
        with self._stack:
            self.end_all()


class Matches:
    """Episodes that began together, under one referee. Put a move for each in `agent.moves`, and step it."""

    def __init__(self, entrants: list[Entrant], sides: list[Side], seats: ExitStack) -> None:
        self.agent, self.seats, self._entrants = Agent(), seats, entrants
        self.referee = Referee(cast(list[tuple[Seat, Seat]], [(self.agent, side) for side in sides]))

    def forfeit_info(self, index: int) -> dict[str, Any]:
        forfeit = with_cure(self._entrants[index], self.referee.forfeits[index][0])
        return {"forfeit": {"round": forfeit.round, "reason": forfeit.reason, "timed_out": forfeit.timed_out}}
