"""Plays at random.

This is the game's equilibrium: on average it neither beats nor loses to any bot.
"""

import random


def player(prev_play: str) -> str:
    return "RPS"[int(3 * random.random())]
