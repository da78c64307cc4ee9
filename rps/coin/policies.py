"""Naming a policy: `optimal`, `fixed:N` or a trained learner's file."""

from pathlib import Path

from rps.coin import saved
from rps.coin.exact import Solution, solve
from rps.coin.game import Game
from rps.errors import RpsError


def named(name: str, **rules: int) -> Solution:
    """The policy with its exact value. `rules` are the fields of `Game` that the user gave."""
    if name == "optimal":
        return solve(Game(**rules))
    if name.startswith("fixed:"):
        game, coins = Game(**rules), name.removeprefix("fixed:")
        if not coins.isdecimal() or len(coins) > 9:
            raise RpsError(f"Write a fixed policy as in fixed:{game.max_coins}, not {name!r}.")
        return solve(game, game.always(int(coins)))
    try:
        Path(name).stat()
    except (OSError, ValueError):
        raise RpsError(f"A policy is `optimal`, `fixed:N` or a file from `rps coin train`, not {name!r}.") from None
    learner = saved.load(Path(name), **rules)
    return solve(learner.game, learner.policy())
