"""Plays a 12-bit shift register, modulo 3.

From dennylslee/rock-paper-scissors-DeepRL. Its moves look random, but repeat every 4,094 rounds.
"""

from collections.abc import Iterator

TAPS = 0b1110_0000_1001  # Bits 12, 11, 10, 4 and 1.


def moves() -> Iterator[str]:
    register = 2148  # The state after the seed, 201. The original never plays it.
    while True:
        feedback = (1 + (register & TAPS).bit_count()) % 2
        register = feedback << 11 | register >> 1
        yield "RPS"[register % 3]


MOVES = moves()


def player(prev_play: str) -> str:
    return next(MOVES)
