"""The least that could do the same work as rps, with no protection. Each is timed as a whole command.

python bare_loops.py roshambo BOT     20 matches against each RoShamBo bot, shared between all the cores
python bare_loops.py echo ROUNDS      a byte through each of two children in turn, all on one core
"""

import os
import sys
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from peer_loops import ROUNDS, fresh

MATCHES = 20


def roshambo_pairing(file: str, name: str) -> float:
    pyspiel, code = import_module("pyspiel"), compile(Path(file).read_bytes(), file, "exec")
    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})")
    action, total = {"R": 0, "P": 1, "S": 2}, 0.0
    for _ in range(MATCHES):
        player, rival, state, heard = (
            fresh(code),
            pyspiel.make_roshambo_bot(0, name, ROUNDS),
            game.new_initial_state(),
            "",
        )
        for _ in range(ROUNDS):
            theirs = rival.step(state) % 3
            state.apply_actions([theirs, action[player(heard)]])
            heard = "RPS"[theirs]
        total += state.returns()[1]
    return total


def roshambo(file: str) -> None:
    names = import_module("pyspiel").roshambo_bot_names()
    with get_context("fork").Pool() as pool:
        returns = pool.starmap(roshambo_pairing, [(file, name) for name in names], chunksize=1)
    print(sum(returns) / (len(names) * MATCHES))


def echoing_child() -> tuple[int, int]:
    (their_input, outgoing), (incoming, their_output) = os.pipe(), os.pipe()
    if os.fork() == 0:
        while (byte := os.read(their_input, 1)) != b"q":
            os.write(their_output, byte)
        os._exit(0)
    return outgoing, incoming


def echo(rounds: str) -> None:
    if sys.platform == "linux":  # Across cores it would take several times as long.
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    (to_first, from_first), (to_second, from_second) = echoing_child(), echoing_child()
    for _ in range(int(rounds)):
        os.write(to_first, b"R")
        os.read(from_first, 1)
        os.write(to_second, b"R")
        os.read(from_second, 1)
    for outgoing in (to_first, to_second):
        os.write(outgoing, b"q")


if __name__ == "__main__":
    (echo if sys.argv[1] == "echo" else roshambo)(sys.argv[2])
