"""Many simple predictors, weighed by a small fitted gate.

Each round, every predictor guesses a next move from the history: the opponent's, or ours as the
opponent might guess it. Some are whole second-guessing strategies, played from the opponent's seat.
Each has a record of how its guesses have lined up with what was then played.
A small network, the gate, reads these records and decides whom to trust and how to turn their guesses.
The bot plays the best reply, leaning to moves that keep the opponent predictable, and plays at random
while it is clearly losing.

All it knows of an opponent it learns within the match. The gate is one network applied to every
predictor alike. It sees records and confidences, never moves, and tuning/fit.py fits it.

A move is a cube root of 1: R is 1, P is TURN, S is TURN ** 2. A tally of moves is then one complex
number that points at the favourite, and "what beats it" is a multiplication. So one complex record,
the sum of played / guessed, scores a guess and both of its second guesses at once.

Matching history, mirroring and second-guessing come from Dan Egnor's Iocaine Powder (1999). Mixing many
contexts by online regression comes from Matt Mahoney's PAQ compressors.
"""

import math
import random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Complexes = NDArray[np.complex64]
Triple = tuple[float, float, float]  # for R, P and S

MOVES = "RPS"
TURN = complex(-0.5, math.sqrt(3) / 2)
ROOTS = (1 + 0j, TURN, TURN.conjugate())
THEM, US = 0, 1
SIDES = (THEM, US)
WHOSE = ("their", "our")
TINY = 1e-9  # keeps fading numbers from going subnormal, which is slow


def payoff(move: int, against: int) -> int:
    return (move - against + 1) % 3 - 1


# ---------------------------------------------------------------------------------------- predictors

# What a round leaves behind for contexts to use. A step is a move less the same side's move before.
MOVE, STEP, OUTCOME, CLOCK = 0, 2, 4, 5  # add THEM or US to MOVE and STEP
PERIODS = (4, 5, 6)
STREAMS = CLOCK + len(PERIODS)
DEPTH = 6


class Context(NamedTuple):
    """How many of the latest values of each stream a tally is filed under."""

    own: int = 0  # moves of the side being predicted
    other: int = 0
    own_steps: int = 0
    other_steps: int = 0
    outcomes: int = 0
    period: int = 0
    origin: str = ""  # count moves relative to the last "own" or "other" move
    wins_only: bool = False  # count only the moves that won, as a player that repeats its successes would

    def lengths(self) -> tuple[int, ...]:
        return self.own, self.other, self.own_steps, self.other_steps, self.outcomes


class Memory(NamedTuple):
    """What is left of a tally after a visit to its context, and after any round."""

    name: str
    visit: float
    round: float


ALL, RECENT, SLOW, FEW, LAST = MEMORIES = (
    Memory("all", 1, 1),
    Memory("recent", 1, 0.975),
    Memory("slowly fading", 1, 0.997),
    Memory("last few", 0.8, 1),
    Memory("last", 0.45, 1),
)
CONTEXTS = (
    Context(),
    *(Context(own=n) for n in range(1, DEPTH + 1)),
    *(Context(other=n) for n in (1, 2, 3, 4, 5)),
    *(Context(own=n, other=n) for n in (1, 2, 3, 4)),
    *(Context(own=own, other=other) for own, other in ((2, 1), (1, 2), (3, 2), (2, 3))),
    *(Context(own=own, other=other, wins_only=True) for own in (0, 1) for other in (0, 1)),
    *(Context(own_steps=n, origin="own") for n in (0, 1, 2, 3)),
    *(Context(other_steps=n, origin="other") for n in (0, 1, 2)),
    *(Context(outcomes=n, origin="own") for n in (1, 2)),
    Context(own_steps=1, outcomes=1, origin="own"),
    Context(own_steps=1, outcomes=2, origin="own"),
    *(Context(period=n, origin=origin) for n in PERIODS for origin in ("", "own", "other")),
)


def memories_for(context: Context, side: int) -> tuple[Memory, ...]:
    """The memories worth their time: a long context is visited too seldom for them to differ.

    Opponents seldom count our steps, and then only in a short context.
    """
    if context.period or context.wins_only:
        return () if side == US else (ALL,) if context.period else (FEW,)
    if not any(context.lengths()):
        return (ALL, RECENT, FEW) if context.origin else (ALL, RECENT, SLOW, FEW)
    if context.origin and side == US:
        return (ALL,) if sum(context.lengths()) == 1 else ()
    if context.origin:
        return (ALL, FEW) if context.outcomes else (ALL,)
    if context.own + context.other > 4 or context.other == 4:
        return (ALL,)
    return (ALL, RECENT, LAST) if context.other in (0, 1, context.own) else (ALL, LAST)


# Those that fade every round come first, so that they share one short stretch of the table.
TALLIES = [
    (side, context, memory)
    for memory in sorted(MEMORIES, key=lambda memory: memory.round)
    for side in SIDES
    for context in CONTEXTS
    if memory in memories_for(context, side)
]
# Each span, (newest, oldest) in rounds ago, is a predictor: single past moves, then windows.
SPANS = (*((n, n) for n in range(1, 7)), *((1, n) for n in (3, 5, 10, 20, 50, 100)))
THEIRS, OURS, BOTH = HISTORIES = ("their moves", "our moves", "both sides' moves")
LATEST, FIRST = ENDS = ("latest", "first")  # which of several equally long repeats
REPEATS = [(side, end, history) for end in ENDS for history in HISTORIES for side in SIDES]
REACH = 8192  # rounds searched for a repeat; bounds time and memory
RATES = (0.002, 0.01, 0.04)  # of the online regressions


class Rule(NamedTuple):
    """How a selector scores an option after a tie, a win and a loss: the share kept, and the points added."""

    name: str
    kept: Triple
    added: Triple = (0, 1, -1)


RULES = (
    Rule("payoff over 2 rounds", (0.6, 0.6, 0.6)),
    Rule("payoff over 5 rounds", (0.8, 0.8, 0.8)),
    Rule("strict payoff over 5", (0.8, 0.8, 0.8), (0, 6, -6)),
    Rule("payoff over 20 rounds", (0.95, 0.95, 0.95)),
    Rule("payoff", (0.997, 0.997, 0.997)),
    Rule("losses over 5 rounds", (0.8, 0.8, 0.8), (0, 0, -1)),
    Rule("wins, halved by a loss", (0.8, 0.997, 0.5), (0, 1, -0.3)),
    Rule("wins", (0.997, 0.997, 0.997), (0, 1, 0)),
    Rule("wins over 10 rounds", (0.9, 0.9, 0.9), (0, 1, 0)),
)
SHARPNESS = 1.5  # an option's weight is exp(SHARPNESS * score); as every score fades, a double holds it


class Predictor(NamedTuple):
    """The gate knows a predictor only by its kind and its style."""

    name: str
    kind: str
    style: str


def tally_predictor(side: int, context: Context, memory: Memory) -> Predictor:
    own, other = WHOSE[side], WHOSE[1 - side]
    labels = (f"{own} moves", f"{other} moves", f"{own} steps", f"{other} steps", "outcomes", "period")
    given = ", ".join(f"{label} {n}" for label, n in zip(labels, context, strict=False) if n)
    counted = "wins" if context.wins_only else {"": "moves", "own": "steps", "other": "replies"}[context.origin]
    name = f"{own} {counted} ({memory.name})" + (f" by {given}" if given else "")
    return Predictor(name, str(context), f"{own} {memory.name}")


def span_predictor(side: int, newest: int, oldest: int) -> Predictor:
    kind = f"move {oldest} back" if newest == oldest else f"last {oldest} moves"
    return Predictor(f"{WHOSE[side]} {kind}", kind, WHOSE[side])


