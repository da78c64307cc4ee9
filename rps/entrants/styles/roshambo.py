"""The 43 bots of the RoShamBo competitions, from the open-spiel wheel."""

import ctypes
import importlib
from functools import cache
from typing import Any

from rps.entrants.styles import Bot, BotSpec, Namespace
from rps.rules import MOVES

_ACTIONS = {move: action for action, move in enumerate(MOVES)}
_STATE_BYTES = 128
"""The size of the state that `srandom` seeds."""

pyspiel = importlib.import_module("pyspiel")
_libc = ctypes.PyDLL(None)


@cache
def _game(rounds: int) -> Any:
    return pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={rounds})")


def load(namespace: Namespace, spec: BotSpec, seed: int) -> Bot:
    # All that they have in common is the C library's generator, so each instance switches it to a state of its own.
    generator = ctypes.create_string_buffer(_STATE_BYTES)
    _libc.initstate(ctypes.c_uint(seed % 2**32), generator, ctypes.c_size_t(_STATE_BYTES))
    switch_to = _libc.setstate
    # greenberg overruns its own memory when it is told of a short match, so that is the start of a full one.
    rounds = max(spec.rounds, 1000)
    state: Any = None
    step: Any = None
    apply: Any = None
    mine = 0

    def player(prev_play: str) -> str:
        nonlocal state, step, apply, mine
        switch_to(generator)
        if prev_play:
            apply((mine, _ACTIONS[prev_play]))
        else:
            state, step = _game(rounds).new_initial_state(), pyspiel.make_roshambo_bot(0, spec.command[0], rounds).step
            apply = state.apply_actions
        mine = step(state) % 3
        return MOVES[mine]

    return Bot(player)
