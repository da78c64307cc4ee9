"""Many simple predictors, weighed by a small fitted gate.

Each round, every predictor guesses a next move from the history: the opponent's, or ours as the
opponent might guess it. Each has a record of how its guesses have lined up with what was then played.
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
from dataclasses import dataclass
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
WHOSE = ("their", "our")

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
    if not any(context[:5]):
        return (ALL, RECENT, SLOW, FEW)
    if context.origin:
        return (ALL, FEW)
    return (ALL, RECENT, LAST) if context.own + context.other <= 4 and context.other < 4 else (ALL,)


# Those that fade every round come first, so that they share one short stretch of the table.
TALLIES = [
    (side, kind, memory)
    for memory in sorted(MEMORIES, key=lambda memory: memory.round)
    for side in (THEM, US)
    for kind, context in enumerate(CONTEXTS)
    if memory in memories_for(context, side)
]
# Each span, (newest, oldest) in rounds ago, is a predictor: single past moves, then windows.
SPANS = (*((n, n) for n in range(1, 5)), *((1, n) for n in (3, 5, 10, 20, 50, 100)))
REPEATS = ("their moves", "our moves", "both sides' moves")
REACH = 8192  # rounds searched for a repeat; bounds time and memory
RATES = (0.002, 0.01, 0.04)  # of the online regressions

FIRST_SPAN = len(TALLIES)
FIRST_REPEAT = FIRST_SPAN + 2 * len(SPANS)
FIRST_REGRESSION = FIRST_REPEAT + 2 * len(REPEATS)
PREDICTORS = FIRST_REGRESSION + len(RATES)
ONES = np.ones(PREDICTORS, np.float32)


def describe(predictor: int) -> str:
    if predictor >= FIRST_REGRESSION:
        return f"regression on all predictors, rate {RATES[predictor - FIRST_REGRESSION]}"
    if predictor >= FIRST_REPEAT:
        stream, side = divmod(predictor - FIRST_REPEAT, 2)
        return f"{WHOSE[side]} move after the longest repeat of {REPEATS[stream]}"
    if predictor >= FIRST_SPAN:
        span, side = divmod(predictor - FIRST_SPAN, 2)
        newest, oldest = SPANS[span]
        return f"{WHOSE[side]} " + (f"move {oldest} back" if newest == oldest else f"last {oldest} moves")
    side, kind, memory = TALLIES[predictor]
    context, own, other = CONTEXTS[kind], WHOSE[side], WHOSE[1 - side]
    labels = (f"{own} moves", f"{other} moves", f"{own} steps", f"{other} steps", "outcomes", "period")
    given = ", ".join(f"{label} {n}" for label, n in zip(labels, context, strict=False) if n)
    counted = {"": "moves", "own": "steps", "other": "replies"}[context.origin]
    return f"{own} {counted} ({memory.name})" + (f" by {given}" if given else "")


def traits() -> Floats:
    """One column a predictor, with a 1 for its kind and a 1 for its side and memory."""
    kinds = [kind for _, kind, _ in TALLIES]
    kinds += [len(CONTEXTS) + n // 2 for n in range(FIRST_REGRESSION - FIRST_SPAN)]
    kinds += [kinds[-1] + 1 + n for n in range(len(RATES))]
    styles = [2 * (MEMORIES.index(memory) + 1) + side for side, _, memory in TALLIES]
    styles += [THEM, US] * (len(SPANS) + len(REPEATS)) + [THEM] * len(RATES)
    return np.vstack([np.eye(max(codes) + 1, dtype=np.float32)[:, codes] for codes in (kinds, styles)])


class Tallies:
    """Fading tallies of the move that followed each context, all in one table."""

    def __init__(self) -> None:
        # A tally's place in the table is linear in the history, so one product finds them all.
        self.strides = np.zeros((len(TALLIES), DEPTH * STREAMS + 1), np.float32)
        sizes, origins = [], []
        for strides, (side, kind, _) in zip(self.strides, TALLIES, strict=True):
            context, size = CONTEXTS[kind], 1
            streams = (MOVE + side, MOVE + 1 - side, STEP + side, STEP + 1 - side, OUTCOME)
            for stream, length in zip(streams, context[:5], strict=True):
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

    def advance(self, pair: int, values: list[int], out: Complexes) -> None:
        """Count the latest round, and write the tally and count of each new context to `out`."""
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
        self.symbols = np.zeros((len(REPEATS), 2 * REACH), np.uint8)  # 0 is "not yet played"
        self.moves = np.zeros((2 * REACH, 4), np.float32)  # their root and ours, as real numbers
        self.head = REACH
        self.lengths = np.zeros((len(REPEATS), 0), np.uint8)  # of the repeat that ends so many rounds ago
        self.ones = self.longest = self.lengths
        pairs = [(them, us) for them in range(3) for us in range(3)]
        self.symbols_of = np.array([[[them + 1], [us + 1], [3 * them + us + 1]] for them, us in pairs], np.uint8)
        self.moves_of = np.array(ROOTS, np.complex64)[pairs].view(np.float32)
        ages = np.arange(1, SPANS[-1][1] + 1)
        self.spans = np.array([(newest <= ages) & (ages <= oldest) for newest, oldest in SPANS], np.float32)
        self.found = np.zeros((len(SPANS) + len(REPEATS), 4), np.float32)
        self.sums = self.found.view(np.complex64).ravel()

    def advance(self, now: int, pair: int, counts: Floats) -> None:
        """Update `sums`, and write the length of each repeat to `counts`."""
        if self.head == 0:
            self.symbols[:, REACH:] = self.symbols[:, :REACH]
            self.moves[REACH:] = self.moves[:REACH]
            self.head = REACH
        if self.lengths.shape[1] < min(now, REACH):  # a short match pays only for a short search
            self.lengths = np.hstack([self.lengths, np.zeros((len(REPEATS), 256), np.uint8)])
            self.ones, self.longest = np.full_like(self.lengths, 1), np.full_like(self.lengths, 40)
        head = self.head = self.head - 1
        lengths, latest, moves = self.lengths, self.symbols_of[pair], self.moves[head:]
        self.symbols[:, head : head + 1] = latest
        moves[0] = self.moves_of[pair]
        np.minimum(lengths, self.longest, out=lengths)
        lengths += self.ones
        lengths *= (self.symbols[:, head + 1 : head + 1 + lengths.shape[1]] == latest).view(np.uint8)
        for stream, age in enumerate(lengths.argmax(axis=1).tolist()):
            self.found[len(SPANS) + stream] = moves[age]
            # A longer repeat counts as a purer tally: one move out of fewer.
            counts[2 * stream] = counts[2 * stream + 1] = 8 / (lengths.item(stream, age) + 0.5)
        self.spans.dot(moves[: SPANS[-1][1]], self.found[: len(SPANS)])


# ------------------------------------------------------------------------------- guesses and records

# A tally is read in several ways, because opponents do: in proportion, by its most and its least frequent
# move, by the move that it makes most profitable to expect, and by how a fixed order would break a tie.
READINGS = 5
SHARE, MOST, LEAST, REPLY, TIE = range(READINGS)
LEVEL = (ROOTS[0] - ROOTS[2]) / 2  # the TIE reading of a three-way tie
ANGLES = 1440

SURPRISE = 2  # beside THEM and US: the opponent's move less our forecast of it
# (reading, what it is compared with, decay). Records against our own moves show which predictor an
# opponent that picks among predictors would follow; those against SURPRISE, what the gate is missing.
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
)
FEATURES = 2 * len(RECORDS) + 8  # the records, five measures of confidence, and three of the match
TINY = 1e-9  # keeps fading numbers from going subnormal, which is slow


def readings_by_angle() -> Floats:
    """Columns by a tally's angle: the readings' real parts, their imaginary parts, 1, the top's lead."""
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
    lead = 2 * shares.max(axis=0) + shares.min(axis=0)
    return np.vstack([np.real(readings), np.imag(readings), np.ones_like(lead), lead]).astype(np.float32)