def repeat_predictor(side: int, end: str, history: str) -> Predictor:
    kind = f"move after the {end} longest repeat of {history}"
    return Predictor(f"{WHOSE[side]} {kind}", kind, WHOSE[side])


# The predictors that a selector picks among. Each gives three options: its guess, and both second guesses.
LATEST_REPEATS = [repeat_predictor(side, LATEST, history) for history in HISTORIES for side in SIDES]
MENUS = {
    "one repeat": [repeat_predictor(US, LATEST, BOTH)],
    "repeats of both sides": [repeat_predictor(side, LATEST, BOTH) for side in SIDES],
    "repeats of each side": [repeat_predictor(THEM, LATEST, THEIRS), repeat_predictor(US, LATEST, OURS)],
    "the latest repeats": LATEST_REPEATS,
    "all repeats": [repeat_predictor(*repeat) for repeat in REPEATS],
    "short repeats": [tally_predictor(side, context, LAST) for side, context, memory in TALLIES if memory is LAST],
    "repeats and frequencies": [
        *LATEST_REPEATS,
        *(tally_predictor(side, Context(), memory) for memory in (ALL, RECENT) for side in SIDES),
        *(span_predictor(side, 1, 1) for side in SIDES),
    ],
}
PREDICTORS: list[Predictor] = []


def columns_for(predictors: list[Predictor]) -> slice:
    """Give these predictors the next columns."""
    PREDICTORS.extend(predictors)
    return slice(len(PREDICTORS) - len(predictors), len(PREDICTORS))


TALLY_COLUMNS = columns_for([tally_predictor(*tally) for tally in TALLIES])
SPAN_COLUMNS = columns_for([span_predictor(side, *span) for span in SPANS for side in SIDES])
REPEAT_COLUMNS = columns_for([repeat_predictor(*repeat) for repeat in REPEATS])
SELECTOR_COLUMNS = columns_for(
    [Predictor(f"their pick among {menu}, by {rule.name}", menu, rule.name) for rule in RULES for menu in MENUS]
)
REGRESSION_COLUMNS = columns_for(
    [Predictor(f"regression on all predictors, rate {rate}", str(rate), WHOSE[THEM]) for rate in RATES]
)
COLUMNS = len(PREDICTORS)
ONES = np.ones(COLUMNS, np.float32)


class Tallies:
    """Fading tallies of the move that followed each context, all in one table."""

    def __init__(self) -> None:
        # A tally's place in the table is linear in the history, so one product finds them all.
        self.strides = np.zeros((len(TALLIES), DEPTH * STREAMS + 1), np.float32)
        sizes, origins = [], []
        for strides, (side, context, _) in zip(self.strides, TALLIES, strict=True):
            size = 1
            streams = (MOVE + side, MOVE + 1 - side, STEP + side, STEP + 1 - side, OUTCOME)
            for stream, length in zip(streams, context.lengths(), strict=True):
                for age in range(length):
                    strides[age * STREAMS + stream] = size
                    size *= 3
            if context.period:
                strides[CLOCK + PERIODS.index(context.period)] = size
                size *= context.period
            sizes.append(size)
            origins.append({"own": side, "other": 1 - side, "": 2}[context.origin])
        self.places = np.cumsum([0, *sizes[:-1]])
        self.strides[:, -1] = self.places
        self.history = np.zeros(DEPTH * STREAMS + 1, np.float32)
        self.history[-1] = 1

        # An entry is a tally and its count. As one 16-byte item, it takes one fast lookup.
        self.table = np.zeros(sum(sizes), np.complex128)
        self.current = np.zeros(2 * len(TALLIES), np.complex64)
        fading = [memory.round for *_, memory in TALLIES if memory.round < 1]
        self.round_decay = np.repeat(np.array(fading, np.float32), 4 * np.array(sizes[: len(fading)]))
        self.fading = self.table.view(np.float32)[: len(self.round_decay)]
        self.visit_decay = np.repeat(np.array([memory.visit for *_, memory in TALLIES], np.complex64), 2)

        # By the pair of moves in a round: what each entry counts, and its origin in the next round.
        roots = np.array([(them, us, 1) for them in ROOTS for us in ROOTS], np.complex64)
        targets = roots.take([column for side, *_ in TALLIES for column in (side, 2)], axis=1)
        they_won = np.array([[payoff(them, us) == 1] for them in range(3) for us in range(3)])
        targets *= they_won | np.repeat([not context.wins_only for _, context, _ in TALLIES], 2)
        self.origins = roots.take([column for origin in origins for column in (origin, 2)], axis=1)
        self.additions = self.origins.conj()[:, None] * targets
        self.pair = 0

    def advance(self, now: int, them: int, us: int, out: Complexes) -> None:
        """Count the latest round, and write the tally and count of each new context to `out`."""
        pair, (their_last, our_last) = 3 * them + us, divmod(self.pair, 3)
        values = [them, us, (them - their_last) % 3, (us - our_last) % 3, payoff(us, them) + 1]
        values += [now % period for period in PERIODS]
        if now % 1000 == 0:
            self.fading += TINY
        entries = self.current * self.visit_decay + self.additions[self.pair, pair]
        self.table[self.places] = entries.view(np.complex128)
        self.fading *= self.round_decay
        self.history[STREAMS:-1] = self.history[: -1 - STREAMS]
        self.history[:STREAMS] = values
        self.pair, self.places = pair, self.strides.dot(self.history).astype(np.intp)
        self.current = self.table[self.places].view(np.complex64)
        np.multiply(self.current, self.origins[pair], out)


class Past:
    """The last REACH rounds, newest first: read by span, and searched for the longest repeat."""

    def __init__(self) -> None:
        self.symbols = np.zeros((len(HISTORIES), 2 * REACH), np.uint8)  # 0 is "not yet played"
        self.moves = np.zeros((2 * REACH, 4), np.float32)  # their root and ours, as real numbers
        self.head = REACH
        self.lengths = np.zeros((len(HISTORIES), 0), np.uint8)  # of the repeat that ends so many rounds ago
        self.ones = self.longest = self.lengths
        pairs = [(them, us) for them in range(3) for us in range(3)]
        self.symbols_of = np.array([[[them + 1], [us + 1], [3 * them + us + 1]] for them, us in pairs], np.uint8)
        self.moves_of = np.array(ROOTS, np.complex64)[pairs].view(np.float32)
        ages = np.arange(1, max(oldest for _, oldest in SPANS) + 1)
        self.spans = np.array([(newest <= ages) & (ages <= oldest) for newest, oldest in SPANS], np.float32)

    def advance(self, now: int, them: int, us: int, sums: Complexes, counts: Floats) -> None:
        """Add the latest round, and fill the columns of the spans and the repeats."""
        if self.head == 0:
            self.symbols[:, REACH:] = self.symbols[:, :REACH]
            self.moves[REACH:] = self.moves[:REACH]
            self.head = REACH
        if self.lengths.shape[1] < min(now, REACH):  # a short match pays only for a short search
            self.lengths = np.hstack([self.lengths, np.zeros((len(HISTORIES), 256), np.uint8)])
            self.ones, self.longest = np.full_like(self.lengths, 1), np.full_like(self.lengths, 40)
        head = self.head = self.head - 1
        lengths, latest, moves = self.lengths, self.symbols_of[3 * them + us], self.moves[head:]
        self.symbols[:, head : head + 1] = latest
        moves[0] = self.moves_of[3 * them + us]
        np.minimum(lengths, self.longest, out=lengths)
        lengths += self.ones
        lengths *= (self.symbols[:, head + 1 : head + 1 + lengths.shape[1]] == latest).view(np.uint8)
        ages = lengths.argmax(axis=1).tolist()
        purities = []
        for history in range(len(HISTORIES)):
            row = lengths[history].tobytes()
            length = row[ages[history]]
            ages.append(row.rfind(length))
            # A longer repeat counts as a purer tally: one move out of fewer.
            purities += [8 / (length + 0.5)] * len(SIDES)
        counts[REPEAT_COLUMNS] = purities * len(ENDS)
        sums[REPEAT_COLUMNS] = moves.take(ages, axis=0).view(np.complex64).ravel()
        sums[SPAN_COLUMNS] = self.spans.dot(moves[: self.spans.shape[1]]).view(np.complex64).ravel()


