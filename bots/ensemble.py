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
    if context.period:
        return (ALL,) if side == THEM else ()
    if context.wins_only:
        return (FEW,) if side == THEM else ()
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
00f7fa14f20e110325ff0618fd131b03050107ff07fa04f90001fb0210f3ffe8f3080605fbfdf80d0629100300f206c81b53e90ffb03
e402fffd110bfffefbfe05f1f00423ebff20f6f30dfefbf915effa1eebfdd83109fefe04fefbfae603f10cfe0f01ff06f4fef60302fc
0204f906f3fe01fa01100901f5fc20dee2bd0afe0ad8faff0517eaf7f9f5c81dfeff1101fe03ff05fafb02f82006f9f7e1eefdd1fbf4
08f30f050e0dec02f2f31105010007f214e80f0015c0e800d1ff0b0bd8fc01fd0919cdf52312ece704f9f8f4f4c900071f0cd0090f05
e7d40f090c0fedc9112b140819fd15e0f1faf0170c0308e5fff12d0315fe04110402e341fe0e21e60406f605f1ff0afffafbf915eaec
fd120af80c08cd1ae0fdf801fa161feef8ec220808f60025edde06ff26fff10a03eeed20e3fe00f61fce091bfdfd04fd0801edefdf0c
f500de2e1115c9dbf0f9fc11fe1b1febfa06f50e05f210f30cf502f6fd0f0b0b09040012f1fdee04f4ec0af500040005fa00ebf6fdf4
001107f5f9040307d50afefcf0f91c4df8ff02fd0204ffe8e4010305060100fc0d0bfa0408080ef0f902120707d8f600fd0d0ef8163c
f1f9e704e83ce405fa090b2af6fa04fe03f9140412fe5bebf8ff1100fcfa10051106fcedf617fbf20e0b06ff03fef9060afcf4f800f8
fc120002f803f0f9f7f9fc03f7f60600f80927fe01f7fcf4ff19f92807c8fd0226e1f6f8ee010af1fffc04f5fa20fcdff211ef001300
1c1906e2fc02f30e0f000cfb01f906f4fcda0cf7080912e109de4cfdd9bf0402fefe12d50c200100fbfe17fe0cfad701fefd0708f2f6
09f20000fd1800e0feda0e080924feefdcfb0d0a030003df0209dd18ea0907f217000e0435fc0403fcf5031521fce9f9fdf60502ff03
f3fe0b1de81dec020708fb0203fcfa0c0011e610fcf70cfb1709c6140300010ad704130aff02fbfb0a0eec0bf60b18d9fd112500f1dd
edf5fcffea1302d6e7000b0203fbf60ddd0cef04f50cd511e4031a0f02e1fc00ffadfffd050702f6f1fffd1908020a01ff1b1dc8f9f0
ff091a00093bc4fcf8020bf21d01f6fc1609f304140ff82201f8f8e106e4fff31a05120dfff3061ef8c6e022f70711040505e9f8fbfc
080d18fdd90209fffdfb01fa000607fceb08101bd90817160701ff081de8e50d02f609d6072801ed0df0ffecfc25fcfe270b04eee1f3
f60bc320f4fa10ecf4fceef30ce0110602fcf80407c70bda1bf713f3e60522070301f101f8020ff70cff08e2faf6fd090201020dfd0e
f001fcf50a0306f31aeefb180605fd08fffcf3f7e702fefbfdff04f7f607f9fc0002fbf8070208071bf5e9c006041509fcfbfaf015e5
01ea090e0302f7f80905b8ff0b0414ea21f6f7030414fa13fff80843fdf71100f205ebfefd0005040207f01cf102fbfae10600f1f105
111107fb030d1af909120b040c11f506f8190b0ce60dffe6f502391e10fbfb01fbeff2db09fcfdfc0c000b080f0ffeff05f2eefffe01
fff50200f5fd0115fa0335d0fc1612fdfe2703fd04f6f701da06f8fae0f90c11f9fb16f6f8fc0115d91102fbde0504f712ff2310f5ff
17f00cfae2fdfc23f006021fc4d0f5492e04f50702f9f6092a07fe04080dfdf7f5f7150f06090ed9f1e7020e1313f915e4fb08e806fe
fbfdf538fbf914df10ff08e8ef0c311507fd05050404d903e4e800f2fbe6fb020b040b14fbe8fbf6fa1402f9fe0301f001d9f61ee605
1bfa12fad70e050004dedee101f6eef30c0c05f200f5fcfbf7f415e301fe0cf8f6ff090000fb1111220df606e71404ff00fcf9fc0b05
edfe2106fa04fcf72201ef05fefcf31c0f08fcf320081303f0e71cf4f7271000f903f8f3fbfdef01060810e311f8080f1bf61206e817
07e5f104eaf00dfef4e42d031901fdf6e6250dcaea0cf7fe06faf617fb01fb01fb03fefbff0200fc01f0fe030318edfc15eaf2f7f600
1740fd0104fdfaeefdf50e0102111701010ffbfcf40af0fd03f808f3fc1601f9fdefe00f070706f10f0916fff1ec0f01fdf4f3fbe4f5
fc0a0b0f2305f819f0e8010e1312040a01f200ee17fdfa0c1be0e6f80919fa06ed121001fa0cf9f80a0b07f502f5fb03ef04f5fafd09
fb21fbeff505fd0d05f9ef0102f105141aeaeb09020523030ff20b0a001605ed18e9f6fbf1fe1cfaf2fa04fe1301041327030a0c0c01
1611fdfafbeaf305041af405050408fc0204fffd090213090119f108fefa0007fafcfcf5f606f602fb0206fcfdf8fe11fcf80d0eff03
03040301fafbfd07000308ff0300f801f7f90f06f81310f4fa0efcffe9ff000305fb0505f8fcf70506faf30000f9ecfc0a08ebf7fe17
f306fc120302f8fc01fefaf6fc00fc050a0218ff05031a160d0f00130bfe0e15fef8f4f802f5fc19fa00f2f8ebd6e8e5dee4faf2ee06
f7050803f7f9fa1400f4f8011d16f308fef8f9fb11090704f9010afe00f0f1eb00ee11040dee05ebebf6000d0701000bf5fa0bfe03ff
00fa02f601fcfc06fb1308f7edffed0623f6130bfbe6e804fd050105fa02fa1209080b0104f7fe1f13170306080c1a010f0005e5010a
f8fcf4020308f20306f3fc05f505f7dd0b160cf70a0f06f7090c0dfa05edf9fd000df603f40d12040009080df7f50b0dfcfb07ff02fd
f2f7fafafbf0fcf702fceef5faf301f2fb03f7ffffebf7f7f9f9fe0ef0f70bfcf3f6091502e912fc0903050b02f10dfc0505fa01f402
fb00eff4dcfcfdf8dbf7f9030608f1fa0406e00518070105ee000ffefc0a0fe9fbf8f3140910fe182215f303121009edf2010efb08f5
0c000cf4fb03df00fb18f8eb2e05e6fa1c0b08ea12fdec14fc0fff0ffcf1f7fb0500f603f7f3fff60407f21b1dfbfd0e0ef71712f1ff
0ef817ffe8fbf7020705120c0d070008fa0305f1110a0ef4ebf710f2f1f9fcfc03000c08fef50de8050d0702f8ffffff0dfe01e80dff
03f90efb0e0002e9eb120a0bfcf906fc03f41106f5f0fe08fbff0ff52f0307ed09fc0cf902010df1fef6f509f608f40002fffcf6e1f2
f1140a0de2fe10020cf809e905031f05e6eafc0608faf0f92af8e508eb081b0527f50ffedded0c0207f30a28f60e1104eb0a07f60609
f2ff03ff001207df090905ffebfa270405eee90129e80b07fb0805f10d02f4f3fcf9f2f6f90304fb001100000f04fcf6e6fc0dfffafb
e8f2fb03f61df0fc04100307051614fd0b0002fcf4f50f0420190701f6f3e8f4ea00e9f506f4010a160b061912140c05050aec10ee1b
fc03f0faeceef821040b001608fb1c09040506020302f90c04ecfbfdfc01111301090f01f50018ea261afe09fb08e704faf103fc0ff8
05f8ed0404eefef3040501f703f0ff020bfc02001d080211ea0406f9faf9f3cbf9090915e71110020a05f60d03f60bf50eeef6fcf3f6
fb0af2f3dd06fdfef50efbfd0f13fdf0fb0e0302240302fafe020dfdefff08010002000005fb0a00070af81f20fdfff90826f9fa0e23
0cf507f7f3edf00af410fbfaf703080dfefafd210b131ee61003fbee1f010afbfdfe050f060105fcf4ff0500ff09040200f0f5141715
14000bf5f4fc09f40805f20f12ed0105fb0ff6060c09090aeaf2f0e40b0e0fee04f7110b02000700f6020c10f5fc0f01e9fc0504f70c
faff15c8100718f9061d0104edfd020c09f0f9fe0ae7020dfd00ebfaf107f701f8f8121ce6fd01f305ebe9040508ff1c11fa1e090605
141107041803f407f8f1f701f70607f417f4eaef0a20311c011c01fcf501eaf1f201fe00f7f7fbf3f304f5f80af51cf526e6090b1306
10fe0808f8e421e9e4fe18f5f808f7fb060700f9f1e9ea0303fb070d1afe020efb11dee5f20214fe2df5fff7efe5dff20d0818251e1d
0cfc01fa060d09010cfef6f6f6faf7edfaeefefa03fefa03051022fe0bf70e2902f7f7000bfa08fb0efde3fff61905f606e301fe0a0d
fff9f907060b0c10f0ee150af2edfe06051cfdfaf702f20101f10b231b01fb0bf403020c0f18fd03170e1b0b13f8f90eef06eef0fdf5
1105fc1d0d2100fee3e5ddfc08ff0f0e1e16fae2081c171107fdf22308f809f3fb050304fdf9fd020bfb0004fbfc06fffffcfd01110c
fafff603f2f1f9fdfaf701f80a0c010806f7fdf007f8fe12faeaf0faed03f80512ff0a0c05fe0afc0a05f9f5fdfbf500f0f70902ef09
f80df21bec14e6f9f50700ee01f0fb08f5f4fef8030111fc0311fbf509fbf7f3010202fff9fd0304fa0900fd17f4fbfd010bfb06fffd
fb04fcfc0aeaf8f3e2f40b04e7f3eafb080afa0a01060b17ff0408fc0419070af7f0e9db15faeff6fde70206fdf8fff9f3f3e811fd0b
fcf42905fd0e1314060af90a0604050a040a01f3fc05df0708010b01f8040100030deeff0304e812fee8fdfff1eb01f206ee030a0707
03fbfe15f60af4f2fdfbeefdf9f6fee8fa02f710e11a22f4fbfa0bf220f9f6f0ec0406f7e904f3e815effffcfdfb00f3fa0402f90505
06f5fbfff60bedf6f1fcf3fefced05f8f5f51114f00b14f1ee00fbf40df8ff0d04f606fde6ece9090c00f526fa0a09030ffa01ee0a02
140d0b0402f8f9f3edf2effafbefe702f6fbf61015fdff09f401070401f7fdf9fbf501fc250bf402e6faf406fae7f21000fffd03f6fb
090afbfb0d040e10fffffe02fd02e8f9fbfafa05f8ece7e61923f8f2000df4000bf802fef40f0d15100f09010cfefcf008f4f5dd34e3
02e1f9ef05101cfe0cf3021209040c08090502fe0b10f3effcfe070805f500fc170a091410e2130e10020603fee606f9fb05ee1e05cd
faffe5ff0e17fae6f601eaf2f2eef515fff00f0df2f70415f5fbeff811062a1aff26000bea1305e6f607fcfa20f5edeaf106020b0609
0b0411f8fefdfb0c030dfcf7fb000c05f7fe00f6f2e6eafef7f30cf6fff8f9eaff11faf7f5fefc01fc041217f5ff04fff5eb07f50200
02f91600f5fefefefaf7f50bfaf7f8170ce7edf40be7f5f8f8f212f3fffa04f107f9f7fe01f71b05f6010b01fa0b1311ff0d01f90cf3
011906fff7faeefc06f8070100f9f0f708fdf4f3fd0df9f8f8f5edfd0bf90400080604fef8ed0d0204ec0dff06ebf909f4f406fb0af9
f5e8f0ef04001f06f1f811fe090eebf3f2f813fafff5f9edf7fdf5ee01f009f7f6f908f9f7f7fdf51706f7fbf7ff130115fafb0c0f06
020f0b0914031126002305fbf8ef05f30b1dfbea04010d0106090702010b02040e070b00f8f0fbf10d23f603f325f820ea1cf905f7fd
00051df7fa1efdeffd05fa0bff0807f800050ff702fb0ef2ff01060b0a39f7f322f7faf5efeb18fff5e814f0fefc0ffafe01f2e8f80d
f0f814fd1802f10cf00315ff04ff06ed0508f8eff8f2fbfcfe11fdf7070908fffcf7f9f40811e705f0fb0aebfef0deef070e08f4faf8
fdf4050bfd07f5ffeef3fff108f301f3ff0315e90df5e30006fe000608141f19071b230bf104f80cf1052301f8f9f2fdfcf7050cf817
0410020b0603ef1001f50c08f804010601fff1100a0308fbea0d11fe02030afbf1f403f9fe0101fa0400fd03fef1fbf8ddfe030607f9
0c08f608fff50f1019ebfc16fd0a08ec1c01f81d25f3000fff0c0ce301060c06f6ffea03fbfff2020407ff0009f60af41d1f110af802
0de804f70cf60907f7040aff1af0fff9e508090805f70a01f7fbf901000415f9f0f60f01fff2ef00fafefff2fdfcfef90009080a0219
0107fbf600f3f7f6fefaf7f5f5f9141feff9050b05f50602f8f902fe01f3f3ff0201f8f80efa010af405f3e8fdf600f7010401f0f9fa
f8fd0002f10406fd03f00808fe060cfbfdfd141002fd02e8f204eefa0110041818f0f8f703fefcef0b05ea07fb0ef7ff081b0feee4ff
f40d0109f7f11bfcf30de7f4f3f315fef4011712fcfcee1f02e4f5fb04ff110ce801fb09fbfff7f9eeef02ffeef5050600f8f7041602
03f203081aee0506fe051703f9fdfaf0f60c1b00e5f60905ee0407fb01e91cedf4f713ebf90e03ff260800f700f2f9081609001110f0
11f50402faf401fe02f1f3f408fd05060006161306ea05120bfc0507060a030ffbf6e9fffc07fc06fafcee1df40505e5e1ec0ff608e5
071f04050011ff1d04f6df00050c041c07001802edf6081d02e8f0f3f2fff9f4f51c0c040c040afe0102fb0b0421f6fdeee90115e8f3
f21008081409e411041204ea03ecebf5f0fd110ae807fef50a061009200c011cfc08ed150beefb0403050402f00c1a170410eae6fd08
f4de06041e1df90c08fc1ffef3fffafcfe0a11e60e00ec0404090218f9f703f5e9ed01f31ff9071ee1f9f4fc08fd000b17ffffe80aeb
fbf5f2f9ee00070ffeeff313e60ee3f10f031505d72026efecffe80c0a1e0c1c0906fffde6fbf30e0aeb0fe50ff50117d3fe00e60205
dff31113010af10ff2fddcfdf51ceff5f7f9f0f6f1f60cf70c0e01000001e50010f801f90f05000309f6ef0b06eff50523eeff07ef0c
23f40b0ff9f6f9f4f420f4ec03f00a040409fff1f206e90cfafdf6faf9f7ffecfaf6f8012e10e9e7130f03db011105f004f4fd0001f0
f302f111f70312f2f3e5fd05f703ed29eafff009f91c0ef31efd1de70900fef8f905f502e90104f0d8f404f9f50ff605fb021c13fe1a
030505fff6fe15041f03fb0ef80207ee0cf0ffd20aea0821ec03f202fc0ee9f71f041706fdfe170ef10dff02e700fce8f0e7f5fbfffc
08f3ec10e90316fc0a0003f90f0a130cfd1607d81de5e007f7eee5dfec000be50903feecef05ef1fffddfd011104f50c1cf7e709f50d
fc0702ef1b06ecff00f9ef051421f1e9f4060701f6061ff5e7f0fbf003feeb1bdf12eef8fffefbf719f3080a02f2f5ed161afa22f801
05f704f9ee29f8f50a13f40c1afb0401d9ee15fa04f002eeeae6f5e506f116f1f60b03e712fe14edda23fd02fcf901fafdef0cf11aff
fdf60201fd0d03ef02ebe8f107f7f80ee6fc0009fc0903ff10f2f50301edf4f1fdf9ff121904fff705fe1609f8e9fff6bc11eaf8fb0e
fcf8fdf6ef0105f6ff0b19ea00cef70202f804011ff3f6ef0ceb1eefe6fb04f00afd020004fc12f608dffaf8ee0ef20c0ae6ef020111
f711fb24fe2600f7f8f9fbfa1b06e8e50df718f408060df40714f60af9ebefecedf111f312ff0bed0b0207f70102f7edf8f11cf811ff
f3ebfa02f9e70017ebf8f7faff041f0fe3e9f3f5fde0021ae5f31103f50100f1041bf6061905fef0fb04ee030bf706140c07eafafdf4
ef13f3fc03dee1f8fdf7f613f3f909f6eb0e16f6000f0bf6eefef7ece8fef2ee12e5ecff00000b0ce51401f9fe1806f315170307e400
f8ff01030afc0c06fce9f5ebe9fff7ed0cf92302eb0117f707fb01ed0a06ed0601d600f9f5fced00f5fe15f3eaf017ebfbf30e00fd03
f61d00effafd0013f3f7fbe51710e2f5eff10deef0f6f70bea09eff401fb1007e61615fce604fc1e220e00f91df8fdfafdfaebf121f9
fa05fcec00201cf0eff4020a01f2ee050cf2061eea0df9fd051ae81cecf90cebfde0fdee0604f3fef7fd1117f61d0eebffdd2af1e40c
fa27f70beffbf80cfb00e9f914fa06e817fff8f4ff0904fd05ee050af30404fde404f60012f9f3f50df1090d06fb07fc01eff4ef0ffa
f012f72208eeeffadc3903cd3b07f1f015ef0ef7d3f11619f511e8f8160beef210022ac7fff4f314e9211fbe1004e82425d1df0fef12
0d0c170560d9f91bc90f1f1c09d10b36ff1ce71a15ca2d1dc2fc0208272bea2cf420e7f1ff0de91c02f1ea221d090d01f4f01cef03ec
2af4070818fe4f0e1b00f8500812f42017f80c20fc03060afe01f0f7f806fbfeff0c06ffffecff080113fdf9f7f61d0dfef9f3f31aff
faf91308fb0e04090f07fef9f8fff917fc02ea06f109ff0ef403ed0502fd0219da04ff11c500ff02010bff0014f9fef4fdff0206fafe
0cf80b0b06eee8060efe020b0b03f707ff010606fffff7fbf0f40505081802f70806f700fbff0802f0f9f70206f90707f90108050206
fdf00cfafff903f3f4fa0c0b0ffdfc07fffe0701f3fcfef2fe02f8030701f6130505f6080612f910e002e30e09f8e60009040eefeffe
fa0105110101fbf9fff7feeffc0afe01ed01f303fa02de08fc1cfa0ef8f9fd140104f4fd0400fbffff03fb06fd06fe02090008fbf809
e8f4f90a07020cfb04fffb010c03fc00fd04020f07f8fefa02f3fbf5eefd03fefaf61210ebf9070c22f9fe0e0b040503fc04fe06fafe
f812fefbfc00fe09fff6010ffffb07cc0303fff7fc0401010a00fe0b050902f0effef7fe0409f5fa0201eb10fff5060df7090d0c0e03
fbf4f208f208f21204dfff170be0f10bf81b1b0b19ed1303ca122cbdff0ba7f50909f9f9f6fffee2f4f0fe020bef0cf8f6020ffcbefb
f51e090609f7110628e8fcf818fbf3fbffff05ff0d11fb0b330200ec09170d00e6fae6fbfa0c0101f6060508fbfefdfbf718fb05000f
0cedde090309f3fae7ede9f908f3f70417f4f9000801fb00fcfa01fa05fa0dfe000df1fe0aff34f7ff0801fb1cf3fc060711fdec00ff
f201f309feff0716f40906041306040b0af5070802fcfa0afcff040b00feff00fefc40ef07bcf6fa0febfff3d8f70002fff0cff71d20
2dfadd1c0d152ce7f3fa0afa2210ff45090811fff7053c18d30702f37a05f5eff3f61115fed8f5d500fff904f7ff0310f905fefff9fb
b707040606ff110f13de0c01ff0817160100f9fef204100300ee0e00fd04f21ff1f701efff0ae703fff31cfb11e1f60603ee0100f7f9
0300fef5070e0be3f70dfdff0301c80710edfe0a1458f2ff060002050302f9fefdf5f607001405ddff0b01edf90800fa2df5010403f0
f8fe0ff8fe0e0a1010f8f305f5ff0d051dfd08e104efffeb0b1af601f7ed13e3f709f3e005ef08faf4031e0302f1ff0905f60000f426
eb03f300ff03f918fd0003f40608f8ea0607f4fdfe0405fef8f409fd03010d02fbff1105fff404f1f2020b001e0303fff4f90eff0700
0002fc01fc09ff02f60ef506fdfb01fe020e0308e6ff00190008fffc0201f604fdf8ff0903f706fa1dfe0501e403fa0501f6f9ff0cfd
f90b0905edfcf5f7ff0202f7fcfdfe1109fa0de300ed08050900ff0ceaf312faf9fefc09f5fb2dfceffce9ef13f6e2f2c2f7f9f8faf7
ff12ee160a10071e18061a18ef14061e02021404fdf60a001013f7f20b02fae7fb010efcf9f8fa100206ff08010405fdf6030afe00fb
0bfcf8120602fd09fefef3fafcfceefd0e08f80606fcfb04fe00f80406fafe0901f90100fefa0514f704f60bf0f7f90710fc08f8f6f8
0c170702f0fd07040508000008e8fdfde3e8fa05f8fc08fd00fd0300030ffdfaf403fcfefb00050c06fff612000102fc0ae8fa00ff0f
05f7fcfbecf40a0202f1fb1c03fe
"""

player = make_player()
