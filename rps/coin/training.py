"""Running a learner, and marking it against the exact answers."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np

from rps.coin.afterstate import Afterstate
from rps.coin.board import Board, Turn
from rps.coin.exact import Solution, solve
from rps.coin.game import Game
from rps.coin.learner import Learner, Round
from rps.coin.montecarlo import MonteCarlo
from rps.coin.simulation import Progress, Tally
from rps.errors import RpsError

METHODS: dict[str, type[Learner]] = {learner.METHOD: learner for learner in (Afterstate, MonteCarlo)}
MOST_TARGET = 200  # A learner rates every pair of scores in every round.
MARKING_GAMES = 2000


@dataclass(frozen=True)
class Training:
    learner: Learner
    seed: int
    stages: list[Round]  # The rounds of each stage, added up.
    learnt: Solution  # The exact value of the learnt policy...
    baseline: Solution  # ...of always picking the most coins...
    optimal: Solution  # ...and of the best policy.
    mean_error: float

    @property
    def games(self) -> int:
        return sum(stage.games for stage in self.stages)


def train(game: Game, method: str, seed: int, games: int | None = None, progress: Progress | None = None) -> Training:
    kind = METHODS[method]
    games = kind.GAMES if games is None else games
    if game.target > MOST_TARGET:
        raise RpsError(f"Training takes a --target of at most {MOST_TARGET}, not {game.target}.")
    if not kind.ROUNDS <= games <= kind.MOST_GAMES:
        raise RpsError(f"{method} takes from {kind.ROUNDS} to {kind.MOST_GAMES:,} --games, not {games:,}.")

    rng = np.random.default_rng(seed)
    learner = kind.untrained(game, rng)
    rounds = []
    for finished in learner.train(games, rng):
        rounds.append(finished)
        if progress:
            progress(len(rounds), kind.ROUNDS)

    stages = [added_up(list(group)) for _, group in groupby(rounds, lambda each: each.stage)]
    learnt, baseline, optimal = (
        solve(game, policy) for policy in (learner.policy(), game.always(game.max_coins), None)
    )
    return Training(learner, seed, stages, learnt, baseline, optimal, mean_error(learner, optimal, rng))


def added_up(rounds: list[Round]) -> Round:
    tallies = [each.from_start for each in rounds]
    from_start = Tally(sum(tally.wins for tally in tallies), sum(tally.games for tally in tallies))
    return Round(rounds[0].stage, sum(each.games for each in rounds), from_start)


def mean_error(learner: Learner, optimal: Solution, rng: np.random.Generator) -> float:
    """How far its chances are from the solver's, over all choices at each turn of its games from 0-0."""
    board = Board(learner.game)
    turns: list[Turn] = []
    board.play(board.following(learner.policy()), np.zeros(MARKING_GAMES, int), rng, turns)
    states = np.concatenate([turn.choosing for turn in turns])
    errors = np.abs(learner.chances() - optimal.chances).reshape(board.over, -1)
    return float(np.nanmean(errors[states[states < board.over]]))
