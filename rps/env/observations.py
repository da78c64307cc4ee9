"""What an agent sees: the last `memory` rounds, oldest first, each as its own move and then its opponent's."""

import numpy as np
from gymnasium.spaces import MultiDiscrete
from numpy.typing import NDArray

from rps import rules
from rps.errors import RpsError
from rps.settings import check_whole

MEMORY = 4
MAX_MEMORY = 10_000
UNPLAYED = len(rules.MOVES)
"""In place of a move, for a round before the first."""

Observation = NDArray[np.int64]

_ROUNDS = {
    (mine + theirs).encode(): np.array([a, b], np.int64).tobytes()
    for a, mine in enumerate(rules.MOVES)
    for b, theirs in enumerate(rules.MOVES)
}
_MOVES: dict[object, bytes] = {action: move.encode() for action, move in enumerate(rules.MOVES)}


def space(memory: int) -> MultiDiscrete:
    check_whole("memory (rounds)", memory, 1, MAX_MEMORY)
    return MultiDiscrete([UNPLAYED + 1] * 2 * memory)


def move_of(action: object) -> bytes:
    """A library may hand an action over as an array or a tensor of one number."""
    try:
        return _MOVES[action]
    except (KeyError, TypeError):
        try:
            return _MOVES[action.item()]  # type: ignore[attr-defined]
        except (AttributeError, KeyError, RuntimeError, ValueError):
            raise RpsError(f"An action is 0 for rock, 1 for paper or 2 for scissors, not {action!r}.") from None


class History:
    """Of one match. It is kept as bytes, which shift in a third of the time that an array takes."""

    def __init__(self, memory: int) -> None:
        self._window = np.full(2 * memory, UNPLAYED, np.int64).tobytes()

    def add(self, both_moves: bytes) -> None:
        newest = _ROUNDS[both_moves]
        self._window = self._window[len(newest) :] + newest

    def observation(self) -> Observation:
        return np.frombuffer(self._window, np.int64).copy()
