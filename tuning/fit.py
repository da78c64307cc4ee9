"""Fit the gate of bots/ensemble.py and write its weights into that file: `python -m tuning.fit`.

The bot plays with the gate as it stands, some of its rounds go into a replay buffer, and Adam lowers the
cross-entropy of the opponent's next move. Playing and fitting alternate because most opponents react to
the bot, so a better gate meets different histories.
"""

import ctypes
import random
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from bots import ensemble
from bots.ensemble import HEADS, MOVES, PREDICTORS, TO_LOGITS, TRAITS, Ensemble, Floats, Gate
from tuning.sparring import Strategy, draw_opponent, payoff

# Never played here, so that they can show whether the gate is general.
HELD_OUT = frozenset(
    {
        *("actr_lag2_decay", "boom", "driftbot", "granite", "halbot", "marble", "mod1bot"),
        *("piedra", "predbot", "robertot", "sunCrazybot", "sweetrock", "zq_move"),
    }
)
ROUNDS = 1000
ROSHAMBO_SHARE = 0.45
KEPT = 0.35  # of rounds: neighbours teach much the same, and a buffer of many matches is more varied
BUFFER = 60_000  # about 3 GB
BATCH, CHUNK, STEPS = 64, 8, 12  # STEPS batches a match, each in chunks that fit the processor's cache
RATE = 0.005
DECAY = 0.01
LARGEST = 127 * ensemble.WEIGHT_STEP


def roshambo(name: str, seed: int) -> Strategy:
    import pyspiel  # type: ignore[import-not-found, unused-ignore]

    ctypes.CDLL(None).srandom(seed)
    game = pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})")
    state, bot = game.new_initial_state(), pyspiel.make_roshambo_bot(0, name, ROUNDS)

    def play(own: list[int], rival: list[int]) -> int:
        if own:
            state.apply_actions([own[-1], rival[-1]])
        return int(bot.step(state))

    return play


def opponents(rng: random.Random) -> Iterator[tuple[str, Strategy]]:
    import pyspiel

    names = sorted(set(pyspiel.roshambo_bot_names()) - HELD_OUT)
    while True:
        for name in rng.sample(names, len(names)):
            while rng.random() > ROSHAMBO_SHARE:
                yield draw_opponent(rng)
            yield f"roshambo:{name}", roshambo(name, rng.getrandbits(31))


class Replay:
    """What the gate saw in past rounds, and what the opponent then played."""

    def __init__(self, size: int) -> None:
        self.features = np.zeros((size, ensemble.FEATURES, PREDICTORS), np.float32)
        self.guesses = np.zeros((size, 2 * ensemble.READINGS, PREDICTORS), np.float32)
        self.moods = np.zeros((size, ensemble.MOODS), np.float32)
        self.moves = np.zeros(size, np.intp)
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self.moves))

    def add(self, panel: ensemble.Panel, move: int) -> None:
        row = self.added % len(self.moves)
        self.features[row], self.guesses[row] = panel.features, panel.guesses
        self.moods[row], self.moves[row] = panel.mood, move
        self.added += 1