def scoring_terms() -> Floats:
    """The matrix that turns readings into additions to the records, as a sum of seven terms.

    Their factors are the real and imaginary parts of THEM, US and SURPRISE, and 1.
    """
    terms = np.zeros((7, 3, len(RECORDS), 2 * READINGS + 3), np.float32)
    for row, (reading, target, decay) in enumerate(RECORDS):
        real, imaginary, scale = terms[2 * target], terms[2 * target + 1], (1 - decay) ** 0.25
        real[0, row, reading] = imaginary[0, row, READINGS + reading] = real[1, row, READINGS + reading] = scale
        imaginary[1, row, reading] = -scale
        if reading == TIE:
            terms[6, 2, row, -1] = 0.3  # ties are not counted, so take a typical rate
        else:
            terms[6, 2, row, -2 if reading == SHARE else -3] = 1
            terms[6, 2, row, -1] = (1 - decay) / 2  # holds the weight at 1/2 or more
    return terms.reshape(7, -1)


class Panel:
    """All the predictors. `guesses` and `features` have a column for each."""

    def __init__(self) -> None:
        self.tallies, self.past = Tallies(), Past()
        self.rounds = self.score = self.them = self.us = 0
        self.form = self.standing = 0.0  # our payoff, over about 10 and about 200 rounds
        self.entries = np.zeros(2 * PREDICTORS, np.complex64)
        self.sums, self.counts = self.entries[::2], self.entries[1::2].real
        self.counts[FIRST_SPAN:FIRST_REPEAT] = np.repeat([old - new + 1 for new, old in SPANS], 2)

        # Rows of `readings`: the guesses, whether there is one, the square of the share, and 1.
        self.by_angle = readings_by_angle()
        self.readings = np.zeros((2 * READINGS + 3, PREDICTORS), np.float32)
        self.readings[-1] = 1
        self.guesses = self.readings[: 2 * READINGS]
        self.features = np.zeros((FEATURES, PREDICTORS), np.float32)

        # Blocks of `records`: real parts, imaginary parts, and the weight of the guesses behind them.
        self.terms = scoring_terms()
        self.records = np.zeros((3 * len(RECORDS), PREDICTORS), np.float32)
        self.decays = self.records + np.array([[decay] for *_, decay in RECORDS] * 3, np.float32)
        self.records[2 * len(RECORDS) :] = 0.5

        self.inputs = np.zeros((1, FIRST_REGRESSION), np.complex64)
        self.weights = np.zeros((len(RATES), FIRST_REGRESSION), np.complex64)
        self.outputs = [0j] * len(RATES)

        # Making a view costs as much as the arithmetic on it, so these are made once.
        self.rows, self.reading_rows = list(self.features), list(self.readings)
        self.blocks = list(self.records.reshape(3, -1))
        self.scores = list(self.features[:-8].reshape(2, -1))
        self.sizes, self.mood = self.features[-8:-5], self.features[-3:].T

    def advance(self, them: int, us: int, forecast: complex) -> None:
        """Learn from a round, and guess the next."""
        self.rounds += 1
        now, pair, payoff = self.rounds, 3 * them + us, (us - them + 1) % 3 - 1
        self.score += payoff
        self.form = 0.9 * self.form + payoff
        self.standing = 0.995 * self.standing + payoff
        self.mood[:] = (self.form / 5, math.tanh(self.standing / 40), 30 / (30 + now))
        factors = np.array((ROOTS[them], ROOTS[us], ROOTS[them] - forecast, 1), np.complex64)
        scoring = factors.view(np.float32)[:7].dot(self.terms).reshape(len(self.records), -1)
        self.records *= self.decays
        self.records += scoring.dot(self.readings)

        values = [them, us, (them - self.them) % 3, (us - self.us) % 3, payoff + 1]
        values += [now % period for period in PERIODS]
        self.them, self.us = them, us
        if now % 1000 == 0:
            self.tallies.fading += TINY
        self.tallies.advance(pair, values, self.entries[: 2 * FIRST_SPAN])
        self.past.advance(now, pair, self.counts[FIRST_REPEAT:])
        self.sums[FIRST_SPAN:FIRST_REGRESSION] = self.past.sums
        sizes = self.counts + ONES
        self.regress(them, sizes)
        self.read(sizes)

    def regress(self, them: int, sizes: Floats) -> None:
        """Online regressions on the other predictors, for opponents that add up several influences."""
        steps = [[(ROOTS[them] - output) * rate] for output, rate in zip(self.outputs, RATES, strict=True)]
        self.weights += np.array(steps, np.complex64).dot(self.inputs.conj())
        inputs = (self.sums / sizes)[:FIRST_REGRESSION]
        self.inputs = inputs[None]
        self.outputs = [z / math.hypot(0.9 * abs(z), 1) for z in self.weights.dot(inputs).tolist()]
        self.sums[FIRST_REGRESSION:] = self.outputs

    def read(self, sizes: Floats) -> None:
        """Turn the tallies into guesses, and the records into what the gate sees."""
        count, length, lead, share, opinion = self.rows[-8:-3]
        # The gate sees how many moves a tally holds, how lopsided it is, and by how much its top leads.
        sums, readings, rows = self.sums, self.readings[:-1], self.reading_rows
        angle = np.arctan2(sums.imag, sums.real) * (ANGLES / math.tau) + (ANGLES / 2 + 0.5)
        self.by_angle.take(angle.astype(np.intp), axis=1, out=readings, mode="clip")
        np.add(np.abs(sums), TINY, length)
        np.divide(length, length + 0.01, opinion)  # an empty or level tally has none
        np.divide(length, sizes, share)
        np.multiply(length, rows[-2], lead)
        readings *= opinion
        rows[TIE] += LEVEL.real
        rows[READINGS + TIE] += LEVEL.imag
        rows[SHARE] *= share
        rows[READINGS + SHARE] *= share
        np.multiply(share, share, rows[-2])
        count[:] = sizes
        self.sizes /= self.sizes + 3
        # Dividing by the spread that luck alone would give makes rare and frequent guessers comparable.
        real, imaginary, weight = self.blocks
        spread = np.sqrt(weight)
        np.divide(real, spread, self.scores[0])
        np.divide(imaginary, spread, self.scores[1])


