"""Learns a table of move values by Q-learning.

The state is the last few plays. The table holds, for each state, what each move is expected to earn from
then on, and every round nudges one entry towards what really happened (Watkins, 1989):

    Q[state, move] += alpha * (reward + gamma * max(Q[next state]) - Q[state, move])

It follows the bots of raul1991 and fanqingsong; docs/learners.md lists what it does differently.
"""

import json
import math
import random
from pathlib import Path

MOVES = "RPS"
# The result for us of our move followed by theirs.
OUTCOME = {"RS": "W", "PR": "W", "SP": "W", "RR": "T", "PP": "T", "SS": "T", "RP": "L", "PS": "L", "SR": "L"}
# What each kind of state keeps of a round.
PLAYS = {
    "opponent": {pair: pair[1] for pair in OUTCOME},
    "both": {pair: pair for pair in OUTCOME},
    "outcome": OUTCOME,
}
# A richer state has more rows to fill, so it wants a shorter memory and bigger steps.
DEFAULTS = {"opponent": (3, 0.2, 0.7), "both": (2, 0.5, 0.2), "outcome": (3, 0.2, 0.7)}  # memory, alpha, gamma

State = tuple[str, ...]
Table = dict[State, list[float]]


class QLearner:
    def __init__(
        self,
        kind: str,
        memory: int,
        alpha: float,
        gamma: float,
        epsilon: float,
        decay: float,
        rewards: dict[str, float],
        table: Table,
    ) -> None:
        self.kind = kind
        self.memory = memory
        self.alpha = alpha
        self.gamma = gamma
        self.epsilon = epsilon
        self.decay = decay
        self.rewards = rewards
        self.table = table
        self.state: State = ()
        self.action = 0

    def __call__(self, prev_play: str) -> str:
        if prev_play:
            self.learn(MOVES[self.action] + prev_play)
        else:
            self.state = ()  # A new match: the table stays, the recent plays go.
        self.action = self.choose()
        return MOVES[self.action]

    def learn(self, pair: str) -> None:
        """Credit the last move to the state it was chosen in, which does not yet hold the reply to it."""
        next_state = (*self.state, PLAYS[self.kind][pair])[-self.memory :]
        target = self.rewards[OUTCOME[pair]] + self.gamma * max(self.row(next_state))
        values = self.row(self.state)
        values[self.action] += self.alpha * (target - values[self.action])
        self.state = next_state
        self.epsilon *= self.decay

    def choose(self) -> int:
        """Explore with chance epsilon; else play the best move, drawing lots among equals."""
        if random.random() < self.epsilon:
            return random.randrange(3)
        values = self.row(self.state)
        best = max(values)
        if values.count(best) == 1:
            return values.index(best)
        return random.choice([action for action in range(3) if values[action] == best])

    def row(self, state: State) -> list[float]:
        return self.table.setdefault(state, [0.0, 0.0, 0.0])


def make_player(*, state="opponent", memory=None, alpha=None, gamma=None, epsilon=0.3, decay=0.98, win=1, tie=0, loss=-1):
    m, a, g = DEFAULTS[state]
    return QLearner(state, memory or m, alpha or a, g if gamma is None else gamma, epsilon, decay, {"W": win, "T": tie, "L": loss}, {})


player = make_player()