class Selectors:
    """What an opponent would play that follows whichever option on a menu has lately done best against us.

    There is one for each rule and menu. Its real rule will differ a little, so near leaders share the vote.
    """

    def __init__(self) -> None:
        offered = list(dict.fromkeys(predictor for menu in MENUS.values() for predictor in menu))
        self.columns = np.array([PREDICTORS.index(predictor) for predictor in offered])
        menus = np.array([[predictor in menu for menu in MENUS.values()] for predictor in offered])
        options = (np.arange(3)[:, None] + np.arange(3)) % 3  # the three moves that each guess leads to
        # An option's vote on each menu is a tally and a count. By predictor and guess, and then by option.
        entries = np.array([(root, 1) for root in ROOTS])[options]
        votes = (menus / menus.sum(axis=0) / 3)[:, None, None, :, None] * entries[:, :, None]
        self.votes = votes.reshape(3 * len(offered), 3, -1).copy().view(np.float64)
        self.firsts = 3 * np.arange(len(offered))
        # By our move, guess, option and rule.
        self.kept = [np.array([rule.kept for rule in RULES]).T[options - us] for us in range(3)]
        self.added = [SHARPNESS * np.array([rule.added for rule in RULES]).T[options - us] for us in range(3)]
        self.scores = np.zeros((len(offered), 3, len(RULES)))
        self.guesses = np.zeros(len(offered), np.intp)

    def advance(self, us: int, sums: Complexes, counts: Floats) -> None:
        """Score the options against our latest move, and fill the selectors' columns."""
        self.scores *= self.kept[us].take(self.guesses, axis=0)
        self.scores += self.added[us].take(self.guesses, axis=0)
        tallies = sums[self.columns]
        self.guesses = (np.arctan2(tallies.imag, tallies.real) * (3 / math.tau) + 3.5).astype(np.intp) % 3
        weights = np.exp(self.scores).reshape(-1, len(RULES))
        votes = self.votes.take(self.firsts + self.guesses, axis=0).reshape(len(weights), -1)
        picks, totals = weights.T.dot(votes).view(np.complex128).reshape(-1, 2).T
        # The count tells the gate how well the leader is doing: such an opponent often hides when none does well.
        counts[SELECTOR_COLUMNS] = merits = np.log1p(totals.real)
        sums[SELECTOR_COLUMNS] = picks * (merits / totals.real)


class Regressions:
    """Online regressions on the other predictors, for opponents that add up several influences."""

    def __init__(self) -> None:
        self.inputs = np.zeros((1, REGRESSION_COLUMNS.start), np.complex64)
        self.weights = np.zeros((len(RATES), REGRESSION_COLUMNS.start), np.complex64)
        self.outputs = [0j] * len(RATES)

    def advance(self, them: int, sums: Complexes, sizes: Floats) -> None:
        """Learn from their latest move, and fill the regressions' columns."""
        steps = [[(ROOTS[them] - output) * rate] for output, rate in zip(self.outputs, RATES, strict=True)]
        self.weights += np.array(steps, np.complex64).dot(self.inputs.conj())
        inputs = (sums / sizes)[: REGRESSION_COLUMNS.start]
        self.inputs = inputs[None]
        self.outputs = [z / math.hypot(0.9 * abs(z), 1) for z in self.weights.dot(inputs).tolist()]
        sums[REGRESSION_COLUMNS] = self.outputs


class Predictors:
    """All the predictors. Each has a column in `sums`, its tally, and in `counts`, the moves behind that."""

    def __init__(self) -> None:
        self.tallies, self.past = Tallies(), Past()
        self.selectors, self.regressions = Selectors(), Regressions()
        entries = np.zeros((COLUMNS, 2), np.complex64)  # laid out as the table of the tallies is
        self.tally_entries = entries[TALLY_COLUMNS].ravel()
        self.sums, self.counts = entries[:, 0], entries[:, 1].real
        self.counts[SPAN_COLUMNS] = [oldest - newest + 1 for newest, oldest in SPANS for _ in SIDES]

    def advance(self, now: int, them: int, us: int) -> Floats:
        """Learn from a round, and guess the next. Returns the sizes: the counts with one more, to divide by."""
        self.tallies.advance(now, them, us, self.tally_entries)
        self.past.advance(now, them, us, self.sums, self.counts)
        self.selectors.advance(us, self.sums, self.counts)
        sizes = self.counts + ONES
        self.regressions.advance(them, self.sums, sizes)
        return sizes


# ------------------------------------------------------------------------------- guesses and records

# A tally is read in several ways, because opponents do: in proportion, by its most and its least frequent
# move, by the move that it makes most profitable to expect, by how a fixed order would break a tie, and
# second-guessed in the way that has lately foretold our moves.
READINGS = 6
SHARE, MOST, LEAST, REPLY, TIE, TURNED = range(READINGS)
LEVEL = (ROOTS[0] - ROOTS[2]) / 2  # the TIE reading of a three-way tie
ANGLES = 1440

# Rows of the readings: their real parts, their imaginary parts, and what a record weighs them by.
IMAGINARY = READINGS  # add it to a reading
GUESS_ROWS = slice(2 * READINGS)
OPINION, SQUARED_SHARE, CONSTANT = range(2 * READINGS, 2 * READINGS + 3)
READING_ROWS = CONSTANT + 1

SURPRISE = 2  # beside THEM and US: the opponent's move less our forecast of it
# (reading, what it is compared with, decay). Records against our own moves show which predictor an
# opponent that picks among predictors would follow; that of TURNED, whether it picks among this one at all;
# those against SURPRISE, what the gate is missing.
RECORDS = (
    *((MOST, THEM, decay) for decay in (0.6, 0.9, 0.975, 0.998)),
    *((SHARE, THEM, decay) for decay in (0.96, 0.998)),
    (LEAST, THEM, 0.99),
    (TIE, SURPRISE, 0.998),
    (TIE, THEM, 0.998),
    *((REPLY, THEM, decay) for decay in (0.9, 0.998)),
    *((MOST, US, decay) for decay in (0.9, 0.998)),
    (MOST, SURPRISE, 0.95),
    (SHARE, SURPRISE, 0.995),
    (MOST, US, 0.97),
    (TURNED, THEM, 0.995),
)
TURNING_RECORD = RECORDS.index((MOST, US, 0.9))

# Rows of the features, which are all that the gate sees: the records, real parts first; how sure the
# predictor is; and how the match is going.
RECORD_ROWS = slice(2 * len(RECORDS))
SIZE, LENGTH, LEAD, PURITY, HAS_OPINION = range(RECORD_ROWS.stop, RECORD_ROWS.stop + 5)
MOOD_ROWS = slice(HAS_OPINION + 1, HAS_OPINION + 6)
FEATURES = MOOD_ROWS.stop