# ------------------------------------------------------------------------------------------ the gate

HIDDEN = 32
HEADS = 3  # the last gives the lures, and the others the forecast
TRAITS = traits()
SHAPES = (
    (HIDDEN, FEATURES),
    (HIDDEN, len(TRAITS)),
    (HIDDEN, HIDDEN),
    (HEADS * (1 + 2 * READINGS), HIDDEN),
)
WEIGHT_STEP = 1 / 48  # a stored weight is a signed byte times this


@dataclass(frozen=True)
class Gate:
    """Two ReLU layers, run on each predictor. Each head gives it a say, and a factor for each reading."""

    features: Floats
    traits: Floats
    middle: Floats
    heads: Floats

    @classmethod
    def of(cls, weights: Floats) -> "Gate":
        ends = np.cumsum([rows * columns for rows, columns in SHAPES])
        parts = np.split(weights, ends[:-1])
        return cls(*(part.reshape(shape) for part, shape in zip(parts, SHAPES, strict=True)))


def products_to_results() -> Floats:
    """Maps sums of (part of a factor) * (part of a guess) to three logits and three lures.

    Each is how far factor * guess points at that move.
    """
    parts = np.outer([1, 1j], [1, 1j])
    head = np.array([np.kron((parts / root).real, np.eye(READINGS)).ravel() for root in ROOTS])
    return np.kron([[1] * (HEADS - 1) + [0], [0] * (HEADS - 1) + [0.3]], head).astype(np.float32)


