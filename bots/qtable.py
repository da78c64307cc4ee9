"""Learns a table of move values by Q-learning.

The state is the last few plays. The table holds, for each state, what each move is expected to earn from then
on, and every round nudges one entry towards what really happened (Watkins, 1989):

    Q[state, move] += alpha * (reward + gamma * max(Q[next state]) - Q[state, move])

It follows the bots of raul1991 and fanqingsong. The method is all in `__call__`, `learn` and `choose`; the
rest of the file shows the table, stores it and checks the options.
"""

import json
import random
from collections import defaultdict

MOVES = "RPS"
# A round is our move and then theirs. We win, tie or lose it.
OUTCOME = {"RS": "W", "PR": "W", "SP": "W", "RR": "T", "PP": "T", "SS": "T", "RP": "L", "PS": "L", "SR": "L"}
# What each kind of state keeps of a round.
KEPT = {
    "opponent": {pair: pair[1] for pair in OUTCOME},
    "both": {pair: pair for pair in OUTCOME},
    "outcome": OUTCOME,
}
DEFAULTS = {
    "memory": 3,
    "alpha": 0.1,
    "gamma": 0.7,
    "epsilon": 0.3,
    "decay": 0.9,
    "win": 1,
    "tie": -0.3,
    "loss": -1,
}
# `both` has far more rows to fill, so it looks back less far. With these tiny steps and costly losses, it
# plays the move that has lost least often: the best plan found against opponents that adapt.
DEFAULTS_FOR_BOTH = DEFAULTS | {"memory": 2, "alpha": 0.001, "gamma": 0, "epsilon": 0.1, "tie": -0.01, "loss": -100}

State = tuple[str, ...]


class QLearner:
    def __init__(self, kind: str, settings: dict[str, float], table: dict[State, list[float]]) -> None:
        self.kind = kind
        self.memory = int(settings["memory"])
        self.alpha = settings["alpha"]  # How far one round moves an entry.
        self.gamma = settings["gamma"]  # How much the next round matters, beside this one.
        self.epsilon = settings["epsilon"]  # The chance of trying a random move...
        self.decay = settings["decay"]  # ...which shrinks by this factor every round.
        self.rewards = {"W": settings["win"], "T": settings["tie"], "L": settings["loss"]}
        self.table = defaultdict(lambda: [0.0, 0.0, 0.0], table)
        self.state: State = ()
        self.action = 0

    def __call__(self, prev_play: str) -> str:
        if prev_play:
            self.learn(MOVES[self.action] + prev_play)
        else:
            self.state = ()  # A new match: the table stays, and the recent plays go.
        self.action = self.choose()
        return MOVES[self.action]

    def learn(self, last_round: str) -> None:
        """Credit our move to the state that we chose it in. The opponent's move is part of the next one."""
        next_state = (*self.state, KEPT[self.kind][last_round])[-self.memory :]
        goal = self.rewards[OUTCOME[last_round]] + self.gamma * max(self.table[next_state])
        values = self.table[self.state]
        values[self.action] += self.alpha * (goal - values[self.action])
        self.state = next_state
        self.epsilon *= self.decay

    def choose(self) -> int:
        """Explore with chance epsilon; otherwise play the best move, drawing lots among equals."""
        if random.random() < self.epsilon:
            return random.randrange(3)
        values = self.table[self.state]
        best = max(values)
        if values.count(best) == 1:
            return values.index(best)
        return random.choice([action for action in range(3) if values[action] == best])

    def explain(self) -> str:
        width = max(len("(start)"), 3 * self.memory)
        lines = [
            f"Each move's value (* the best) by the last {self.memory} of `{self.kind}`, oldest first",
            f"{'state':{width}}" + "".join(f"{move:>11} " for move in MOVES),
        ]
        for state, values in sorted(self.table.items(), key=lambda row: (len(row[0]), row[0])):
            marks = ["*" if value == max(values) > min(values) else " " for value in values]
            cells = "".join(f"{value:11.5f}{mark}" for value, mark in zip(values, marks, strict=True))
            lines.append(f"{' '.join(state) or '(start)':{width}}{cells}")
        return "\n".join(line.rstrip() for line in lines)

    def save(self) -> bytes:
        table = {" ".join(state): values for state, values in self.table.items()}
        kept = {"state": self.kind, "memory": self.memory, "epsilon": self.epsilon, "table": table}
        return json.dumps({"format": FORMAT, "version": VERSION, **kept}).encode() + b"\n"


FORMAT, VERSION = "rps-qtable", 1
MOST_BYTES = 256 * 2**20
FRACTION, REWARD = (0, 1), (-1000, 1000)
LIMITS = dict.fromkeys(DEFAULTS, FRACTION) | {"memory": (1, 10), "win": REWARD, "tie": REWARD, "loss": REWARD}


def checked(name: str, value: object) -> float:
    low, high = LIMITS[name]
    kinds = (int,) if name == "memory" else (int, float)
    if isinstance(value, bool) or not isinstance(value, kinds) or not low <= value <= high:
        raise ValueError(f"{name} must be a {'whole ' * (name == 'memory')}number from {low} to {high}, not {value!r}")
    return value


def read(path: str) -> tuple[str, dict[str, float], dict[State, list[float]]]:
    """The kind of state, the settings and the table that `save` wrote."""
    try:
        with open(path, "rb") as file:
            saved = json.loads(file.read(MOST_BYTES))
        ours, newer = saved["format"] == FORMAT, saved["version"] > VERSION
        if ours and saved["version"] == VERSION:
            table = {
                tuple(state.split()): [float(r), float(p), float(s)] for state, (r, p, s) in saved["table"].items()
            }
            plays = KEPT[saved["state"]].values()
            is_finite = all(sum(map(abs, row)) < 1e100 for row in table.values())
            if is_finite and all(play in plays for state in table for play in state):
                return (
                    saved["state"],
                    {name: checked(name, saved[name]) for name in ("memory", "epsilon")},
                    table,
                )
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ArithmeticError, AttributeError, KeyError, RecursionError, TypeError, ValueError):
        ours = newer = False
    problem = "is from a newer rps" if ours and newer else f"is damaged, or is not an {FORMAT} file"
    raise ValueError(f"{path} {problem}.")


def make_player(
    *,
    state: str | None = None,
    memory: int | None = None,
    alpha: float | None = None,
    gamma: float | None = None,
    epsilon: float | None = None,
    decay: float | None = None,
    win: float | None = None,
    tie: float | None = None,
    loss: float | None = None,
    load: str | None = None,
) -> QLearner:
    """An option that is left out comes from the loaded file, or else from the defaults for its `state`."""
    options = zip(DEFAULTS, (memory, alpha, gamma, epsilon, decay, win, tie, loss), strict=True)
    given = {name: checked(name, value) for name, value in options if value is not None}
    if state is not None and state not in KEPT:
        raise ValueError(f"state must be opponent, both or outcome, not {state!r}")
    kind, saved, table = (state or "opponent", {}, {}) if load is None else read(str(load))
    if saved and (state not in (None, kind) or memory not in (None, saved["memory"])):
        raise ValueError(f"{load} has state={kind},memory={saved['memory']}: leave those options out")
    defaults = DEFAULTS_FOR_BOTH if kind == "both" else DEFAULTS
    return QLearner(kind, defaults | saved | given, table)


player = make_player()