def readings_by_angle() -> Floats:
    """Columns by a tally's angle: the guesses, 1 for OPINION, and then the top's lead."""
    roots = np.array(ROOTS, np.complex64)[:, None]
    unit = np.exp(1j * np.linspace(-np.pi, np.pi, ANGLES + 1, dtype=np.float32))
    shares = (unit * roots.conj()).real
    readings = [unit]
    for merit in (shares, -shares, shares - shares[[2, 0, 1]]):
        best = merit > merit.max(axis=0) - 1e-4
        readings.append((best * roots).sum(axis=0) / best.sum(axis=0))
    best = shares > shares.max(axis=0) - 1e-4
    first, last = roots[best.argmax(axis=0), 0], roots[2 - best[::-1].argmax(axis=0), 0]
    readings.append((first - last) / 2 - LEVEL)  # a level tally has no angle, so LEVEL is added back later
    readings.append(np.zeros_like(unit))  # TURNED depends on more than the angle
    lead = 2 * shares.max(axis=0) + shares.min(axis=0)
    return np.vstack([np.real(readings), np.imag(readings), np.ones_like(lead), lead]).astype(np.float32)


def scoring_terms() -> Floats:
    """The matrix that turns readings into additions to the records, as a sum of eight terms.

    Their factors are the real and imaginary parts of THEM, US, SURPRISE and 1. An addition has three parts:
    real, imaginary, and the weight of the guess.
    """
    terms = np.zeros((4, 2, 3, len(RECORDS), READING_ROWS), np.float32)
    *targets, ((_, _, weight), _) = terms
    for row, (reading, target, decay) in enumerate(RECORDS):
        (real, imaginary), scale = targets[target], (1 - decay) ** 0.25
        real[0, row, reading] = imaginary[0, row, IMAGINARY + reading] = real[1, row, IMAGINARY + reading] = scale
        imaginary[1, row, reading] = -scale
        if reading in (TIE, TURNED):
            weight[row, CONSTANT] = 0.3  # their sizes are not counted, so take a typical one
        else:
            weight[row, SQUARED_SHARE if reading == SHARE else OPINION] = 1
            weight[row, CONSTANT] = (1 - decay) / 2  # holds the weight at 1/2 or more
    return terms.reshape(8, -1)


class Records:
    """For each predictor, fading sums of played / guessed. It fills the RECORD_ROWS of the features."""

    def __init__(self, features: Floats) -> None:
        self.terms = scoring_terms()
        self.sums = np.zeros((3 * len(RECORDS), COLUMNS), np.float32)
        self.decays = self.sums + np.array([[decay] for *_, decay in RECORDS] * 3, np.float32)
        self.real, self.imaginary, self.weight = self.sums.reshape(3, -1)
        self.weight[:] = 0.5
        self.real_scores, self.imaginary_scores = features[RECORD_ROWS].reshape(2, -1)

    def advance(self, them: int, us: int, forecast: complex, readings: Floats) -> None:
        factors = np.array((ROOTS[them], ROOTS[us], ROOTS[them] - forecast, 1), np.complex64)
        self.sums *= self.decays
        self.sums += factors.view(np.float32).dot(self.terms).reshape(len(self.sums), -1).dot(readings)
        # Dividing by the spread that luck alone would give makes rare and frequent guessers comparable.
        spread = np.sqrt(self.weight)
        np.divide(self.real, spread, self.real_scores)
        np.divide(self.imaginary, spread, self.imaginary_scores)


class Reader:
    """Turns tallies into `readings`, and fills the rows of the features from SIZE to HAS_OPINION."""

    def __init__(self, features: Floats) -> None:
        self.by_angle = readings_by_angle()
        self.readings = np.zeros((READING_ROWS, COLUMNS), np.float32)
        self.readings[CONSTANT] = 1
        # Making a view costs as much as the arithmetic on it, so these are made once.
        self.rows, self.features = list(self.readings), list(features)
        self.varying, self.unbounded = self.readings[:CONSTANT], features[SIZE : LEAD + 1]

    def read(self, sums: Complexes, sizes: Floats) -> None:
        rows, features = self.rows, self.features
        angle = np.arctan2(sums.imag, sums.real) * (ANGLES / math.tau) + (ANGLES / 2 + 0.5)
        self.by_angle.take(angle.astype(np.intp), axis=1, out=self.varying, mode="clip")
        length = np.add(np.abs(sums), TINY, features[LENGTH])
        opinion = np.divide(length, length + 0.01, features[HAS_OPINION])  # an empty or level tally has none
        share = np.divide(length, sizes, features[PURITY])
        np.multiply(length, rows[SQUARED_SHARE], features[LEAD])  # that row came with the top's lead in it
        features[SIZE][:] = sizes
        self.unbounded /= self.unbounded + 3

        self.varying *= opinion
        rows[TIE] += LEVEL.real
        rows[IMAGINARY + TIE] += LEVEL.imag
        rows[SHARE] *= share
        rows[IMAGINARY + SHARE] *= share
        np.multiply(share, share, rows[SQUARED_SHARE])
        real, imaginary = rows[MOST], rows[IMAGINARY + MOST]
        cosine, sine = features[TURNING_RECORD], features[len(RECORDS) + TURNING_RECORD]
        np.subtract(real * cosine, imaginary * sine, rows[TURNED])
        np.add(real * sine, imaginary * cosine, rows[IMAGINARY + TURNED])


class Mood:
    """How the match is going."""

    def __init__(self) -> None:
        self.rounds = self.score = 0
        self.form = self.standing = 0.0  # our payoff, over about 10 and about 200 rounds
        # The forecast's error, as seen along the forecast. The real part is negative when it is too sure,
        # and the imaginary part when the opponent foresees our reply and beats it.
        self.error = 0j

    def advance(self, them: int, us: int, forecast: complex) -> tuple[float, ...]:
        """Returns the MOOD_ROWS of the features."""
        gain = payoff(us, them)
        self.rounds += 1
        self.score += gain
        self.form = 0.9 * self.form + gain
        self.standing = 0.995 * self.standing + gain
        self.error = 0.985 * self.error + (ROOTS[them] - forecast) * forecast.conjugate() / (abs(forecast) + 0.05)
        errors = math.tanh(self.error.real / 10), math.tanh(self.error.imag / 10)
        return self.form / 5, math.tanh(self.standing / 40), 30 / (30 + self.rounds), *errors


class Panel:
    """What the gate works on: `guesses` and `features`, with a column for each predictor."""

    def __init__(self) -> None:
        self.features = np.zeros((FEATURES, COLUMNS), np.float32)
        self.predictors, self.mood = Predictors(), Mood()
        self.records, self.reader = Records(self.features), Reader(self.features)
        self.guesses = self.reader.readings[GUESS_ROWS]
        self.mood_rows = self.features[MOOD_ROWS].T

    def advance(self, them: int, us: int, forecast: complex) -> None:
        """Learn from a round, and guess the next."""
        self.mood_rows[:] = self.mood.advance(them, us, forecast)
        self.records.advance(them, us, forecast, self.reader.readings)
        sizes = self.predictors.advance(self.mood.rounds, them, us)
        self.reader.read(self.predictors.sums, sizes)


# ------------------------------------------------------------------------------------------ the gate


def one_hot(labels: list[str]) -> Floats:
    """A row for each different label, with a 1 in the columns that have it."""
    return np.array([[label == other for other in labels] for label in dict.fromkeys(labels)], np.float32)


HIDDEN = 32
HEADS = 3  # the last gives the lures, and the others the forecast
TRAITS = np.vstack([one_hot([p.kind for p in PREDICTORS]), one_hot([p.style for p in PREDICTORS])])
SHAPES = (
    (HIDDEN, FEATURES),
    (HIDDEN, len(TRAITS)),
    (HIDDEN, HIDDEN),
    (HEADS * (1 + 2 * READINGS), HIDDEN),
)
WEIGHT_COUNT = sum(rows * columns for rows, columns in SHAPES)
WEIGHT_STEP = 1 / 48  # a stored weight is a signed byte times this


class Layers(NamedTuple):
    """The gate's weights, as views of one flat array."""

    features: Floats
    traits: Floats
    middle: Floats
    heads: Floats


