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
    Context(own=2, other=1),
    Context(own=1, other=2),
    *(Context(own_steps=n, origin="own") for n in (0, 1, 2, 3)),
    *(Context(other_steps=n, origin="other") for n in (0, 1, 2)),
    *(Context(outcomes=n, origin="own") for n in (1, 2)),
    Context(own_steps=1, outcomes=1, origin="own"),
    Context(own_steps=1, outcomes=2, origin="own"),
    *(Context(period=n, origin=origin) for n in PERIODS for origin in ("", "own", "other")),
)


def memories_for(context: Context, side: int) -> tuple[Memory, ...]:
    """The memories worth their time: a long context is visited too seldom for them to differ."""
    if context.period:
        return (ALL,) if side == THEM else ()
    if not any(context.lengths()):
        return (ALL, RECENT, SLOW, FEW)
    if context.origin:
        return (ALL, FEW)
    return (ALL, RECENT, LAST) if context.own + context.other <= 4 and context.other < 4 else (ALL,)


# Those that fade every round come first, so that they share one short stretch of the table.
TALLIES = [
    (side, context, memory)
    for memory in sorted(MEMORIES, key=lambda memory: memory.round)
    for side in SIDES
    for context in CONTEXTS
    if memory in memories_for(context, side)
]
# Each span, (newest, oldest) in rounds ago, is a predictor: single past moves, then windows.
SPANS = (*((n, n) for n in range(1, 5)), *((1, n) for n in (3, 5, 10, 20, 50, 100)))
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
    Rule("payoff over 20 rounds", (0.95, 0.95, 0.95)),
    Rule("wins, halved by a loss", (0.8, 0.997, 0.5), (0, 1, -0.3)),
    Rule("winning streak", (0, 0.997, 0), (0, 1, 0)),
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
    counted = {"": "moves", "own": "steps", "other": "replies"}[context.origin]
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
    "repeats of both sides": [repeat_predictor(side, LATEST, BOTH) for side in SIDES],
    "repeats of each side": [repeat_predictor(THEM, LATEST, THEIRS), repeat_predictor(US, LATEST, OURS)],
    "the latest repeats": LATEST_REPEATS,
    "all repeats": [repeat_predictor(*repeat) for repeat in REPEATS],
    "tallies of our moves": [tally_predictor(US, Context(own=n), ALL) for n in range(DEPTH)],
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
        self.says = np.zeros((HEADS, COLUMNS), np.float32)
        self.odds: Triple = EVEN  # of the opponent's next move
        self.lures: list[float] = [0.0] * 3  # what each of our moves should add to later rounds

    def run(self, features: Floats, guesses: Floats) -> None:
        hidden = self.layers.features.dot(features)
        hidden += self.priors
        hidden = self.layers.middle.dot(np.maximum(hidden, self.floor, out=hidden))
        outputs = self.layers.heads.dot(np.maximum(hidden, self.floor, out=hidden))
        self.says = says = np.exp(np.minimum(outputs[:HEADS], 60))
        says /= says.dot(ONES)[:, None] + 1  # the 1 lets a head abstain when it trusts nobody
        factors = outputs[HEADS:].reshape(HEADS, -1, COLUMNS) * says[:, None]
        results = TO_RESULTS.dot(factors.reshape(-1, COLUMNS).dot(guesses.T).ravel()).tolist()
        self.odds, self.lures = softmax(*results[:3]), results[3:]


# ---------------------------------------------------------------------------------------- the player

