"""What the referee needs of a seat."""

from dataclasses import dataclass
from typing import Protocol

from rps.records import Fault


@dataclass(frozen=True)
class Mode:
    debug: bool = False
    """The bot has the terminal, and no time limit."""
    in_place: bool = False
    """It works in the real working directory."""
    literal: bool = False
    """Answers are read by freeCodeCamp's rules."""
    reseeded: bool = False
    """Generators are seeded again before each match, so that only a kept instance's state can differ."""
    unsettled: bool = False
    """It gets a new interpreter with a cluttered heap, so that its objects have other addresses than ever before."""


@dataclass(frozen=True)
class SeatReport:
    """What a seat says after its matches. Times are for one instance."""

    seconds: float = 0.0
    load_seconds: float = 0.0
    entry_point: str = ""
    imports: frozenset[str] = frozenset()
    """The libraries that the bot imported or failed to, and the files that it imported from outside its bundle."""


class Seat(Protocol):
    """Holds instances of one bot, each in a numbered slot."""

    @property
    def is_alive(self) -> bool: ...

    def ask(self, heard: bytes, /) -> bytes:
        """Tell each instance its opponent's last move. The answer has one byte for each: a move, or not."""

    def why(self, slot: int) -> Fault:
        """Why that slot's last byte was no move."""

    def retire(self, slots: list[int]) -> None:
        """Stop running the instances whose matches are over."""

    def reseed(self, seed: int) -> None: ...

    def report(self) -> SeatReport: ...

    def hook(self, name: str) -> bytes:
        """Call the bot's `explain` or `save`; see `wire` for the first byte of the answer."""

    def close(self) -> None: ...
