"""Hundreds of simple predictors, weighed by a small fitted gate.

Each round, every predictor guesses a next move from the history: the opponent's, or ours as the
opponent might guess it. Each has a record of how its guesses have lined up with what was then played.
A small network, the gate, reads these records and decides whom to trust and how to turn their guesses.
The bot plays the best reply to the result, and at random while it is clearly losing.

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

MOVES = "RPS"
TURN = complex(-0.5, math.sqrt(3) / 2)
ROOTS = (1 + 0j, TURN, TURN.conjugate())
THEM, US = 0, 1
WHOSE = ("their", "our")

# ---------------------------------------------------------------------------------------- predictors

# What a round leaves behind for contexts to use. A step is a move less the same side's move before.
MOVE, STEP, OUTCOME, CLOCK = 0, 2, 4, 5  # add THEM or US to MOVE and STEP
PERIODS = (2, 4, 5, 6)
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


MEMORIES = (
    Memory("all", 1, 1),
    Memory("recent", 1, 0.975),
    Memory("last few", 0.8, 1),
    Memory("last", 0.3, 1),
    Memory("slowly fading", 1, 0.997),
)
CONTEXTS = (
    Context(),
    *(Context(own=n) for n in range(1, DEPTH + 1)),
    *(Context(other=n) for n in (1, 2, 3)),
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


def memories_for(context: Context, side: int) -> tuple[int, ...]:
    """The MEMORIES worth their time: a long context is visited too seldom for them to differ."""
    if context.period:
        return (0,) if side == THEM else ()
    length = context.own + context.other + context.own_steps + context.other_steps + context.outcomes
    return (0, 1, 2, 3, 4) if length == 0 else (0, 1, 2, 3) if length <= 4 else (0, 3)


TALLIES = [
    (side, kind, memory)
    for side in (THEM, US)
    for kind, context in enumerate(CONTEXTS)
    for memory in memories_for(context, side)
]
# Each span, (newest, oldest) in rounds ago, is a predictor: single past moves, then windows.
SPANS = (*((n, n) for n in range(1, 7)), *((1, n) for n in (2, 3, 5, 10, 20, 50, 100)))
MATCHED = ("their moves", "our moves", "both sides' moves", "their steps")
REACH = 8192  # rounds searched for a match; bounds time and memory
RATES = (0.002, 0.01, 0.04)  # of the online regressions

FIRST_SPAN = len(TALLIES)
FIRST_MATCH = FIRST_SPAN + 2 * len(SPANS)
FIRST_MIXER = FIRST_MATCH + 2 * len(MATCHED)
PREDICTORS = FIRST_MIXER + len(RATES)


def describe(predictor: int) -> str:
    if predictor >= FIRST_MIXER:
        return f"regression on all predictors, rate {RATES[predictor - FIRST_MIXER]}"
    if predictor >= FIRST_MATCH:
        stream, side = divmod(predictor - FIRST_MATCH, 2)
        return f"{WHOSE[side]} move after the longest match of {MATCHED[stream]}"
    if predictor >= FIRST_SPAN:
        span, side = divmod(predictor - FIRST_SPAN, 2)
        newest, oldest = SPANS[span]
        return f"{WHOSE[side]} " + (f"move {oldest} back" if newest == oldest else f"last {oldest} moves")
    side, kind, memory = TALLIES[predictor]
    context, own, other = CONTEXTS[kind], WHOSE[side], WHOSE[1 - side]
    labels = (f"{own} moves", f"{other} moves", f"{own} steps", f"{other} steps", "outcomes", "period")
    given = ", ".join(f"{label} {n}" for label, n in zip(labels, context, strict=False) if n)
    counted = {"": "moves", "own": "steps", "other": "replies"}[context.origin]
    return f"{own} {counted} ({MEMORIES[memory].name})" + (f" by {given}" if given else "")


def traits() -> Floats:
    """One column a predictor, with a 1 for its kind and a 1 for its side and memory."""
    kinds = [kind for _, kind, _ in TALLIES]
    kinds += [len(CONTEXTS) + n // 2 for n in range(FIRST_MIXER - FIRST_SPAN)]
    kinds += [kinds[-1] + 1 + n for n in range(len(RATES))]
    styles = [2 * (memory + 1) + side for side, _, memory in TALLIES]
    styles += [THEM, US] * (len(SPANS) + len(MATCHED)) + [THEM] * len(RATES)
    return np.vstack([np.eye(max(codes) + 1, dtype=np.float32)[:, codes] for codes in (kinds, styles)])


class Tallies:
    """Fading tallies of the move that followed each context, all in one table."""

    def __init__(self) -> None:
        # A tally's place in the table is linear in the history, so one product finds them all.
        self.places = np.zeros((len(TALLIES), DEPTH * STREAMS + 1), np.float32)
        jobs, size = [], 0
        for places, (side, kind, _) in zip(self.places, TALLIES, strict=True):
            context, stride = CONTEXTS[kind], 1
            streams = (MOVE + side, MOVE + 1 - side, STEP + side, STEP + 1 - side, OUTCOME)
            for stream, length in zip(streams, context[:5], strict=True):
                for age in range(length):
                    places[age * STREAMS + stream] = stride
                    stride *= 3
            if context.period:
                places[CLOCK + PERIODS.index(context.period)] = stride
                stride *= context.period
            places[-1] = size
            size += stride
            jobs.append((side, {"own": side, "other": 1 - side, "": 2}[context.origin]))
        # By the pair of moves in a round: what each tally counts, and its origin for the next round.
        roots = np.array([(them, us, 1) for them in ROOTS for us in ROOTS], np.complex64)
        self.targets, self.origins = (list(roots.take(column, axis=1)) for column in zip(*jobs, strict=True))
        self.visit_decay = np.array([MEMORIES[memory].visit for *_, memory in TALLIES], np.float32)
        self.round_decay = np.log([MEMORIES[memory].round for *_, memory in TALLIES], dtype=np.float32)
        self.sums = np.zeros(size, np.complex64)
        self.counts = np.zeros(size, np.float32)
        self.visited = np.zeros(size, np.int32)
        self.history = np.zeros(DEPTH * STREAMS + 1, np.float32)
        self.history[-1] = 1
        self.place = self.places[:, -1].astype(np.intp)
        self.origin = self.origins[0]

    def advance(
        self, now: int, pair: int, values: list[int], sums: NDArray[np.complex64], counts: Floats
    ) -> None:
        """Count the latest round, then overwrite `sums` and `counts` with the new contexts' tallies."""
        now %= 2**31
        place = self.place
        self.sums[place] = sums * self.visit_decay + self.targets[pair] * self.origin.conj()
        self.counts[place] = counts * self.visit_decay + 1
        self.visited[place] = now
        self.history[STREAMS:-1] = self.history[: -1 - STREAMS]
        self.history[:STREAMS] = values
        self.place = place = self.places.dot(self.history).astype(np.intp)
        self.origin = self.origins[pair]
        # Fading is applied on reading, so that a round costs nothing for the contexts it leaves alone.
        left = np.exp(np.abs(now - self.visited[place]).astype(np.float32) * self.round_decay)
        np.multiply(self.sums[place], left, sums)
        np.multiply(self.counts[place], left, counts)


