"""Plays R, P, P, S, R, over and over.

One of the four opponents of freeCodeCamp's Rock Paper Scissors challenge.
"""

from itertools import cycle

MOVES = cycle("RPPSR")


def player(prev_play: str) -> str:
    return next(MOVES)
