"""What a tournament set out to play."""

from dataclasses import dataclass

from rps.entrants.entrant import Absence
from rps.settings import Settings

RANKINGS = ("return", "win-rate", "points", "elo")


@dataclass(frozen=True)
class Plan:
    settings: Settings
    names: list[str]
    """The entrants that play, in the order named."""
    matches: int
    format: str
    rank_by: str
    excluded: list[Absence]
    passed_over: list[Absence]
