"""Seat entrants, have the referee play their matches, and turn what happened into records."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from rps.entrants.entrant import Entrant
from rps.match import referee
from rps.records import Fault, Match
from rps.run import seeds
from rps.seats.seat import Account, Mode, Seat
from rps.seats.venue import Venue

Fixture = tuple[Entrant, Entrant, int]
"""A match that is yet to be played: its two entrants and its number."""


@dataclass
class Outcome:
    matches: list[Match] = field(default_factory=list)
    solitary: set[str] = field(default_factory=set)
    """Entrants that need a process for each match. Matches in which they had none are left out."""
    files: dict[str, frozenset[str]] = field(default_factory=dict)
    """The files that each entrant used."""
    unfit: dict[str, Fault] = field(default_factory=dict)
    """Entrants that could not make a first move."""
    paces: dict[str, float] = field(default_factory=dict)
    """Each entrant's seconds a move."""
    loads: dict[str, float] = field(default_factory=dict)
    """Each screened entrant's seconds to load."""
    is_unfinished: bool = False
    """The block was too long, and the rest of it is to be cut again."""

    def note(self, name: str, account: Account) -> None:
        self.files[name] = self.files.get(name, frozenset()) | account.files
        if account.needs_solitude:
            self.solitary.add(name)


class Sitting:
    """Each call of `play` is one lockstep run. The seats of the last one stay open, for their hooks."""

    def __init__(self, venue: Venue, mode: Mode = Mode(), kept: Collection[str] = ()) -> None:  # noqa: B008
        """Entrants in `kept` play every match with the same instance."""
        self.venue, self.mode, self.kept = venue, mode, kept
        self.seats: dict[str, Seat] = {}
        self.outcome = Outcome()
        self._hash_seed: int | None = None

    def play(self, fixtures: Sequence[Fixture], on_round: Callable[[str, str], None] | None = None) -> list[Match]:
        settings = self.venue.settings
        own_seeds = self._seat(fixtures)
        seats = [(self.seats[a.name], self.seats[b.name]) for a, b, _ in fixtures]
        played = referee(seats, settings.rounds, self.mode.literal, on_round)
        rounds_played = max(1, *(len(result.moves[0]) for result in played))
        seconds, spoilt = {}, set()
        for name, instances in own_seeds.items():
            account = self.seats[name].account()
            self.outcome.note(name, account)
            seconds[name] = account.seconds / len(instances)
            self.outcome.paces[name] = seconds[name] / rounds_played
            if account.needs_solitude and len(instances) > 1:
                spoilt.add(name)
        matches = [
            Match.scored((a.name, b.name), number, settings.rounds, *result, (seconds[a.name], seconds[b.name]))
            for (a, b, number), result in zip(fixtures, played, strict=True)
            if a.name not in spoilt and b.name not in spoilt
        ]
        self.outcome.matches += matches
        return matches

    def _seat(self, fixtures: Sequence[Fixture]) -> dict[str, list[int]]:
        seed = self.venue.settings.seed
        for name, seat in reversed(list(self.seats.items())):
            if name not in self.kept or not seat.is_alive:
                self.seats.pop(name).close()
        if self._hash_seed is None or not self.kept:
            self._hash_seed = seeds.hash_seed(seed, fixtures[0][2])
        entrants = {}
        own_seeds = defaultdict(list)
        for a, b, number in fixtures:
            for entrant, own in zip((a, b), seeds.match_seeds(seed, a, b, number), strict=True):
                entrants[entrant.name] = entrant
                own_seeds[entrant.name].append(own)
        # Callables share this process's generators, so they are seeded in an order that naming cannot change.
        # Bots that can do with any nursery come last, and find one ready.
        for name in sorted(own_seeds, key=lambda name: (entrants[name].ignores_hash_seed, own_seeds[name][0])):
            if name not in self.seats:
                self.seats[name] = self.venue.open_seat(entrants[name], own_seeds[name], self._hash_seed, self.mode)
            if self.mode.reseeded:
                self.seats[name].reseed(own_seeds[name][0])
        return own_seeds

    def close(self) -> None:
        while self.seats:
            self.seats.popitem()[1].close()
