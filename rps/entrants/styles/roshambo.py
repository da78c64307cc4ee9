"""The 43 bots of the RoShamBo competitions, from the open-spiel wheel."""

import ctypes
import importlib
import os

from rps.entrants.styles import Bot, Brief, Namespace
from rps.rules import MOVES


def load(namespace: Namespace, brief: Brief, seed: int) -> Bot:
    pyspiel = importlib.import_module("pyspiel")
    # They draw on the C library's one generator, which is why each has a process to itself.
    library = ctypes.CDLL("ucrtbase" if os.name == "nt" else None)
    getattr(library, "srand" if os.name == "nt" else "srandom")(ctypes.c_uint(seed % 2**32))
    # greenberg overruns its own memory when it is told of a short match, so that is the start of a full one.
    rounds = max(brief.rounds, 1000)
    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={rounds})")
    bot = state = mine = None

    def player(prev_play: str) -> str:
        nonlocal bot, state, mine
        if bot is None or state is None or not prev_play:
            bot, state = (
                pyspiel.make_roshambo_bot(0, brief.command[0], rounds),
                game.new_initial_state(),
            )
        else:
            state.apply_actions([mine, MOVES.index(prev_play)])
        mine = int(bot.step(state)) % 3
        return MOVES[mine]

    return Bot(player)
