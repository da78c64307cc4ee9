"""The pieces of work that travel to a referee, and what comes back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from rps.entrants.entrant import Entrant
from rps.records import Fault, Match, Pair
from rps.seats.seat import Mode, SeatReport


@dataclass(frozen=True)
class PlayOptions:
    mode: Mode = field(default_factory=Mode)
    kept: tuple[str, ...] = ()
    """Entrants that play every match of a block with the same instance. If one dies, the block ends there."""
    goes_on: bool = False
    """Those instances play the next block too."""
    hooks: tuple[str, ...] = ()
    """Called after the first match and the last."""
    on_round: Callable[[str, str], None] | None = None


@dataclass(frozen=True)
class Job:
    entrants: dict[str, Entrant]
    options: PlayOptions = field(default=PlayOptions(), kw_only=True)

    @property
    def needs_caller(self) -> bool:
        """Does it call a function that is in the caller's process?"""
        return bool(self.options.on_round) or any(entrant.function for entrant in self.entrants.values())


class Screening(Job):
    """Load each entrant, ask it for one move, and measure its pace."""


@dataclass(frozen=True)
class Block(Job):
    matches: list[tuple[Pair, int]]
    """The two entrants and the number of each."""
    in_lockstep: bool = False
    """All at once, with one seat for each entrant, under the first one's hash seed. Otherwise one after another."""


@dataclass
class BlockResult:
    matches: list[Match] = field(default_factory=list)
    reports: dict[str, SeatReport] = field(default_factory=dict)
    paces: dict[str, float] = field(default_factory=dict)
    """Each entrant's seconds a move."""
    needs_own_process: set[str] = field(default_factory=set)
    """Entrants whose shared process died, overran or grew large. Their matches in it are left out."""
    unfit: dict[str, Fault] = field(default_factory=dict)
    """Entrants that could not make a first move."""
    answers: dict[tuple[str, str], bytes] = field(default_factory=dict)
    """By entrant and hook."""
