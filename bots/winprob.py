"""Rates each move's chance of winning with a neural network.

The method of Max Candocia's coin-game demo, turned to this game. Moves are drawn in proportion to
`chance ** (1 / temperature)`, and the temperature falls as play goes on.
"""

import random

import numpy as np

from rps.network import Adam, Floats, Network, softmax

MOVES = "RPS"
HIDDEN = 32
REPLAY, BATCH = 1000, 16


class WinProbability:
    """Exactly one move wins each round, so the three chances are a softmax of the network's three outputs."""

    def __init__(self, memory: int, rate: float, temperature: float, cooling: float, floor: float) -> None:
        self.temperature = temperature
        self.cooling = cooling
        self.floor = min(floor, temperature)
        self.rng = np.random.default_rng(random.getrandbits(64))
        self.recent = np.zeros((memory, 9), np.float32)  # Each round's pair of moves, one-hot, latest first.
        self.action = 0
        self.network = Network.random((self.recent.size, HIDDEN, len(MOVES)), "relu", self.rng)
        self.optimiser = Adam(self.network, rate)

        # A ring of the latest rounds: what had been played before, and which move would have won.
        self.inputs = np.zeros((REPLAY, self.recent.size), np.float32)
        self.winners = np.zeros((REPLAY, len(MOVES)), np.float32)
        self.rounds = 0

    def __call__(self, prev_play: str) -> str:
        if prev_play:
            self.learn(MOVES.index(prev_play))
            self.temperature = max(self.temperature * self.cooling, self.floor)
        else:
            self.recent[:] = 0
        self.action = random.choices(range(3), self.chances(self.temperature).tolist())[0]
        return MOVES[self.action]

    def chances(self, temperature: float = 1.0) -> Floats:
        return softmax(self.network(self.recent.ravel()).astype(float), temperature)

    def learn(self, theirs: int) -> None:
        """Take one step down the cross-entropy of this round and a few earlier ones."""
        slot = self.rounds % REPLAY
        self.inputs[slot] = self.recent.ravel()
        self.winners[slot] = [action == (theirs + 1) % 3 for action in range(3)]
        self.rounds += 1

        slots = (self.rng.random(BATCH) * min(self.rounds, REPLAY)).astype(np.intp)
        slots[0] = slot
        signals = self.network.forward(self.inputs.take(slots, axis=0))
        slope = (softmax(signals[-1]) - self.winners.take(slots, axis=0)) / BATCH
        self.optimiser.step(self.network.backward(signals, slope))

        self.recent[1:] = self.recent[:-1]
        self.recent[0] = 0
        self.recent[0, 3 * self.action + theirs] = 1

    def explain(self) -> str:
        rows = zip(MOVES, self.chances(), self.chances(self.temperature), strict=True)
        lines = [f"{move} wins {chance:6.1%}, and is played {share:6.1%} of the time" for move, chance, share in rows]
        return "\n".join([f"In the last state, at a temperature of {self.temperature:.3f}:", *lines])


def make_player(
    *,
    memory: int = 4,
    rate: float = 0.02,
    temperature: float = 1.0,
    cooling: float = 0.98,
    floor: float = 0.05,
) -> WinProbability:
    if type(memory) is not int or not 1 <= memory <= 50:
        raise ValueError(f"memory must be a whole number from 1 to 50, not {memory!r}")
    limits = (
        ("rate", rate, 1),
        ("temperature", temperature, 100),
        ("cooling", cooling, 1),
        ("floor", floor, 100),
    )
    for name, value, most in limits:
        if type(value) not in (int, float) or not 0 <= value <= most:
            raise ValueError(f"{name} must be a number from 0 to {most}, not {value!r}")
    return WinProbability(memory, rate, temperature, cooling, floor)


player = make_player()
