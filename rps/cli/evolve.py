"""`rps evolve`."""

from pathlib import Path
from typing import Any

import click

from rps.api.evolve import evolve
from rps.cli import options, output
from rps.errors import RpsError
from rps.views import documents
from rps.views.evolution import tables


@click.command("evolve")
@click.argument("entrants", nargs=-1, shell_complete=options.complete_entrant)
@click.option("--generations", type=int, metavar="N", help="Of replicator dynamics.  [default: 200]")
@click.option("--each", type=int, metavar="N", help="Individuals of each entrant.  [default: about 100 in all]")
@click.option("--start", multiple=True, metavar="NAME=N", help="Another number for one entrant. May be repeated.")
@click.option(
    "--selection", type=float, metavar="X", help="Its strength in the Moran process; 0 is drift.  [default: 1]"
)
@click.option("--runs", type=int, metavar="N", help="Of the Moran process.  [default: 1000]")
@click.option("--plot", type=options.FILE, metavar="FILE", help="Draw both: PNG, SVG or PDF.")
@options.rounds
@click.option("--matches", type=int, metavar="N", help="Matches in a pairing.  [default: 10]")
@options.seed
@options.jobs
@options.limits
@output.json_option
def command(entrants: tuple[str, ...], start: tuple[str, ...], plot: Path | None, as_json: bool, **chosen: Any) -> None:
    """Show which entrants would spread through a population.

    ENTRANTS are one results file of a round-robin; or what `rps tournament` takes, and then they play one first.
    """
    output.say_if_unconfined(entrants, chosen["sandbox"])
    with output.progress_bar("Playing, then evolving") as progress:
        result = evolve(entrants, start=dict(map(_count, start)), plot=plot, progress=progress, **options.given(chosen))
    if as_json:
        output.print_json(documents.of_evolution(result))
    else:
        output.show(lambda console: tables(result, console.width, console.options.ascii_only))
    if plot:
        output.wrote(plot)


def _count(typed: str) -> tuple[str, int]:
    name, _, count = typed.rpartition("=")
    if not name or not count.strip().isdecimal():
        raise RpsError(f"--start takes an entrant and its individuals, as in abbey=1; not {typed}.")
    return name.strip(), int(count)
