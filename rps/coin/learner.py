"""What the two learners have in common: the trained model, and the record of its training."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from rps.coin.game import Game, Policy
from rps.coin.simulation import Tally
from rps.network import Floats, Network


@dataclass(frozen=True)
class Round:
    """A batch of games, followed by training."""

    stage: str
    games: int
    from_start: Tally  # Only the games that began at 0-0.


@dataclass(frozen=True)
class Learner(ABC):
    game: Game
    network: Network

    METHOD: ClassVar[str]
    GAMES: ClassVar[int]  # How many it plays unless told otherwise.
    MOST_GAMES: ClassVar[int]
    ROUNDS: ClassVar[int]

    @classmethod
    @abstractmethod
    def untrained(cls, game: Game, rng: np.random.Generator) -> Self: ...

    @abstractmethod
    def train(self, games: int, rng: np.random.Generator) -> Iterator[Round]:
        """Play `games` games and learn from them, reporting after each round."""

    @abstractmethod
    def chances(self) -> Floats:
        """Its estimate of winning, by the scores and the choice; NaN for a choice that it never makes."""

    def policy(self) -> Policy:
        policy: Policy = np.nanargmax(self.chances(), axis=-1) + 1
        return policy

    def round_sizes(self, games: int) -> list[int]:
        return [(games + number) // self.ROUNDS for number in range(self.ROUNDS)]
