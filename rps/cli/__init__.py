"""The `rps` command. Each subcommand is the `command` of the module of its name, imported when it is run."""

import atexit
import gc
import importlib
import io
import os
import sys
from typing import Any

import click

from rps.errors import RpsError, did_you_mean
from rps.text import printable
from rps.version import __version__

COMMANDS = {
    "play": "Play two bots against each other.",
    "tournament": "Run a tournament and print its tables.",
    "challenge": "Give the freeCodeCamp verdict on a bot or a class.",
    "analyse": "Say which habits of two players a rival could use.",
    "check": "Say whether a bot loads, plays and repeats itself.",
    "new": "Write a short working bot into ./bots/.",
    "export": "Write a bot as one file for freeCodeCamp or Kaggle.",
    "list": "List the bots and tournaments known by name.",
    "benchmark": "Score a bot against the 43 RoShamBo bots.",
    "compare": "Find out which of two bots is stronger.",
    "evolve": "Show which entrants would spread through a population.",
    "report": "Show a results file as tables, CSV or a web page.",
    "coin": "Solve, simulate and learn the coin game.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        cmd_name = "analyse" if cmd_name == "analyze" else cmd_name
        if cmd_name in COMMANDS:
            command: click.Command = importlib.import_module(f"rps.cli.{cmd_name}").command
            return command
        if not ctx.resilient_parsing:
            ctx.fail(f"No such command {cmd_name!r}.{did_you_mean(cmd_name, COMMANDS)}")
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        # Our arrays are small, and starting numpy's threads takes longer than most commands' arithmetic.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        atexit.register(gc.freeze)  # Searching for cycles as Python exits would take a tenth of a short command.
        try:
            return super().invoke(ctx)
        except RpsError as error:
            click.echo(f"Error: {printable(str(error))}", err=True)
            ctx.exit(2)
        except BrokenPipeError:
            raise  # The reader has seen enough, and click leaves quietly.
        except OSError as error:
            # What is still buffered would fail again as Python exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            about = f" ({printable(str(error.filename))})" if error.filename else ""
            click.echo(f"Error: Cannot go on: {error.strerror or error}{about}.", err=True)
            ctx.exit(2)
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(130)


@click.group("rps", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rps")
def main() -> None:
    """Play rock-paper-scissors bots against each other.

    Start with `rps play qtable abbey` or `rps tournament classic`.
    """
