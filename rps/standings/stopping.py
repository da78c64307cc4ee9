"""How many runs of freeCodeCamp's test a bot needs before its verdict is clear. docs/challenge.md has the error rates.

The rule reads only the runs, in their order, so a seed repeats it whatever the machine or the number of cores.
"""

import math
from collections.abc import Sequence
from typing import Literal

from rps.records import Match
from rps.standings.intervals import deviation

OPPONENTS = ("abbey", "kris", "mrugesh", "quincy")
"""In the order of freeCodeCamp's test."""
PASS_MARK = 60
LOOKS = (3, 6, 10, 16, 24, 32, 40, 48, 56, 64)
"""The numbers of runs after which play may stop."""

Run = Sequence[Match]
"""One instance's matches against the opponents in turn, as far as it lived."""
Chance = Literal["none", "sets", "any"]
"""What a bot's source may draw on: nothing, only the order of sets, or anything."""

# Wald's test between a bot that is reliable and one that is not, on either side of nine runs in ten.
_RELIABLE, _UNRELIABLE = 0.96, 0.75
_ACCEPT, _REJECT = math.log(50), -math.log(200)
_FIRST_MARGIN_LOOK, _DEVIATIONS = 6, 3


def is_won(match: Match) -> bool:
    return not match.forfeits and (match.win_rate or 0) >= PASS_MARK


def is_passed(run: Run) -> bool:
    return len(run) == len(OPPONENTS) and all(map(is_won, run))


def verdict_of(passes: int, runs: int) -> Literal["pass", "lucky", "fail"]:
    return "pass" if 10 * passes >= 9 * runs else "lucky" if 10 * passes >= runs else "fail"


def is_counted_out(passes: int, runs: int) -> bool:
    """Is the verdict clear from the count alone? This assumes nothing about the bot."""
    passing, failing = _evidence(passes, runs - passes), _evidence(runs - passes, passes)
    return max(passing, failing) >= _ACCEPT or max(passing, failing) <= _REJECT or runs >= LOOKS[-1]


def _evidence(hits: int, misses: int) -> float:
    return hits * math.log(_RELIABLE / _UNRELIABLE) + misses * math.log((1 - _RELIABLE) / (1 - _UNRELIABLE))


def is_clear(runs: Sequence[Run], chance: Chance) -> bool:
    passes = sum(map(is_passed, runs))
    if is_counted_out(passes, len(runs)) or all(any(f.timed_out for f in run[-1].forfeits) for run in runs):
        return True
    # Until it meets mrugesh, who breaks ties by the order of a set, such a bot's every run is the same.
    if chance == "none" and not passes and not all(map(is_won, runs[0][: OPPONENTS.index("mrugesh")])):
        return True
    if len(runs) < _FIRST_MARGIN_LOOK:
        return False
    columns = [[run[place] for run in runs if place < len(run)] for place in range(len(OPPONENTS))]
    if passes == len(runs):
        # A bot that draws lots may crash once in a while, and no margin warns of that.
        return chance != "any" and all(_bounds(column)[0] >= PASS_MARK for column in columns)
    # Nor does a margin say anything of lots that have not yet changed a move.
    has_shown_its_spread = chance != "any" or len({run[0].moves for run in runs}) > 1
    is_short = any(len(column) == len(runs) and _bounds(column)[1] < PASS_MARK for column in columns)
    return not passes and has_shown_its_spread and is_short


def _bounds(matches: Sequence[Match]) -> tuple[float, float]:
    rates = [match.win_rate or 0 for match in matches]
    mean, margin = math.fsum(rates) / len(rates), _DEVIATIONS * (deviation(rates) or 0)
    return mean - margin, mean + margin
