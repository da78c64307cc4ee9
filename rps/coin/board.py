"""Playing many games at once, in arrays. The simulator and both learners share this one loop."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rps.coin.game import Game, Integers, Policy
from rps.network import Floats

Chooser = Callable[[Integers], Integers]  # From positions to numbers of coins: 0 where the game is over.

STRIDE = 16  # Turns between sweeps for finished games, which cost more than a turn.


@dataclass(frozen=True)
class Turn:
    """One turn of each game still in the arrays. A state is `first * target + second`, or `over` and up."""

    games: Integers
    waiting: Integers  # The state before player 1's flip.
    choosing: Integers  # The state after it.
    coins: Integers


class Board:
    """Holds both scores of a game in one number, its position: `first * width + second`.

    The board has a margin beyond the target, where a finished game can idle until the next sweep.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.width = game.target + int(game.prizes[-1])
        self.over = self.lost = game.target**2
        self.won = self.over + 1
        states = np.full((game.target + STRIDE, self.width), self.lost, np.int32)
        states[:, game.target :] = self.won
        states[: game.target, : game.target] = np.arange(self.over).reshape(game.target, game.target)
        self.states = states.ravel()  # By position.

    def following(self, policy: Policy) -> Chooser:
        coins = np.append(policy, [0, 0]).astype(np.uint16)[self.states]
        return coins.take

    def drawing(self, shares: Floats, rng: np.random.Generator) -> Chooser:
        """Draw each choice afresh, with the `shares` given for the scores and the choice."""
        shares = shares.reshape(self.over, -1)
        thresholds = np.full((self.over + 2, self.game.max_coins), np.inf)
        thresholds[: self.over] = np.where(shares > 0, shares.cumsum(axis=1) - shares, np.inf)

        def choose(positions: Integers) -> Integers:
            passed = rng.random((len(positions), 1)) >= thresholds[self.states[positions]]
            coins: Integers = (passed * self.game.choices).max(axis=1).astype(np.uint16)
            return coins

        return choose

    def play(
        self, choose: Chooser, starts: Integers, rng: np.random.Generator, turns: list[Turn] | None = None
    ) -> NDArray[np.bool_]:
        """Play a game from each state in `starts`, and say which player 2 won. `turns` collects a record."""
        first, second = np.divmod(starts, self.game.target)
        narrowest = np.promote_types(np.uint16, np.min_scalar_type(len(self.states)))  # And so the fastest.
        positions = (first * self.width + second).astype(narrowest)
        games = np.arange(len(starts))
        won = np.zeros(len(starts), bool)
        while len(games):
            # Each random bit is a coin: the top one of sixteen is player 1's, and the lowest are player 2's.
            bits = rng.bit_generator.random_raw(STRIDE // 4 * len(games))
            for flips in bits.view(np.uint16).reshape(STRIDE, -1):
                flipped = positions + (flips >> 15) * self.width
                coins = choose(flipped)
                if turns is not None:
                    turns.append(Turn(games, self.states.take(positions), self.states.take(flipped), coins))
                outcomes = 1 << coins
                positions = flipped + (flips & (outcomes - 1) == 0) * (outcomes >> 1)
            states = self.states.take(positions)
            won[games[states == self.won]] = True
            unfinished = states < self.over
            games, positions = games[unfinished], positions[unfinished]
        return won
