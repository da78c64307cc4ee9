"""What shapes a match, and the limits on what may be asked for."""

import math
import os
from collections.abc import Collection
from dataclasses import dataclass
from typing import TypedDict

from rps.errors import RpsError

MAX_ROUNDS = 100_000_000
MAX_MATCHES = 1_000_000
MAX_MATCHES_IN_ALL = 100_000_000
MAX_ROUNDS_KEPT = 1_000_000_000
MAX_ENTRANTS = 5_000
MAX_PAIRINGS = 2_000_000
MAX_JOBS = 1024
MAX_FILE_BYTES = 10 * 2**20
MAX_BUNDLE_BYTES = 4 * 2**30
MAX_BUNDLE_FILES = 100_000
MAX_SEED = 2**64 - 1


def check_whole(name: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise RpsError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")


def check_choice(name: str, value: str, choices: Collection[str]) -> str:
    """The choice that is meant, in any letter case."""
    choice = str(value).strip().lower().replace("_", "-").replace(" ", "-")
    if choice not in choices:
        raise RpsError(f"{name} must be one of {', '.join(choices)}; not {value!r}.")
    return choice


def check_size(pairings: int, matches: int) -> None:
    if pairings > MAX_PAIRINGS:
        raise RpsError(f"That is {pairings:,} pairings, and the limit is {MAX_PAIRINGS:,}. Try --format swiss.")
    if pairings * matches > MAX_MATCHES_IN_ALL:
        raise RpsError(f"That is {pairings * matches:,} matches, and the limit is {MAX_MATCHES_IN_ALL:,}.")


def _check_seconds(name: str, value: object) -> None:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 < value < math.inf:
        raise RpsError(f"{name} must be a number of seconds above 0, not {value!r}.")


class Limits(TypedDict, total=False):
    """The keyword arguments that everything which plays hands on to `Settings`."""

    move_time: float
    load_time: float
    match_time: float | None
    memory: int
    sandbox: bool | None


@dataclass(frozen=True)
class Settings:
    """Everything, apart from the two entrants and its number, that can change the result of a match."""

    seed: int
    rounds: int = 1000
    move_time: float = 5.0
    load_time: float = 60.0
    match_time: float | None = None
    memory: int = 4096
    sandbox: bool | None = None
    """None confines a bot as far as the kernel can, True fully or not at all, and False leaves it free."""

    def __post_init__(self) -> None:
        check_whole("seed", self.seed, 0, MAX_SEED)
        check_whole("rounds", self.rounds, 1, MAX_ROUNDS)
        check_whole("memory (MiB)", self.memory, 32, 2**24)
        _check_seconds("move-time", self.move_time)
        _check_seconds("load-time", self.load_time)
        if self.match_time is not None:
            _check_seconds("match-time", self.match_time)
        if not isinstance(self.sandbox, bool | None):
            raise RpsError(f"sandbox must be true or false, not {self.sandbox!r}.")


def seed_or_drawn(seed: int | None) -> int:
    """A drawn seed has too many values for a bot to search them, and few enough digits to be typed."""
    return int.from_bytes(os.urandom(6)) if seed is None else seed