TO_RESULTS = products_to_results()

# ---------------------------------------------------------------------------------------- the player

EVEN = (1 / 3, 1 / 3, 1 / 3)


def softmax(a: float, b: float, c: float) -> Triple:
    top = max(a, b, c)
    a, b, c = math.exp(a - top), math.exp(b - top), math.exp(c - top)
    total = a + b + c
    return a / total, b / total, c / total


class Baseline:
    """The opponent's long-run frequencies, which take over while they forecast better than the gate.

    Among so many predictors some always look good by luck, and that noise would drown a faint bias.
    """

    def __init__(self) -> None:
        self.odds: Triple = EVEN
        self.evidence = -4.0  # log-odds that these beat the gate; bounded, so that it can change its mind
        self.weight = 0.0

    def advance(self, them: int, gate_odds: Triple) -> None:
        evidence = self.evidence + math.log((self.odds[them] + TINY) / (gate_odds[them] + TINY))
        self.evidence = min(6.0, max(-6.0, evidence))
        self.weight = 1 / (1 + math.exp(-self.evidence))
        rock, paper, scissors = self.odds
        self.odds = (
            rock + 0.002 * ((them == 0) - rock),
            paper + 0.002 * ((them == 1) - paper),
            scissors + 0.002 * ((them == 2) - scissors),
        )


class Ensemble:
    """The player. Call it with the opponent's last move, or "" to start a match.

    Replies whose values are within about `temperature` are mixed, and `lure` scales the lures.
    """

    def __init__(self, gate: Gate, temperature: float = 0.01, lure: float = 1.0) -> None:
        self.gate, self.temperature, self.lure = gate, temperature, lure
        self.priors = gate.traits @ TRAITS
        self.floor = np.zeros_like(self.priors)  # np.maximum is faster with an array than with 0
        self.panel: Panel | None = None  # made in round 1, so that loading the file stays cheap
        self.reset()

    def reset(self) -> None:
        self.baseline = Baseline()
        self.says = np.zeros((HEADS, PREDICTORS), np.float32)
        self.odds: Triple = EVEN  # of the opponent's next move, by the gate
        self.lures: list[float] = [0.0] * 3  # what each of our moves should add to later rounds
        self.plan: Triple = EVEN  # the chances we would like to play each move with
        self.chances: Triple = EVEN  # and those we do: the plan, unless we are hiding
        self.promise = 0.0  # what the plan would have earned, over about 100 rounds
        self.hiding = False
        self.move = 0

    def __call__(self, prev_play: str) -> str:
        if not prev_play or self.panel is None:
            self.panel = Panel()
            self.reset()
        else:
            them, (rock, paper, scissors) = MOVES.index(prev_play), self.odds
            self.promise = 0.99 * self.promise + self.plan[them - 2] - self.plan[them - 1]
            self.baseline.advance(them, self.odds)
            self.panel.advance(them, self.move, rock + paper * ROOTS[1] + scissors * ROOTS[2])
            self.predict(self.panel)
            self.decide(self.panel)
        draw, (rock, paper, _) = random.random(), self.chances
        self.move = 0 if draw < rock else 1 if draw < rock + paper else 2
        return MOVES[self.move]

    def predict(self, panel: Panel) -> None:
        """Run the gate, for `odds` and `lures`."""
        gate = self.gate
        hidden = gate.features.dot(panel.features)
        hidden += self.priors
        hidden = gate.middle.dot(np.maximum(hidden, self.floor, out=hidden))
        outputs = gate.heads.dot(np.maximum(hidden, self.floor, out=hidden))
        self.says = says = np.exp(np.minimum(outputs[:HEADS], 60))
        says /= says.dot(ONES)[:, None] + 1  # the 1 lets a head abstain when it trusts nobody
        factors = outputs[HEADS:].reshape(HEADS, -1, PREDICTORS) * says[:, None]
        results = TO_RESULTS.dot(factors.reshape(-1, PREDICTORS).dot(panel.guesses.T).ravel()).tolist()
        self.odds, self.lures = softmax(*results[:3]), results[3:]

    def decide(self, panel: Panel) -> None:
        """Set the chance of each of our moves."""
        plain, gated = self.baseline.weight / self.temperature, (1 - self.baseline.weight) / self.temperature
        odds, usual, lures, lure = self.odds, self.baseline.odds, self.lures, self.lure
        # Move n beats move n - 1 and loses to move n - 2.
        values = [
            gated * (odds[n - 1] - odds[n - 2] + lure * lures[n]) + plain * (usual[n - 1] - usual[n - 2])
            for n in range(3)
        ]
        self.plan = softmax(*values)
        # Each bound is 2 to 2.5 deviations of what random play would give. The further behind we are,
        # the more the plan must promise, so an opponent cannot bait us out of hiding again and again.
        debt = -panel.score - 5 - 2 * math.sqrt(panel.rounds)
        self.hiding = (debt > 0 or panel.standing < -25) and self.promise < 12 + max(debt, 0)
        self.chances = EVEN if self.hiding else self.plan

    def explain(self) -> str:
        if self.panel is None or not self.panel.rounds:
            return "No rounds seen yet."
        odds = ", ".join(f"{move} {odd:.0%}" for move, odd in zip(MOVES, self.odds, strict=True))
        lines = [f"The gate expects from the opponent: {odds}."]
        if self.hiding:
            lines.append("It is losing, so it plays at random.")
        elif self.baseline.weight > 0.5:
            lines.append("Long-run frequencies have forecast better, so it answers those instead.")
        lines.append(f"Most trusted of {PREDICTORS} predictors, by share of the say:")
        trust = self.says[:-1].mean(axis=0)
        lines += [f"{trust[index]:5.0%}  {describe(index)}" for index in np.argsort(-trust)[:8].tolist()]
        return "\n".join(lines)


