"""`rps list`."""

import click

from rps.cli import output
from rps.entrants.listing import listing
from rps.views import cells


@click.command("list")
@output.json_option
def command(as_json: bool) -> None:
    """List the bots and tournaments that can be named without a path.

    A file in ./bots/, ./opponents/ or ./tournaments/ is found by its name, ahead of a shipped one.
    """
    groups = listing()
    if as_json:
        output.print_json({kind: [vars(entry) for entry in entries] for kind, entries in groups.items()})
        return
    table = cells.table("<Name", "<What it is")
    for kind, entries in groups.items():
        table.add_row(kind.capitalize(), style="bold")
        for entry in entries:
            table.add_row(f"  {entry.name}", entry.summary)
    output.show(lambda console: [table])
