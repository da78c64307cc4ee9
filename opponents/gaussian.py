"""Plays with a random bias that shifts every 9,000 rounds.

From dennylslee/rock-paper-scissors-DeepRL. A normal draw picks the low move under -1, the high move over 1,
and else the middle one. After the fifth stage it starts again from the first.
"""

import random
from collections.abc import Callable

# The low, middle and high moves, and the standard deviation.
STAGES = (("RPS", 2.0), ("PSR", 1.9), ("SRP", 1.8), ("RSP", 1.7), ("SPR", 1.6))


def make_player(*, stage_rounds: int = 9000) -> Callable[[str], str]:
    if type(stage_rounds) is not int or stage_rounds < 1:
        raise ValueError(f"stage_rounds must be a whole number, 1 or more, not {stage_rounds!r}")
    played = 0

    def player(prev_play: str) -> str:
        nonlocal played
        moves, deviation = STAGES[played // stage_rounds % len(STAGES)]
        played += 1
        draw = random.gauss(0, deviation)
        return moves[0 if draw < -1 else 2 if draw > 1 else 1]

    return player


player = make_player()
