"""Loops a fixed sequence of 47 moves.

From dennylslee/rock-paper-scissors-DeepRL, where play starts at the second move of the loop.
"""

from itertools import cycle

LOOP = "RPPRSSPSRSRPPRSPSPRSPSPPSRRSPSPRRSSPSRPSRPSRSPS"
MOVES = cycle(LOOP[1:] + LOOP[0])


def player(prev_play: str) -> str:
    return next(MOVES)
