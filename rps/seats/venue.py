"""Where one referee works: it opens the seats, and owns what they have in common."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace

from rps.entrants.entrant import Entrant
from rps.errors import RpsError
from rps.seats import launch
from rps.seats.channel import Channel
from rps.seats.local import LocalSeat
from rps.seats.process import ProcessSeat
from rps.seats.scratch import Scratch, new_scratch
from rps.seats.seat import Mode, Seat
from rps.seats.watchdog import Watchdog
from rps.settings import Settings


class Venue:
    def __init__(self, scratch: Scratch, settings: Settings) -> None:
        self.scratch, self.settings = scratch, settings
        self._forks = launch.can_fork() and not settings.sandbox
        if settings.sandbox:
            from rps.seats.sandbox import bubblewrap

            bubblewrap()
        self._nurseries = launch.Nurseries(scratch, settings.load_time + 1)
        self._watchdog = Watchdog()

    def open_seat(self, entrant: Entrant, seeds: list[int], hash_seed: int, mode: Mode) -> Seat:
        """A seat with a fresh instance of the bot for each seed."""
        if entrant.function:
            return LocalSeat(entrant.function, self.settings.rounds, seeds[0], mode.literal)
        if self.settings.sandbox:
            mode = replace(mode, in_place=False)

        def start(channel: tuple[int, int], folder: str) -> launch.Child:
            forks = self._forks and not mode.debug
            if forks and (child := self._nurseries.fork(channel, hash_seed, entrant)):
                return child
            environment, wrapper = dict(os.environ), []
            if self.settings.sandbox:
                from rps.seats import sandbox

                environment, wrapper = sandbox.environment(folder), sandbox.wrapper(entrant, folder)
            environment |= launch.seat_environment(hash_seed, mode.debug)
            return launch.spawn(self.scratch, channel, environment, mode.debug, wrapper)

        try:
            seat = ProcessSeat(entrant, self.settings, mode, Channel(self.scratch, self._watchdog, start))
        except OSError as error:
            raise RpsError(f"Cannot start a process for {entrant.name}: {error.strerror}.") from error
        try:
            seat.load(seeds)
        except BaseException:
            seat.close()
            raise
        return seat

    def close(self) -> None:
        self._watchdog.close()
        self._nurseries.close()


@contextmanager
def new_venue(settings: Settings) -> Iterator[Venue]:
    """A venue with a scratch folder of its own."""
    with new_scratch() as scratch, closing(Venue(scratch, settings)) as venue:
        yield venue
