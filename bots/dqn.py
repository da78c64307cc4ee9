"""Learns move values with a double deep Q-network.

After dennylslee/rock-paper-scissors-DeepRL. By default it sees nine values that describe its recent luck, and
no moves; with `state=moves` it sees the last plays of both sides.
"""

import operator
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rps.network import Adam, Floats, Network

MOVES = "RPS"
TIE, WIN, LOSS = range(3)  # (Our move - theirs) % 3.
ONE_HOT = (1, 0, 0), (0, 1, 0), (0, 0, 1)
RESTART = 300  # Rounds after which the running rates start again, so that they never stop moving.
FORMAT = "rps-dqn"


@dataclass(frozen=True)
class Settings:
    state: str = "rates"
    memory: int = 10  # How many rounds the state looks back.
    rate: float = 0.001  # Adam's step.
    shrink: float = 0.003  # Weight decay. The nine values are mostly noise, which the network must not fit.
    gamma: float = 0.3
    epsilon: float = 1.0  # The chance of a random move, which shrinks by `decay` a round as far as `floor`.
    decay: float = 0.98
    floor: float = 0.01
    replay: int = 1000
    batch: int = 32
    tau: float = 0.125  # How far the target network moves towards the online one each round.
    hindsight: bool = True

    def __post_init__(self) -> None:
        if self.state not in ("rates", "moves"):
            raise ValueError(f"state must be rates or moves, not {self.state!r}")
        if not isinstance(self.hindsight, bool):
            raise ValueError(f"hindsight must be true or false, not {self.hindsight!r}")
        for name, most in {"memory": 50, "replay": 100_000, "batch": 1024}.items():
            if type(value := getattr(self, name)) is not int or not 1 <= value <= most:
                raise ValueError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}")
        for name in ("rate", "shrink", "gamma", "epsilon", "decay", "floor", "tau"):
            if type(value := getattr(self, name)) not in (int, float) or not 0 <= value <= 1:
                raise ValueError(f"{name} must be a number from 0 to 1, not {value!r}")


DEFAULTS_FOR_MOVES: dict[str, Any] = {"memory": 8, "rate": 0.003, "shrink": 0.0, "replay": 2000}
HIDDEN = (24, 24, 24)


@dataclass(frozen=True)
class Rates:
    """The last round's outcome, moving averages of the three outcomes' running rates, and which just rose."""

    memory: int
    values: Sequence[float] = (0,) * 9
    counts: Sequence[int] = (0, 0, 0)
    rates: Sequence[list[float]] = ()

    def after(self, ours: int, theirs: int) -> "Rates":
        outcome = (ours - theirs) % 3
        counts = [0, 0, 0] if sum(self.counts) == RESTART else list(self.counts)
        counts[outcome] += 1
        rounds = sum(counts)
        rates = [[count / rounds for count in counts], *self.rates[: self.memory - 1]]
        averages = [sum(column) / len(rates) for column in zip(*rates, strict=True)]
        rose = map(operator.gt, averages, self.values[3:6])
        return Rates(self.memory, (*ONE_HOT[outcome], *averages, *rose), counts, rates)


@dataclass(frozen=True)
class Moves:
    """The last plays of both sides, one-hot, latest first."""

    values: Sequence[float]

    def after(self, ours: int, theirs: int) -> "Moves":
        return Moves((*ONE_HOT[ours], *ONE_HOT[theirs], *self.values[:-6]))


def opening(settings: Settings) -> Rates | Moves:
    return Rates(settings.memory) if settings.state == "rates" else Moves((0,) * 6 * settings.memory)


def layer_sizes(settings: Settings) -> tuple[int, ...]:
    return len(opening(settings).values), *HIDDEN, len(MOVES)


