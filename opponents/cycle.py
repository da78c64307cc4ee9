"""Plays R, P, S, over and over.

Counting its moves shows nothing; remembering its last one shows everything.
"""

import itertools

MOVES = itertools.cycle("RPS")


def player(prev_play: str) -> str:
    return next(MOVES)