class Past:
    """The last REACH rounds, newest first: read by span, and searched for the longest match."""

    def __init__(self) -> None:
        self.symbols = np.zeros((len(MATCHED), 2 * REACH), np.uint8)
        self.moves = np.zeros((2 * REACH, 2), np.complex64)
        self.head = REACH
        self.lengths = np.zeros((len(MATCHED), 0), np.uint8)  # of the match that ends so many rounds ago
        self.longest = self.lengths
        ages = np.arange(1, SPANS[-1][1] + 1)
        self.spans = np.array([(newest <= ages) & (ages <= oldest) for newest, oldest in SPANS], np.complex64)

    def advance(
        self, now: int, them: int, us: int, step: int, sums: NDArray[np.complex64], counts: Floats
    ) -> None:
        if self.head == 0:
            self.symbols[:, REACH:] = self.symbols[:, :REACH]
            self.moves[REACH:] = self.moves[:REACH]
            self.head = REACH
        head = self.head = self.head - 1
        reach = self.lengths.shape[1]
        if reach < min(now, REACH):  # a short match pays only for a short search
            self.lengths = np.hstack([self.lengths, np.zeros((len(MATCHED), 256), np.uint8)])
            self.longest = np.full_like(self.lengths, 40)
            reach += 256
        symbols, moves, lengths = self.symbols, self.moves, self.lengths
        symbols[:, head] = (them + 1, us + 1, 3 * them + us + 1, step + 1)  # 0 is "not yet played"
        moves[head] = (ROOTS[them], ROOTS[us])
        np.minimum(lengths, self.longest, out=lengths)
        lengths += 1
        lengths *= (symbols[:, head + 1 : head + 1 + reach] == symbols[:, head : head + 1]).view(np.uint8)
        guesses, sizes = [], []
        for stream, age in enumerate(lengths.argmax(axis=1).tolist()):
            length = lengths.item(stream, age)
            # Steps repeat from wherever the opponent now stands.
            turn = ROOTS[(them + 1 - symbols.item(0, head + age + 1)) % 3] if stream == 3 else 1
            guesses += [
                moves.item(head + age, THEM) * turn * length,
                moves.item(head + age, US) * turn * length,
            ]
            sizes += [length, length]
        sums[: 2 * len(SPANS)] = self.spans.dot(moves[head : head + SPANS[-1][1]]).ravel()
        sums[2 * len(SPANS) :] = guesses
        counts[2 * len(SPANS) :] = sizes


# ------------------------------------------------------------------------------- guesses and records

# A tally is read four ways, because opponents do: in proportion, by its most and its least frequent
# move, and by the move that it makes most profitable to expect.
SHARE, MOST, LEAST, REPLY = range(4)
READINGS = 4
ANGLES = 1440

