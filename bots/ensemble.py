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

    def __init__(self, gate: Gate, temperature: float = 0.01, lure: float = 0.8) -> None:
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
05fbf520fef6f0effa02e4080406f500ebfede1de0fc181e0609fdeefacee9f6f4faf9f81b130de810e104100f12f9061c07fdef06fc
0be90a070c01d3e002fef800121c07ecfa0304f419050101033601e0071207fb07fbfd08250105fc110bf6fe07f2fafa02040d06fbdb
17f30ffbfbf105eb0f06010f0b0901f8fc00da0dd905f7100a0801fffbfef7f8081000dbfbf2e6f119f9fb0e02f0000ef006f3f7eb05
0bfb0607e300090616edf3f1fd0af511ff0e140e26e0ffc806020719fd04f00505f8fefc04000505f7ff12fef7f41206f7fef60501fd
f2070900ffd7f2c602032725fb0cfdfe0010efff0ef8fb06f1fee506fa04fbfb09fb0bf90dddfb09f90be3020217e1011a3bfaf710f9
ec1e00eb0803fe02ec040a09f424f61fdfeffc00fed1f30c06a10c1ef51bfa02e6f3fcf8fd06fe0ee6fafb02f5fe05020e0dfbfbe506
1bf1fffe0bf1f9ec04fb070af51a17e4f61cff000fedfefdff08f505ec040aee0205f815e6fd1000f8fa0a07f414e5e930f3f72407f4
f2d1f81400f508ff01101eed0b1407e606eceffbfa04250a0207f8e3effded240a03e6f3ee01ffdaf6000ed30b200af40303eae803f0
da080ff30df512031e060a14ed0c0b311bd9ee031103ebfcf9031af9f1d2e31dfbf81901f2f8ec06dd1a42f7bee3ecfa0614fe0a0706
ed0aff1004f31eea0e06db22d603090303ee110d04f056fee509f310faf82c0807ef05fc11f4e61d04fdf8051511031b0310fde6f7fa
09f80f0713f41404ff19faef14f0eef1fdd20df6fbe81f03f4fe13fa14fc01f5120dfb0e1c0b080ee608e5f310f7e80afcf5f406fb09
f71eeff11201effa0a0314f6f32200ff0c12f31c08dff1f6fc111c01f1f911f600eb0af601fcebf9fd310a1024dafc2a0e00e2d80014
f907efff05f303f705ea1219fc1a01c70f07e9270ff712080af91afef7fbf30bfffdf63b04fefe16070a0aecff0f14080e0e5405fc12
07fef2f7070600fd0d08f302f503fd070807fa0402fc16050104f4fcf806f60616efb6f20e02defdf5f807fffc0401fc05f4ed110d02
f4031efd000bee000af4011d150c2dfbf801dc06fef82bf1d8e1dc03fdf504180cf71b01280cc8f502140409f114e90bdfec09ee0402
fefc2deb250415e21df9ebf9e5e1f00fe41f010ceef6fc0b0afdfd0bf8070606fc09ff05fa0307fb19f5fd0112fd150509fa050506f7
0d05051d0222ea00001009e5160de1e0ecf9fe01f307021eeffdf5fff0f9e6eb0d0bf827f50811000702f60810ff050f07f2f8ef0aea
000409fce414e50dd2f9fe13e6f40cf1fefff3ff08f5e9d806f803fb0400ec2b01020df1fee4f616fbfe1eff06f5f502f6030802e1ef
fcfa02f3ff070be809f2e2bdfefd09fefd0112ec0807fc0e07fa110a00f3d7fb0004ef0ff1f3fde3fceaf70b06b2ed0207dff80c0c3f
0d3ddb08fbf61decea0e0a02f50cea03f6fff9fe0307110108140a07ee0a0ed121deedfbf6f40904e5e6042236e8eb07fbf70b0b0203
f6060603eb00f0fa03fe05fcf6f6fd17f02ce7ff1f0c03f72bfd1712f41d1fe7f1fb0deefb12fedff504f1fa2400fd13f7130705fe0b
eb1fe4fff528fff0e90cf910ff0610fbff0efb18defcf2fee40d00fb05050018f0110812f4f411fc0cf717341ff5fef700fafe05fef6
0c071b00e3f5f914ef10f9edecfb01f0fee0f51304080bed130bd50306090207f8ee0e1a0d0afef0f6ff06fbfaf4f012f1ed12fcf3f2
fbf3f9f80004fcf1210404fbf8e406e6fcf40e1a0c03fb00ff0b13f0fa06fd10e806f104f5f905f3f60e07f405fc0806080ffd00fefa
f922f4f504f704ec0610f8fbfcf7f21afae7f8ecf5f6fe16ed02000309f9fdf7ffeb181713de1104fe08060fec0a05f1ee07e3f3f903
0afcf51ced13020cfc01140a041f00f90c0000e60207faf0f2f5e3fef718f3f50711ebe907f90bfbf51501fce805f509f91becfbec05
eb1bfffbe1fe070203f8010216190306fb0d021d04f3ee0004070b08e6161bf20610131209fde506e707d6fdeee2f0ec18f50f1bff08
f810e4fffbfd02feeef309ff23f10df918feeffcf2f3fbfef7020bf513fa06fa0bf9000807f40206fe0902f0140ef909fffc1e05e8fe
0bfceff5fcfc08fefaeaff09101bfd02f105f20ff4fc16ee0d06f506ef09f4f61d0bf1f1f9090cf6f6f7ed0a0f0a00000304f911f608
f804f907e8f5ed0e0a01f3271107060635000d0f081d0cfaf9fde40309fafde419ef000cfcfa08050e16041ae8170805fa000506060b
0801040cf80c06fe0e0215e108fc13ef0111f2f1f50908fef8fe08fcf60deafe1208edfcf10b0706fbf90504fa0704f514e803f2221a
12e920f50004fcfe00f9f5060806fff30701feff02ff05f807fe100b07ff0b08f3fbf6f9eb09fffd0b0102fd01ff0af707fffcf507fa
0ef5f5fff500030301fff60ffc07fe0001fdf3fe02ea140bfb03ff0206f7f41605070b090dff01f50907f8fef908f109151dfa10f403
e8f7040b00f71dfa0eea0beff8160b0000081cfd24f01aec1aec0b1409f9faeff4101c0c04f90bff01fffaf70d0dfb09f700eaed1b15
0f041207ec04effd16f10d170b120a03f508120102fff5f4ebf0fe04f50aef20fe1cf81314f1ff21f1ff0409fa01f008f405f1ef0804
e90b02f5fde80502fb03f70504fb17f5f61d01ff17ff00f404ec04f4faedeaf30ef41f1c13f5fa09f5ff07f6f9f5effefdfdfb051113
0f0706fff70d07f80d0df2f8fee8f9f6f711e5f8fbf81afd0007fef1eb0efbfceefef9fc290202faf5f704f2010f10010003f0f713fa
0b00f9efecf8fef90100ec020516010009f707160c060401ef1b0a0a0a02ed03ff0c07fd0cfbf3e7f501ebfefefcf3f9feed04fefb0b
032cf6e9070216f2fcf6000106f816fb020000f800f70d01fd0dfafd03fffb09fff1fb0307e20602f217140bf101fff20ef8f20dfdfb
e70201eafcfff8fc03030603fa070cf4020205fe12de01fe05f606ee04fcecec08fdfb0b050b0105f3f80c080c00f6fdf2e1fffe0b03
0e14fe092406f308edf316ff1c07ff07ea03f3f2f11828ffed0810fafc04fa0409011409fd0b0e0df517f81c0209fffbfae9f2010b08
ff07040106fa0803eff91d02f9fb2010f8f8fdfd140cece705f5eceb1b18f31015f8f513fdfce9041608fefd0af50d0309020cf6090d
f0fbf9fbf60508f4060501edf3f7f22bf7f7f61b00000f030f0c00ed0b0309f619f8ef1302e20517010dfe13fdfef61008ee000003fc
03040afc0f05ff0aff0204e30a141b13fff90400fe1716f809ecfe04fc0f0d09000912f1fdfee1f115f2f9fceffb13fefa19f9fd0207
08f5f6fff60414fe0203fefe04f800fcf9fd09f915030310fffa00f50c0705f9f8081004ff02f703030613ed0403f6e5050302fd00f3
00fa0f10f109e7f604e60ffb00fb0cf803f70008f8f308fa10d80517fcf70feff10000fcf5e7081b020afbfa02f7100808f5f8faf903
fce7ff1304fa2be1fc13fa0df821f5fff101e90810e00ff7fcf5fa200005f20ce70a03edf1f90c06f9f6fe05fffdf7fe1000f208fa04
fd14fbf3eef3fb11fbfcf7f6f4e5fa04f516150813fa020b1aeef7fc14f3f808ffed0f05f30dffff1afae712ebf405f70fff0ffaef0a
06f60101f705fbfd00f5030108060c0603040a040301fe070b0a0803fdeefce4f2090208f3f7fcf4f6092af9f9ffee04f8f600f8f20a
13f60d01fefd20ce20f2fcf806f8fc021b001afbf4fcfc0206f2f5e3090009efff04f5ece60aeff00412fe110b13fb00171c280ef4de
f60009131a101af003fb0aee0306f2fb05f9020a0efbfb0c12271b17fdf8e608fbe8f1fef7eef10a100308eff8efe5f0f218f7fb0807
0402140efff109180e03f81b030efd0914240a090ef3e2161bfbfdf4f3ffeffb03ff06ef0c1e160bfdf20413fffe04050b140d04f905
01130006050412fb05f91505eff6f8ffe6e9e0ddf805f9f002fbfdf907fa06f105faf501fe060f04060c05f8f4f804fe02fe05fff503
ebf201ea0ffef806fafbf605fb03f2fdfaecf5fdf5ff0f01f801f7fb07f8f9fc00fffdfffc030402fd002911f012f5f3f203fbfef502
00fb0305020dee05fbf9f4f1f3f6fcf10f0d0d000bf4f806040b01f20bfd060a09eef5f1f0f0f5f3ee15eb000e04ef030816ff09ee05
f0e1ff09fe0d051007f5f105fcf4f919eb04e825e9060bedf10fe710fcf6f40ef41f30fef80bfcf9f4eee808fa04f90401f1f625fdf4
eefdef03220aeff50bffeb0f03f707f4f012f7f6fdf707130b03fd02f20c04f301f8fafd05f9fd07faf50212060cfdf7f509fc001209
f713f80af1f4f2f803fef9fa1207e6ffff05f8f3ec071df10e1af3faebf7eff3ec0222060efe01fffc020df10f12e5f6fdfef1f60605
fbf001ea01fd01eff503ebfcf2faf3ff0f13f9fd0320f309081012fff904ecfdebfb180efd020211f6f5fcfd0a1e0b0c04e6f7fa11ff
06ff00f00bf5f201fef4f2ff04fdf10af610f715f0f4fdf6e3ef0b0808f51019031302010600f4091cfde80e19feeaff05f5fcfb0500
ff0af3001707fdeef419f411070ced06fd17f4fa03ff00f7fb0507e5ddfffc1605fb090701ec110fee0924f8ea1d1505ee22e4fd0012
0afce90d0fecf80a13060bf9ef0bf2edf706fcfd10fbf60201f60703011edf0aff0eecf5f6e3f808f50ff4fde8f5001cfeedeefb0406
ec18060b0c0aef1009ff07e8f70afcf2f6edfb04f5f5050af5fbef1f04f906eb11eefdf706090b1c1212f1e3ff0c03f4ef120ae3ed00
fe021f0df8f0eff711f9ee0703fbfe201629df23f7071015e4e60a08f5fe03fae905ec01f3f9e3f20e0a04fc0cf5140121e60601e7fa
fbff02f7f014fa12e0e204ef2e0e0dfcf5180cfaf306f1fcf8e0191005f404f20013f7dfeafbe9e8f5fb0ef1050d050d070eeafc1223
ebee1afe0c09ee0209ff0b0ddafef8fd0e0a00f0fbf50ef7f501f309fafe0a1400f104f0f1ec2420f4030df70aebe205eeeced070d15
f01df617e9fa030ffd0310f60e00f2fce60a20e211f00af3f0e8eb0fee08fef6fcff080dfc0d04001301faed0ce613fd15fe01f10027
1fd0100adf15ffe6f9181102e4e5ea070af7e4fbffeaf10bff0cfefb0813130dff0017e8f3effbec02020000e9f914050607ee08f712
0607e5fe0f05050109f011121cf2f4e7fdf213fbeb2bf1ff04fc04fc0404f1f00b0eeb0e03080af8f91509e8ee01f8f902e40e133c1f
f2e9e8020307fbe8f1ff0bfb03c0f214fe04010aeee9e9ede41001fd12f90508fd16fe12100f1308ee040dde0bebf30801f42b0009f6
10f9db0ef5e9f1f70302f20afd041213d10ce911edfc0ff60824f6f9ee02ecf90503f508fcf5f8080aed17eff411ee1aff0cfaf3ed02
f910031df5e9020501ecfe1aee06ffedf2fb110815f2f3ecd7020907ff0204fd0a19f71a06f01cfbf4ebfa13f1f006010bea1802edfa
da10111e07efebfcf3f525f90c0c1af803fefe0004eef4f6f3fefcfc13f6effbf903fd0b09f9ee0a15f210e61805fefbf3fee9fc2122
11e108faeef1f3f52700ebf80305d802f00ded15f7e20cee1de70404eb0d0f0de9f1eb01f0f2080425fdea0700f6f9edf4e8013be301
fb030afde70f060915ffe1030ef3f114e916e4f3e201fdfe0ceb05e6190cf015000810edf9f5fdf6f629f4fde2ffff0503f3f10aef00
070ef31713eef7040c01fcf7f20efbf50ce9ede3fb02e6f70002081b03fef5f7230f16ecf6f7ede2191a1317fce1fbf217fd1bf5feed
f90cf8f7f1010306eb0ff415ee1405fde8fb0810f7fa08eb0ffaf7fc06e5f924e8151a320ffd00ee1d0dfc0313f6e60622d8fe160104
df06f3240ffff1ee0cf2ede7f60107120bede1f50bfbe60a0403f70512f618ef11e802ff040cfa0efd080a0a07f2ec010ee3ead500fc
ee14f50cfaf8f807101afae90ef20becfbf4fa040deff100ef0c09f9f6ed09ed081408edf806fb0d090cfdf9fb0306edf2f90df3f2ee
ed0b0e07efefdf060d1a1afe001817e802f010e4f9050bfb18e90af9ea0414e300fffe09ff15000612e3f60d07eb0afc031b0908ecf7
f7130512ff02ff0500160c09eb06f815f8030efef5120fe50936f7e70402080b1323111bff02f1f810fa13fd03fc05eedef413db19ff
e823f630fb063df34111d7e8fbf92318d9f514240d1a2728070b00020ebabc2d0c2cd930ea1c021d0d23dcf6e0e5f910070409f6122d
080c3313273005fe0b13dc090f07e7eaf9e905fffc49f71d0cff3fecec030001f51a06fd050c0123e8efec00e5fa1527f905f71a05fc
08f709fff1fc0feefffd0ff01601f5fffb0113fff10f170006ef0b0212f80116f404fcff03090e080403fb010ef1f7fd03010ee9f408
f1fcfeecf50afc040cf01c07091dfffbf30a04f9f9f404f7ebf304fa0a03f6fdf7001701f8fe0bfbfd04f0000203f8fff4fae9f8fdfb
fd0df9f906000507050e0603fe04fd01ff00ff08ec0b010afafdfbf6fa0cfe03f706fff80400f1f6e7fbfbf9f60efcfefffe11090d13
f70101f204fdfdf0faf108fe05020a040d0701e8eb03f0fe09fbfdfcf215fcf1f40302010803f7ff09fafd1103f5f9fdf90012f900fe
050406fdfc03f9fe00ecf6f403070cf8f6f9fe0507fef3f3fdfaf70bec0dfefe1e0003fe0104f902f7fbfc0c020eff00f7fd0001fe02
15fffef50007f10cfafefb01ff14ff0604fb0416e2f91b201f1a08f4bdf20306ebead4fe04f8fd1cff0507f1f2d010f51bf50efb0b00
01f4f9f00afbf7f91ce7f1f3fe0210010c0a03feec0df4fa0205eafceafdf2faf4f4fdf2110bfa07070cf805110cf711090af5fff802
03fd0901000015f3f0ec04fff8f5fb01fd10fafef80507060e02100a01000ff104f7ff000801330603f70a1efef303071a02fe000c04
ff05e6fa01eef40110fefef0fdfffbfcf0dc21fd04f0fcf40203170407fe0d370a02fafd0009fe00030101fffdfeecee011afe10fc1c
0cd3f2071706f8ec040f0b01e8f9fb2102000c01f503fb0416f5f7f100fd0b08f40b0efcfefdeefe0c06fa01fe00fa07ff010303060b
fd0001000e000b12f6f00ff814fee207faeb1afeed00fe03faeffc01ea010a0307fc0f00fe08070a01dafef406ff05fdfe07edfd0704
f6fb0aef03ff2c0201f2f5031210f905fefdf107f2fe00fcfff1ece9fce6f41300090702fcffe7f2fc08f107ef06f1001520e422fafa
05f908fedb0c0bf4140028f9fffc0b08f7faf3f903040d0ef50efc14fcf7040106eefff1fff6f9ecfe10ec0bfe18f30103e9fff90d05
eb03f6020802fc0f14f713e7050a0309dc0002010102e2fee4f5092300fd01fbfffd15ecf4f1fcf7ed11ff0df5ff2504fb040007d700
eafeeefefbfe1101fc0c1105f2fbecfe091716010710011b180b000b02faf10d0f060d06faf50f01010df20a0dfcf3f404f20403f7ee
0b06fa09fffefcf5ff030c01fc04f8ff09f3fdf8fe13fefcfe00f73b1006031706f3fdf8e41a08f4ee0cf2f5f1080d09f5f10401fa05
1100041108e802ff10ef0a12f5fc04ff01041206060305fdeff40103f80201f718080b02fd0803fcf401ecedef030406fd0f00000a01
ff00faf71712f30d
"""

player = make_player()
