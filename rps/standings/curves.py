"""Learning curves: how the shares of rounds won, tied and lost move as play goes on."""

from collections.abc import Sequence
from dataclasses import dataclass

from rps import rules
from rps.records import Match


@dataclass(frozen=True)
class Curves:
    rounds: list[int]
    """The round at which each point's window ends."""
    window: int
    shares: dict[str, list[float]]
    """Percentages, under `win`, `tie` and `loss`."""


def moving_rates(matches: Sequence[Match], points: int, end_to_end: bool) -> Curves:
    """Matches are averaged round by round, or put `end_to_end` when one instance learnt through them all."""
    moves = [match.moves for match in matches]
    if end_to_end:
        moves = [("".join(mine for mine, _ in moves), "".join(theirs for _, theirs in moves))]
    length = max(len(mine) for mine, _ in moves)
    points = min(points, length)
    ends = [length * (point + 1) // points for point in range(points)]
    window = max(min(length, 10), length // 20, -(-length // (points or 1)))
    curves = Curves(ends, window, {"win": [], "tie": [], "loss": []})
    for end in ends:
        mine, theirs = ("".join(pair[side][max(0, end - window) : end] for pair in moves) for side in (0, 1))
        wins, losses = rules.score(mine, theirs)
        for series, count in zip(curves.shares.values(), (wins, len(mine) - wins - losses, losses), strict=True):
            series.append(100 * count / len(mine))
    return curves
