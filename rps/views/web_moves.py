"""Pack as many of a tournament's moves as a web page can carry. page/moves.js unpacks them."""

import base64
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from rps import rules
from rps.records import Match, Pair, Pairing
from rps.results.plan import Plan

BUDGET = 9_000_000
"""Bytes of the page that matches may take."""
MOST_MATCHES = 1000
"""Of one pairing: a longer menu is slow to build, and nobody reads it."""

# A round is one of nine, and 9**5 just fits in 16 bits. Base64 makes that 8 bytes for 15 rounds.
_PLACES = 9 ** np.arange(5, dtype="<u2")
_ROUNDS_A_BYTE = 15 / 8
_BYTES_OF_COUNTS = 100
_DIGITS = bytes.maketrans(rules.MOVES.encode(), bytes(range(3)))

Packed = dict[str, Any]


class MatchSource(Protocol):
    """A results file, or the same under aliases."""

    def matches(self, pairs: Iterable[Pair], numbers: range, with_moves: bool = False) -> Iterator[Match]: ...


@dataclass(frozen=True)
class Replays:
    matches: list[list[Packed]]
    """For each pairing, its first matches."""
    rounds: int
    """How much of a match is kept: all of it, unless one match of each pairing is already over the budget."""


def pack(moves: Pair) -> str:
    mine, theirs = (np.frombuffer(side.encode().translate(_DIGITS), np.uint8) for side in moves)
    rounds = np.zeros(len(mine) + -len(mine) % len(_PLACES), np.uint8)
    rounds[: len(mine)] = 3 * mine + theirs
    return base64.b64encode((rounds.reshape(-1, len(_PLACES)) @ _PLACES).astype("<u2").tobytes()).decode()


def replays(plan: Plan, pairings: Sequence[Pairing], stored: MatchSource) -> Replays:
    """One more match of every pairing at a time, so that each gets the same share however large its matches are."""
    share = BUDGET // max(1, len(pairings)) - _BYTES_OF_COUNTS
    rounds = min(plan.settings.rounds, max(1, int(share * _ROUNDS_A_BYTE)))
    kept: list[list[Packed]] = [[] for _ in pairings]
    spent = 0
    for depth in range(min(plan.matches, MOST_MATCHES)):
        layer = []
        for pairing, matches in zip(pairings, kept, strict=True):
            # An unfinished tournament has gaps in its numbers, and a running one has more than `pairing` counts.
            later = range(matches[-1]["number"] + 1 if matches else 1, plan.matches + 1)
            if depth < pairing.matches and (match := next(stored.matches([pairing.players], later, True), None)):
                packed = _packed(match, rounds)
                spent += len(json.dumps(packed, separators=(",", ":")))
                if depth and spent > BUDGET:
                    return Replays(kept, rounds)
                layer.append((matches, packed))
        for matches, packed in layer:
            matches.append(packed)
    return Replays(kept, rounds)


def _packed(match: Match, rounds: int) -> Packed:
    forfeits = [{"player": f.player, "round": f.round, "reason": f.reason} for f in match.forfeits]
    return {
        "number": match.number,
        "wins": [match.wins, match.losses],
        "moves": pack((match.moves[0][:rounds], match.moves[1][:rounds])),
    } | ({"forfeits": forfeits} if forfeits else {})
