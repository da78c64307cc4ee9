"""Choose the clues that best account for a side's moves in half of the rounds, and measure them on the other half.

The choice is by minimum description length (Rissanen, 1978): a clue earns the nats that it saves in spelling out the
moves, and pays for itself and for each case that it uses. Each later clue is paid only for what those before it
leave unexplained, so one habit is not told again in other words.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rps.habits.clues import Clue, clues
from rps.habits.history import History, Ints

Floats = NDArray[np.float64]
MOST_HABITS = 3
_LEAST_EVIDENCE = 1.0
_LEAST_SHARE = 0.05
"""Of the first habit's evidence, for a later one."""
_DEVIATIONS = 2.0
"""How far above nothing the gain must be, on the rounds that measure it."""
_PLAIN_COST = 5.5
"""As far as a cycle of five."""
_PAYOFF = np.array([[0, 1, -1], [-1, 0, 1], [1, -1, 0]])  # By the move, and then the reply.


@dataclass(frozen=True)
class Finding:
    clue: Clue
    cases: list[int]
    """Those in which it holds, the clearest first."""
    counts: Ints
    """Over all rounds, by case and by steps from the origin."""
    replies: Ints
    """For each case, the best reply, in steps from the origin."""
    gain: float

    @property
    def is_exact(self) -> bool:
        return len(self.clue.cases) == 1 and not self.clue.cases[0] and np.count_nonzero(self.counts[0]) == 1


@dataclass(frozen=True)
class _Fit:
    clue: Clue
    evidence: float
    cases: Ints
    factors: Floats
    """For each code, how much likelier it is than was expected."""


def search(history: History) -> list[Finding]:
    if not len(history.place):
        return []
    candidates, rounds = list(clues(history)), np.flatnonzero(history.finding)
    chosen: list[Clue] = []
    least = _LEAST_EVIDENCE
    for _ in range(MOST_HABITS):
        chances = _chances(chosen, rounds)
        best = max((_fit(clue, rounds, chances) for clue in candidates), key=lambda fit: fit.evidence)
        if best.evidence < least:
            break
        least = max(least, _LEAST_SHARE * best.evidence)
        candidates.remove(best.clue)
        # An earlier clue that adds nothing to this one was only its shadow.
        chances = _chances([best.clue], rounds)
        chosen = [clue for clue in chosen if _fit(clue, rounds, chances).evidence >= least] + [best.clue]
    even = _chances([], rounds)
    findings = [finding for clue in chosen for finding in _measured(history, clue, _fit(clue, rounds, even).cases)]
    exact = next((finding for finding in findings if finding.is_exact), None)
    return [exact, *_twin(history, exact, candidates)] if exact else findings


def _chances(known: list[Clue], rounds: Ints) -> Floats:
    """Row k is each round's chance, by these clues, of the move that is k steps on from the one played."""
    chances = np.full((3, len(rounds)), 1 / 3)
    for clue in known:
        case, steps = np.divmod(clue.codes[rounds], 3)
        chances *= _fit(clue, rounds, chances).factors[case, (steps + np.arange(3)[:, None]) % 3]
        chances /= chances.sum(axis=0)
    return chances


def _twin(history: History, finding: Finding, candidates: list[Clue]) -> list[Finding]:
    """Against a rival that keeps to a pattern, answering it and keeping to a pattern too can be the very same moves."""
    plain = (clue for clue in candidates if clue.cost <= _PLAIN_COST and clue.reacts != finding.clue.reacts)
    others = (other for clue in plain for other in _measured(history, clue, np.zeros(1, np.intp)))
    return [other for other in others if other.is_exact][:1]


def _tally(clue: Clue, codes: Ints, weights: Floats | None = None) -> Ints:
    return np.bincount(codes, weights, 3 * len(clue.cases) + 3).reshape(-1, 3)


def _fit(clue: Clue, rounds: Ints, chances: Floats) -> _Fit:
    codes = clue.codes[rounds].astype(np.intp)
    seen = _tally(clue, codes)
    expected = sum(np.roll(_tally(clue, codes, row), steps, axis=1) for steps, row in enumerate(chances))
    factors = (seen + 0.5) / (expected + 0.5)
    saved = (seen * np.log(np.maximum(seen, 1) / np.maximum(expected, 1e-9))).sum(axis=1)
    worth = (saved - np.log(seen.sum(axis=1) + 1) - math.log(len(clue.cases)))[:-1]
    cases = np.argsort(-worth, kind="stable")[: np.count_nonzero(worth > 0)]
    factors[np.setdiff1d(np.arange(len(factors)), cases, assume_unique=True)] = 1
    # With enough rounds any detail is real, so many cases must also do clearly better than few.
    return _Fit(clue, worth[cases].sum() / max(len(cases), clue.size) ** 0.25 - clue.cost, cases, factors)


def _measured(history: History, clue: Clue, cases: Ints) -> Iterator[Finding]:
    """The finding, if its best reply wins beyond luck in the rounds that were kept back."""
    codes, kept = clue.codes.astype(np.intp), ~history.finding
    replies = (_tally(clue, codes[history.finding]) @ _PAYOFF).argmax(axis=1)
    case, steps = np.divmod(codes[kept], 3)
    payoffs = _PAYOFF[steps, replies[case]] * np.isin(case, cases)
    # Matches may be much alike, so the same round of all of them is one observation.
    by_place = np.bincount(history.place[kept], payoffs)
    if payoffs.sum() > _DEVIATIONS * np.linalg.norm(by_place):
        yield Finding(clue, cases.tolist(), _tally(clue, codes), replies, 1000 * float(payoffs.mean()))
