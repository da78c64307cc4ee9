"""Learns move values with a double deep Q-network.

After dennylslee/rock-paper-scissors-DeepRL. It sees the last plays of both sides. With `state=rates` it sees what the
published one does: nine values that describe its recent luck, and no moves.
"""

import operator
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from rps.errors import unknown_option
from rps.network import Adam, Floats, Network

MOVES = "RPS"
TIE, WIN, LOSS = range(3)  # (Our move - theirs) % 3.
ONE_HOT = (1, 0, 0), (0, 1, 0), (0, 0, 1)
RESTART = 300  # Rounds after which the running rates start again, so that they never stop moving.
FORMAT = "rps-dqn"


@dataclass(frozen=True)
class Settings:
    state: str = "moves"
    memory: int = 8  # How many rounds the state looks back.
    rate: float = 0.003  # Adam's step.
    shrink: float = 0.0  # Weight decay.
    gamma: float = 0.3
    epsilon: float = 1.0  # The chance of a random move, which shrinks by `decay` a round as far as `floor`.
    decay: float = 0.98
    floor: float = 0.01
    replay: int = 2000
    batch: int = 32
    tau: float = 0.125  # How far the target network moves towards the online one each round.
    hindsight: bool = True


# The nine values are mostly noise, which `shrink` stops the network from fitting.
FOR_RATES = {"memory": 10, "rate": 0.001, "shrink": 0.003, "replay": 1000}
MOST = {"memory": 50, "replay": 100_000, "batch": 1024}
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


def settings_from(options: dict[str, Any]) -> Settings:
    known = asdict(Settings())
    for name, value in options.items():
        if name not in known:
            raise ValueError(unknown_option(name, [*known, "load"]))
        if name == "state" and value not in ("moves", "rates"):
            raise ValueError(f"state must be moves or rates, not {value!r}")
        if name == "hindsight" and type(value) is not bool:
            raise ValueError(f"hindsight must be true or false, not {value!r}")
        if name in MOST and not (type(value) is int and 1 <= value <= MOST[name]):
            raise ValueError(f"{name} must be a whole number from 1 to {MOST[name]:,}, not {value!r}")
        if type(known[name]) is float and not (type(value) in (int, float) and 0 <= value <= 1):
            raise ValueError(f"{name} must be a number from 0 to 1, not {value!r}")
    defaults: dict[str, Any] = FOR_RATES if options.get("state") == "rates" else {}
    return Settings(**defaults | options)


def read(path: str) -> tuple[Network, dict[str, Any]]:
    network, saved = Network.load(path, FORMAT)
    try:
        kept = {name: saved[name] for name in ("state", "memory", "epsilon")}
        if network.sizes == layer_sizes(settings_from(kept)):
            return network, kept
    except (KeyError, ValueError):
        pass
    raise ValueError(f"{path} is damaged: its settings do not fit its network.")


def make_player(*, load: str | None = None, **options: Any) -> DeepQ:
    """The options are those of `Settings`. One that is left out comes from the loaded file, or else is the default."""
    network, saved = (None, {}) if load is None else read(str(load))
    chosen = saved | options
    if saved and (chosen["state"], chosen["memory"]) != (saved["state"], saved["memory"]):
        raise ValueError(f"{load} has state={saved['state']},memory={saved['memory']}: leave those options out")
    return DeepQ(settings_from(chosen), network)


player = make_player()