def make_player() -> Ensemble:
    weights = np.frombuffer(bytes.fromhex(WEIGHTS), np.int8).astype(np.float32)
    return Ensemble(Gate.of(weights * np.float32(WEIGHT_STEP)))


# Written by tuning/fit.py.
WEIGHTS = """
f9fcfdf4f81e0c2006fff312f609e60003fde20de603081a0113f9f50ace09ff110df3ee0827fe24f3ed0d1713faf5130df90c011412
fbff05fa0c08f8ec07030ef7f00af4ee0de70af522ee02e81432f6ebf71e07000c0afd0829f814ef150df8f7dfe801fcf1121fee07ef
f912e6ff0e020afe10f9fd061900fb040f09edf5def8f80b0500fc201521f20a0a0212f01dfce8d4f80c000bfd0efef4f914efee0d06
080309f8edf40af422fbfd090ffef41c02ff172a100e08f4feff1006fff9fcf205fcfb0c08fc0f07ef0c0efd04f210fef501f8fb0303
eb0b0319ffc7f1e1080a2c20e603fde51f15e8fbefe9f5e61601ed0cf90303f9eff8fd071306f408f518ef1001fce3fafc3808fc07cf
0934f20cf5f4fb10f7ee15f70611d40df7f4ff0b05e4faff00ca0c10f4220906dcc507fb1612e901e7080005faf9fefcd90af901f301
fcf30df8fafefef010f0f1f505e11ff5020b05f30cecfffbf00eee06fbf60e03e5ef1922d4ff070f07f90315fefde0f6fa1ffd05f90c
1604040407ee010600ecfaec0014f5e30bec09f8fafa3104f403f0f1f2feea2003f3e6c31200060a0cf404ea1a1c1ae3fff007f600f7
e00a130be500f90505ff1310fefef80e09e3fd0607fe0601f4f7f2fd0fdeeb1ff3fd0005f406d8fee82220f1e8ebfd0a0012f907fe1d
0d000a1be3f90fff02fee13cdcf30df207f8080701fe4d01f50bfb00040a1206fdfaf9fc0803f5fd0de0050f10080002200710f1f2ee
0fecfe0904d8080bf0080ffc05fcf0fd09dc07010ae80b18f5fffdf92a1e070cedf60f1907fdf901ff05fdf44dfa070303fa02ec0b00
02ff02f5f4f9f00f050eefff162100fe09050bf8f9e2eef80c090c07f006fa13f5eef6fe0c08ff020a19feff130ffaf2e7ef11ec0704
d10efa100ae00601eaec18ffff0325d1eee6102213f5100003ebe82be801ecf50905fb24fd17101200effeedfc12fcf8fa1bfdf80431
f408ec0913f7fdf108fcfdbd0a05ec0006ff011704f715f405ff040a0df7fa07ec0bcef21ffc090304ed06f1f9f410fdf3fcfff8fb01
0a0b0d1efafaf7e61cf7fafcf0fd0afbf51b05f90005fd01060304fb07f3fae60ae50bf0f2061af8e408fdf5160cf60defed0ce90a07
05fe3700ef0c1202f705fde8eef9fb06fe220ef1f80bf901f5ff09f9ef0efe040804ec020bfd180820040cf30606110a04fbff0d03fa
04160f2def140100f9ea03e308fb02fd0208e8f7fd03170efd03f318edfbe9f310f0f818e71b0cf138e8f3060cf402fefef411ef0ce0
02f0fefdf407f3fed205e309fb0aede2ebeef2f7f9fe06abeb1608fff30afdf6fcf31fe306fc0af2f7f3edd811eced1210eb140bf9fb
02f2fdfce60c222006f5eff40207f5ff030408f30fe2f40fec1609f911f9e60cee02e709fd02070006fb07fef8fede2516dc090d0f19
0d0efef9faef11f104130106f1e823ed05f9ffef00000ff90e0ff9fdff11de020ec0f0fe102414010616fde40c0a01010e06ecf8fffe
0108e7f60c0a241712071913ebff13fa0709f808f70c01fc26ed1a07012022f212f50bf00808fae3fa09f610f910f51d051012fd0104
f614e20ee41eeef9082ff7fef1f2f6fbebf105faf60302f91e00f904e1fa0509f51909f2040116f2df040d1bf61812ec13fc1004fdec
190f1be20b07f2fbf5f70e03020307ff00dd0405f5000af4f80defcf190d0103f3f9ebfbfef600f71a060400f8f3ffedf5f2fcf500f5
fb030814edf7f105f0f9231003fe09f4f8110311fe08eeedfff91eef000ffb0ef9ff00f3de00f8f80102f5070ffe10fc090b0601fb07
050df904e808f500040cf4e4030a0bfbe5f207e1f8df0701fe12fde8f8f6f1f7f5091404160c0efe060418fafaf6edfaeaf4fdf700fd
fefbf408fa0efffef1f21402fb1906fbf901f3faf2edfe080a090af8fd0c1903f1ebf1010c1302fff513fa0fe9f0030706e9f5feef07
fc08edf7ecfcf8fb0808f911020800ecebfb0f0101f6f8080deb0903e71e06fc0ff9200efff8e9effb0d120b01e11afffe060505f5f8
0a00f41400ecf11a08f2fb090cfe080414eb08fa0beaf7010bfcfc0c08fbfeee0d1009fb0afcfdf8fc0f0f0d0610f30913ede205050b
05fcfdfcfd15f9011bfdff070de50805f305ee0105eff3000f0cff0d040c06ff070cec03f2fef21006ee0205f8040bf9ef00f8fc02f3
2604e10ffeef11000c14f30a0f1210fc17f50517f4fb170e0b00e5faffff05fdfa02040e0efcfafe1f02f50ff9ff1307f4f0fdf601ff
0af9fe0f00edf908f70606f8f702eaf0fe2806fbfd1006f70a2306fd190f0506120701f404f6f4f5ecedf205f60ae6f105f71c140cef
1316f6f4fcfcfa02fffbf0f8fb0ffbfefb0910fc0403050912fb0cecfc0d0bfd10fbf9ef18fd06e1f6fdeffd0c0bfffe01fc11030bfa
f01ceffc11000602f50100fe07fb0a02fdf902fa0603f1fef7140301fe03f9ee0605f504170cfe17e7e7f506031bf8ef0efcf91ceff5
f5dffd092407f50ffb06f906fafff70613f120eb1ce20404e4e7150002040bfc11e90714130b0beb011000fbfe11eb061204fce81414
fb0915f90ce31007fbf8f804f21eedf40517090f00eeeb00f1fd04f9fbedf50d02fdee2f0c1b1802fafdfdf9f615fefe0104031bf70c
e5fdeeee10f007f5f307fdf812eaf9fdf008082e0f03fafcf3f3f8f3fcf8ffe50af61020230504fafa09ff01f7ef0dfef5fb100af507
fe091206f106100efafc190bf403f603000de9f40300f6ecf809dfe2ed01e3f4170c100713130ef8f800f6ecf81d03f80106f8fd10f9
0bf90105eff805f1f0f709fcf8190dfcf709fa05f9f803f2fa00030608000ffdf5faf101ec00ff00f9040b04f6f5f5f613fbe7fafeea
181600eb0dff1304f20202fe1cf70eecf4e9efecf8fd080717e90cf714080afd04f1000712140406eef4f8f6f1ea06e7fef0f7190b06
f6e7fc08e7fff700fd0205fa0eff02f5ef09fbfd12f1f5ff04fc04fce9fc03f4f300dcfc030607f0f2fbfb070e0202f6fff103040706
10010dfaf8e6111deff60c08f11807ef120f00f7f5fe13f3101a0ffefdf601f6feedfd080d0ef50ff9ffee0500fa150dff11f715f2fc
f914f5ff00010100020b00fbf9fb0bfd05f9fcf20a06f0fcfff4e62019e60bfff0e6fcfe020df50207fb08fb19f701ef01f811ec130b
0af308ef09f4ed05f60000f9fff207f703f8160bf01604f33df307f2eaf00cf701080bfbf611f3f6002a1d0bf71a0c14f7e709feedf2
0b02fdfa051606f1f3fb0c120a14f9f60902061006fdf5fc0003f5efff0d0ef5020107ef05fef9f8eff7fbf5f9f510fafff806fefdec
15f8f0f8ffee0901e3130905011bf9f205ef0007e8edf8fafff10de40216fc0bfa1003f503f6000efe08ff07fcf207f004e1140cfcf8
ff020805f3fa010ef7f801fcf1e9ff012408fd060108f9fb07ef00100406020af205fa02f51af903fe20100dfe01ebf80cfe0603eef5
02ed05f7fff5fe0008ea16f50006f11116fddffb0c01f6f7110805070ffee300fc16f0f5e313f8ff06fa15ef0beee00315fbfcf8f2ea
f2fef60c0ffbf9fef1fb070cf217f3e5010c03fd020f170d18040803f3010407ef1ff8130017081105e30d01f903fff7ff0103effa06
10070f0216dd06f91af7fd04fa02fdf5f00cfcfbfffa190104e9f7f50701f502030efe0af7f401f60ef9f2fb05f81609010209f0f5fd
08f20bf509050e13faf70307f4fc0303e90410e901fef8f7fbf4faedfcfd0ae7080efef8ecedf0f71905020d13e4fd14f60b1d0c10fa
1909050801fa07f216f4f40d0cf7040208f7fa07ef0dfd0907210a0ce5edf504f10ffde8ff02f30f0201f108fe10f5f3e81807050ef9
faea0e07fa0d1a2c0afdedff09f8fcf40a1b100b13060ced0df1fa0414f2f407ec01011bfe20fd1704fbfc0bfd11fbfb08f802f4010b
030b07fb0ff610fb05fafb09f6f7fa04f7f3e8dee802fb120d130509faf7ecf1f206f3030a0c0bed05fffffffe07eafeeb06040808f0
f409ecf4fb030a04040f0ef80212070cf4fefdf2fcf40e03ecf908f9f6fe0a000101f7f4faefeff5f9f5efe3fef3fc04f6fa05041a0f
1c03f4fafafd0005f4f2f5fff1fdfff8fcfaf713edfc160bf105f3fc000602fff9010cf80afcf512ef06ee1901fd000df10d0df30a1e
f3e8f001fc021108ef0610100bf7f108e411f60dfc1a080c0cfbe315f4ec000cfd00fafd000707e2040204f70cfe01fffd140209f810
00fcf109fdf7f8f4f9f828021cfafcfdf50af606fdff15f004fef6fcfc000302f2f51500fbfcfff5fef70309ff1405fef30000ff03ff
fff3f4eeefeaf213fb08e3f015fdf408f9040d25edf8fbfafef1f9f6f6080f1deef502100df8fcf709f50a04f5f5f2f0f5f3fef40102
fae3f3f404f0f902ef00faf4f31efd0510fef806020bf4f600fc130104f1040d0b05280af9f50500fcf1e7090ff01b0a03f0eb22f001
09f7ed0723fbf9fff5fc0b0bf6f204ef0a0a0200f00f1405fd01050009fcfff2f8050ffce3fb0ff422f2fff6f2000609f7f70011fb00
f5ec01040df6fd04f50ce8feee0501f6f41217fd0cf306feebeff901fb0a0c08e602fb00e514f8fc0af600fb0dfefbfc0e27ff21fbfc
feeb01e8f80213fe01f30a06e4f8fe0208f9110cfa09f31cf6f7eff004ff0e0ced05fceff71f0a18feec05ddfaf0f6040607f9f20808
0101fb0c1500f7f2f9ed0cfafc01fae0f10b0910f4f9f2030901030df00305e9f41b0fed06030816051aebfb03100dfe1506f4efe702
02090e15fbf8f6fd13f303fcf0ea0c1df605d916ede8fef8eefcfd04fc0afa03fb030b1df80609f0f9f504f8eff60c01fb0e08fffdfe
02091beaf4e61709fdf3eae4171f04fce80b0bfc0a1002f403fe04000beaf8fc15fdfc01e802fe02ecf70af8fd111207e00718f1eb04
ec080feb00f3011afdf9fd0002fc0afa0a00f31100e7fb07f213fcf8fd14f20e10ec0ceaf6ebf20e02ebedf009effe15ead717f0f609
faf7f801f2110e04051201fb21f000eee6082cf816ec02f2edeefd0afa0f0500f506f503f91104ffebfb06fe03f41ff00205030a0116
f5ed00f901f5efedea0424fcd9fe010311fb0408fced0900161706e60008ff1005ff03fdf1ffc5eff124fc0afa1eea03ee0ef90c08fc
fbf1ee120305f308f3f60df0f602000ff0ee2602000dfefaecef0810f6f8fbfe0df2f1fff001eaf811020d150c15e1faf8f100fb2901
da00fa26e606f0070df4f0f400e70009e9eb000323feeff80af3ec0d140e03180f0300150bf1de0df3f013f81af2ee0cf6f6151900fb
04f7080cfc15000e15e80c0ffdf8f8f5f215da001609fae9feee03e5effaf8071024ebe40a00f3ffec0221eeeff9f2fef8fdf411d7f3
190bfa03f7e5fdfb0defe4efee06fa000706ff161afb0203fb07fc0af9f9fdfa050bfe02fff711010411020cede2f108f6fc01fcec0b
f00df80d0202dbff1d0014e90c1102f4fbe5fe01ff04edf1f806f8f9ee01ff17f2f4f7f3f6fa18ff06f5f82b290f07f314f826ee0319
dcf1fef0e50ffb130207fdf9ebeeeef809ebfc2b07dbeaf500db1105e9f514f2f003e6f60c0fe411111ef509fafa08f804f8fe17ea09
f5f005e00302101818e9eb0c0df6fa12f3fbeff818ffff1006f7fa09f81fe60104eee80df2ff0fe8f00be810f81a05ef0003f0fa1300
0dff0df3f700fbfaf7f1eef70df4e00dfc0cf8f5feeaecf5fbf7032e0f0616ea02f6e9f6ff01fc0d0dfe12dc10d5ed0504eb0a070009
f2f801f603fd0bfdf3070506f313f3e9070407f6091714ef0ceffefdffe418fee5f720fe10fc0ae2fcfe0512070be4fd14ff08f11604
f002f50410ec0218f0d6091bf3f8f4170bfe05f80d06fffaff07e0eff9f30af619eaf6f3f80506eefffbfa0a18feff0ffd0602fd05fb
f016ebfb0705ddf2f5faf2f822151203eefafbf7fb05efef0218f90beafe06f5f9f7fef4ec08fff7041dfff2fb0a0df4eef6f210f0fe
050c24fceceef30d1312fc10f70f220600f00308f8030b0708ee01f31a16ffea07fc0508f315120306da180d15e2000000f51114f2e8
ed030afd15fbea10fc020af2fc0a0703f302fef7161203f7fd2cfbf5f314df0a0015eefc2008fa17e92c1203f4fde7d708f3e0fc1905
d220050108e218102e1de6f113ea191be511180f0125261113cb09f9fe2cf42f0deaf421d2180e280c1419fffff9fe1316fedd062000
0216ecef0d18ebf3020501f80d27f2fdfded01fdf5240cf8d01df8dfedf02de309fa15fe0a1704f115eaf6f409edfcf711051e150bf8
0e020ff4f018f7fff001fb13fef0fb01f5fb0afb071af80e12020b00fb01feff08fbf404f905090f0901fef9f50308f70f06fffc16ef
eb06f7011c03fb01fcfb0d080308fd03fe1412faf70efff50112f5120a020b0f01fb00eff7f603f40203f306fbf318f90307f4f50b03
070b0aefe906f4fdf6f4f9070bfdf809fe04f3f0fbf6f5f6ecfe08fafcff0b05fefe0a02060200fafef40400f2f405020500ff0d05fe
fa0b05faf10cfd01fbf1f7fdfb0407f9030bf4f806ff02fdfb04fefe05fa0f01fa030002f8fefd0cfc02020101f7fefffefeedf9fd04
fd01fc050007fc030d0611f800ff00e7fb07fa0a05fa04f2fdf409000706f90304fa0102fdfe15fb06fcf8ff0be5f90302f00c0e09fd
fa01fbf2fc00fdf10b04fb0708fafb06040912071313010a19fb03feed02f3000ccd06e0f51a08e3120204fa09e4f9fc0f08f80a0510
0205fceb0408f902f2f9fbfb12fffb03031905ec03f5f90804f70002fbfe0403f7fd01ec1909fe1005fded1205ef040efb09ecf80f0f
eafe07f5ff0efe000ded01000004fcf3f8fcfa06f1fc0eebfa07fcee0107081c0d04fefff7fffaf6fe0ef6ff0001010703f50017ff07
190dfbfbf9e607f507fb1d01fc0afdf9f607ff22ec08e5f103ffeafd0806e813fb0ff5fe1213ee09ff09ff04020deceed5f903010201
170df50409110c0e0010f5f2f0f5f4faf007fcf708000c01f7ff0d11ffef03fdf807ff0702ed080c1002120ffbfb05080907f7eb00f8
05010dfbfe0dfd0cfc0a04100f1ff80c000504f205f1ff0406fc0105fc20fbf3fcfdfdfbfbf604fb0c30f5fd0f10fb0702000306f309
fff802f104f20904e911fe02f407fafe010006fd00f7110f0407fc0afb0810f51904eb0d01e4eff4f9fd030ce001f8f70afd020c0af8
eb00fd0ef2fe0b0f010fe80f1309f214fee209f711e4f00b04f3f905ff0907fefa170a0602ea14050903fffdf40101fb09ec070303ef
f702fef0fa12060e010c0105f90404e9f10b08000800fe0cf809f617fdf6fa0cf209fb040b05fef7fc00f903f4f9040a0d0af1030d08
0df5f209ecfafdf6f604faed070303031502f203ff010508e9e2ea06fb06010b0a06f4ffd9ecf601f7070f070506060314fe1305f2f5
09080cfd0616fdf41213f1ff00f0faf1f3e0f71611fd050506fc11e7f90f0f00fe19f7fe0018ef000e04f6fcf8f7ec0500f2fffff5ff
ff0b090affe7f3f50105f0fff50f01fd0b05fbf708fbe91d11ff08fff3f307fef003f1090cf40307effafb0b05f702fd030e0109f50a
f70c07f6fdf30803
"""

player = make_player()
