"""Everything that might foretell a move.

A clue sorts the rounds into cases, such as "after a win", and gives a move to count from, such as the rival's last.
In its words, `{own}` and `{rivals}` are possessives and `{rival_plays}` is a subject and verb.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rps.habits.history import UNKNOWN, History, Ints
from rps.rules import MOVES, NAMES

LONGEST_CYCLE = 64
_WINDOWS = (*range(3, 21), 25, 30, 40, 50, 100, None)
_WORDS = list(NAMES.values())
_OUTCOMES = ("a tie", "a win", "a loss")  # By (my move - theirs) % 3.
_MANY_OUTCOMES = ("ties", "wins", "losses")
_ONE_HOT = np.eye(3, dtype=np.intp)


class Cases(NamedTuple):
    which: Ints
    words: Sequence[str]
    cost: float
    """How far-fetched it is, in nats of evidence. Of two clues that fit alike, the cheaper is told."""
    topic: str = ""
    reacts: bool = False
    """It looks at the rival's moves."""


class Origin(NamedTuple):
    """The move to count from."""

    moves: Ints
    words: str
    cost: float
    reacts: bool = False
    cycle: tuple[int, ...] = ()
    size: int = 1
    """The cases that it stands for, if it is a table that fills itself as the match goes on."""


@dataclass(frozen=True, eq=False)
class Clue:
    codes: NDArray[np.uint8]
    """For each round, 3 times its case plus the steps from the origin to the move. One more case holds the unknown."""
    cases: Sequence[str]
    topic: str
    origin: str
    cycle: tuple[int, ...]
    size: int
    cost: float
    reacts: bool


def clues(history: History) -> Iterator[Clue]:
    zeros = np.zeros_like(history.mine)
    always, rock = Cases(zeros, [""], 0), Origin(zeros, "", 0)
    their_last = Origin(history.ago(history.theirs, 1), "{rivals} last move", 3, reacts=True)
    own_last = Origin(history.ago(history.mine, 1), "{own} last move", 3.5)
    for origin in (rock, their_last, own_last):
        yield _clue(history, always, origin)
    # Given the outcome, either last move tells the other, and "after a win you repeat" is how people say it.
    for cases, origin in product(_situations(history), (rock, own_last._replace(cost=2.5), their_last)):
        yield _clue(history, cases, origin)
    for cases in _moves_played(history):
        yield _clue(history, cases, rock)
    for origins in (_cycles, _earlier_moves, _favourites, _followers):
        for origin in origins(history):
            yield _clue(history, always, origin)


def _clue(history: History, cases: Cases, origin: Origin) -> Clue:
    is_known = (cases.which != UNKNOWN) & (origin.moves != UNKNOWN)
    codes = np.where(is_known, 3 * cases.which + (history.mine - origin.moves) % 3, 3 * len(cases.words))
    cost, reacts = cases.cost + origin.cost, cases.reacts or origin.reacts
    return Clue(codes.astype(np.uint8), cases.words, cases.topic, origin.words, origin.cycle, origin.size, cost, reacts)


def _sides(history: History) -> list[tuple[Ints, str, bool]]:
    return [(history.theirs, "{rivals}", True), (history.mine, "{own}", False)]


