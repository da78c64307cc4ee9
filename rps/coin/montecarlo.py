"""The method of Max Candocia's demo: label every move of a game with the game's result, and fit the labels.

docs/coin.md lists where this departs from the demo.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rps.coin.board import Board, Turn
from rps.coin.game import Game, Integers
from rps.coin.learner import Learner, Round
from rps.coin.simulation import Tally
from rps.network import Floats, Nesterov, Network, sigmoid, softmax

HIDDEN = (12, 10, 8)
TEMPERATURES = (1, 0.5, 0.3, 0.1, 0.01, 0.005, 0)
ROUNDS_A_STAGE = 7
RATE, MOMENTUM = 0.01, 0.2
EPOCHS, BATCH = 6, 500


class MonteCarlo(Learner):
    METHOD = "montecarlo"
    ROUNDS = len(TEMPERATURES) * ROUNDS_A_STAGE
    GAMES = 60 * ROUNDS
    MOST_GAMES = 1_000_000  # Every move of a stage is kept in memory.

    @classmethod
    def untrained(cls, game: Game, rng: np.random.Generator) -> Self:
        return cls(game, Network.random((2 + game.max_coins, *HIDDEN, 2), "relu", rng))

    @cached_property
    def features(self) -> Floats:
        """Both scores over the target and a one-hot choice, in row `state * max_coins + coins - 1`.

        Choosing and training both read this one table, so they cannot disagree about the encoding.
        """
        target, max_coins = self.game.target, self.game.max_coins
        first, second, choice = np.indices((target, target, max_coins)).reshape(3, -1)
        return np.column_stack([first / target, second / target, np.eye(max_coins)[choice]]).astype(np.float32)

    def log_chances(self) -> Floats:
        target = self.game.target
        losing, winning = self.network(self.features).astype(float).T
        logs = -np.logaddexp(0, losing - winning).reshape(target, target, -1)
        # A choice is pointless when one coin fewer would already finish the game.
        pointless = self.game.prizes // 2 >= target - np.arange(target)[:, None]
        return np.where(pointless, -np.inf, logs)

    def chances(self) -> Floats:
        logs = self.log_chances()
        return np.where(np.isinf(logs), np.nan, np.exp(logs))

    def train(self, games: int, rng: np.random.Generator) -> Iterator[Round]:
        board = Board(self.game)
        optimiser = Nesterov(self.network, RATE, MOMENTUM)
        sizes = iter(self.round_sizes(games))
        for temperature in TEMPERATURES:
            rows, results = np.empty(0, np.int32), np.empty(0, bool)  # Each stage forgets the one before.
            for _ in range(ROUNDS_A_STAGE):
                choose = board.drawing(softmax(self.log_chances(), temperature), rng)
                turns: list[Turn] = []
                won = board.play(choose, np.zeros(next(sizes), int), rng, turns)
                moved = np.concatenate([turn.coins > 0 for turn in turns])
                moves = np.concatenate([turn.choosing * self.game.max_coins + turn.coins - 1 for turn in turns])
                rows = np.append(rows, moves[moved])
                results = np.append(results, np.concatenate([won[turn.games] for turn in turns])[moved])
                for _ in range(EPOCHS):
                    for batch in np.split(rng.permutation(len(rows)), range(BATCH, len(rows), BATCH)):
                        optimiser.step(self.gradient(rows[batch], results[batch]))
                yield Round(f"T = {temperature}", len(won), Tally(int(won.sum()), len(won)))

    def gradient(self, rows: Integers, results: NDArray[np.bool_]) -> Floats:
        """Of the cross-entropy between the two outputs, for losing and winning, and what happened."""
        signals = self.network.forward(self.features.take(rows, axis=0))
        losing, winning = signals[-1].T
        errors = (sigmoid(winning - losing) - results) / len(rows)  # A softmax of two is a sigmoid.
        return self.network.backward(signals, np.column_stack([-errors, errors]))