# (reading, whose move it is compared with, decay). Records against our own moves show which predictor
# an opponent that picks among predictors would now be following.
RECORDS = (
    *((MOST, THEM, decay) for decay in (0.3, 0.7, 0.9, 0.975, 0.998)),
    *((SHARE, THEM, decay) for decay in (0.85, 0.975, 0.998)),
    *((LEAST, THEM, decay) for decay in (0.95, 0.998)),
    *((REPLY, THEM, decay) for decay in (0.9, 0.998)),
    *((MOST, US, decay) for decay in (0.5, 0.9, 0.998)),
)
FEATURES = 2 * len(RECORDS) + 5  # the records, and five measures of confidence
MOODS = 4  # figures about the match as a whole


def readings_by_angle() -> Floats:
    """Columns by a tally's angle: the readings' real parts, their imaginary parts, 1, the top's lead."""
    roots = np.array(ROOTS, np.complex64)[:, None]
    unit = np.exp(1j * np.linspace(-np.pi, np.pi, ANGLES + 1, dtype=np.float32))
    shares = (unit * roots.conj()).real
    readings = [unit]
    for merit in (shares, -shares, shares - shares[[2, 0, 1]]):
        best = merit > merit.max(axis=0) - 1e-4
        readings.append((best * roots).sum(axis=0) / best.sum(axis=0))
    lead = 2 * shares.max(axis=0) + shares.min(axis=0)
    return np.vstack([np.real(readings), np.imag(readings), np.ones_like(lead), lead]).astype(np.float32)


class Panel:
    """All the predictors. `guesses` and `features` have a column for each, and `mood` is shared."""

    def __init__(self) -> None:
        self.tallies, self.past = Tallies(), Past()
        self.rounds = self.them = self.us = 0
        self.form = self.standing = 0.0  # our payoff, over about 10 and about 200 rounds
        self.mood = np.zeros(MOODS, np.float32)
        self.sums = np.zeros(PREDICTORS, np.complex64)
        self.counts = np.ones(PREDICTORS, np.float32)
        self.counts[:FIRST_SPAN] = 0
        self.counts[FIRST_SPAN:FIRST_MATCH] = np.repeat([old - new + 1 for new, old in SPANS], 2)
        self.tally_sums = np.zeros(FIRST_SPAN, np.complex64)
        self.by_angle = readings_by_angle()
        self.readings = np.zeros((2 * READINGS + 2, PREDICTORS), np.float32)
        self.guesses = self.readings[: 2 * READINGS]
        self.features = np.zeros((FEATURES, PREDICTORS), np.float32)

        # Rows of `records`: real parts, imaginary parts, and the weight of the guesses behind them.
        # By the pair of moves, `scoring` is what the readings add to each row.
        size = len(RECORDS)
        scoring = np.zeros((9, 3, size, 2 * READINGS + 2), np.float32)
        for row, (reading, side, decay) in enumerate(RECORDS):
            played = np.array(ROOTS)[np.divmod(np.arange(9), 3)[side]] * (1 - decay) ** 0.25
            scoring[:, 0, row, reading] = scoring[:, 1, row, READINGS + reading] = played.real
            scoring[:, 1, row, reading], scoring[:, 0, row, READINGS + reading] = -played.imag, played.imag
            scoring[:, 2, row, -1 if reading == SHARE else -2] = 1
        self.scoring = list(scoring.reshape(9, 3 * size, -1))
        self.records = np.zeros((3, size, PREDICTORS), np.float32)
        self.decays = self.records + np.array([[decay] for *_, decay in RECORDS], np.float32)

        self.inputs = np.zeros(FIRST_MIXER, np.complex64)
        self.weights = np.zeros((len(RATES), FIRST_MIXER), np.complex64)
        self.rates = np.array(RATES, np.float32)

    def advance(self, them: int, us: int) -> None:
        """Learn from a round, and guess the next."""
        self.rounds += 1
        now, pair, payoff = self.rounds, 3 * them + us, (us - them + 1) % 3 - 1
        self.form = 0.9 * self.form + payoff
        self.standing = 0.995 * self.standing + payoff
        self.mood[:] = (1, self.form / 5, math.tanh(self.standing / 40), 30 / (30 + now))
        records, sums, counts = self.records, self.sums, self.counts
        records *= self.decays
        records += self.scoring[pair].dot(self.readings).reshape(records.shape)

        step = (them - self.them) % 3
        values = [them, us, step, (us - self.us) % 3, payoff + 1, *[now % period for period in PERIODS]]
        self.them, self.us = them, us
        self.tallies.advance(now, pair, values, self.tally_sums, counts[:FIRST_SPAN])
        np.multiply(self.tally_sums, self.tallies.origin, sums[:FIRST_SPAN])
        self.past.advance(now, them, us, step, sums[FIRST_SPAN:FIRST_MIXER], counts[FIRST_SPAN:FIRST_MIXER])
        shrink = 1 / (counts + 1)
        self.regress(them, shrink)
        self.read(shrink)

    def regress(self, them: int, shrink: Floats) -> None:
        """Online regressions on the other predictors, for opponents that add up several influences."""
        outputs = self.sums[FIRST_MIXER:]
        errors = (ROOTS[them] - outputs) * self.rates
        self.weights += errors[:, None].dot(self.inputs.conj()[None])
        self.inputs = (self.sums * shrink)[:FIRST_MIXER]
        outputs[:] = [z / math.hypot(0.9 * abs(z), 1) for z in self.weights.dot(self.inputs).tolist()]

    def read(self, shrink: Floats) -> None:
        """Turn the tallies into guesses, and the records into what the gate sees."""
        sums, readings, features, size = self.sums, self.readings, self.features, len(RECORDS)
        length = np.abs(sums)
        angle = np.arctan2(sums.imag, sums.real) * (ANGLES / math.tau) + (ANGLES / 2 + 0.5)
        self.by_angle.take(angle.astype(np.intp), axis=1, out=readings, mode="clip")
        features[-1] = length > 1e-3  # an empty or level tally has no opinion
        readings *= features[-1]
        share = np.multiply(length, shrink, features[-2])
        readings[SHARE] *= share
        readings[READINGS + SHARE] *= share
        np.multiply(length, readings[-1], features[-3])
        features[-4] = length
        features[-5] = self.counts
        sizes = features[-5:-2]
        sizes /= np.abs(sizes) + 3
        np.multiply(share, share, readings[-1])
        # Dividing by the spread that luck alone would give makes rare and frequent guessers comparable.
        spread = np.sqrt(self.records[2] + 0.5)
        np.divide(self.records[0], spread, features[:size])
        np.divide(self.records[1], spread, features[size : 2 * size])


