"""A trained learner's file."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from rps.coin.game import Game
from rps.coin.learner import Learner
from rps.coin.training import METHODS, MOST_TARGET
from rps.errors import RpsError
from rps.files import COIN_NETWORK, write_whole
from rps.network import Network

FORMAT = "rps-coin"


def save(learner: Learner, path: Path) -> None:
    content = learner.network.save(FORMAT, {"method": learner.METHOD, **asdict(learner.game)})
    write_whole(path, content, COIN_NETWORK)


def load(path: Path, **rules: int) -> Learner:
    """`rules` are fields of `Game` that the user gave: they must be the ones that the learner trained on."""
    try:
        network, settings = Network.load(path, FORMAT)
    except ValueError as error:
        raise RpsError(str(error)) from None
    try:
        kind, game = METHODS[settings.pop("method")], Game(**settings)
        shape = kind.untrained(game, np.random.default_rng(0)).network.sizes
        whole = network.sizes == shape and game.target <= MOST_TARGET
    except (KeyError, RpsError, TypeError):
        whole = False
    if not whole:
        raise RpsError(f"{path} is damaged: its settings do not fit its network.")
    if asdict(game) | rules != asdict(game):
        raise RpsError(f"{path} was trained with --target {game.target} --max-coins {game.max_coins} only.")
    return kind(game, network)