def layers_of(weights: Floats) -> Layers:
    if len(weights) != WEIGHT_COUNT:
        raise ValueError(f"the gate needs {WEIGHT_COUNT} weights and has {len(weights)}: refit it with tuning/fit.py")
    parts = np.split(weights, np.cumsum([rows * columns for rows, columns in SHAPES[:-1]]))
    return Layers(*(part.reshape(shape) for part, shape in zip(parts, SHAPES, strict=True)))


def products_to_results() -> Floats:
    """Maps sums of (part of a factor) * (part of a guess) to three logits and three lures.

    Each is how far factor * guess points at that move.
    """
    parts = np.outer([1, 1j], [1, 1j])
    head = np.array([np.kron((parts / root).real, np.eye(READINGS)).ravel() for root in ROOTS])
    return np.kron([[1] * (HEADS - 1) + [0], [0] * (HEADS - 1) + [0.3]], head).astype(np.float32)


TO_RESULTS = products_to_results()
EVEN = (1 / 3, 1 / 3, 1 / 3)


def softmax(a: float, b: float, c: float) -> Triple:
    top = max(a, b, c)
    a, b, c = math.exp(a - top), math.exp(b - top), math.exp(c - top)
    total = a + b + c
    return a / total, b / total, c / total


class Gate:
    """Two ReLU layers, run on each predictor. Each head gives it a say, and a factor for each reading."""

    def __init__(self, weights: Floats) -> None:
        self.layers = layers_of(weights)
        self.priors = self.layers.traits @ TRAITS
        self.floor = np.zeros_like(self.priors)  # np.maximum is faster with an array than with 0
        self.factors = np.zeros((HEADS * 2 * READINGS, COLUMNS), np.float32)
        self.odds: Triple = EVEN  # of the opponent's next move
        self.lures: list[float] = [0.0] * 3  # what each of our moves should add to later rounds

    def run(self, features: Floats, guesses: Floats) -> None:
        hidden = self.layers.features.dot(features)
        hidden += self.priors
        hidden = self.layers.middle.dot(np.maximum(hidden, self.floor, out=hidden))
        outputs = self.layers.heads.dot(np.maximum(hidden, self.floor, out=hidden))
        says = np.exp(np.minimum(outputs[:HEADS], 60))
        says /= says.dot(ONES)[:, None] + 1  # the 1 lets a head abstain when it trusts nobody
        self.factors = (outputs[HEADS:].reshape(HEADS, -1, COLUMNS) * says[:, None]).reshape(-1, COLUMNS)
        results = TO_RESULTS.dot(self.factors.dot(guesses.T).ravel()).tolist()
        self.odds, self.lures = softmax(*results[:3]), results[3:]

    def support(self, move: int, guesses: Floats) -> Floats:
        """What each predictor added to the logit of this move."""
        added: Floats = (TO_RESULTS[move].reshape(len(self.factors), -1).dot(guesses) * self.factors).sum(axis=0)
        return added


# ---------------------------------------------------------------------------------------- the player

TEMPERATURE = 0.01  # replies whose values are within about this are mixed
LURE = 1.0  # what the lures count for, beside the next round's payoff


class Baseline:
    """The opponent's long-run frequencies, which take over while they forecast better than the gate and than chance.

    Among so many predictors some always look good by luck, and that noise would drown a faint bias. But the
    reply to them is easy to read, so it is not worth making when there is no bias.
    """

    def __init__(self) -> None:
        self.odds: Triple = EVEN
        self.over_gate = self.over_chance = -4.0  # log-odds that these are better; bounded, so that they can turn
        self.weight = 0.0

    def advance(self, them: int, gate_odds: Triple) -> None:
        foreseen = self.odds[them] + TINY
        self.over_gate = min(6.0, max(-6.0, self.over_gate + math.log(foreseen / (gate_odds[them] + TINY))))
        self.over_chance = min(6.0, max(-6.0, self.over_chance + math.log(3 * foreseen)))
        self.weight = 1 / (1 + math.exp(-self.over_gate) + math.exp(-self.over_chance))
        rock, paper, scissors = self.odds
        self.odds = (
            rock + 0.002 * ((them == 0) - rock),
            paper + 0.002 * ((them == 1) - paper),
            scissors + 0.002 * ((them == 2) - scissors),
        )


class Match:
    """All that the bot knows of one match."""

    def __init__(self, weights: Floats) -> None:
        self.panel, self.gate, self.baseline = Panel(), Gate(weights), Baseline()
        self.plan: Triple = EVEN  # the chances we would like to play each move with
        self.chances: Triple = EVEN  # and those we do: the plan, unless we are hiding
        self.promise = 0.0  # what the plan would have earned, over about 100 rounds
        self.hiding = False

    def learn(self, them: int, us: int) -> None:
        rock, paper, scissors = self.gate.odds
        self.promise = 0.99 * self.promise + self.plan[them - 2] - self.plan[them - 1]
        self.baseline.advance(them, self.gate.odds)
        self.panel.advance(them, us, rock + paper * ROOTS[1] + scissors * ROOTS[2])
        self.gate.run(self.panel.features, self.panel.guesses)

    def decide(self, temperature: float, lure: float) -> None:
        """Set the chance of each of our moves."""
        plain, gated = self.baseline.weight / temperature, (1 - self.baseline.weight) / temperature
        odds, usual, lures, mood = self.gate.odds, self.baseline.odds, self.gate.lures, self.panel.mood
        # Move n beats move n - 1 and loses to move n - 2.
        values = [
            gated * (odds[n - 1] - odds[n - 2] + lure * lures[n]) + plain * (usual[n - 1] - usual[n - 2])
            for n in range(3)
        ]
        self.plan = softmax(*values)
        # Each bound is 2 to 2.5 deviations of what random play would give. The further behind we are,
        # the more the plan must promise, so an opponent cannot bait us out of hiding again and again.
        debt = -mood.score - 5 - 2 * math.sqrt(mood.rounds)
        self.hiding = (debt > 0 or mood.standing < -25) and self.promise < 12 + max(debt, 0)
        self.chances = EVEN if self.hiding else self.plan

    def explain(self) -> str:
        odds = ", ".join(f"{move} {odd:.0%}" for move, odd in zip(MOVES, self.gate.odds, strict=True))
        lines = [f"The gate expects from the opponent: {odds}."]
        if self.hiding:
            lines.append("It is losing, so it plays at random.")
        elif self.baseline.weight > 0.5:
            lines.append("Long-run frequencies have forecast better, so it answers those instead.")
        expected = int(np.argmax(self.gate.odds))
        lines.append(f"Most trusted of {COLUMNS} predictors, by their share of the case for {MOVES[expected]}:")
        trust = self.gate.support(expected, self.panel.guesses).clip(min=0)
        trust /= trust.sum() + TINY
        lines += [f"{trust[index]:5.0%}  {PREDICTORS[index].name}" for index in np.argsort(-trust)[:8].tolist()]
        return "\n".join(lines)


class Ensemble:
    """The player. Call it with the opponent's last move, or "" to start a match."""

    def __init__(self, weights: Floats, temperature: float = TEMPERATURE, lure: float = LURE) -> None:
        self.weights, self.temperature, self.lure = weights, temperature, lure
        self.match: Match | None = None  # made in round 1, so that the file loads quickly, and with any weights
        self.move = 0

    def __call__(self, prev_play: str) -> str:
        if not prev_play or self.match is None:
            self.match = Match(self.weights)
        else:
            self.match.learn(MOVES.index(prev_play), self.move)
            self.match.decide(self.temperature, self.lure)
        draw, (rock, paper, _) = random.random(), self.match.chances
        self.move = 0 if draw < rock else 1 if draw < rock + paper else 2
        return MOVES[self.move]

    def explain(self) -> str:
        return self.match.explain() if self.match and self.match.panel.mood.rounds else "No rounds seen yet."


