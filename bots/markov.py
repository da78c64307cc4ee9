"""Counts what follows your last few moves, and beats it.

A Markov chain, and a short example of a counting bot. Old counts fade, so it follows a change of habit.
"""

import random
from collections import defaultdict
from collections.abc import Callable

BEATS = {"R": "P", "P": "S", "S": "R"}


def make_player(*, memory: int = 2, decay: float = 0.9) -> Callable[[str], str]:
    if type(memory) is not int or not 1 <= memory <= 10:
        raise ValueError(f"memory must be a whole number from 1 to 10, not {memory!r}")
    if type(decay) not in (int, float) or not 0 <= decay <= 1:
        raise ValueError(f"decay must be a number from 0 to 1, not {decay!r}")

    followers: defaultdict[str, dict[str, float]] = defaultdict(lambda: dict.fromkeys("RPS", 0.0))
    recent = ""

    def player(prev_play: str) -> str:
        nonlocal recent
        if prev_play:
            counts = followers[recent]
            for move in counts:
                counts[move] *= decay
            counts[prev_play] += 1
        recent = (recent + prev_play)[-memory:] if prev_play else ""

        counts = followers[recent]
        most = max(counts.values())
        return BEATS[random.choice([move for move in counts if counts[move] == most])]

    def explain() -> str:
        lines = [f"What followed the opponent's last {memory} moves, with recent rounds counting most"]
        lines.append(f"{'after':{max(memory, 7)}}      R      P      S  so it plays")
        for run in sorted(followers, key=lambda run: (len(run), run)):
            counts = followers[run]
            if most := max(counts.values()):
                shares = "".join(f"{count / sum(counts.values()):7.0%}" for count in counts.values())
                replies = " or ".join(BEATS[move] for move in counts if counts[move] == most)
                lines.append(f"{run or '(start)':{max(memory, 7)}}{shares}  {replies}")
        return "\n".join(lines)

    player.explain = explain  # type: ignore[attr-defined]
    return player


player = make_player()
