"""Exact answers, by dynamic programming. They mark the learners, which never see them."""

from dataclasses import dataclass

import numpy as np

from rps.coin.game import Game, Policy
from rps.network import Floats


@dataclass(frozen=True)
class Solution:
    game: Game
    policy: Policy
    win_probability: float  # From the start of the game, before player 1's first flip.
    chances: Floats  # By the scores and the choice: of making that choice now, and following `policy` after.


def solve(game: Game, policy: Policy | None = None) -> Solution:
    """Work out the value of `policy`; or, given none, find the best one.

    Scores never fall, so a state depends only on itself and on states with a higher total. All the states
    with the same total are therefore solved at once, from the highest total down.
    """
    target, landings = game.target, game.landings()
    chosen = game.always(1) if policy is None else policy
    chances = np.empty((target, target, game.max_coins))
    # The first axis holds the chances of winning and of losing. Where one rounds to 1, the other can still
    # tell the choices apart.
    choosing = np.zeros((2, target + 1, target))  # With player 2 to choose.
    waiting = np.zeros((2, target, target + 1))  # With player 1 to flip.
    choosing[1, target, :] = waiting[0, :, target] = 1

    stay = (1 - game.odds) / 2  # A miss and then tails; a miss and then heads is just as likely.
    for total in reversed(range(2 * target - 1)):
        first = np.arange(max(0, total - target + 1), min(total, target - 1) + 1)
        second = total - first
        after_heads = choosing[:, first + 1, second]
        leaving = game.odds * waiting[:, first[:, None], landings[second]] + stay * after_heads[..., None]
        repeating = leaving / (1 - stay)  # value = leaving + stay * value, solved for the value.
        if policy is None:
            wins, losses = repeating
            merit = np.where(wins.max(axis=1, keepdims=True) < 0.5, wins, -losses)
            chosen[first, second] = merit.argmax(axis=1) + 1
        value = repeating[:, np.arange(len(first)), chosen[first, second] - 1]
        choosing[:, first, second] = value
        waiting[:, first, second] = (value + after_heads) / 2
        chances[first, second] = leaving[0] + stay * value[0, :, None]
    return Solution(game, chosen, float(waiting[0, 0, 0]), chances)
