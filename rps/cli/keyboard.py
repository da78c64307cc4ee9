"""`human`: a player at the keyboard. Its words go to standard error, like all messages."""

import sys

import click

from rps.match import LeaveMatch
from rps.rules import read_move


def human(prev_play: str) -> str:
    while True:
        click.echo("[r]ock, [p]aper, [s]cissors or [q]uit? ", nl=False, err=True)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            click.echo(err=True)
        if not line or line.strip().lower() in ("q", "quit", "exit"):
            raise LeaveMatch
        if move := read_move(line):
            return move