TEMPERATURE = 0.01  # replies whose values are within about this are mixed
LURE = 0.5  # what the lures count for, beside the next round's payoff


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
        lines.append(f"Most trusted of {COLUMNS} predictors, by share of the say:")
        trust = self.gate.says[:-1].mean(axis=0)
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
16f1f531f4f2fff9ec0bf80bfd22df0af50fff00e5fcd80b011402fd1dfaf7d8f3fdecf4fce10df90c0c110706fa07e80a1712120bf7
0c01f4f117080505ff000100faf2edf41809fc0a120cedff05e70604fafb17050015fbfc0439f5d6fa0b0e0906fbf3271cf9fe0003fa
2205fcf906fbfef0ff0903150afa13cf12ef09fbfbfafc0513f0f4fefc0b0d030af7f5fed914f7f405fc13f6170df6eb09f3fcfa0e19
f7eff2f8f600f1f42605e5fafa0107f4fcfcfd1a09edf7fe1115f30fd5f9fdfee90810f8fe07040ff615020d1b0cfa070eed07d3020d
041f08030105eafdf10afd0506090601fc0500fff6fe02ec1700f6f6ee0103fefc0f0c0201fe09d1fccafafe292a03fd08f701110bf9
03e606f105f6ddf5e91606040cf01405fff80a0501ddfe08ee16fcfbe20b0022d7052456060506f807f9f619ffebfefbf508e5fc110c
02f8f01bed23ede9f6f806cefa0008aff9000d08f426ebfded0cf9f2fa030901f215dd02f10aef030802faf9000cf40309070ffcfd04
fcfa02e6050bfe050fe3fd1f27f1ed12fb06030d04080ef00c04f6f9f404ebe8fd0a070ff31ed6fa10fe00ff061bfb15eceff01020e8
07071eeef2caea050c090bedf914fa290be21717fdea0d1b0dfed00bf20121010ff7defb04f4fa21000004f5f304ebf30ce21004faff
0bcd031e06e9fcfffcf109ebe1f6110a0c02240503ff1debfc18f30316310201fcf205090bfbfaf10c01fafd14f8fbcbea3004f723f5
e9ffd7120007ed0e21f9c3da09fe0415fd050bf5fefee50a0b0a09f415f3eff90606be18dd1b040508f01f03fd0a4d0900fdf8fbe419
fbff2b2806fc0f040ceff003e22ff905f4fd15060701f712071fefe1f4fbf6fb1600090c16050802fd17f8ff15f7f400faddfbf9f7e1
0b071904fdfe10fb0dfe0303fdfb150df91432f3020f0000f0f1220b01f3fff5f0f1ef011702061405f4f90aed01f4fd1afe13fae910
0506fc01f211f715e7f413f9f0101a06fef7f6010206f2f809f8fb12edfcf51ef606fd062bd4f12c160edbc3ecff02faf3f1f80affea
f6f513010f0a09fb040dfad90504e61ffffe0a0902fa130713fee510ec1106fee641f70504f412f6fd20fafa0b000308091843fff600
ff02040507eb10fcfd08020df1ff05fdeb1604f8f70b0905f60401fe11f20a12f30f0608f80c01efb903fbf604f9f2faf3fc0708ff10
05ff0af6fcfeed1619fef1f418f1120b0006f508ffe7ff1a05ff2dfa07fcf20c0405f70414faf0f501fd08ecf611f5f30602f10f2e22
d5f80738e1fe0bfade15f513e300f406f001f80c2b03fef810051cd21503e7f5f1e9f214f01bf5f908030211eb07020b0703ff05f4fe
13180501f4f300040cff1efe09f30af904f90ff9f40804130fe50a0f09fc101df01df7f5fe18f30001ea0c0ef2def10c0518f3020718
e1fc01f2ff0ee911fa0905f4f918fe0f0f02fd02f40afa131bff0710ef07fd0efaf10cf40cec07eee70cfefcb7f701f90aebeb0a0ffd
0d0df8fef8fce6e101fb01fefdf10406f1250e06020302f301eafd0dfc000ffe0000ec0dff01eefa0df8d4f600ff0500fd0112ecfa01
15e0eec1fffa04f7f6fc0700f6fe05faef05fb0a0505ef03e60dfafa0b12f8f9e2ecf2f6f6f5010cfeb00801ff0909e8f70ef8160f03
0f1cc807110a17e0ef1303060226de10fbfa08faff00f3fe17f1081113f40a020101fbe811f0f7f5f9ec18000803f9ecfd171f04f702
fa0500051efd01f8f8ffff03f8f7ebf6090e09fafef80c08f11cfc2bdf081df3f80c08e40de13b10e7021ffdfcfc11f0f409fd0905df
0504f2000ffcf709fd0e02fe04fa0000fa2fe5fbf117fefafaf405fff9f4fc0000f11919fc15f4fd05f308edf60f0ef6ff000305f60d
f61c04fdf3f406f518ff1724fafd0ff408fd02ef0200f90110fb1affe011f8f50a04f804f7f4f109fff906d1fc160a04071008e31d0a
db01e80702fe0c04fc0f11f907fefaf903fdf30307f3f217f1effbfce50d03ea14f4fefa0d060310fef7f9f0f9f8e517150bf602fefa
09fb0800f510010416fefd1bf4f7f803f006f309f41bf8f4fbfdee0704fd0a0215fb0704f5f2fbf6041106ecfaf7120414fe110e0df1
f30214fd04fb0df2fff8f6e5e0faf205ff07f403fc0808fbf7f9eef50aff180511160a252204f1fbf1ed1306f903f6fefbf5f6f2f003
fb02ff0321190b0dfef9f2fbfb0a0c001809fafb02040d13e30e1003f114f413f8fdf801e3f5f805f7f8020ae9f30af619f9f50711fe
e60beff809f309f90b09ee0af910ff01f2ff03fad2f4f717f41301fee604100ef2fffd0bf9fe07ff0f0d07f319f5070f03f0fd0fff0d
1403f2000ef6f30ef40701ed0ee906edeef2eb0d10180ffd1b0cfef9f9dbf9f70906fbfbf5040001ff17060410e80e13ed25f31cde10
fa03f00cf108030009020fffe7f6090d110005f509f40000fd08fd0ef7e508f01304f2fa0420ff0107ff0e140c03ecf103e7fcfe06f2
ff1c0a10f71efcf8f100fcf5f10eecfaf007f2fbf3ff0503f7030215efee0d020ef10504f5f8faefeff9f7fdf8f3f9fdfe0a080213e8
e6e9f8f309fc12fefb0b0c0b0202fefefe0413020b07072efe1111fd1f17f80007f8e8fbfbf008f4f302f7fffe1f0407f01005070110
15ee07fb12ee07ff0a0c08ef130aff010a0dfef6f706f30a0bfe06fb090703fefd07160ef91afd09ebf1e3f1f2fdf709fd12fd00f404
f51d0116edecf208f904f7f5070501f80a110a1afa0e18fd0307fbe80c030dde25f50bfd03e80f1e0cfe110412fe1504040606fef70f
0209f9020b0cee01fe06fefb08f8ef010a0bfef5f908fdf8fa07fb0d1506130707ffe8fe0b07ec07f00909fb0d02f9fb08fe0cf1f005
f3fc0b0d0af8160111fa00f7080a080a01f3eb00fbf9f204fdf0fd120607f102f1f70314fb0002fd0e12fc080915f8040ef60c0c0207
eb11f502e90d0e0817fd00fffdf4f8fdff1ce1fe09090b03040ffc14f9fe25ff19da1afff2ff0b0905080dfd110d08f50f0706fddb04
2604e40104f11ffd01fc011df5f61af702060b060807050c02fd02fefdfcf0fef4141d0800f408f2fb03fe03f4faf616edf912fb1002
ebe906f8fef9fff30cf226fa09f726ff040f21f8eafff1ede2ff02faf80702fd03fcf4f9f7effff5ff0cef0be20b09fb00130a0e0df5
fc0af80bfe0a03fafceb1debf0e9e7061b060e1bfe05f40b08161508ed0cf6f103050f05f8f7f7fafbe8fbf9f9020f040d040ffff50d
0a0b0d06fb040ef6fdfff603f9080202060deff8f4f3ec01f504feffeee8f00015f1fdfcff192b0cf9e6f6fbfbfaf506ff1000faef04
08010ff7f8f304f107ecf4f8f510e5faf208000ef8fefa03fb020108f71202101303f8110308f006fe07f80af704f01b0702f80cf8ff
ebf2fe09f905f10608faf5f6fced0816f4f6051bf4fc09ff0908f806fb020b04140d03f401f111f403fc0df8000c00fa04fb0910040a
0001061af20109ff0b0a070601f9fdf7fff1f31ff909defd080ce901f21303e41beaf91ef0f2fefffd00f700f81dfb00f3050509f90b
f304fdf8f701060b0005010af400eb0fe302030bf0030303fafd06fc06f5f6150605071201f20c02edf30c0e120ffc0600f7f1f00a0c
23170c05f4faf0f708defff11207fa000602fbfc170ae8111005ec03fef80f03f909f6090af9fbfc05fbfe0df421fdfffc0a070a1a08
09ef080cf3fa05fbf9fcf6e6030717fcf9eeeb120805fef40bfaf0eef2ef0c0a0e06010403f81624effb060611f5f20df9ec0ef710ee
07080b13f602000cfcf600010c0def0cfff90010f80e12f2e1fc0a0cf40b1c03f60ce50904ff05f502f1efe2fb050bf310f6f602fe0f
02f902050f0a1afd050531f0eff4f9ed0d071afefb110015f60afaef0cf800fd010cfe07070ef70912fdfbf7fef3eb0908f0ed0ef50f
230d08fd18fd05f9fe14fdf309000bfaf5eeee0703fcf70bf51d01ffff201ff0f8eef10004f1fdf40808040e0e0afcf90dfcf0fbfff1
121400ed10f000f5001713010ef1fe0a0beffc01f10df104ff00000d09f806f5fa02ff09ff0702f5190a04eff4030d1605fa0ef9f20a
f303fd061700feea0e0afb00feea1307f317e8f400e0ff01f5fb13fde3f8ea10faeb05f01c0dfa1514fb0409f0e9f9f8f72104f527f2
08e7f7f00d0e03f4e9f9000413f102ff110401fe0e0ffffa0df50211040405fef6f5eef6f2f2150304031cf9f4ef0fea0f08d700e70c
fb041110faec12ea0d01f4fa08f0f204eff1f017f5fbf00a0c00f901f2f3fd10fcfb0905f407ffee02fae802f1fd0009f7ec120feff7
1205ee07f7f80702fd12111415ef1df613feedfe00dffcec0fe70f0cfdfefd070811f908ef01fc09fc05faf611fe020a04f6f70cfa07
08f30503030ef903f7f8f9151d0efef705f0f80f070008031b070703f6040010ef0affea09f71aed04020007f6f500000fecf304fbfa
03efedf5fbfcfbfaf900fc16f6020000fafa08030f23fa10001f1320e1f7fb080605f40fe5070902f2090a15141a020a0814fcec0203
f0e9e70afced041c0320f305010d0e11eefaf50a0a182b0aefdc04fe0016090f16ecfa18f0e208030a07080bee08ec1103fff9080d0c
f724f2f70f1009000a2afd0408f105130b010a08e90802f4ede8ffecf704f8e7fefcf3f100f421060b0810070010faf80f1e07ee04ee
0402230710071817f2220bdb10150907e8fc05ea0601e10afef401f10e0bf7f5001722f1f70608ed030504f6f5edf00813f80d071704
050902fef40307060702fbfd0017d7041b1705f7edf2e800fcf3f7fef8f2f6eb03fefaf8ff00f905f9fbff030508fe0d16fb0202f3fb
01f9fffc00fef103fdf7ebf81007def510e80e05fef5fbfafb03fb0c0605fe07fff800fef1f505fd07fdf8f5010200fcfbffe90ffbf7
f7f601fbfdfefbfefcfefc1b24f4fb0cf61afef718f7f9f4fbebfdfb12fb0a0a05fcfb00ff03e3f5eafef9eefc03f9fe11090a0006ff
01000e0001fa0508f0050d0a00edfdfb0e0704fe0d0bff01f2ebeef8eef90d15f703030aef0afafaf4f0faf300fe13151ff600ff03f1
f7f4fdf5faf9fefafd08f714e90cfdfaf21ef10eee10f902faebf301ed090cef05fcfc03f7eb0af3fb09f8fa0c0c1f0d08eff4ed17f5
15f7eb0104f2f7fb05fcf820fbf411fbf60a00edfbeff2fcf9180d080c07fb0107070910030313f205f1f9ebf107fe03fa0417fc01fe
fb0e06f51c0fe1f70a02010909161102feffe40203f6fd0a011c1505f503f202f5f3eafa08f80dfae80518fb0009f2f511f6fbede905
1308f92304120506f6f810fe07f9f9ee18ffe7fc13fe12fdf2eefcfcfe04faf5050312f9f7effc06f1e6fce702f8effe03ea0c03f300
1e02ee10151f21f80ffbfd0ef4fc05f9001810fe02faf6fefa060c0114fc02171c120900f7041613fcf2cc06e5f2021d0efeeb03f707
fe0f020501000ff70005fc10fdf2f20cf611fc040ef6fe12f802ec05e90003fc0107f9ee030d07ee0a09f1f403faf51105060302fcf8
f504f6fbfefc0415fb06ff14020d120afdf90004dff305070d01e80600fff804fa08090ef90e1b01f6ff05060805000afd0802ef07f4
fa1407f0effd202014ee15020ae0fbf002ff05ff0c0fcde41d2502f3ecf0050df20cf804eb0ff1f80aea0220e9fe1014f711050c18fc
03e1f9fc0b13f902fe07f8e9fa11fae4ebdef006f5f3f00eecfd051b08f3ea08ff0cf6150704fb09f11d0df907e6fd0df0f7fae9f91e
f5f51101ed01df1a00f30a000ce90bfffafc17111710f1e4040912ede70dfbe5f6faf500141a00efedfd1303e60be8f9072a1119f412
f604061cdde70904f8040afae401ebf8f8f5da00150501f6080c15f20ce40d0f00faef050df4f6110117e3e00df627fe0f000c0708f1
e605f6fefbf4140100fc01eb0d15f0d408edfaeafbf12106f8fcf4100d0af207fe14e7ed1c07071901f603f316fde1f5f20e200e0eed
f4f50d01f7e5f2fb00f81b11ee0003f1e9fb221c06fafbfbf8eaf406e4edfe0a1d07fd27fe02e700001ef9fc0902121d0102e10812ce
09f904f5eff6f30ff00f09f407ff0904f4120a0309f0eef30fe21bf50a00f0f1fe1e11d916eff20ffcf5fa1a100ee4eae3f403e4df01
05fcf8f90a08fb0701fdf90301fa0aeaeff9f6ef0b0d0200ecfc140c2908eafdf3fd0e0cedfc120417f813040b001019f3f2f2e50dea
f430e9e00204f40505ff08f20314ff0dfc0cfdf3041008f4011ce4f9faeb1afd2323fce0cdfdfd0905ebfd02fee3ffd9020a040df7fc
f2e1f0e6ef13f40902ef1312ff0afc1113080202f8f609ee15f5f6050df31c03f3f2160de510f6ebfff7021cf304fa12030f0405e9f3
ee0a0301fc0701f3f807f3f0f408f0010b00f317f1f90aede20fea0d0a12eaf1f20c17020f0806e1f809f6e3fe10f9fd0ee5f8ef1cfa
10f5f7eae412120ff50500030f0503f618e433fdf7fe0703edf3fde714f8180beff1f60c0c12f4f3fcf5edfa2cf901edff010efdea07
08ede4feef00f4fc1ceaf3faef0f0a0304fbf90f0df807ef180701f6f510eefc222c2cea06faf9e803f81df9fcf60201cdf8f212f20c
f7f3fce91ce604f40dfbff10f1f3eff20508fa1620ebf2080ffbecf6ef09e541fbef040305f4ebff0bf71ffeec070cf3ec1e060ef1f8
e30805f2f4f302f4110af010fc030af80beff1fef510e704daf6ee05faf4f60ee9180e05e51d10edfafa04040f0ef90409e518f9fae0
fdfdf9f2f4ff05051309faf2180c17ede600f2e40d130705fae8efeff9fc2af8f9edf205fcec0c00f9f8050a070ded1810f7f9e115f4
f7f1fced0afe020502eef91aea0a0f2608fc00f70c03f806f5fff21018f6f917eaf0e806f212f9fb0eec08f4feedfcf8fa1c0cede8f8
0bf7ed0bfa10f0050b0004f51ae208ed0ef6040f011305f7f700ee0907f5fdd6fd00f415fff40503ff121e28f6e804f807eef2fe0009
12e70402f00103f4f6f807e2f71010f7ff00070e050bffff02f6f8e8f8fa09f7f4e5d9051817ebf6fe0d05230b08f41717d80ef1fd03
f1fb0b0f19f7f6faedff07ed02020114071af8fc07ddea0d0dee0bf0fc120a07eef5ee120b01fb0501fffe0a2110ed0bf30b0af20205
fe120ceb0f23f5e60212f9ff201bfa20f4f7ecee24eb1bf5ff0005f0e3f30ad013facf13f228ff172bfb3914e6e9f7f41311d3090827
13082029f22919fb24c4d7121532dd2bef0afe200b22d5f6e7e4060ee6f304f7284328f92f0c003efbf10608c0effa0ffcfafed30605
0f50162403f734efe8f410f6f8010b04080afb24f604f6e6eaf61c1f04fb051cf6e90ff40600ff0805faf3000f0002f7f5fcfdf6fd02
081c170d06fcf9f819f90218060a030ff70d0802fffa01fe01f8f8f60805fcfef3fefa03f6efe80a0cfcfff30afd070d0703fb0002fa
fd020c02fefdf9fc0908f9fdf1fa12fcf7fa09fef900ebff0404040dfbf7f903f20cf109f9fd0d05f40bfb04010305f501ff02fdfa03
effaf4fb06ff1501fdfa03040708fef70503030306090ef909fdfd05ff0912fdf4fe0601fb15f7edf70b0004fffbf6ef0404fa07e313
02fcd7fff0090505f4180e03f502faf20bfefafaf2fa0e09f600060805fbf6fdfa02fbec0cfcfd04fd0105fdfffbfffbf300000112fb
fa05fcf1f8fffbfd0f0afa0501fbfcfdfc0813f703fdf6ed15f40a0004f4031600e9fffffaf30b0ffafbf7fa2609fd0bfe0001f60305
fafffd11061108fa0b0505f7ff02fcfffafee6fa05f8f213ff0400fc0906fefefd0604fd06ffff04fd07f505fdf9ff0c150dfffdfff8
02fc0509faffe501f909e6ed0e35210d0dfbcf130c04f7e3d0ebfef510fa03ff06f4f9eb0609150011fa1dfa05f4fcee04fe01ee0adf
f508030b0ef912fbe8f7ef05fef0fcfff5ee0211f4fdf408fbef0b04fbfe0108010d1204e8091308f100fff603edfe0609fe13ffeae8
fd0af2060603fc07f703ed0106fe0c00020e1d02fff502fb00f903061ffd0cfcfe05fafdff0427ea120b0904fffd09efedfbf800090b
f10901100af50809f404f908f700010bfbf7fc130a06030107fff2fcfc02fb0503fefdfc01000de81901fafe03ed0efa05000d0c0340
070af4ee0bfeff0a02f90819f7fcf9edce0ce916fe0c13e803050e1f01e30dff1503e3f8181cf4f50c02010bf5fd17fc07ee05fc0a07
f6130af9f302faf71002fe000405e9fafafcef0a0a0902fcf4fdfb0c2514e80407e8fa03f1f0f9fc1606f2f30500fbf10409f21003ec
05fdeb0bf30809fa01da02f0f101fbf6f92c020214f5fb092cff030025f6ffe7f704f3f30bfa02f701020505010bfaf5fc0b06fd06f3
04feff06f5020e07f3f90e00f90e0406fe000801effdf622fbfaf8f008fef810feff06f5f111f9f70af706f6dd08ef0c1c05f21e07fd
00db01fbd909fedc11082af3faf8d50601f106f5fde60a14f8020139fdd41013f8d0f2ef03dd08fc00fae70dfc0bf80edfd9040903f8
effbfb04fb0af526130502f3ef020312f4f30d031201f90108faf720f8f9fffafbfc0700f8f7ecf3ff0e02faf6013113ffe4050ceffb
fcfadcf50f010e08f2190104f7fa0e06072703f51fe6fe0e0711fcedf72f1901f30216ff08f5ff0101030c09f8fef014050519faf20c
fc0809f80c00fdf0e80307020efa02fe07fefdfeed0c12070315060fefff0507f002fb03ec0ef7051ef6fafd0001f304ff000503fe07
fefd060de72d0208052af0fb10fbf7000ff8e81be6f610070d02f7ef0a0f02031e01fc2301f41bfc09f70a0910fbd1fbfbfa2705fb04
2302f1ee03fafbfcfafc07010c070910fff80af5e1f6f6fe060302110513100607ff10f40e21f20bf8f60902fafaeef70c07f8e1eefb
cd05eb1dfdfef9fc0c081104f8050410f9f6
"""

player = make_player()