def spar(gate: Gate, opponent: Strategy, replay: Replay) -> int:
    """Play a match into the buffer. Returns the score, taking a long winning streak to go on."""
    bot = Ensemble(gate)
    ours: list[int] = []
    theirs: list[int] = []
    score = streak = 0
    for played in range(1, ROUNDS + 1):
        our, their = MOVES.index(bot(MOVES[theirs[-1]] if theirs else "")), opponent(theirs, ours)
        # The opening is over-sampled: every match has one, and it is where most can be gained.
        if theirs and bot.panel and (played < 40 or random.random() < KEPT):
            replay.add(bot.panel, their)
        ours.append(our)
        theirs.append(their)
        score += payoff(our, their)
        streak = streak + 1 if payoff(our, their) == 1 else 0
        if streak == 120:  # nothing more to learn here
            return score + ROUNDS - played
    return score


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def gradient(gate: Gate, replay: Replay, rows: NDArray[np.intp]) -> tuple[float, Floats]:
    """The summed loss on these rows and its gradient: `Ensemble.predict` in batches, and then in reverse."""
    total, loss = np.zeros(sum(a * b for a, b in ensemble.SHAPES), np.float32), 0.0
    slopes, priors = Gate.of(total), gate.traits @ TRAITS
    for chunk in np.split(rows, range(CHUNK, len(rows), CHUNK)):
        features, guesses, moods = replay.features[chunk], replay.guesses[chunk], replay.moods[chunk]
        size, played = len(chunk), np.eye(3, dtype=np.float32)[replay.moves[chunk]]
        first = gate.features @ features
        first += priors
        first += (moods @ gate.mood.T)[:, :, None]
        first *= first > 0
        second = gate.middle @ first
        second *= second > 0
        outputs = gate.heads @ second
        says = softmax(outputs[:, :HEADS])[:, :, None]
        factors = outputs[:, HEADS:].reshape(size, HEADS, -1, PREDICTORS)
        products = (factors * says).reshape(size, -1, PREDICTORS) @ guesses.transpose(0, 2, 1)
        odds = softmax(products.reshape(size, -1) @ TO_LOGITS.T)
        loss -= float(np.log((odds * played).sum(axis=1) + 1e-9).sum())

        d_products = ((odds - played) @ TO_LOGITS).reshape(products.shape)
        d_factors = (d_products @ guesses).reshape(factors.shape) * says
        d_says = (d_factors * factors).sum(axis=2)
        d_says -= says[:, :, 0] * d_says.sum(axis=2, keepdims=True)
        d_outputs = np.concatenate([d_says, d_factors.reshape(size, -1, PREDICTORS)], axis=1)
        d_outputs += 1e-12  # subnormal numbers, from tiny says, would slow the products below
        d_second = gate.heads.T @ d_outputs
        d_second *= second > 0
        d_first = gate.middle.T @ d_second
        d_first *= first > 0
        slopes.heads[:] += (d_outputs @ second.transpose(0, 2, 1)).sum(axis=0)
        slopes.middle[:] += (d_second @ first.transpose(0, 2, 1)).sum(axis=0)
        slopes.features[:] += (d_first @ features.transpose(0, 2, 1)).sum(axis=0)
        slopes.traits[:] += d_first.sum(axis=0) @ TRAITS.T
        slopes.mood[:] += (d_first @ np.ones(PREDICTORS, np.float32)).T @ moods
    return loss, total


def first_weights(rng: np.random.Generator) -> Floats:
    spreads = (0.2, 0.03, 0.1, 0.2, 0.05)
    parts = [rng.normal(0, spread, a * b) for spread, (a, b) in zip(spreads, ensemble.SHAPES, strict=True)]
    return np.concatenate(parts).astype(np.float32)


def fit(matches: int, seed: int) -> Floats:
    random.seed(seed)
    rng, field = np.random.default_rng(seed), opponents(random.Random(seed + 1))
    weights = first_weights(rng)
    gate, replay = Gate.of(weights), Replay(min(BUFFER, matches * ROUNDS))  # the gate is a view of `weights`
    mean, square, steps = np.zeros_like(weights), np.zeros_like(weights), 0
    scores: dict[str, list[int]] = defaultdict(list)
    for match in range(1, matches + 1):
        name, opponent = next(field)
        scores[name].append(spar(gate, opponent, replay))
        rate = RATE * min(match / 30, 1 - (match - 1) / matches)
        for _ in range(STEPS):
            steps += 1
            _, slope = gradient(gate, replay, rng.integers(len(replay), size=BATCH))
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope**2 - square)
            weights -= rate * (mean / (np.sqrt(square / (1 - 0.995**steps)) + 1e-6) + DECAY * weights)
            np.clip(weights, -LARGEST, LARGEST, out=weights)
        if match % 500 == 0 or match == matches:
            means = ", ".join(f"{name} {np.mean(scores[name]):.0f}" for name in sorted(scores))
            click.echo(f"Mean scores up to match {match}: {means}", err=True)
            scores.clear()
    return weights


def with_weights(source: str, weights: Floats) -> str:
    """The bot's source with these weights in it."""
    digits = np.rint(weights / ensemble.WEIGHT_STEP).astype(np.int8).tobytes().hex()
    return re.sub(r'WEIGHTS = """[^"]*"""', f'WEIGHTS = """\n{textwrap.fill(digits, 108)}\n"""', source)


@click.command(help=__doc__)
@click.option("--matches", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the bot here instead.")
def main(matches: int, seed: int, output: Path | None) -> None:
    path = Path(ensemble.__file__)
    source = path.read_text()
    (output or path).write_text(with_weights(source, fit(matches, seed)))


if __name__ == "__main__":
    main()
