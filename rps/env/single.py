"""One match at a time."""

from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete

from rps import rules
from rps.entrants.naming import Entrants
from rps.env import observations
from rps.env.observations import MEMORY, History, Observation, move_of
from rps.env.opponents import Draw, Matches, Opponents
from rps.settings import Settings

_REWARDS = {(a + b).encode(): float(rules.outcome(a, b)) for a in rules.MOVES for b in rules.MOVES}


class RockPaperScissors(gymnasium.Env[Observation, np.int64]):
    """An episode is one match against a fresh opponent. Its last round truncates it, and a forfeit terminates it."""

    def __init__(
        self,
        opponent: Entrants = "abbey",
        *,
        rounds: int = Settings.rounds,
        memory: int = MEMORY,
        render_mode: str | None = None,
        **limits: Any,
    ) -> None:
        """There is nothing to render, so `render_mode`, which some libraries always pass, is ignored."""
        self.action_space = Discrete(len(rules.MOVES))
        self.observation_space = observations.space(memory)
        self._rounds, self._memory = rounds, memory
        self._opponents = Opponents(self, opponent, rounds, limits)
        self.opponents = tuple(self._opponents.names)
        self._draws: Iterator[Draw] | None = None
        self._match: Matches | None = None
        self._history = History(memory)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._end()
        if seed is not None or self._draws is None:
            self._draws = self._opponents.draws(self.np_random)
        draw = next(self._draws)
        self._history, self._rounds_left = History(self._memory), self._rounds
        self._match = self._opponents.start([draw])
        return self._history.observation(), {"opponent": draw.name}

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        match, history = self._match, self._history
        if match is None:
            raise ResetNeeded("There is no match in progress. Call reset() first.")
        match.agent.moves = move_of(action)
        try:
            is_played = match.referee.step()
        except BaseException:  # After Ctrl-C, the opponent's answer would come a round late.
            self._end()
            raise
        if not is_played:
            self._end()
            return history.observation(), 1.0, True, False, match.forfeit_info(0)
        history.add(moves := match.referee.row)
        self._rounds_left -= 1
        if not self._rounds_left:
            self._end()
        return history.observation(), _REWARDS[moves], False, not self._rounds_left, {}

    def _end(self) -> None:
        self._match = None
        self._opponents.end_all()

    def close(self) -> None:
        self._match = None
        self._opponents.close()
