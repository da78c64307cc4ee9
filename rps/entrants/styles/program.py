"""A program in any language: a line in with the opponent's last move, a line out with its own."""

import os
import re
import subprocess
import sys
import threading
from collections import deque
from typing import IO

from rps.entrants.styles import Bot, BotError, BotSpec, Namespace

_LONGEST_LINE = 1000
_DENIAL = re.compile(rb"Permission denied|permission denied|Operation not permitted|AccessDenied")


def _relay(errors: IO[bytes], last_lines: deque[bytes]) -> None:
    while line := errors.readline(_LONGEST_LINE):
        last_lines.append(line)
        os.write(sys.stderr.fileno(), line)


def load(namespace: Namespace, spec: BotSpec, seed: int) -> Bot:
    environment = os.environ | {"RPS_SEED": str(seed % 2**31), "PYTHONUNBUFFERED": "1"}
    pipe = subprocess.PIPE
    process = subprocess.Popen(spec.command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    to_program, from_program = process.stdin, process.stdout
    assert to_program and from_program
    last_lines: deque[bytes] = deque(maxlen=50)
    relay = threading.Thread(target=_relay, args=(process.stderr, last_lines), daemon=True)
    relay.start()

    def player(prev_play: str) -> str:
        try:
            os.write(to_program.fileno(), f"{prev_play}\n".encode())
        except OSError:
            line = b""
        else:
            line = from_program.readline(_LONGEST_LINE)
        if not line:
            status = process.wait()
            relay.join(1)
            denial = PermissionError() if _DENIAL.search(b"".join([*last_lines])) else None
            raise BotError(f"the program ended with status {status}") from denial
        return line.decode(errors="replace").rstrip("\r\n")

    return Bot(player)
