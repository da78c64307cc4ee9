"""The default learner: it learns what a pair of scores is worth, and leaves the rest to the coins' odds.

An afterstate is the pair of scores just after player 2's coins have landed (Sutton and Barto, section 6.8).
A choice leads to one of two afterstates, so one network for them rates every choice, even an untried one.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from rps.coin.board import Board, Turn
from rps.coin.game import Game
from rps.coin.learner import Learner, Round
from rps.coin.simulation import Tally
from rps.network import Adam, Floats, Network, sigmoid

HIDDEN = (48, 48)
STAGES = 10
FIRST_RATE, LAST_RATE = 0.01, 0.00003
STEPS, BATCH = 100, 256  # Of training in each round.
TRACE = 0.7  # The lambda of TD(lambda).
AT_ONCE = 20_000  # Every turn of these games is kept in memory.


class Afterstate(Learner):
    METHOD = "afterstate"
    GAMES = 3_000_000
    MOST_GAMES = 100_000_000
    ROUNDS = 300

    @classmethod
    def untrained(cls, game: Game, rng: np.random.Generator) -> Self:
        return cls(game, Network.random((4 + game.max_coins, *HIDDEN, 1), "tanh", rng))

    @cached_property
    def features(self) -> Floats:
        """For each state, the points that each player needs: plain, and in logs to magnify the endgame.

        A flag for each choice says whether it could finish the game, for there the worth of a score jumps.
        """
        target = self.game.target
        needs = target - np.indices((target, target)).reshape(2, -1).T
        shares = np.hstack([needs / target, np.log(needs) / np.log(target + 1)])
        return np.hstack([4 * shares - 2, needs[:, 1:] <= self.game.prizes]).astype(np.float32)

    def values(self) -> Floats:
        """The chance of winning from each afterstate."""
        return sigmoid(self.network(self.features).astype(float)).ravel()

    def chances(self) -> Floats:
        target = self.game.target
        values = np.ones((target, target + 1))  # The last column is the target, reached.
        values[:, :target] = self.values().reshape(target, target)
        odds = self.game.odds
        return odds * values[:, self.game.landings()] + (1 - odds) * values[:, :target, None]

    def train(self, games: int, rng: np.random.Generator) -> Iterator[Round]:
        board = Board(self.game)
        optimiser = Adam(self.network, FIRST_RATE)
        for number, size in enumerate(self.round_sizes(games)):
            visits, labels, from_start = self.practise(board, size, rng)
            optimiser.rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** (number / (self.ROUNDS - 1))
            seen = np.flatnonzero(visits)
            for states in rng.choice(seen, (STEPS, BATCH)):
                signals = self.network.forward(self.features[states])
                # For cross-entropy, the slope at a logit is simply the estimate less the label.
                slope = (sigmoid(signals[-1]) - labels[states, None]) / BATCH
                optimiser.step(self.network.backward(signals, slope))
            yield Round(str(number * STAGES // self.ROUNDS + 1), size, from_start)

    def practise(self, board: Board, games: int, rng: np.random.Generator) -> tuple[Floats, Floats, Tally]:
        """Play greedily. Return each afterstate's visits and mean label, and how the games from 0-0 went."""
        choose = board.following(self.policy())
        values = np.append(self.values(), [0, 1])  # The board's last two states are lost and won.
        visits, totals = np.zeros((2, len(values)))
        wins = openings = 0
        for played in range(0, games, AT_ONCE):
            # Random starts take it to scores that its own policy would never reach.
            starts = rng.integers(board.over, size=min(AT_ONCE, games - played))
            starts[::4] = 0
            turns: list[Turn] = []
            won = board.play(choose, starts, rng, turns)
            wins, openings = wins + int(won[::4].sum()), openings + len(won[::4])
            states = np.concatenate([turn.waiting for turn in reversed(turns)])
            visits += np.bincount(states, minlength=len(values))
            totals += np.bincount(states, np.concatenate(list(returns(turns, won, values))), len(values))
        labels = (totals / np.maximum(visits, 1)).astype(np.float32)
        return visits[: board.over], labels, Tally(wins, openings)


def returns(turns: list[Turn], won: NDArray[np.bool_], values: Floats) -> Iterator[Floats]:
    """Each turn's labels, last turn first: the game's result, blended with the estimates met on the way.

    The result alone is right on average, but carries the luck of every later flip.
    """
    ahead = won.astype(float)
    for turn in reversed(turns):
        labels = ahead[turn.games]
        yield labels
        ahead[turn.games] = TRACE * labels + (1 - TRACE) * values[turn.waiting]
