"""`rps export`."""

from pathlib import Path
from typing import Any

import click

from rps.api.export import export
from rps.cli import options, output
from rps.packing.text import ROUNDS
from rps.text import listed, printable

_MOST_SHOWN = 20


@click.command("export")
@click.argument("bot", shell_complete=options.complete_bot)
@click.option("--for", "site", required=True, type=click.Choice(list(ROUNDS), False), help="Where it will play.")
@click.option("--out", required=True, type=options.FILE, metavar="FILE", help="The file to write, such as RPS.py.")
@options.limits
def command(bot: str, site: str, out: Path, **chosen: Any) -> None:
    """Write BOT as one file that plays in freeCodeCamp's boilerplate or on Kaggle, without rps.

    Its options, its helpers and the files that it reads go inside: rps export dqn:load=network.json ...
    """
    result = export(bot, site, out, **options.given(chosen))
    output.wrote(out)
    shown, rest = result.files[:_MOST_SHOWN], result.files[_MOST_SHOWN:]
    shown += [f"{len(rest):,} more"] if rest else []
    needs = f" Where it plays, it needs {listed(result.needs)}." if result.needs else ""
    click.echo(printable(f"It {'holds' if result.is_packed else 'is a copy of'} {listed(shown)}.{needs}"), err=True)
