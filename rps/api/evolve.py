"""Which entrants would spread through a population, by the payoffs that a round-robin measured."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from rps.api import Progress, Shown, no_progress, tournament_file
from rps.api.scoreboard import TournamentResult
from rps.api.tournament import report, tournament
from rps.entrants.naming import Entrants, listed
from rps.errors import RpsError, did_you_mean
from rps.files import HEAD_BYTES, RESULTS
from rps.schedule import FORMATS, pairing_count
from rps.settings import MAX_SEED, check_choice, check_whole
from rps.standings.evolution import Array, moran, replicator
from rps.standings.intervals import Interval, of_share
from rps.standings.payoffs import payoff_matrix

MAX_GENERATIONS = 100_000
MAX_RUNS = 1_000_000
MAX_POPULATION = 2_000
MAX_SELECTION = 100
_USUAL_POPULATION = 100


@dataclass(frozen=True)
class Fate:
    """What becomes of one entrant."""

    name: str
    start: int
    """Its individuals at the start."""
    final_share: float
    mean_share: float
    """These two are under replicator dynamics."""
    fixation: float
    """The share of the Moran process's runs in which it took over."""
    fixation_interval: Interval


@dataclass(frozen=True)
class Evolution(Shown):
    seed: int
    generations: int
    population: int
    selection: float
    runs: int
    runs_undecided: int
    """Those that were given up with several entrants alive."""
    entrants: list[Fate]
    """From the highest mean share."""
    shares: Array = field(repr=False, compare=False)
    """A row for each generation from 0, and a column for each of `entrants`."""
    tournament: TournamentResult = field(repr=False, compare=False)


def evolve(
    source: TournamentResult | Entrants = (),
    *,
    generations: int = 200,
    each: int | None = None,
    start: Mapping[str, int] | None = None,
    selection: float = 1.0,
    runs: int = 1000,
    seed: int | None = None,
    plot: str | os.PathLike[str] | None = None,
    progress: Progress = no_progress,
    **playing: Any,
) -> Evolution:
    """Evolve the entrants of a tournament's result or results file, or entrants that are to play one now.

    The options are those of `rps evolve`. `playing` goes to `tournament`.
    """
    start = start or {}
    check_whole("generations", generations, 1, MAX_GENERATIONS)
    check_whole("runs", runs, 1, MAX_RUNS)
    check_whole("seed", seed or 0, 0, MAX_SEED)
    for count in (each or 0, *start.values()):
        check_whole("The individuals of an entrant", count, 0, MAX_POPULATION)
    if not isinstance(selection, int | float) or not 0 <= selection <= MAX_SELECTION:
        raise RpsError(f"selection must be a number from 0 to {MAX_SELECTION}, not {selection!r}.")
    if plot is not None:
        from rps.views.pictures import check_picture

        check_picture(Path(plot), [playing.get("out")])
    played = _round_robin(source, seed, progress, playing)
    seed = played.seed if seed is None else seed
    names = sorted(played.plan.names)
    payoffs = np.asarray(payoff_matrix(names, names, played.pairings)) / played.rounds
    counts = _counts(names, each, start)
    shares, means = replicator(payoffs, np.array(counts) / sum(counts), generations)
    fixed = moran(payoffs, np.array(counts), selection, runs, seed, progress).tolist()
    order = sorted(range(len(names)), key=lambda i: (-round(float(means[i]), 9), -fixed[i]))
    fates = [
        Fate(names[i], counts[i], float(shares[-1, i]), float(means[i]), fixed[i] / runs, of_share(fixed[i], runs))
        for i in order
    ]
    result = Evolution(
        seed, generations, sum(counts), selection, runs, runs - sum(fixed), fates, shares[:, order], played
    )
    if plot is not None:
        from rps.views.evolution import save_picture

        save_picture(result, Path(plot))
    return result


def _round_robin(
    source: TournamentResult | Entrants, seed: int | None, progress: Progress, playing: dict[str, Any]
) -> TournamentResult:
    if not isinstance(source, TournamentResult | Mapping):
        source = listed(source)
        paths = [Path(name) for name in source if isinstance(name, str | os.PathLike)]
        for path in filter(_is_results, paths):
            if len(source) > 1:
                raise RpsError(f"{path} is a results file, which has its own entrants, so it is named alone.")
            return _round_robin(report(path, keep_matches=False), seed, progress, playing)
        for path in (path for path in paths if path.suffix.lower() == ".toml" and path.is_file()):
            chosen = tournament_file.read(path)
            _check_format(chosen.get("format", "gauntlet" if "against" in chosen else "round-robin"))
    if not isinstance(source, TournamentResult):
        playing.setdefault("keep_matches", False)
        source = tournament(source, seed=seed, progress=progress, **playing)
    elif playing:
        raise RpsError(f"That tournament has been played, so --{next(iter(playing)).replace('_', '-')} has no use.")
    _check_format(source.plan.format)
    if not source.pairings or len(source.pairings) < pairing_count("round-robin", len(source.plan.names)):
        raise RpsError("Evolution needs every pairing, and this tournament has not played them all. Resume it first.")
    return source


def _check_format(format: str) -> None:
    if check_choice("format", format, FORMATS) != "round-robin":
        raise RpsError(f"Evolution needs every pairing, and a {format} leaves some out. Play a round-robin.")


def _is_results(path: Path) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with path.open("rb") as file:
        return RESULTS.starts(file.read(HEAD_BYTES))


def _counts(names: list[str], each: int | None, start: Mapping[str, int]) -> list[int]:
    for name in start.keys() - names:
        raise RpsError(f"--start names {name}, which did not play.{did_you_mean(name, names)}")
    usual = -(-_USUAL_POPULATION // len(names)) if each is None else each
    counts = [start.get(name, usual) for name in names]
    check_whole("The population", sum(counts), 2, MAX_POPULATION)
    return counts
