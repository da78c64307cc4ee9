"""What `rps evolve` prints and draws."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text

from rps.api.evolve import Evolution
from rps.text import counted
from rps.views import cells, chart
from rps.views.pictures import picture
from rps.views.short_names import shortened

_MOST_DRAWN = 10
"""As many as matplotlib has colours."""
_NAME_WIDTH = 24
_FIGURES_WIDTH = 34


def _heading(result: Evolution) -> str:
    return f"Evolution of {counted(len(result.entrants), 'entrant')}"


def tables(result: Evolution, width: int, ascii_only: bool) -> Iterator[RenderableType]:
    names = shortened((fate.name for fate in result.entrants), width // 3)
    points = max(
        10, min(chart.TERMINAL_POINTS, width - _FIGURES_WIDTH - max(map(cell_len, ["Entrant", *names.values()])))
    )
    sampled = result.shares[np.linspace(0, result.generations, points).round().astype(int)]
    axis = f"<Share, by generation\n0{result.generations:>{points - 1},}"
    table = cells.table("<Entrant", axis, "Final\n%", "Mean\n%", "Takes\nover %", "")
    for fate, shares in zip(result.entrants, sampled.T, strict=True):
        low, high = (100 * bound for bound in fate.fixation_interval)
        table.add_row(
            Text(names[fate.name], "bold"),
            Text(chart.bars(shares, ascii_only), "green"),
            *(cells.rate(100 * share) for share in (fate.final_share, fate.mean_share, fate.fixation)),
            cells.note(f"{low:.0f}-{high:.0f}"),
        )
    yield from (cells.title(_heading(result), result.seed), Text(), table)
    yield cells.note(
        "Shares are by replicator dynamics. Takes over: how often it was the last one left in a Moran process, with a "
        f"95% interval; {counted(result.runs, 'run')} of {result.population:,} individuals, "
        f"at selection {result.selection:g}."
    )
    played = result.tournament
    if result.runs_undecided:
        yield Text(f"Nobody took over in {counted(result.runs_undecided, 'run')}", "yellow")
    if played.matches_missing:
        yield Text(f"The tournament has {counted(played.matches_missing, 'match', 'matches')} not played", "yellow")
    yield from cells.forfeits(played.pairings)
    yield from cells.absences("Excluded", played.excluded)
    yield from cells.absences("Passed over", played.plan.passed_over)


def save_picture(result: Evolution, path: Path) -> None:
    """Past the first ten, the entrants are drawn as one."""
    drawn, rest = result.entrants[:_MOST_DRAWN], result.entrants[_MOST_DRAWN:]
    names = shortened((fate.name for fate in result.entrants), _NAME_WIDTH)
    labels = [names[fate.name] for fate in drawn] + [counted(len(rest), "other")] * bool(rest)
    colours = [f"C{place}" for place in range(len(drawn))] + ["0.85"] * bool(rest)
    shares = np.add.reduceat(result.shares, range(len(labels)), axis=1)
    fixations = np.add.reduceat([fate.fixation for fate in result.entrants], range(len(labels)))
    with picture(path, 11, 4.5) as figure:
        replicator, moran = figure.subplots(1, 2, width_ratios=(5, 2))
        figure.suptitle(f"{_heading(result)}, seed {result.seed}")
        replicator.stackplot(range(len(shares)), 100 * shares.T[::-1], colors=colours[::-1])
        replicator.set(title="Replicator dynamics", xlabel="Generation", ylabel="% of the population")
        replicator.margins(0)
        moran.barh(range(len(labels)), 100 * fixations, color=colours)
        # The names are the legend of both charts, so each has its colour beside it even if it has no bar.
        moran.barh(range(len(labels)), -4, left=-2, color=colours)
        moran.set_yticks(range(len(labels)), labels, parse_math=False)
        moran.set(title=f"Moran process of {result.population:,}", xlabel="% of runs taken over", xlim=(-6, 100))
        moran.axvline(0, color="black", linewidth=0.8)
        moran.invert_yaxis()
