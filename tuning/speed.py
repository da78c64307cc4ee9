"""Time a move of ensemble beside greenberg's, as they play each other: `python -m tuning.speed`."""

import random
import statistics
import time

from bots.ensemble import MOVES, make_player
from tuning.fit import ROUNDS, roshambo


def microseconds_a_move(seed: int) -> tuple[float, float]:
    """Each side replays the match alone, so that reading the clock costs nothing a move."""
    random.seed(seed)
    bot, rival = make_player(), roshambo("greenberg", seed)
    ours: list[int] = []
    theirs: list[int] = []
    for _ in range(ROUNDS):
        our, their = MOVES.index(bot(MOVES[theirs[-1]] if theirs else "")), rival(theirs, ours)
        ours.append(our)
        theirs.append(their)

    random.seed(seed)
    rival = roshambo("greenberg", seed)
    start = time.process_time()
    for move in ["", *(MOVES[their] for their in theirs[:-1])]:
        bot(move)
    middle = time.process_time()
    rival([], [])
    for our, their in zip(ours[:-1], theirs[:-1], strict=True):
        rival([their], [our])  # it keeps its own history, and reads only the last round
    return (middle - start) * 1e6 / ROUNDS, (time.process_time() - middle) * 1e6 / ROUNDS


if __name__ == "__main__":
    ensemble, greenberg = map(statistics.median, zip(*map(microseconds_a_move, range(20)), strict=True))
    print(f"ensemble {ensemble:.0f} µs, greenberg {greenberg:.0f} µs, ratio {ensemble / greenberg:.1f}")
