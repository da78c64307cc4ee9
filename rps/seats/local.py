"""A seat in this process, for the keyboard and for Python callables."""

import random
import sys
from collections.abc import Callable

from rps.entrants.styles import function
from rps.records import Fault
from rps.seats.child import reasons
from rps.seats.child.instances import Instances
from rps.seats.seat import SeatReport
from rps.text import printable


class LocalSeat:
    is_alive = True

    def __init__(
        self,
        bot: Callable[..., object],
        rounds: int,
        seed: int | None = None,
        literal: bool = False,
        catch: tuple[type[BaseException], ...] = (Exception, SystemExit),
    ) -> None:
        """A seed goes to the global generators, which are put back as they were when the seat closes."""
        generators = [] if seed is None else [(random.seed, random.getstate, random.setstate)]
        if generators and (numpy := sys.modules.get("numpy")):
            generators.append((numpy.random.seed, numpy.random.get_state, numpy.random.set_state))
        self._seeders = [seeder for seeder, _, _ in generators]
        self._states = [(restore, state()) for _, state, restore in generators]
        self.reseed(seed or 0)
        self._instances = Instances("", literal, catch, lambda error: reasons.of_error(error, ""))
        self._loaded = True
        try:
            self._instances.add(function.adapt(bot, rounds))
        except catch as error:
            self._loaded = False
            self._instances.add_failed(error)
        self.ask, self.retire, self.hook = self._instances.ask_one, self._instances.retire, self._instances.call_hook

    def why(self, slot: int) -> Fault:
        return Fault(printable(self._instances.reasons[slot]), "move" if self._loaded else "load")

    def reseed(self, seed: int) -> None:
        for seeder in self._seeders:
            seeder(seed % 2**32)

    def report(self) -> SeatReport:
        seconds, self._instances.seconds = self._instances.seconds, 0.0
        return SeatReport(seconds)

    def close(self) -> None:
        while self._states:
            restore, state = self._states.pop()
            restore(state)
