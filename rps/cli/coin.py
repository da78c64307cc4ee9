"""`rps coin`. Each subcommand imports what it needs, so that `--help` does not wait for numpy."""

import secrets
from collections.abc import Callable
from pathlib import Path

import click

from rps.cli.options import FILE, given
from rps.cli.output import claim_standard_output, json_option, print_json, progress_bar, results, wrote
from rps.files import COIN_NETWORK, check_output

seed_option = click.option(
    "--seed",
    type=click.IntRange(min=0),
    default=lambda: secrets.randbelow(1_000_000),
    help="Repeat an earlier run. Without it, one is drawn and printed.",
)


def rule_options(function: Callable[..., None]) -> Callable[..., None]:
    """These have no default here, because a learner's file brings its own rules."""
    target = click.option("--target", type=int, help="The score that wins.  [default: 100]")
    coins = click.option("--max-coins", type=int, help="The most coins player 2 may pick.  [default: 8]")
    return target(coins(function))


@click.group("coin")
def command() -> None:
    """Solve, simulate and learn the coin game.

    Player 1 flips a coin and scores 1 on heads. Player 2 then picks n coins, and scores 2^(n-1) if all land
    heads. The first to reach the target wins. How often can player 2 win?
    """


@command.command()
@click.option("--at", metavar="A-B", help="Show each choice's win probability at these scores, such as 30-0.")
@rule_options
@json_option
def solve(at: str | None, as_json: bool, **rules: int | None) -> None:
    """Find the best policy and its exact win probability."""
    from rps.coin import exact
    from rps.coin.game import Game
    from rps.views import coin_tables

    game = Game(**given(rules))
    scores = None if at is None else game.scores(at)
    optimal, baseline = exact.solve(game), exact.solve(game, game.always(game.max_coins))
    if as_json:
        print_json(coin_tables.solved_json(optimal, baseline, scores))
    else:
        results().print(coin_tables.solved(optimal, baseline, scores))


@command.command()
@click.option("--policy", default="optimal", show_default=True, help="optimal, fixed:N, or a file from `train`.")
@click.option(
    "--games",
    type=click.IntRange(1, 100_000_000),
    default=100_000,
    show_default=True,
    help="How many to play.",
)
@seed_option
@rule_options
@json_option
def simulate(policy: str, games: int, seed: int, as_json: bool, **rules: int | None) -> None:
    """Play many games, and compare with the exact value."""
    from rps.coin import policies, simulation
    from rps.views import coin_tables

    exact = policies.named(policy, **given(rules))
    with progress_bar("Playing") as advance:
        tally = simulation.simulate(exact.game, exact.policy, games, seed, advance)
    if as_json:
        print_json(coin_tables.simulated_json(exact, tally, seed))
    else:
        results().print(coin_tables.simulated(policy, exact, tally, seed))


@command.command()
@click.option(
    "--method",
    type=click.Choice(["afterstate", "montecarlo"]),
    default="afterstate",
    show_default=True,
    help="Learn the worth of scores, or of choices as the demo did.",
)
@click.option("--games", type=int, help="How many to learn from.  [default: 3,000,000; montecarlo: 2,940]")
@click.option("--out", type=FILE, help="Save the network in this file.")
@seed_option
@rule_options
@json_option
def train(method: str, games: int | None, out: Path | None, seed: int, as_json: bool, **rules: int | None) -> None:
    """Train a network by playing, and mark its policy exactly."""
    from rps.coin import saved, training
    from rps.coin.game import Game
    from rps.views import coin_tables

    claim_standard_output(out, as_json)
    if out:
        check_output(out, COIN_NETWORK)
    with progress_bar("Training") as advance:
        result = training.train(Game(**given(rules)), method, seed, games, advance)
    if out:
        saved.save(result.learner, out)
        wrote(out)
    if as_json:
        print_json(coin_tables.trained_json(result))
    else:
        results().print(coin_tables.trained(result))


@command.command()
@click.argument("file", type=FILE, required=False)
@click.option("--out", type=FILE, required=True, metavar="PICTURE", help="A .png, .svg, .pdf or .jpg file.")
@rule_options
@json_option
def plot(file: Path | None, out: Path, as_json: bool, **rules: int | None) -> None:
    """Draw the exact answers, beside those learnt in FILE."""
    from rps.coin import exact, saved
    from rps.coin.game import Game
    from rps.views import coin_picture, coin_tables
    from rps.views.pictures import check_picture

    check_picture(out, [file])
    learner = saved.load(file, **given(rules)) if file else None
    optimal = exact.solve(learner.game if learner else Game(**given(rules)))
    coin_picture.draw(optimal, learner, out)
    wrote(out)
    if as_json:
        print_json(coin_tables.bars_json(optimal, learner))
