"""Turn a trained policy into an entrant."""

from collections.abc import Callable
from typing import Any

from rps.entrants.describe import own_name
from rps.env import observations
from rps.env.observations import History, Observation
from rps.errors import RpsError


def entrant(
    policy: Any, *, memory: int | None = None, name: str | None = None, deterministic: bool = True
) -> Callable[..., object]:
    """A bot that shows `policy` what the environment would, and plays its actions.

    A policy is a function from an observation to an action, or a model with Stable-Baselines3's `predict`, to which
    `deterministic` goes. `memory` is by default that of its `observation_space`, or else the environment's default.
    """
    has_predict = hasattr(policy, "predict")
    if not has_predict and not callable(policy):
        raise RpsError(f"A policy is a function or has a `predict` method, and {policy!r} is neither.")
    shape = getattr(getattr(policy, "observation_space", None), "shape", None)
    window = memory if memory is not None else shape[0] // 2 if shape else observations.MEMORY
    expected = observations.space(window)
    if has_predict and shape and policy.observation_space != expected:
        raise RpsError(
            f"That policy observes {policy.observation_space}, and a memory of {window} gives {expected}. If it was "
            "trained through a wrapper, pass a function that changes the observation in the same way."
        )

    class Bot:
        def __init__(self) -> None:
            self._history, self._last_move, self._state = History(window), b"", None

        def __call__(self, prev_play: str) -> str:
            if self._last_move:
                self._history.add(self._last_move + prev_play.encode())
            self._last_move = observations.move_of(self._act(self._history.observation()))
            return self._last_move.decode()

        def _act(self, observation: Observation) -> object:
            if not has_predict:
                return policy(observation)
            action, self._state = policy.predict(observation, state=self._state, deterministic=deterministic)
            return action

    Bot.__name__ = Bot.__qualname__ = name or own_name(policy)
    return Bot
