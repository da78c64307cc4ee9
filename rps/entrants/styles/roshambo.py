"""The 43 bots of the RoShamBo competitions, from the open-spiel wheel."""

import ctypes
import importlib
from functools import cache
from typing import Any

from rps.entrants.styles import Bot, BotSpec, Namespace
from rps.rules import MOVES

_ACTIONS = {move: action for action, move in enumerate(MOVES)}
_GENERATOR_BYTES = 128
"""The size of the state that `srandom` seeds."""

pyspiel = importlib.import_module("pyspiel")
_libc = ctypes.PyDLL(None)
_generators: list[object] = []
"""None is ever freed, since the C library writes to the last one when it is given the next."""


class _States(dict[int, Any]):
    """A game state for each key: nine times the rounds played, plus the last pair of actions.

    A bot keeps its own history, and reads from a state only its length and that pair (RoshamboBot::Step in OpenSpiel's
    roshambo_bot.cc). So nine states serve all the instances in a seat, and they stay in the processor's cache.
    """

    def __init__(self, rounds: int) -> None:
        self._game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={rounds})")
        self._played = 0
        self._pool: dict[int, tuple[Any, int]] = {}

    def __missing__(self, key: int) -> Any:
        played, pair = divmod(key, 9)
        if played != self._played:
            self.clear()
            self._played = played
        state, length = self._pool.get(len(self), (None, played))
        if length >= played:
            state, length = self._game.new_initial_state(), 0
        for _ in range(played - length):
            state.apply_actions(divmod(pair, 3))
        self._pool[len(self)] = state, played
        self[key] = state
        return state


_states = cache(_States)


def load(namespace: Namespace, spec: BotSpec, seed: int) -> Bot:
    # All that they have in common is the C library's generator, so each instance switches it to a state of its own.
    generator = ctypes.create_string_buffer(_GENERATOR_BYTES)
    _generators.append(generator)
    _libc.initstate(ctypes.c_uint(seed % 2**32), generator, ctypes.c_size_t(_GENERATOR_BYTES))
    switch_to = _libc.setstate
    # greenberg overruns its own memory when it is told of a short match, so that is the start of a full one.
    rounds = max(spec.rounds, 1000)
    states = _states(rounds)
    step: Any = None
    played = mine = 0

    def player(prev_play: str) -> str:
        nonlocal step, played, mine
        switch_to(generator)
        if not prev_play:
            step, played, mine = pyspiel.make_roshambo_bot(0, spec.command[0], rounds).step, 0, 0
        mine = step(states[9 * played + 3 * mine + _ACTIONS.get(prev_play, 0)]) % 3
        played += 1
        return MOVES[mine]

    return Bot(player)
