"""Beats the move that most often followed your last one.

One of the four opponents of freeCodeCamp's Rock Paper Scissors challenge. It takes the "" of round 1 as R,
and between equal counts it expects R, then P, then S.
"""

from collections.abc import Callable

INDEX = {"R": 0, "P": 1, "S": 2, "": 0, None: 0}


def make_player() -> Callable[[str], str]:
    followers = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]  # followers[a][b]: how often b came straight after a.
    after_last = [0, 0, 0]  # The first input follows nothing, so it is counted in a row that is thrown away.

    def player(prev_play: str) -> str:
        nonlocal after_last
        move = INDEX[prev_play]
        after_last[move] += 1
        rock, paper, scissors = after_last = followers[move]
        if rock >= paper and rock >= scissors:
            return "P"
        return "S" if paper >= scissors else "R"

    return player


player = make_player()
