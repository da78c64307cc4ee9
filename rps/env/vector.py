"""Many matches at a time, in lockstep: one message to a bot's process carries a move for each of its matches."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Discrete
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from rps import rules
from rps.entrants.naming import Entrants
from rps.env import observations
from rps.env.observations import MEMORY, UNPLAYED, Observation
from rps.env.opponents import Draw, Matches, Opponents
from rps.errors import RpsError
from rps.settings import Settings, check_whole

MAX_ENVIRONMENTS = 65_536

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Infos = dict[str, Any]

_LETTERS = np.frombuffer(rules.MOVES.encode(), np.uint8)
_ACTIONS = bytes.maketrans(rules.MOVES.encode(), bytes(range(len(rules.MOVES))))
_REWARDS = np.array([[rules.outcome(mine, theirs) for theirs in rules.MOVES] for mine in rules.MOVES], np.float64)


class _Group:
    """The environments whose episodes began at the same step. Until an opponent forfeits, that is all of them."""

    def __init__(self, matches: Matches, members: Indices) -> None:
        self.matches, self.members = matches, members
        self.places = np.array([theirs for _, theirs in matches.referee.places])
        self.playing = np.arange(len(members))
        """Those of its matches that are not over."""


class RockPaperScissorsVector(VectorEnv[Observation, NDArray[np.int64], NDArray[Any]]):
    """Environment i plays as a single one with the seed `seed + i` does. The step after an episode's end resets it."""

    def __init__(
        self,
        num_envs: int = 1,
        opponent: Entrants = "abbey",
        *,
        rounds: int = Settings.rounds,
        memory: int = MEMORY,
        render_mode: str | None = None,
        **limits: Any,
    ) -> None:
        check_whole("num_envs", num_envs, 1, MAX_ENVIRONMENTS)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs, self._rounds = num_envs, rounds
        self.single_action_space = Discrete(len(rules.MOVES))
        self.single_observation_space = observations.space(memory)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._opponents = Opponents(self, opponent, rounds, limits)
        self.opponents = tuple(self._opponents.names)
        self._draws: dict[int, Iterator[Draw]] = {}
        self._groups: list[_Group] = []
        self._windows = np.full((num_envs, 2 * memory), UNPLAYED, np.int64)
        self._ended: Flags | None = None
        """Those that the next step resets; None when a `reset` is needed."""

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Infos]:
        count = self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(seed, seed + count)
        seeds = [None] * count if seed is None else seed
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(count, bool)))
        if len(seeds) != count or chosen.shape != (count,) or chosen.dtype != bool:
            raise RpsError(f"A list of seeds has {count:,} numbers, and a reset_mask as many booleans.")
        if self._ended is None and not chosen.all():
            raise ResetNeeded("Reset all the environments before resetting some.")
        ended, self._ended = self._ended, None
        for index in np.flatnonzero(chosen).tolist():
            if seeds[index] is not None or index not in self._draws:
                self._draws[index] = self._opponents.draws(seeding.np_random(seeds[index])[0])
        self._drop(chosen)
        infos = self._start(chosen, {})
        self._ended = ~chosen if ended is None else ended & ~chosen
        return self._windows.copy(), infos

    def step(self, actions: NDArray[np.int64]) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Infos]:
        actions = self._checked(actions)
        # If this step is interrupted, the matches are no longer in step.
        due, self._ended = self._ended, None
        if due is None:
            raise ResetNeeded("There are no matches in progress. Call reset() first.")
        rewards, infos = np.zeros(self.num_envs), dict[str, Any]()
        terminated, truncated = np.zeros(self.num_envs, bool), np.zeros(self.num_envs, bool)
        for group in self._groups:
            referee, before = group.matches.referee, len(group.matches.referee.forfeits)
            group.matches.agent.moves = _LETTERS[actions[group.members]].tobytes()
            referee.step()
            if len(referee.forfeits) > before:
                is_forfeit = np.isin(group.playing, list(referee.forfeits))
                for index in group.playing[is_forfeit].tolist():
                    member = int(group.members[index])
                    rewards[member], terminated[member] = 1, True
                    infos = self._add_info(infos, group.matches.forfeit_info(index), member)
                group.playing = group.playing[~is_forfeit]
            self._record(group, actions, rewards)
            if referee.rounds_played == self._rounds:
                truncated[group.members[group.playing]] = True
        ended = terminated | truncated
        if ended.any():
            self._drop(ended)
        infos = self._start(due, infos)
        self._ended = ended
        return self._windows.copy(), rewards, terminated, truncated, infos

    def _checked(self, actions: object) -> NDArray[np.int64]:
        array = np.asarray(actions)
        if array.shape != (self.num_envs,) or array.dtype.kind not in "iu" or array.min() < 0 or array.max() > 2:
            raise RpsError(f"The actions are {self.num_envs:,} whole numbers from 0 to 2, not {actions!r}.")
        return array

    def _record(self, group: _Group, actions: NDArray[np.int64], rewards: NDArray[np.float64]) -> None:
        members = slice(None) if len(group.playing) == self.num_envs else group.members[group.playing]
        row = np.frombuffer(group.matches.referee.row.translate(_ACTIONS), np.uint8)
        mine, theirs = actions[members], row[group.places[group.playing]]
        rewards[members] = _REWARDS[mine, theirs]
        windows = self._windows
        windows[members, :-2] = windows[members, 2:]
        windows[members, -2], windows[members, -1] = mine, theirs

    def _start(self, chosen: Flags, infos: Infos) -> Infos:
        if (members := np.flatnonzero(chosen)).size:
            draws = [next(self._draws[member]) for member in members.tolist()]
            self._groups.append(_Group(self._opponents.start(draws), members))
            self._windows[members] = UNPLAYED
            names = np.full(self.num_envs, None)
            names[members] = [draw.name for draw in draws]
            infos |= {"opponent": names, "_opponent": chosen.copy()}
        return infos

    def _drop(self, chosen: Flags) -> None:
        """End these environments' episodes, and the groups that are left with none."""
        for group in self._groups:
            group.playing = group.playing[~chosen[group.members[group.playing]]]
            if not group.playing.size:
                self._opponents.end(group.matches)
        self._groups = [group for group in self._groups if group.playing.size]

    def close_extras(self, **kwargs: Any) -> None:
        self._ended = None
        self._opponents.close()
