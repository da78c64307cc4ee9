"""What a tournament set out to play."""

from dataclasses import dataclass, field

from rps.entrants.entrant import Skipped
from rps.settings import Settings

RANKINGS = ("return", "win-rate", "points", "elo")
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
