"""What a tournament set out to play."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

from rps.entrants.entrant import Skipped
from rps.errors import RpsError
from rps.settings import Settings

RANKINGS = ("return", "win-rate", "points", "elo", "nash")
CHALLENGE = "challenge"
"""The format of a plan that `rps challenge` stored."""


@dataclass(frozen=True)
class Plan:
    settings: Settings
    names: list[str]
    """The entrants that play, in the order named."""
    matches: int
    format: str
    rank_by: str
    excluded: list[Skipped]
    passed_over: list[Skipped]
    data_files: dict[str, list[str]] = field(default_factory=dict)
    """What each loose bot was given from beside it."""
    title: str = ""
    files: dict[str, str] = field(default_factory=dict)
    """The file that each entrant was read from."""
    remarks: dict[str, list[str]] = field(default_factory=dict)
    """How it was chosen, where there was a choice."""
    copies: list[list[str]] = field(default_factory=list)
    """Groups of entrants that are the same but for comments, layout and names."""
    candidates: int = 1
    """In a gauntlet, this many of the first names meet the rest, who are the field."""

    def __post_init__(self) -> None:
        if self.rank_by == "nash" and self.format in ("swiss", "knockout"):
            raise RpsError(
                f"Nash averaging needs every pairing, and a {self.format} leaves some out. Play a round-robin."
            )

    @property
    def ranked(self) -> list[str]:
        return self.names[: self.candidates] if self.format == "gauntlet" else self.names

    @property
    def unranked(self) -> list[str]:
        """A gauntlet's field."""
        return self.names[len(self.ranked) :]

    def without(self, names: Container[str]) -> "Plan":
        candidates = sum(name not in names for name in self.ranked) if self.format == "gauntlet" else self.candidates
        return replace(self, names=[name for name in self.names if name not in names], candidates=candidates)
