"""Learns tables of move values by Q-learning.

The state is the opponent's last few plays. A table holds, for each state, what each move is expected to earn
from then on, and every round nudges one entry towards what really happened (Watkins, 1989):

    Q[state, move] += alpha * (reward + gamma * max(Q[next state]) - Q[state, move])

A table of short states fills quickly, and one of long states tells more situations apart. So there is one for
the last play, one for the last two, and so on, and the bot plays the move that they value most between them.
With `single=true` there is just one, as in the bots of raul1991 and fanqingsong, which this one follows.
"""

import random
from collections import defaultdict
from dataclasses import asdict, dataclass
from typing import Any

MOVES = "RPS"
# A round is our move and then theirs. We win, tie or lose it.
OUTCOME = {"RS": "W", "PR": "W", "SP": "W", "RR": "T", "PP": "T", "SS": "T", "RP": "L", "PS": "L", "SR": "L"}
# What each kind of state keeps of a round.
KEPT = {
    "opponent": {pair: pair[1] for pair in OUTCOME},
    "both": {pair: pair for pair in OUTCOME},
    "outcome": OUTCOME,
}

State = tuple[str, ...]
Table = dict[State, list[float]]


@dataclass(frozen=True)
class Settings:
    state: str = "opponent"
    memory: int = 12  # The most plays in a state.
    single: bool = False  # Keep only the table for that length.
    weight: float = 1.1  # How much more a table counts than the next shorter one.
    alpha: float = 0.35  # How far one round moves an entry.
    gamma: float = 0.6  # How much the next round matters, beside this one.
    epsilon: float = 1.0  # The chance of trying a random move...
    decay: float = 0.8  # ...which shrinks by this factor every round.
    win: float = 1.0  # The rewards.
    tie: float = -0.2
    loss: float = -0.4


class QLearner:
    def __init__(self, settings: Settings, learnt: dict[int, Table]) -> None:
        self.settings = settings
        self.epsilon = settings.epsilon
        self.rewards = {"W": settings.win, "T": settings.tie, "L": settings.loss}
        lengths = [settings.memory] if settings.single else range(1, settings.memory + 1)
        self.tables = {length: defaultdict(lambda: [0.0, 0.0, 0.0], learnt.get(length, {})) for length in lengths}
        self.weights = [settings.weight**rank for rank in range(len(lengths))]
        self.recent: State = ()
        self.rows: list[list[float]] = []  # From each table, the values of the three moves in the present state.
        self.action = 0

    def __call__(self, prev_play: str) -> str:
        if prev_play:
            self.learn(MOVES[self.action] + prev_play)
        else:
            self.see(())  # A new match: the tables stay, and the recent plays go.
        self.action = self.choose()
        return MOVES[self.action]

    def see(self, recent: State) -> None:
        self.recent = recent[-self.settings.memory :]
        self.rows = [table[recent[-length:]] for length, table in self.tables.items()]

    def learn(self, last_round: str) -> None:
        """Credit our move to the state that we chose it in. The opponent's move is part of the next one."""
        settings, action, reward = self.settings, self.action, self.rewards[OUTCOME[last_round]]
        rows = self.rows
        self.see((*self.recent, KEPT[settings.state][last_round]))
        for values, next_values in zip(rows, self.rows, strict=True):
            values[action] += settings.alpha * (reward + settings.gamma * max(next_values) - values[action])
        self.epsilon *= settings.decay

    def choose(self) -> int:
        """Explore with chance epsilon; otherwise play the best move, drawing lots among equals."""
        if random.random() < self.epsilon:
            return random.randrange(3)
        rock = paper = scissors = 0.0
        for weight, (r, p, s) in zip(self.weights, self.rows, strict=True):
            rock += weight * r
            paper += weight * p
            scissors += weight * s
        values = [rock, paper, scissors]
        best = max(values)
        if values.count(best) == 1:
            return values.index(best)
        return random.choice([action for action in range(3) if values[action] == best])

    # The method ends here. What follows imports rps only at need, so that this file also plays without it.

    def explain(self) -> str:
        from rps.qtable_text import describe

        return describe(self.settings.state, self.tables, self.weights, self.recent)

    def save(self) -> bytes:
        from rps.qtable_file import pack

        return pack(asdict(self.settings) | {"epsilon": self.epsilon}, self.tables)


# A single table has no shorter one to lean on, so its states must be short.
FOR_SINGLE = {"memory": 3, "alpha": 0.1, "gamma": 0.7, "epsilon": 0.3, "decay": 0.9, "tie": -0.3, "loss": -1}
# Both sides' plays say more in fewer rounds, and show what a move will bring without looking far ahead.
FOR_BOTH = {"memory": 4, "alpha": 0.5, "gamma": 0.2, "tie": -0.5, "loss": -1}
LIMITS = {"weight": (0, 10), "win": (-1000, 1000), "tie": (-1000, 1000), "loss": (-1000, 1000)}


def settings_from(options: dict[str, Any]) -> Settings:
    known = asdict(Settings())
    for name, value in options.items():
        low, high = LIMITS.get(name, (0, 1))
        if name not in known:
            from rps.errors import unknown_option

            raise ValueError(unknown_option(name, [*known, "load"]))
        if name == "state" and value not in list(KEPT):
            raise ValueError(f"state must be opponent, both or outcome, not {value!r}")
        if name == "single" and type(value) is not bool:
            raise ValueError(f"single must be true or false, not {value!r}")
        if name == "memory" and not (type(value) is int and 1 <= value <= 20):
            raise ValueError(f"memory must be a whole number from 1 to 20, not {value!r}")
        if type(known[name]) is float and not (type(value) in (int, float) and low <= value <= high):
            raise ValueError(f"{name} must be a number from {low} to {high}, not {value!r}")
    defaults: dict[str, Any] = FOR_BOTH if options.get("state") == "both" else {}
    if options.get("single"):
        defaults = (defaults | {"memory": 2}) if defaults else FOR_SINGLE
    return Settings(**defaults | options)


def make_player(*, load: str | None = None, **options: Any) -> QLearner:
    """The options are those of `Settings`. One that is left out comes from the loaded file, or else is the default."""
    if load is None:
        return QLearner(settings_from(options), {})
    from rps.qtable_file import read

    saved, learnt = read(load, options, settings_from)
    return QLearner(settings_from(saved | options), learnt)


player = make_player()
