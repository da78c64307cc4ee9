"""Plays your last move.

It opens with R.
"""


def player(prev_play: str) -> str:
    return prev_play or "R"
