"""The coin game's results, as tables and as JSON."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np
from rich.console import Group, RenderableType
from rich.table import Table

from rps.coin.exact import Solution
from rps.coin.game import Game
from rps.coin.learner import Learner
from rps.coin.simulation import Tally
from rps.coin.training import Training
from rps.text import counted, printable
from rps.views import cells

Scores = tuple[int, int]


def table(headings: Sequence[str], rows: Iterable[Sequence[object]], labelled: bool = True) -> Table:
    drawn = cells.table(f"{'<' * labelled}{headings[0]}", *headings[1:])
    for row in rows:
        drawn.add_row(*map(str, row))
    return drawn


def rules(game: Game) -> str:
    return f"First to {game.target}, with at most {counted(game.max_coins, 'coin')}"


def chances_table(rows: Iterable[tuple[str, Solution]]) -> Table:
    return table(["Policy", "Player 2 wins (exact)"], [(name, f"{each.win_probability:.6f}") for name, each in rows])


def baseline_rows(baseline: Solution, optimal: Solution) -> list[tuple[str, Solution]]:
    return [(f"always {baseline.game.max_coins}", baseline), ("optimal", optimal)]


def policy_table(solution: Solution) -> RenderableType:
    scores = sorted({solution.game.target * tenth // 10 for tenth in range(10)})
    rows = [(first, *solution.policy[first, scores]) for first in scores]
    heading = "Coins to pick, by player 1's score (down) and player 2's (across):"
    return Group(heading, table(["", *map(str, scores)], rows, labelled=False))


def choices_table(solution: Solution, at: Scores) -> RenderableType:
    game = solution.game
    rows = [
        (coins, prize, f"1/{2 * prize}", f"{chance:.6f}", "best" if coins == solution.policy[at] else "")
        for coins, prize, chance in zip(game.choices, game.prizes, solution.chances[at], strict=True)
    ]
    heading = f"At {at[0]}-{at[1]}, with player 2 to choose and the best play afterwards:"
    return Group(heading, table(["Coins", "Prize", "Odds", "Player 2 wins", ""], rows, labelled=False))


def solved(optimal: Solution, baseline: Solution, at: Scores | None) -> RenderableType:
    detail = policy_table(optimal) if at is None else choices_table(optimal, at)
    return Group(rules(optimal.game), "", chances_table(baseline_rows(baseline, optimal)), "", detail)


def simulated(name: str, exact: Solution, tally: Tally, seed: int) -> RenderableType:
    low, high = tally.interval
    row = f"{tally.games:,}", f"{tally.share:.6f}", f"{low:.6f} to {high:.6f}", f"{exact.win_probability:.6f}"
    heading = f"{rules(exact.game)}; policy {printable(name)}; seed {seed}"
    return Group(heading, "", table(["Games", "Player 2 wins", "95% interval", "Exact"], [row], labelled=False))


def trained(training: Training) -> RenderableType:
    stages = [(stage.stage, f"{stage.games:,}", f"{stage.from_start.share:.3f}") for stage in training.stages]
    return Group(
        f"{rules(training.learner.game)}; {training.learner.METHOD}; seed {training.seed}",
        "",
        table(["Stage", "Games", "Won from 0-0"], stages),
        "",
        chances_table([("learnt", training.learnt), *baseline_rows(training.baseline, training.optimal)]),
        "",
        f"Its probabilities are off by {training.mean_error:.4f} on average, where its games go.",
    )


def solution_json(solution: Solution) -> dict[str, Any]:
    return {
        "win_probability": solution.win_probability,
        **asdict(solution.game),
        "policy": solution.policy.tolist(),
    }


def choices_json(optimal: Solution, at: Scores) -> dict[str, Any]:
    return {"scores": at, "best": int(optimal.policy[at]), "win_probabilities": optimal.chances[at].tolist()}


def solved_json(optimal: Solution, baseline: Solution, at: Scores | None) -> dict[str, Any]:
    detail = {} if at is None else {"at": choices_json(optimal, at)}
    return {**solution_json(optimal), "baseline": baseline.win_probability, **detail}


def simulated_json(exact: Solution, tally: Tally, seed: int) -> dict[str, Any]:
    return {
        "win_probability": tally.share,
        "interval": tally.interval,
        "games": tally.games,
        "exact": exact.win_probability,
        "seed": seed,
        **asdict(exact.game),
    }


def trained_json(training: Training) -> dict[str, Any]:
    return {
        **solution_json(training.learnt),
        "baseline": training.baseline.win_probability,
        "optimal": training.optimal.win_probability,
        "mean_error": training.mean_error,
        "method": training.learner.METHOD,
        "seed": training.seed,
        "games": training.games,
        "stages": [
            {"stage": stage.stage, "games": stage.games, "win_probability": stage.from_start.share}
            for stage in training.stages
        ],
    }


def bars_json(optimal: Solution, learner: Learner | None) -> dict[str, Any]:
    """The numbers behind the picture's bars."""
    bars = [choices_json(optimal, at) for at in optimal.game.landmarks()]
    if learner:
        chances = learner.chances()
        for bar in bars:
            bar["learnt"] = [None if np.isnan(chance) else chance for chance in chances[bar["scores"]].tolist()]
    return {**asdict(optimal.game), "bars": bars}