def fitted_weights() -> Floats:
    return np.frombuffer(bytes.fromhex(WEIGHTS), np.int8).astype(np.float32) * np.float32(WEIGHT_STEP)


def make_player(temperature: float = TEMPERATURE, lure: float = LURE) -> Ensemble:
    if not temperature > 0:
        raise ValueError("temperature must be above 0")
    return Ensemble(fitted_weights(), temperature, lure)


# Written by tuning/fit.py.
WEIGHTS = """
01f2f915f803070728f80f18fc161ffb06fd020a13f4fffdfff700fb17fb01f6f0090f0bf4f4f60a0e270504fdfa0bbe1a60ea0cffff
ed0008f70f05fd00fbff00fae9fc25e80018faf70dfbfcfb15eef413f4f5da360bff0101fef4f4eb03f70b010f01fc05fc02f9fc0200
0dfeeb02fc0101f9fc070706fffb1ed5dfbc0efc08d8f9ff0511ebfc04edd01cf9010efffd00ff05fcf800fb2901f9f6dbeefccffaf6
13f20f020d10ee08ecfc120301fb03f51ce70dfd11b6effdcc020bffdefc04fe0519cef3280ae3ec05f6f4f3f4cb0e032bffd6180108
e5d6fdff0711f5cb042e071119fe0ddff8ebf61d0e0117d902f0220f0f04031bfc01e44a020b1ce60bfef8fcf800110afef6fb11f0f6
fc1b00f91605d515eff5f901031b1ef6e5e8250bf9040127efe211ff220bf00200f3e41ee6ff02f128cf0414fdff04fe0bfff1f4dc0a
f901dc370e13c7dff001fe13fd181feafb02020308f10ef010ed05f7fd060e050409040af004ee01f6eb0ffafe07f9fffe08f1f9fdfa
ff0705f101fffe08e10efaffe7fb204e0502fdfffd0008e0e8f50c000dfe05f90b0efcfe0b0e0fe8f902f50708d6fa03ee1a0cf9113a
fdf8eb0ce732e402fd010e24f3fa00f4f90111030f0262f5fb020203f7f90700111803eff80b01ef0e050ef6fe05ec0115f8f4fe02f9
fd09fe0af9fdeef9f6fff904f5fa0704ed0d1c0100f001f20213012308c5f90628e2f8f1f1fe0aecfffffff0021cfed9f200f20a1bfd
191801e2fe04f906160211ff030305f7f6d70bf914070af201d953fbd8c6080301ff14ddfd2d03000304110008f6d403fdfcfe05f601
0cf1fefffb1800ea07db0808052102eee1f70d0d0702fce60105dd1ae80d15f011050f0733f50409f4f60a1524f6dcf300f806030701
f7fc091fe422f5040103fd0200ec0916fe0eeb0cfafd02f6210cc4100501010ad9fe180701fcfffa0007ee18050716dcfd1027fdf2dc
e701fcfbef1504d3ea0b01000afcf812d608f602fb07cf18e600131300e8f8f8fa9e06fdfd0cffeff7fafe190d090608fd1e20bff9f3
0c071d000c35cd06f40612f21609fafd13f6ec041511fa1df8f9f9de06e5fef41804150302f6091d07b7de2af6fc1efd0109defffa00
fe0d16fcde040df606fa06f8f9040affe510071ee1061c100300fd1414e6f20b01f20ada062902df19e4ffebf629f9061ffc06efeef1
fb06bd1cfdfc1adef8ffe7f70de417070304f20406d209ee19f31afbd707120605fef6f605021af210f809e3f8fc05f20102ff0cfa0e
ed0300f40701fefb11e4fe18040bfe050efdf9ffdf05ff03fefefffbf2fff7f7fc03fef805fb09041eeeeabc0b01150302f8f9ec1de5
0bdf0312fffdff0410ffb0f508ff0bf029f3f4fa0f05000d02fc0a36fbf71cf9e8ffea00fc090100fb09ee22f90bfdf2e70a04fa0205
150007ff00091bfb060c0f10030ff20bfb0d0e0de6fa10dcf80436240af9fa05f7ebf1de080304fe11070c021a07ff03f3faeafffefa
fcf80600ff010e0eebfe25ca00101bfffd2a01fe09f1f803dc05f603f0fe160ff8f90cfcf5fb0910d61bfe04eb0402fb0bf8240dfa06
14f80500d8fcfe20f206fd29bfe6f94e2e06f40af7f9fa072a04fa00fd19fef8f3f6120e050a0ed8ebe80a1007140216e601ffe202fe
02f4f92ff4fb11e4ff070afaef0a290f01feff0801f7defde7eefef0fee901f6020407100ae9fdef00190af70006f8ea05dcf818df09
21fc0ff9cc14050005dfeae3fbf6f7e9060108f3fafef4fcf1f421e5fff90ffb01fb0fff02fa160f180af701ee070004f702f9fb0800
f9ff1f0ffe00fffc1d07f1f2ff02fe1b0a0cf9f6200f1900eaf323faec2509fbf403eaf406fbf7fa070a12e200fc12031bf30c07f70f
01e4ef00eff9fb08f6e52d0510fe01f3e62809c6e510f0ff0600ff1cf7f5fe00ff02f8fbfffe0501fff600020619ecf920e3f7f1f7fb
193bff06ff02fdf800f31000ff1e08fbed0700fffe0cea0303fb05f10420f6f809ece810f912fdec03171ffef2ef01fefef8f0f2e3f6
0211130f21ffef1cf8ef06ff080e070afdf4f1f50dfdfd0e11e7ecf80c0df30de9180ff7ed0cf4f80cf918ee07fafcfdf6fff7fa0303
fd20fdecee06f90c05f4f0ff02f412091ae3050c0507140500070bf9020b05fa11e8f502f60515ebf7fd05fd1801000f1e01160b0a00
1910fe0bf9eaed00fd1df108040510fefbffff0d110117fffa1cf30a07fb000afbfff6f2f3fef400ffff0efcfbfafc0cfffd0f0efb01
060408fdf9fdf9fffd04080000ffff02fef90ffff81414ecff06f8faf104040500000102f9f8fb0502fbf307fffaf2fb0c0aedf6ff1a
f001fa150301f7fb01fbfcf6fd08020711080d05fe0010150008fc150df80609faf4fef7fb050118fdf8f1fdeed7ecefdff9fef0faff
fe0402fd05f7f31afbf9ed031b11f505fdf1ff000e050008f5f30ef403f8fbe9fef10d0014f607f4f0fe0004fbfc010df1fb06fe02ff
fffa03eaf8fdf9ff04170bf9f4fef30d1cf9050109e0ec0dfe050304fd09f005fc0708f805f808171b200410011019fb07fefbdf0410
f4f6fd090501fcf503f9f816f807fbe403130cea060c04f812130700feeafd00fe050210f8080b0404150c1106f40304f9fb08fd04ef
f6f1f801ffec00f5fff9fef5f7f4f7eefa04eb02faecebf70ff9f41ef2f603f6f3eb0014fef00f02fe06110c01f807000502fff9f603
00fdf4f3d70001f6d9eeec050309f4f9fd07e600160a03f8f50307fbf7000ded0905e505081efcfd240ff8ff0d0919ebf20117f60ff4
100805fd0803e405fc1801ea2b0df2061107f6ef0bfeee050311f70efcfff9fa0400fe08ebf501ed0907f81c18fbfc0e11fa140df3fe
07f71bfde606f5fa0705080e0913fa02f810fce5161b1400eefa0ef9eff7f8f9fd010c0703fa06eaff07020f00fefefe03fd08f10c07
07fc0cfc1413ffe4de02fe11f6fa07f80af2100cf3edfd01fafe12fb350405e80cfb08f5ff020cf100fbf30ff105eef9fef5f801e0f8
ff0d0c11dc0011fe13f611e307f72815ebe9fe040cf7f1f12d05ec0eec08190724fe0401dff50006fbea0b18f80a1904f1040afd0412
f4fe0805f61105dc100b0605eafa290dffecfe0722e80f08f70206f90504f6eefbf4f0f4ff02fcfdfa08fdf81215f6f5f7f2090502f5
edf501fffa14faff13060612020f11010bf307f7f9ee0309171c0c04fdf1e9f8fef4edf9f4f1000c0a09041d1b161005090cef14e215
ff03f7f9edeff6240f13f91306fd150502000509020106090cef07ff07060c07020d05fffc0808ea2514fc04f410ebfef3eefbf908fe
f7feec0bf9edfff3fb0602fcfef205ff0dff05061efe0309f3fd06fbfbf8e9c4000c0312df0d160406fdf60606f003f707f0fbfef2fc
f604f5f9d90af804080eebfc081ef8f10708ff0f21f5fd06fe040502ec060e040100fc0408fa0fff0708f21922fdf5fefd0efeff1521
0af616fbfdfdf2fcfb0a00fbf605040dfbf9fa20041720e6090715f115080a0203ff070a03fe00fafe0408020301ff0202edf50d190c
140914f9eff813eefbfff5110beafa0efe0bfc190e050c02e8e4f4ec06141307f6f20b13f6fb0107f8f71215fdf21400f000fd03fe11
fb010eca080a14f40614050ff803fa0f10f1fefc08eeff0b01fcf5fbf302fcf8f4f71514e4fdfefc00edf2140805012108fd20fdfc11
0f0bfc12100af9fc06e4ff05fb0302f312f4ebeffc252716081c0dfef802eff0f30002fb06f1f4faf6fef6f00ff217f32be20c12150b
0afd0305f7e425e8ef0119fef600f5fffd05f9f1f9ecde0708040210200705060a20e5ecf3fa12e92bfe09faefdfdff813121a16101d
09fe07f90a05060b0dfff9f5f8f8f7e1f6f2ff00fd01fd02fb1224f9fbfc1c3105f8f7ff0dfc04fe0ff4e3fff51f02f70ae40a04100b
fbf5f9fb0a0712ffeaeb17f7eae9fe0b00151200fe09fb0801f6140b1af9f515eb080f0513100d071612200c12eff80cf601f8f3f4fa
0505f61c132001f9e8e4d9f9110311132212f7e3061d141003fbea180cf10bff0707090b04fdfa0d05fcfb05f9fc09fffbf8f2fa1b0a
f9fdfc0af5ed01fd00f401f600fc020509fdfeec0bf4fa10f2f3f001edf7f4040d050a07080a0ef40606f8fffdfbf6fcf1f60e00f409
f512f115ee15e3f7f401feedfef2f61deff9faf9050a0a01fe0502f203f200ec02010000f506fcfffa000afc1df3fc06fa0afb0302ff
fd0302040de5f5f5e6ea0b0aee01f0f7140ef70603080409ecff0c0dfe110704fbfdeae810f7f1f7f9eb03f40700fef3f7fce612fb18
04f71ffc000f0c130b0d010903030308090b0cf3fa06e2070c020e0b02060a03fb0ae705f507f403e0ebeefdf0f6f9ebfaedf711f917
fa00fe1bf80ceffbfff9f1fe05f4f8e9f5fdfd1cdc1120f7f5f70fee1bf9fbeeeffefff9e903f0eb1df1fa06fe00fff5fa0005f504fb
06f0f5fef90deef5f9f4f7fcfaf60bf3f7f20811f50704f2ee0cfdf207f8060302fb02f9f0f6f90e09fef024ee08050308fc03ee05fb
120f0507fafafbf0eff1e0f9f6f0e901f7f6ff0e11fe0508e708ff000502f9f1fdf3fa030a0af6f2e2fbf20306f4f301f7fcfc09f9fe
070efa0c0a02150b02000300fd01e6f800fa06fefae7f1f61716fbedf80af1050dfafc01f70c0e1b160d05ff0dfdf5ea08f7f5de2ee7
fde6f5f10213240afefb040a09070d070c0808050913f0fc01fb0a07fc000df213fff90a05f20e100d01050bfde5fafffd02f325fccd
e9faeb07140bfeecf5f3f9f2f3ebe81dfdf50711f2f70507f8f9fbf002112d04fc2e000ce818faeef50bfcfb21efefecef0509fd0f0a
040b0afafefaf40d0107f204fdf8fb06fcfe03f7ebecf0fefaf7fcf5faf600f8ff19faf5f800fb01fe060b0d0ffe0cfbe9f104f60300
06fd0606f8fbf6fcfef5f407fbf2f8190ae8eaf20beaf8ef06f10ef80af9fdf706f8f2f7faf91709fa0311fffc090f0d070bfef80bf5
fe1b06f5f400e604f702020305ee00000bf0fdf4f013f800e9f9f0040ef30f01fffd01fff8eb0bf902fe0106fcf3f701fcf209fe0efb
f8feecf0fef918f7f4fd1efefe0fe8eef3fd0c0500fafaeff6f8f6f4fef400eef0f00600fbf1fbf51b01f7f6e5070dff1600f50d0b08
08080a03141b0d33fb221cf6eef00cf61817f1f10a00070eff060700fd0d0bfd0b07fe0403f6f8ecfc28f1fef61eed25fb1cf60af3ff
090a1307fc13f4f1f10ff810f60d0afc03010ff6fbfc04050500020c0033f8f809f107fbf8f201fef0eaffef06f513f609f7f7e1f902
02f915041303f402fe04110003fd07f2f70cf2f1fbf2fef7f801fef2020cfafc03f3fafc0204e702f50002effff4ddf8021409fef4fe
fff50e0f040700faecf6fef507eafafc030522e8fcf6e1ff05ee0a0cf5141d16061c190bef13ff01fc031dfaecf9f9f9f9fe0607f905
080b0303fc050119f901020df40701040dfa020607fd01fcf4090704070904fde6fdff090d02f9f304f7fa06fdf7fe05e9faff0004f9
0b04f004fafa181310f10512180a0aeb15fdf40924f8fc13010602e7fd060602ff06f00ef8f9fcfffb0203fd08f312de2117130ff906
08e80b0209fa0aff010209f11af5fef1e5050f0a07fc0105f901f8fe090913f6eff512fdf5efecfdfff8fcfcf802fe04000b08ff010c
040efaf604fcfeef02f306f1f1f8071ff8fe031308fbfe05f6fc0004fdf5fef9fe04fff40ef80306f306f8f000f808fc05fefdf3f501
f902fc01f5fa0afb03ee0c05f30005fe07f3080a010504eff701e501060f031b12fc09fa01f5f1f20902ee07ff11fbf603121800e700
f909fdf9fcf727f600fbf300f1f60efef505031100f2ea1c06e1f5f70afd1a11ecf8f903fa03fdf6ecf2f8f5ec00f9080dfcf2f712f8
f9fb010e1cf2040004061700faf102f5ff042206ebf80112ee0402f213e812edf4f60de3030609fe280afd0807fcf4051c080b1207f1
0ee9fe0cf9f4f7fe04f9faf20afd02080af52218f0e60d2309f6fe05050b040ffbfef1f5fd030105f6f8f322fc070bf2e8e821f8ffe8
0a1700060417fc180beddafd0708fe1a11001d07f9f30117fef2eceef3fdf4f5fc180c080a090a0bfcfdf50a0521fb03f1f50412dff8
e811ff031010ee180f0efaf615f0f3fff2fe0b0dee04feeb00080b0528fdf41efa0eef140ef2fb0203040202ec081f140915e7ebfb04
f8e401ff192bf90a000124f7ed01f2f7091010f10a01e603ff06fd16fdff05fdeae307f426f2051ed9f5f5f90bf2fc0d0dfdfee711e3
03f4f1f9e5ff0913f8f1f315e60be2f2fcfe1a08e01b24efe8fff10a03230a210307fffbe4f9f3080deb0deb11f6010cd5fd01e90009
e0f318170409eb10f0fcd4fafc1bf4f9f4f6f0f0f0f70af00b1a0205fd06eb0210fb03fe14060b0014f7eb0c0cf1f9f924effe0cf116
1df00706f6f5f4edf71ef0f603ed08000b0501f8f407eb0b03f9f8fefefefcf5f1f9f40b2a0ae6dd271002da01120eea03f0f9fd03f2
f205e610f60613faf6de0402fc00ec29ef01f50cfe2213ef290519e60807f3f7fc0ae8fceffafdf9ddfb04fbfe18f504fb091e1ffb12
060205faf2f80e051e06fa0df90304ee14f1ffd113f00a25ecfdf0000109ebf11a0119ffff041910f6080501e604fdededeeeff701fd
00f8f50ee90608fe0afa0cfb1302120cff1903dd16eae702feede6e0e40406f01606fce8e807f019fde505fa0cfff70718f5edfbf80b
f90b06ef1df7e2f3fef9ea0a1617f7f5ed030001000c21f5e3f1fef4fa02e41ee012e9f70403f4fb17f40d0e07f2fbfb161af423f6fd
02f60ff9f423f1f30718f20819f80005daf012fb06f308f5f2ddeff2fff017f2f30e05e811f91ee8e023fcfaf90006f8fefb10f8190f
fdf70307fa02fce6fee5eff608faf40de1fa030ffa030cfe10f7fdff02f0fafdfcf8061117faf9fc07fe1200fde8fbf5bf16e6f6010a
f8fdfbecf00704f7000b17ebfbd2f5fe01f8000120f1f6ee09e71fe7e3f702ee0afafe0afe0213f105f1f8fffa14ee1109eeeb010411
fc14f6270621fffafffcfa001706e5e706ff1bfe0f0005ee0407f111f4e9f5efebf00ef514ff12f50efdfff204f4f6e9feee17060dfc
fceefd02f9ed0218f6fbf8f6ff001d12e6eaf8f503e2030de2f317fdf316faf80b1bf0041a0403ecff0aecfe11fef81a0a07f3f901f1
f009f7f907e0e100f3f9f71ff3f805ffec0e17f8f3080ef2f8fbfaecee00fcf611e4ebf9fff81511de1800fa0218f6fb110c080febff
ff0001020aff1005fee4f5e9ec04f6e612ee29fceefb1bf904fc04ed07ffed0602dcfcfef2faef02f80218fde3f30fe9fded0801f600
021cfeed01fa0012f3f2fceb170ceaf1fafc05f2f0f5fa06eb0bf5ed01ebfefdec0e0dfcebff031d1c03030123fcfefc00feecf31f07
fa00f7edfe0e1debf5e40e0e02f6f0060beb0017e809f4fbfd1ceb1deff605e503e102e50a00e802f3fc0d19fd2309edf9e526f0e30a
f123fb12ebf7ee05fa00ecf51301fde812f7fff6030a07fd05fa0401f30f0ef7e001f90116f9f8f20ee6080100f00ef808f2f7e50d05
ef0bf81c07f5f8fcde37f9c93808f5f511ef0dfbd4ee1c19ed0cebf9180fe9f90a0930ccfdfdf213de2121ba1307e32629dce606f020
0a08140556daf911cf0d192308df0632ff1cdb151ed32f25c8f40a05272ae222fc15e3f8020deb22e9edcf1d19091b06f5f919f009ec
26f60e0919fe4c111cf9ff4c0e16f32716f71120fd00fd0407fbf0faf804f708030e080407e40a020509ebf3fef42115faf8f0ec18fa
fdf910fe0409fb090b0afdfff7fbfc14ff07eefbf5fff611f103e700f6faff1edb090214ce01fc030308fffc11fa00f303fa0306fffa
0df80b0503f9eb0405fd020e0afef90a0a020701fc03faf9eaf70dff04160cfb0c04f3f7ff000609e9fef20902ee0703f7ff0205ff09
05ef0df60402fffaf3fa060408fcfb0bfcfd0006eefa03f20200f5020804f9150f0bf800ff09f60eecffe20405f6ebfe080910f2f704
f505000d00fef7fe00f701e3030a00fef202ee01f800da05ff1cf80df700f60c0b06f1f703fffafcff01fc06fb0cfe070efe0901fc02
ecfe05fe04040bf503fdf40204fc0202fa00010c07f6f9fb04f502faf4010400f7fb1706ec01030f22f9ed0c0b02f90500feff07fefe
fa0601f9f8ff070205000512fdfd02df0506f5fcfdfc00060a00010902070aeef305f3fd0407f505fffae70efbf8020ff5070d0d0c02
fefefc0cef07f10ef8d4f3220de6f411f41a11050ee41601c61230b20408a7f30701fbfcf6f9ffdff9e6fa0106ec0dfdf5020bfbccfb
f4120d0313f40cf828eef7fe16f8fffefff90b02001bee0f300301010515250aebfddaffff02fff3fbfcfd0708fc01fef613fc04ff0b
03f4e91ff919f5faf3f0edfcfbfcf0041ffc02040606fefdfcfc01fa00fb03fb040af3fa0afe33fc0d0a09032beffc08050ef0f9fbfd
f801fd0703030616f00702020e0a0f0312fd0c0304f40406fdfb0307fbf6f8fbf7fd37f107bcf2f110ea03fae8fdf605f0efdfff1623
35fbe21d091f1deff2f904001e09fe47101e19f6fd043708dcfc07f67f02f4e7e9fb0d13fddef5d6ff05fa03f3010a12f202fb02fafa
b9130e01faf810090be608fffa150a0bfd06fcfdf8ff17ff03f511f7fd01ef22e3f6f6f8f305e503fd0030fb0fddf4050be9fd0202f9
ffff00f00619f8e4f518fa0806ffbe0804e9f9121d4deff707f7f80905fff900faf5fb01031805df020301faf10500fc2cf8ff0df901
fff711fafe0f070a0af7ed07f8fd12000f00ffe903fbfffa070df8fcffeb1be10404ede802e7ff02f3001c0300ed0a0808fdfe00e915
eef9f10b0601fd1bf60001fe090af8ebfe06fdfef80102f7fcfe02faf9050607fefc0c0bfcfb05eff508040017060bfff4fb060008fc
fffdf704090efb02f311f80504040202fe18050ee4fe110ff406fafffefeff02fbfe080a05ed08ff1fff0505e30801130303f5f10603
f8010503f0f9f5fa040703fafcfefa11000010ea06ee0dfa040004f707ec0e05f6fdf902effe15010007e4f114fbe7f3cdfcf700fffa
000ee9140d08ff1915fc0616ed040e18fdfe120200f609f30f04edf404f5fbeb03030403f602fa0c0004f6f1020204fd030008ff0106
0df8f403fb0ffef2fd0105f610f9f200fcfe040608f90003fbfc0304fefe010e01fef903f8fffd12fb03f803eff4fe010f0103f8fb04
0f110505f3fa0d02000305fe030406fae1f0010afffb00fdf6050d0bf90cfcfff802fb00fc030f070209f40c0300fbfb0ae5fafd0814
fa03fef8f1f20f01f7f3ff1cfb00
"""

player = make_player()
