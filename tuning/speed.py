"""Time a move of ensemble beside greenberg's, as they play each other: `python -m tuning.speed`."""

import random
import statistics
import time

from bots.ensemble import make_player
from rps.entrants.naming import one_bot
from rps.entrants.styles import Player
from tuning.field import ROUNDS, load


def replayed(player: Player, inputs: list[str]) -> float:
    start = time.process_time()
    for move in inputs:
        player(move)
    return (time.process_time() - start) * 1e6 / len(inputs)


def microseconds_a_move(seed: int) -> tuple[float, float]:
    """Each side replays the match alone, so that reading the clock costs nothing a move."""
    random.seed(seed)
    bot, rival = make_player(), load(one_bot("roshambo:greenberg"), seed)
    ours, theirs = [""], [""]
    for _ in range(ROUNDS - 1):
        our, their = bot(theirs[-1]), str(rival(ours[-1]))
        ours.append(our)
        theirs.append(their)
    random.seed(seed)
    return replayed(bot, theirs), replayed(load(one_bot("roshambo:greenberg"), seed), ours)


if __name__ == "__main__":
    ensemble, greenberg = map(statistics.median, zip(*map(microseconds_a_move, range(20)), strict=True))
    print(f"ensemble {ensemble:.0f} µs, greenberg {greenberg:.0f} µs, ratio {ensemble / greenberg:.1f}")