# ------------------------------------------------------------------------------------------ the gate

HIDDEN = 32
HEADS = 3
TRAITS = traits()
SHAPES = (
    (HIDDEN, FEATURES),
    (HIDDEN, len(TRAITS)),
    (HIDDEN, MOODS),
    (HIDDEN, HIDDEN),
    (HEADS * (1 + 2 * READINGS), HIDDEN),
)
WEIGHT_STEP = 1 / 48  # a stored weight is a signed byte times this


@dataclass(frozen=True)
class Gate:
    """Two ReLU layers, run on each predictor. Each head gives it a say, and a factor for each reading."""

    features: Floats
    traits: Floats
    mood: Floats
    middle: Floats
    heads: Floats

    @classmethod
    def of(cls, weights: Floats) -> "Gate":
        ends = np.cumsum([rows * columns for rows, columns in SHAPES])
        parts = np.split(weights, ends[:-1])
        return cls(*(part.reshape(shape) for part, shape in zip(parts, SHAPES, strict=True)))


def products_to_logits() -> Floats:
    """Maps sums of (part of a factor) * (part of a guess) to how far factor * guess points at each move."""
    parts = np.kron([[1, 1j], [1j, -1]], np.eye(READINGS))
    return np.array([np.tile((parts / root).real.ravel(), HEADS) for root in ROOTS], np.float32)


TO_LOGITS = products_to_logits()
TEMPERATURE = 0.01  # replies whose expected payoffs are this close are mixed
GIVE_UP = -20.0  # about 2.5 deviations of `standing` under random play


class Ensemble:
    """The player. Call it with the opponent's last move, or "" to start a match."""

    def __init__(self, gate: Gate) -> None:
        self.gate = gate
        self.priors = gate.traits @ TRAITS
        self.floor = np.zeros_like(self.priors)  # np.maximum is faster with an array than with 0
        self.panel: Panel | None = None
        self.move = 0
        self.odds = [1 / 3] * 3
        self.says = np.zeros((HEADS, PREDICTORS), np.float32)

    def __call__(self, prev_play: str) -> str:
        if not prev_play or self.panel is None:
            self.panel = Panel()
            self.move = random.randrange(3)
        else:
            self.panel.advance(MOVES.index(prev_play), self.move)
            self.odds = self.predict(self.panel)
            self.move = random.randrange(3) if self.panel.standing < GIVE_UP else self.reply()
        return MOVES[self.move]

    def predict(self, panel: Panel) -> list[float]:
        """The chance of each move from the opponent."""
        gate = self.gate
        hidden = gate.features.dot(panel.features)
        hidden += self.priors
        hidden += gate.mood.dot(panel.mood)[:, None]
        hidden = gate.middle.dot(np.maximum(hidden, self.floor, out=hidden))
        outputs = gate.heads.dot(np.maximum(hidden, self.floor, out=hidden))
        says = np.exp(outputs[:HEADS] - outputs[:HEADS].max(axis=1, keepdims=True))
        says /= says.sum(axis=1, keepdims=True)
        self.says = says
        factors = outputs[HEADS:].reshape(HEADS, -1, PREDICTORS) * says[:, None]
        logits = TO_LOGITS.dot(factors.reshape(-1, PREDICTORS).dot(panel.guesses.T).ravel()).tolist()
        top = max(logits)
        odds = [math.exp(logit - top) for logit in logits]
        total = sum(odds)
        return [odd / total for odd in odds]

    def reply(self) -> int:
        rock, paper, scissors = self.odds
        payoffs = (scissors - paper, rock - scissors, paper - rock)
        first, second, third = [math.exp(payoff / TEMPERATURE) for payoff in payoffs]
        draw = random.random() * (first + second + third)
        return 0 if draw < first else 1 if draw < first + second else 2

    def explain(self) -> str:
        if self.panel is None or not self.panel.rounds:
            return "No rounds seen yet."
        odds = ", ".join(f"{move} {odd:.0%}" for move, odd in zip(MOVES, self.odds, strict=True))
        lines = [f"Expected from the opponent: {odds}."]
        if self.panel.standing < GIVE_UP:
            lines.append("It is losing, so it plays at random.")
        lines.append(f"Most trusted of {PREDICTORS} predictors (share of the gate's attention):")
        trust = self.says.mean(axis=0)
        lines += [f"{trust[index]:5.0%}  {describe(index)}" for index in np.argsort(-trust)[:8].tolist()]
        return "\n".join(lines)


