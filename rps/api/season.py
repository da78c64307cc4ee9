"""A season: several results files, each taken as one week."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rps.api import Shown
from rps.api.scoreboard import TournamentResult
from rps.api.tournament import report
from rps.errors import RpsError
from rps.standings.season import Places, SeasonStanding, rank_season
from rps.text import printable


@dataclass(frozen=True)
class Week:
    name: str
    """Its file's, without the ending; or the path, where two files have one name."""
    matches_missing: int


@dataclass(frozen=True)
class SeasonResult(Shown):
    weeks: list[Week]
    standings: list[SeasonStanding]
    latest: TournamentResult = field(repr=False)
    """The last week, without its matches."""


def season(files: Iterable[str | os.PathLike[str]], *, rank_by: str | None = None) -> SeasonResult:
    """Each entrant's place in each of these results files, in the order given, with its movement and its total."""
    paths = [Path(files)] if isinstance(files, str | os.PathLike) else list(map(Path, files))
    if not paths:
        raise RpsError("A season needs at least one results file.")
    stems_differ = len({path.stem for path in paths}) == len(paths)
    weeks: list[Week] = []
    places: list[Places] = []
    for number, path in enumerate(paths):
        result = report(path, rank_by=rank_by, keep_matches=False)
        if any(map(path.samefile, paths[:number])):
            raise RpsError(f"{path} is named twice, and a week counts once.")
        weeks.append(Week(printable(path.stem if stems_differ else path.as_posix()), result.matches_missing))
        places.append({a.name: None for a in result.excluded} | {s.name: s.rank for s in result.standings})
    return SeasonResult(weeks, rank_season(places), result)
