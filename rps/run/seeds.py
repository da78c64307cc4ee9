"""Every seed that a seat is given. Each is a one-way hash, so none gives away the run's seed or another's."""

from hashlib import blake2b

from rps.entrants.entrant import Entrant

HASH_SEEDS = 16
"""Matches whose numbers differ by a multiple of this have the same PYTHONHASHSEED, and may share a block."""


def _digest(*parts: object) -> bytes:
    return blake2b(ascii(parts).encode(), digest_size=16).digest()


def hash_seed(seed: int, number: int) -> int:
    return int.from_bytes(_digest("hash", seed, number % HASH_SEEDS)[:4])


def match_seeds(seed: int, a: Entrant, b: Entrant, number: int) -> tuple[int, int]:
    """The seeds of `a` and of `b`, which are the same whichever of the two is named first."""
    if b.key < a.key or (b.key == a.key and (b.source, str(b.path), b.copy) < (a.source, str(a.path), a.copy)):
        return match_seeds(seed, b, a, number)[::-1]
    digest = _digest("match", seed, a.key, b.key, number)
    return int.from_bytes(digest[:8]), int.from_bytes(digest[8:])
