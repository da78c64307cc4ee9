"""`rps tournament`."""

from importlib import import_module
from typing import Any

import click

from rps.api import Progress
from rps.api.scoreboard import TournamentResult
from rps.api.tournament import Interrupted, tournament
from rps.cli import options, output
from rps.views import documents


class _Tournament(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Every name after --against is of the field, even beyond another option. click would give it just one."""
        valued = {word for p in self.params if isinstance(p, click.Option) and not p.is_flag for word in p.opts}
        words: list[str] = []
        is_field = is_literal = False
        for word in args:
            is_value = bool(words) and words[-1] in valued
            is_option = word.startswith("-") and not is_value and not is_literal
            is_literal |= is_option and word == "--"
            if not is_field:
                words.append(word)
            elif not (is_option and is_literal):
                words.append(word if is_option or is_value else f"--against={word}")
            is_field |= is_option and word.partition("=")[0] == "--against"
        return super().parse_args(ctx, words)


@click.command("tournament", cls=_Tournament)
@click.argument("entrants", nargs=-1, shell_complete=options.complete_entrant)
@click.option(
    "--against",
    multiple=True,
    metavar="FIELD...",
    shell_complete=options.complete_entrant,
    help="ENTRANTS meet only these, and only ENTRANTS are ranked.",
)
@options.rounds
@click.option("--matches", type=int, metavar="N", help="Matches in a pairing.  [default: 10]")
@options.seed
@options.jobs
@click.option("--format", metavar="F", help="round-robin, gauntlet, swiss or knockout.  [default: round-robin]")
@options.rank_by
@click.option("--out", type=options.FILE, metavar="FILE", help="Store every move here. Run again to resume.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on the Dask cluster that has this scheduler.")
@options.limits
@output.json_option
def command(entrants: tuple[str, ...], against: tuple[str, ...], as_json: bool, **chosen: Any) -> None:
    """Run a tournament and print its tables.

    ENTRANTS are names, files and folders of bots; or one TOML file; or the name of a file in tournaments/, such
    as `classic`. With none, every bot that `rps list` shows plays.
    """
    output.say_if_unconfined(entrants + against, chosen["sandbox"])
    try:
        with output.progress_bar("Playing") as progress:
            advance, given = _getting_ready(progress, as_json), options.given(chosen)
            result = tournament(entrants, against=against or None, keep_matches=False, progress=advance, **given)
    except Interrupted as interruption:
        show(interruption.result, as_json)
        raise
    show(result, as_json)


def _getting_ready(progress: Progress, as_json: bool) -> Progress:
    """Import what the output needs once a block is done: the last ones often leave a core idle."""

    def advance(done: float, total: float) -> None:
        progress(done, total)
        if done:
            import_module("rps.standings.elo" if as_json else "rps.views.standings")

    return advance


def show(result: TournamentResult, as_json: bool) -> None:
    if as_json:
        output.print_json(documents.of_tournament(result))
    else:
        from rps.views.standings import tables

        output.show(lambda console: tables(result, console.width))
