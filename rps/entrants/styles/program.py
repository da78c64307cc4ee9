"""A program in any language: a line in with the opponent's last move, a line out with its own."""

import os
import subprocess

from rps.entrants.styles import Bot, BotError, Brief, Namespace

_LONGEST_LINE = 1000


def load(namespace: Namespace, brief: Brief, seed: int) -> Bot:
    # A script that writes beside itself must do so in the scratch copy of its folder.
    program, *arguments = brief.command
    home = os.path.dirname(namespace["__file__"])
    arguments = [os.path.join(home, os.path.basename(a)) if a == brief.path else a for a in arguments]
    environment = os.environ | {"RPS_SEED": str(seed % 2**31), "PYTHONUNBUFFERED": "1"}
    pipe = subprocess.PIPE
    process = subprocess.Popen([program, *arguments], stdin=pipe, stdout=pipe, env=environment)
    to_program, from_program = process.stdin, process.stdout
    assert to_program and from_program

    def player(prev_play: str) -> str:
        try:
            os.write(to_program.fileno(), f"{prev_play}\n".encode())
        except OSError:
            line = b""
        else:
            line = from_program.readline(_LONGEST_LINE)
        if not line:
            raise BotError(f"the program ended with status {process.wait()}")
        return line.decode(errors="replace").rstrip("\r\n")

    return Bot(player)