def make_player() -> Ensemble:
    weights = np.frombuffer(bytes.fromhex(WEIGHTS), np.int8).astype(np.float32)
    return Ensemble(Gate.of(weights * np.float32(WEIGHT_STEP)))


# Written by tuning/fit.py.
WEIGHTS = """
fd0006090a051213efe7f80803fbfefcfff803110407050a08e2e5fe070802fbf8140700f9000f15fe1713010803150a050efef9060d
ec0a08f3e9f604f70e010c030a030ff103ff03fd11f0fc0cfe09fd00fbedf5ff0504f61f070b1403f2030bfcf5effd0401fc05fcff09
f71002070cf4e8fc130f0c11fb00030318fe021704f2fa02060af30d0f0aec0ef6090d01f60ffbfbf71309f5fc0bfffb0808f3da0101
eff71715fcf705fa040c0f120203fb0bf304fffc09fffbfcf70e0901eff504f4ea0ff7f2fb0ef9edf1fbf3fd0c010e0cf507f90d10ec
f9fff205f5f9060f040a0f05fef508f7020901f6de09efec07fc070110010018fef3fef9feebfd04ef080e31f4fcfb050e060008fa01
0d0315faef050500f008f4f2fff7d70102eff714f7f106f7ed0c0105f40309fafde901050ffcf40806fa00f80c08fbfcf6fbfaf5eb06
13fcffff0ffc02f40b0910f700f808f2fc1005fa0cfef7f2fc070211fafd0af4f8fc110df7121200e6f600fb01fcfefdf704fdfefdff
0b25e9e0e9f3f2fffcfcfc0b0e0608f9040514fcf607fd0ffa13ff0ff40cfcff030700ecfd05fbfd1502f6100bfc0cffeaf4140315f5
03181c0af60500fa000b05050611fdfc0102f4fe0bf0f7050112070703fdf8050f07fff4f304eafd05100c0e0008e5fc0a1b0400fbff
f3edf5f2fc0402fa0cf4fc07fc020909eef4f708fefd0201f9fe080bff0f2b11f5f100f8fae7f90a150904100303fe030405fa11fd04
f707111530fe051704fffc0d080b00fff4eb0f04fd00060d09ff040610fdfb0009f4ef110b0201f511f7f80508f9ee0e00fcf7f4f9f3
080efaefe7f9f5f1fc1b1000fe06f4000bfbf7f4fce2e4f903fe020f0811f7fcfde70903fdfe02fdfaf609fc03f9e6fd0c25ffe2eef0
0b04f4100d0308ee02f2ed07f70010f0eb09030d0108090b09f9fc0f06fef70b0e0b0afaff0205fe0209f7e402201efd030910ee02f4
e4f7fef703fd0408f2ff0ae5fcfd14170d1015070df5fa0902fefeedf6edee07f1fbf4fbf4f0ed1206f6faf7f50102f901020ffc130c
121ffb01fb1407ff09fcf9f601fc0507f0f8eefc05ff0527eee3f90fff01fcf8efe50006edfe0bf8f806fff4fe0e0211fcfe01faf703
120915fe0bf803f2fc0609fcfef906fbfb0d08f0060ef4f7f30803000903f908fdf6f207030712f703f407131e0dfdf6f4fef8f0f703
08fb0103f8e3f3010505f8f9000609ff040c01fd090701070d0afafdf5efe1fd04eefe0bf9000af500f70b0f110512000607f20307fa
f9fe0cf2fa0402080001fcf8fbfb050a05fe02fd040beeeaff120403fd05f0f4f6fcecfd0803f7050e07f1f70a05f9fb0503f7f50609
f9f004fcfd010d1705f3ecf7fdf705fe0f0afbf2f9ff0206f70bfa01070608f7f0020ef7f9f301030108f9f2080f1413fb0dfaee0216
030908ffecf7f7ff09edf3f9f811f7f7000f09eefbf606f5031504fdfd07fff8f7deedfe03f817f4f7f2f6f6070100f2dcebe3f809fb
fef0f207f2f604100304190efd0e2b18f4fbf8fd02060200fb03fef8fc0b02fc09031bedf4ff06fb000b000dff0113060ffd0c00f914
eb0311df0602ed0afde3eae91d07fdf40efff60bf5160700faf9f5ff01f2ebfef5edeee905fdf30d16011c0e0b090001fc020ff00f0a
fa02faff0008fdfffe0d0a09ff180c090de306edd0f9fde7050deeecf20a0cefee0bf5f726f0fa0b1814cce50705fceee9f3f117fef8
04ebf104051e0f0c040109e5ff15eb1ffc0deddef5fbeff10c161ef91308080808e913f11bf9e5d9d9f508f4effce5ec10ffefea05f3
17edde12e6fe06d8d5d8fff9fbe9e4f3f9ef1b18100500e7ede814f119e901eacfef1afd0e010a0eec02f7f2f8fe08f60bf41f100f05
0f121d07051921120201c71605def10ceb12d6dcfee307f103fe03fa090cfaeeeb05f8f9fbe90505ff04f9f5ed0c0f10120005fe0506
02080400fd02f60a080e0b06091803fa0cfcfef5180b0bfcdf00efe5e30309eff6efdcf410041beef4da06f708eafff41f08fe0203ea
04f9f91108d902fd0cd50bde0be60b051d0901fe02f208ed0e030b160b0f0300fa18ddd2eefcddd3e5eef1ddfc07ccf70801ea08f71d
f40ae7e9ecefd8e8d8fefc151616f1000408ca241f0efb06e316e012dcfff403fd1d0b2007e809f6f9fd04120e060cf41edd19fef4e9
0002d90afffecb2b01fe12ff0d14031534cafee2f60c111505f810ebf8100b0eea040b020e11170611f6fff42aed0ffe0cfc1df7fd01
dee4dbd9eb00f201f0dd250506f4232623200200031d0317180b0b0e08041218f91c1af005fe0cff070e06f7f1f4f613efe6e9f81601
1b0c0508e5fde433defb02fee407030d030108050505f6f61404fe16fbe5eb0819060bf3e81b20fdf001f8f2f9f9fbf809efdb02f403
02f3ffdeefd105ea1a08111a020e160df5ff050d080ce608fd0b0ffe0b23d2fa0008e803fc11ff0e01fff6ef04040c0114180303060d
0c17160af30e0006030407040eed141c1d09f206171b2afc090705de1af6e8fa15f50503f80afaeb0e281a1e1508ff0afff3ede3fff9
08f4f905e6ef10f2fdf80a04010ef1def518e200fe160e0309e1e9e4e8e907e0de0a0a030228fd112017fdedee00f3e6f4f7fd0f100e
ffdddff30dfbf9f7f104eb060504fafe040b0e0c0213030f19c804f0cbeef9e603f6e8e1d90f09f4f504f0f9f4fdfe13120dd3dbfaf3
fcf2e0fef8f6fdfaf6f0f509f92216100ceb10cf04f8f515ffe10cd3e8e700fcf3fd05f1ff00f6f4eb0515fb1a07fd192219ff0806f2
fa1d0c0b1606eff2081c02f20b0e1808141e0d0d18f5e7f0ddf203e0f110000ffeff0cf7fb0a0fe809f8fa0213041af4ef18ecfff803
f304090cdae3de07ef09ec08df01eb0502e4e5efecebf5fef706e5d20ee8eb08f818e9f0ee02170b131d2f0ff115fbf5f1f20cf50e00
fbfcffe9e6e60a21f9cae80cf8fdd5d90500e8ebf4f6fa161a221e082318df28050bf3121115050d0c0b1a03f9e9e00410f50a12ff07
f8ee0407fdd1fee408f6f0f5e1eef00315ffe916b0e6f804fc1510050f0e0cff07fde921121b00feed0ac8dabbdcdffdd6dcd805feed
06f1edd6f6030e26fbd0cef101f4f6f6f1f7f0e201f4fc0bf70efd161d13060f03fb000aed1604fa21fe0e10f500ff3116dbede803eb
fcf2fef21602f5feeaf007160cf1ff050e1207121b090af91dffdef9f6f31dec0205f0fa032111eee6f8e60816160907ed130d0706ed
faeef7101a10060bff1419ecf5f6ef03ede8fef1fdeaf7fd0700e60dfa0efffa0dfdee1200f0f4fae31deef827fbf7f8f0fbf8fffbdf
f40421f514031aecfddf03fc1e01ffd606ddf9fa20ebf6faf5e6e7140e0cf3e4f701e8e6eff309f6e6ea01050002e8fff4e9eef4e5f7
1eed03f9f3070be103f9e8eff2f5f40bfb1023e210031fe70dfd060517f0f0e8e0eafbf0fbfef9fdffeafdeb000bfeeaf9e409dd07fa
0ff8e7e524f7141d0edd0c12f3f302e609ef00f416fd16fffef007f30de9f1f0f8ebf2f7f4f80d1911eaff110f0807c7ef02e005f9f4
f1f00407041409fe00e5f3f1fa070ef0f1e3cbdbe0e7e6c2e8e70ef5c1f7ea0003f705000d10fef3f51304ff01edece3f80a0d050226
130812041112ff07060d0301da09d5fff91bdc0d09140a02f6fdd2eed9fb0109eedbe1c9d2e3ebf7bde5e1ffd6bee7e8fdf6f0ed0109
00e8e9f50f07f8fdde06c6f0ecf809161307011e08ea0d1016fe18f602aef4b3faf522f70d09000b0103f708050704070f0202f20dec
0ceffbf4c8dcf8fafdefe9e9ff09eff5ec00fce91112ece5f4e8f9de000819121d0a01fd02edc5d000f300fb1400fefa02edf5131403
e000d103090608160e12da0323f6f5f0d50c13f6fcf811dbe402ecfdf9ff0202d8faeee9320026000cfcf103f0f7fa0a0515fee9e0f2
ee1d140cfe13080806e201e9fefbf504f6f80bfbf8ff0802061412050f0c02fdfbf2dde7f5e9f005fbebfbdaf9f1def6feee00190000
10f4e4e8ddfa01fd060e0713170303140cf5edf703e20eef0bdefbd514e801f0eefb0f0bfe020901fa0dfd0a000d0dfaf305ecd8e7f1
f9c8d9eaecf21ce4060602fafa040a0818fde1e1fae4d9de0bf701090f0ffdfff807fe110d16fb00eb10b915b516eefcfe0de7f3fb14
07d4e21beafdf5f30bede4e40eeef40804e10efbfcffe20600f513ffff122d0d0ced13e0ea01fd1b0aec04f6f4e715e51cee03fb1207
17ff10030111f8f9f1e8f6e109ea1704e512ecf30b081aff0306e0ff0aea07fe080706fc0721ff07e2f106fbeef2ddfef2d814f80a22
ffe4e5ee0fea0609e00901fb180209f705080008f006f51bee2307f2f3fd131f071116fcf10adcfdf1141a05f7f7eee8e206efe4f0d9
03efe4e4da0202e6ff0b02e403e4e212fdfbf5f80de8fbf3fffa181a0af41104d718f711f0161affd0f8e8ede21c0af80a11e6fbfd1d
1c04da06fe0a02f2e4f9daf1e401f9f2e6d1f3f8080a0604fef1e5010cf804fbe0f100f8f9ecebe4f9f7f4fbf8080c0211f7fc04f609
e902d51cdc2afa020c0bec06111510fcede40a0bf70217e70b030c0af4fcddddfaf1eef4fdea08fd0bfbfd1cf6dc0514fffaefd7e8f0
e607f7f7050e1dd00a0ff50417090001050a001bdc16ebfa05e6e7e9d2f6fff8f60ddfe7f0f6c40b02f2f6ef07d9ef15180d0000040c
00ef1700fe0014eb0d15230f0310030f03f2e5f7f2f3fff2defa040b18f2f91afc1501f2fae6e3e8f8eae9e403f6090300fcff0002fc
02010dffecf2f7f3fd11fafbfd1c0304f72afe03ec0e0af5f9f51b050f0ffbfefebd08edff1cfd0305ed00f8ed03f50102bd06f50c13
05eeee11faefef20eafe00f9f608faf3f4f3f90bf5f603f8f7fd012a06e3f7fef10d0822f3050b21f3eaf82706eae504f8030e0cf300
f71af7050311ef0bfe0f090ceffdf7f90308fcd9f2f8f6fdf50ceb11000b0d0deadcdd0c02ec031ded06f4edede4fd0902e40009e8d7
f704f007f70519ee0b0908e71210f2fbf7ef12e7df1015ecf7f5f3f8050cf8f9f004f709f315dee100fe0a00f5fbf7ff10f4ecf5eafb
05f1f5ecf7e5f2f6ed0101fcfa00100e15f117fefdebf6e6ffff03f6f705ff08f9f10afedef1fff9f409f2ececfc0b0301f4fbf8ff0e
f708050d0602eefef0f510f5fcea06ea0feefe0808faee0cdddbee0e120dd7eff8defc060101ecf50309fd02fdfde405ebe0050c07ed
f3ec08f6f20301f10200f2fce515f6ea01091204fd08f2070afddae0111500e9f403f911070d06fd0b0401f2f8e9f1010bf90f090000
121008ebf9f1fc01f8ebff0f0709090c06170906fc12f7eefe0607f700fadbf6100ffaf1f7050bf7f7f1eeea0cf3f4000a0204fad8fa
f602f1fffde9ff02fbfbf4e6ec05fbfe20fee5101304fefe0305fdfc08ee0001f70200f80f03060501fd03f8ebec0604080ff8f8ff05
f50e12090e11040cf6e902010efefcebfefbf101fd0107efd208e00af505e20e06f9f106f3fff6f4f40414d62b05eb110fd9f0ed04ef
0406fc08f700e9fcf8fe0a02d305ebfb04e8f912ece4efe409f3fd04f1f410f8edf3f9e50e01ec090cf3f3f5fcf613f9effc0bf9f4f5
00fff2ed030307fd15fff9f60df9080ff80b06090510f9001a020f0df807fefa010de70bfc01dae3081608f50709eed8ec13f4020506
19f8010f12ef100904fe08070102fff9010ceaeff2dff0f704fd0707f615dedcfd110200eef5e4fd19e90afe04f4dc02fcef09f2f403
fcfaedeeebf706f5ee07ff03fdf200ebf2fcfef7f2ffff00fadff602f8ecee01f202faf8fb0203f5fc050aeef50dfaf508e80fed11e9
18f4f21ee3e90b0209dbf6fce0ff0b11f3daf7df13ed000007eb000d06030bfa0b02fb0502f209e8f5040affffeffaf9e7e8f0f4fb0d
fff901f7fffce6f8f40adce70b0610f4f200f7fb090204faf0fd01f9edf21cfb16f40af1e3fdfa04fdf409f6fcfd0202fdfbf801e1c8
0003fdfcf6f3f5f1fa15e9e2f212ff04f4f60decfa15f10203f00f00f3ea08fcf1f0faf5ed05f7f314ce0f0d11e7ff020b060dfbfbf4
d30cf4f70401edf10707f1e8ec0ceb00e70906eb03040bf00610faff000203000b1cdef706fe09d7f5fce7f000ede5c702ec17ef0214
09de08fef0ff05f712eff0fe05f5e8e5f9f415fdfb040101f608f00a08fc020708f7e4f90ffefff600fbef1204fa060a05f5e9fbf40a
edf209030a00faf9dfdc070a10fbf4e905eeeff60e16f7f9effffdfaeb00f6f1eae9fbe3f8f60903f91ef9f100fbfffb11f50bf602f8
fafb14f2e5f9ebeefefaffebf407edf8fdfe0f0ffb0df604fdfefd03fa1cfe0dfc06fbf5f5fee3d80afee6e3ff02fff6f80af4e0fe07
ef0b02f3f117eb15f715dbed15d900f7fceef5f9e2f5f6f306e8f90216ef0503180c14fa041bfdfd0ffcf60903e70bf3f1f1f8d60300
f6cff2f901e00df8f010eef304fefd1c03090c1314fc140c232a2610061def0415241d08020a0e08141e0f1310131b10142108fe0df8
fa0005fcf60e11071300080af200fff203030009f3f5ff0df813160d08070cf8fa08fdf2f70ef50b0ff70403ff0e00ea0d090806fafa
fc0c05080d0304f7fef90dedf3fd06f0f8030906fb0803f90309020afafb0411f80102dbf8f40a0203fdfe070af9fc0906060aff0003
fb0002f10ef6fc0beff6080903110e04fc1200effdf6fc0101ffe802fefeff061303f6fb1b0b0306111602fa09f600fd0600fff40bff
fdfd0101e6ff05e800000905f4fd1606ff05110e0cf502f8fffff809040909fc050201fb0f00fa1301fcf7ff0807f8eef4fffcfb0b01
effffc010104f6f4f804fa01fd02e80003eeff000000eefe0a010908fff405f500090103020e08fdf8fd0900f80907ff280007fe0105
00f40a090112002101100215181702150a01ff0606fe000ff3031cfc03fe0715fff3130f10160a1ff8171010110c07eefbfc0ff0f7f8
02f6fb01f604f808f6f3f70a05fff7f7ede8f3effddff7eb0413fd0505000e02ff0dfefd180204fb000500f90f010311070c0a0d0b18
101203f302f3f6f90103fffaf40103fe0103020bf707110df404e7fffcfcfff904000de607f5fffdfd01fa00e80203ef0103f806fd03
0a0af808ef05ff00f8fc0102f11dfb0c0df602fdfe0006fefc12fd0007f8090bfcf201fc0bed10fcf4fcf40008f00bf3f9fffd08fe00
ef0608ee0602ff0dfb060c100609f10b050bfc0904020bedddeb16ec120e0d0302fa0ff40c07ee02fae7f9f8ee1beded02e8020a1410
19fc01f000edfc0001fcfb000a06fc02fefc08ef03f504fbfa00fb000704f8fef5000afb05f7fbfafcf3fbfdfffe030505ecf7020702
f8050203effc0ae0050718fd02f504f3fa01020403fd0f00f9fef60502e3f9e2f8ff050709020203fbfc0018fd0701dc0303fe000504
f31207f90ce1fbef1503ff03060402ff07f9fc05fc0bfafe08e702fc01fb04fe000705fe09eb01f81208fd0406070bfc0103fb04f7fd
050205130001fdfefd01fb01fc03f815fffef7fffd010206fdfdfdfcfcfe0303f712fef8fd03fe0006020204020103ff01fe010305fa
fbf90b030306fafc
"""

player = make_player()