def _situations(history: History) -> Iterator[Cases]:
    """Cases that name no move."""
    outcomes = (history.mine - history.theirs) % 3
    yield Cases(history.last(outcomes, 1), [f"after {word}" for word in _OUTCOMES], 3, "the last outcome", True)
    pairs = [f"after {first} and then {second}" for first, second in product(_OUTCOMES, repeat=2)]
    pairs[::4] = [f"after two {words} in a row" for words in _MANY_OUTCOMES]
    yield Cases(history.last(outcomes, 2), pairs, 5, "the last two outcomes", True)
    for length, times in ((2, "twice"), (3, "three times")):
        for moves, _, reacts in _sides(history):
            is_run = np.isin(history.last(moves, length), np.arange(3) * (3**length // 2))
            words = f"after {'{rival_plays}' if reacts else 'playing'} the same move {times}"
            yield Cases(np.where(is_run, 0, UNKNOWN), [words], 4 + length, reacts=reacts)
    for outcome, words in enumerate(_MANY_OUTCOMES):
        is_run = history.last(outcomes, 3) == 13 * outcome
        yield Cases(np.where(is_run, 0, UNKNOWN), [f"after three {words} in a row"], 7, reacts=True)
    lead = np.sign(history.totals((outcomes + 1) % 3 - 1))
    yield Cases(lead + 1, ["when behind", "when level", "when ahead"], 6, "the score", True)
    for period in range(2, 21):
        rounds = [f"in rounds {n}, {n + period}, {n + 2 * period} and so on" for n in range(1, period + 1)]
        yield Cases(history.place % period, rounds, 5 + math.log(period), f"the round, in a cycle of {period}")
    for parts in (2, 3, 4, 5, 10):
        span = int(history.place.max()) // parts + 1
        rounds = [f"in rounds {part * span + 1:,} to {(part + 1) * span:,}" for part in range(parts)]
        yield Cases(history.place // span, rounds, 6 + math.log(parts), "the stage of the match")


def _moves_played(history: History) -> Iterator[Cases]:
    for moves, whose, reacts in _sides(history):
        for count in range(1, 5):
            runs = (", ".join(run) for run in product(_WORDS, repeat=count))
            words = [f"after {'{rival_plays}' if reacts else 'playing'} {run}" for run in runs]
            topic = f"{whose} last {f'{count} moves' if count > 1 else 'move'}"
            yield Cases(history.last(moves, count), words, 3 + count, topic, reacts)
        for back in (2, 3):
            words = [f"when {whose} move {back} rounds ago was {word}" for word in _WORDS]
            yield Cases(history.ago(moves, back), words, 6 + back, f"{whose} move {back} rounds ago", reacts)
    rounds = 3 * history.mine + (history.mine - history.theirs) % 3
    words = [f"{verb} with {word}" for word, verb in product(_WORDS, ("tying", "winning", "losing"))]
    yield Cases(history.last(rounds, 1), [f"after {each}" for each in words], 4, "both sides' last moves", True)
    pairs = [f"after {first} and then {second}" for first, second in product(words, repeat=2)]
    yield Cases(history.last(rounds, 2, base=9), pairs, 7, "both sides' last two moves", True)


def _cycles(history: History) -> Iterator[Origin]:
    place, moves = history.place[history.finding], history.mine[history.finding]
    for period in range(2, LONGEST_CYCLE + 1):
        cycle = np.bincount(3 * (place % period) + moves, minlength=3 * period).reshape(-1, 3).argmax(axis=1)
        yield Origin(cycle[history.place % period], "", period * math.log(len(MOVES)), cycle=tuple(cycle.tolist()))


def _earlier_moves(history: History) -> Iterator[Origin]:
    for moves, whose, reacts in _sides(history):
        for back in range(2, 11 if reacts else LONGEST_CYCLE + 1):
            # Left unknown, the opening would favour a longer look back, for passing over a learner's first tries.
            earlier = history.ago(moves, back, before_the_start=0)
            yield Origin(earlier, f"{whose} move of {back} rounds ago", 5 + 2 * math.log(back), reacts)


def _favourites(history: History) -> Iterator[Origin]:
    for (moves, whose, reacts), window in product(_sides(history), _WINDOWS):
        counts = history.totals(_ONE_HOT[moves], window)
        span = f"of the last {window} rounds" if window else "so far"
        for sign, extreme in ((1, "most"), (-1, "least")):
            words = f"{whose} {extreme} frequent move {span}"
            yield Origin(_leader(history, sign * counts), words, 8 if window else 6, reacts)


def _followers(history: History) -> Iterator[Origin]:
    for (moves, whose, reacts), count in product(_sides(history), (1, 2, 3)):
        run = f"{whose} last {f'{count} moves' if count > 1 else 'move'}"
        situations, size = [history.last(moves, count)], 1 if reacts else 3**count
        latest = history.last_alike(moves, situations[0])
        yield Origin(latest, f"the move that last followed {run}", 8, reacts, size=size)
        if count == 1:  # Many bots take the "" of round 1 as a rock.
            situations.append(history.ago(moves, 1, before_the_start=0))
        for situation in situations:
            leader = _leader(history, history.totals_alike(_ONE_HOT[moves], situation))
            yield Origin(leader, f"the move that most often followed {run}", 7, reacts, size=size)


def _leader(history: History, counts: Ints) -> Ints:
    """The move with the highest count. A tie is settled as the side last settled it in this match, if it has."""
    rock, paper, scissors = counts.T
    top = np.maximum(np.maximum(rock, paper), scissors)
    leaders = (rock == top) + 2 * (paper == top) + 4 * (scissors == top)  # One bit for each move.
    first = np.array([0, 0, 1, 0, 2, 0, 1, 0])[leaders]
    is_clear = history.finding & (leaders == 1 << first)
    usual_step = np.bincount((history.mine - first)[is_clear] % 3, minlength=3).argmax()
    earlier = history.last_alike(history.mine, leaders)
    settled = (earlier - usual_step) % 3
    is_new_tie = (earlier == UNKNOWN) & (leaders != 1 << first)
    return np.select([is_new_tie, leaders >> settled & 1 == 1], [UNKNOWN, settled], first)
