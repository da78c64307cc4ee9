"""Plays what beats your last move.

One of the four opponents of freeCodeCamp's Rock Paper Scissors challenge. It opens with P.
"""

REPLY = {"R": "P", "P": "S", "S": "R", "": "P"}


def player(prev_play: str) -> str:
    return REPLY[prev_play]