class DeepQ:
    def __init__(self, settings: Settings, network: Network | None = None) -> None:
        self.settings = settings
        self.epsilon = settings.epsilon
        self.rng = np.random.default_rng(random.getrandbits(64))
        self.recent = opening(settings)
        self.action = 0

        self.online = network or Network.random(layer_sizes(settings), "relu", self.rng)
        self.target = self.online.copy()
        self.optimiser = Adam(self.online, settings.rate, settings.shrink)

        # The replay memory: a ring of the latest moves, each with what it led to.
        self.states = np.zeros((settings.replay, len(self.recent.values)), np.float32)
        self.next_states = np.zeros_like(self.states)
        self.actions = np.zeros(settings.replay, np.intp)
        self.rewards = np.zeros(settings.replay, np.float32)
        self.stored = 0

    def __call__(self, prev_play: str) -> str:
        if prev_play:
            self.remember(MOVES.index(prev_play))
            self.learn()
            self.epsilon = max(self.epsilon * self.settings.decay, min(self.epsilon, self.settings.floor))
        else:
            self.recent = opening(self.settings)
        self.action = random.randrange(3) if random.random() < self.epsilon else int(self.values().argmax())
        return MOVES[self.action]

    def values(self) -> Floats:
        return self.online(np.array(self.recent.values, np.float32))

    def remember(self, theirs: int) -> None:
        """Store the move that we played; and with hindsight, what the other two would have led to."""
        actions = range(3) if self.settings.hindsight else [self.action]
        outcomes = {action: self.recent.after(action, theirs) for action in actions}
        for action, next_state in outcomes.items():
            slot = self.stored % self.settings.replay
            self.states[slot] = self.recent.values
            self.actions[slot] = action
            self.rewards[slot] = (action - theirs) % 3 == WIN
            self.next_states[slot] = next_state.values
            self.stored += 1
        self.recent = outcomes[self.action]

    def learn(self) -> None:
        """Take one step down the squared error of a random batch of remembered moves."""
        batch = self.settings.batch
        slots = (self.rng.random(batch) * min(self.stored, self.settings.replay)).astype(np.intp)
        goals = self.rewards[slots] + self.settings.gamma * self.worth(self.next_states.take(slots, axis=0))

        signals = self.online.forward(self.states.take(slots, axis=0))
        played = np.arange(batch), self.actions[slots]
        slope = np.zeros((batch, 3), np.float32)
        slope[played] = (signals[-1][played] - goals) / batch
        self.optimiser.step(self.online.backward(signals, slope))
        self.target.parameters += self.settings.tau * (self.online.parameters - self.target.parameters)

    def worth(self, states: Floats) -> Floats:
        """Double DQN (van Hasselt and others, 2016): one network picks the move, and the other prices it.

        A single network would pick whichever move it most overrates, and then believe that rating.
        """
        picks = self.online(states).argmax(axis=1)
        prices: Floats = self.target(states)[np.arange(len(states)), picks]
        return prices

    def explain(self) -> str:
        values = self.values()
        lines = [f"Epsilon is {self.epsilon:.3f}. The value of each move in the last state (* the best):"]
        for action, value in enumerate(values):
            lines.append(f"{MOVES[action]} {value:7.3f}{'*' if action == values.argmax() else ''}")
        return "\n".join(lines)

    def save(self) -> bytes:
        kept = {"state": self.settings.state, "memory": self.settings.memory, "epsilon": self.epsilon}
        return self.online.save(FORMAT, kept)


def read(path: Path) -> tuple[Network, dict[str, Any]]:
    network, saved = Network.load(path, FORMAT)
    try:
        kept = {name: saved[name] for name in ("state", "memory", "epsilon")}
        if network.sizes == layer_sizes(Settings(**kept)):
            return network, kept
    except (KeyError, ValueError):
        pass
    raise ValueError(f"{path} is damaged: its settings do not fit its network.")


def make_player(
    *,
    state: str | None = None,
    memory: int | None = None,
    rate: float | None = None,
    shrink: float | None = None,
    gamma: float | None = None,
    epsilon: float | None = None,
    decay: float | None = None,
    floor: float | None = None,
    replay: int | None = None,
    batch: int | None = None,
    tau: float | None = None,
    hindsight: bool | None = None,
    load: str | None = None,
) -> DeepQ:
    """An option that is left out comes from the loaded file, or else from the defaults for its `state`."""
    given = {name: value for name, value in locals().items() if value is not None and name != "load"}
    network, saved = (None, {}) if load is None else read(Path(str(load)))
    chosen = saved | given
    if saved and (chosen["state"], chosen["memory"]) != (saved["state"], saved["memory"]):
        raise ValueError(f"{load} has state={saved['state']},memory={saved['memory']}: leave those options out")
    defaults = DEFAULTS_FOR_MOVES if chosen.get("state") == "moves" else {}
    return DeepQ(Settings(**defaults | chosen), network)


player = make_player()
