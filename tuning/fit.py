"""Fit the gate of bots/ensemble.py and write its weights into that file: `python -m tuning.fit`.

The bot plays with the gate as it stands, and some of its rounds go into a replay buffer. The forecast
is fitted to the opponent's next move, and the lures to how well the rounds after our move went.
Playing and fitting alternate because most opponents react to the bot, so a better
gate meets different histories.
"""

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
from bots.ensemble import COLUMNS, HEADS, MOVES, TO_RESULTS, TRAITS, Ensemble, Floats, Layers, layers_of, payoff
from rps import RpsError
from tuning.field import ROUNDS, Member, opponents, population
from tuning.sparring import Strategy

KEPT = 0.3  # of rounds with a sure reply: neighbours teach much the same, and a buffer of many matches is more varied
SURE = 0.95  # the other rounds are all kept, since each is a trial of the lures
BUFFER = 120_000  # about 5 GB
BATCH, CHUNK, STEPS = 192, 4, 7  # STEPS batches a match, each in chunks that fit the processor's cache
WARM_UP = 100  # matches over which the rate rises, while the buffer holds few opponents
REPORT = 1000  # matches between reports, at each of which the bot is written
DECAY = 0.01
DISCOUNT = 0.87  # a lure looks about 8 rounds ahead; further on, noise drowns it
LURE_WEIGHT = 4  # of the lures' squared error, beside the forecast's cross-entropy
LARGEST = 127 * ensemble.WEIGHT_STEP


class Replay:
    """What the gate saw in past rounds, and what came of them."""

    def __init__(self, size: int) -> None:
        self.features = np.zeros((size, ensemble.FEATURES, COLUMNS), np.float32)
        self.guesses = np.zeros((size, 2 * ensemble.READINGS, COLUMNS), np.float32)
        self.choices = np.zeros((size, 3), np.float32)  # our move, one-hot, less the chances it had
        self.sequels = np.zeros(size, np.float32)
        self.moves = np.zeros(size, np.intp)
        self.added = 0

    def __len__(self) -> int:
        return min(self.added, len(self.moves))

    def add(self, panel: ensemble.Panel, move: int, choice: list[float]) -> int:
        row = self.added % len(self.moves)
        self.features[row], self.guesses[row] = panel.features, panel.guesses
        self.moves[row], self.choices[row] = move, choice
        self.added += 1
        return row


def sequels(edges: list[float]) -> NDArray[np.float64]:
    """For each round, how much better the rounds after it went than the rounds before it promised."""
    known, later = np.ones((len(edges), 5)), np.zeros(len(edges))
    fast = slow = 0.0
    for index, edge in enumerate(edges):
        fast += 0.15 * (edge - fast)
        slow += 0.03 * (edge - slow)
        known[index, 1:] = edge, fast, slow, 30 / (30 + index)
    total = slow / (1 - DISCOUNT)
    for index in reversed(range(len(edges))):
        later[index] = total
        total = edges[index] + DISCOUNT * total
    promised: NDArray[np.float64] = known @ np.linalg.lstsq(known, later, rcond=None)[0]
    return later - promised


def spar(weights: Floats, opponent: Strategy, replay: Replay, rounds: int = ROUNDS) -> int:
    """Play a match into the buffer. Returns the score, taking a long winning streak to go on."""
    # Looser than in earnest: the lures can only be learnt from moves that might have differed.
    bot = Ensemble(weights, temperature=random.choice((0.02, 0.04, 0.08)))
    ours: list[int] = []
    theirs: list[int] = []
    edges: list[float] = []
    rows: dict[int, int] = {}
    score = streak = 0
    while len(ours) < rounds and streak < 120:
        our, their = MOVES.index(bot(MOVES[theirs[-1]] if theirs else "")), opponent(theirs, ours)
        if theirs and bot.match:
            chances, odds = bot.match.chances, bot.match.gate.odds
            kept = (KEPT if max(chances) > SURE else 1) * ROUNDS / rounds
            # The opening is over-sampled: every match has one, and it is where most can be gained.
            if len(ours) < 40 or random.random() < kept:
                choice = [(move == our) - chance for move, chance in enumerate(chances)]
                rows[len(edges)] = replay.add(bot.match.panel, their, choice)
            # The expected payoff is far less noisy than the real one, which keeps it honest.
            expected = sum(chances[n] * (odds[n - 1] - odds[n - 2]) for n in range(3))
            edges.append(0.85 * expected + 0.15 * (chances[their - 2] - chances[their - 1]))
        ours.append(our)
        theirs.append(their)
        score += payoff(our, their)
        streak = streak + 1 if payoff(our, their) == 1 else 0
    replay.sequels[list(rows.values())] = sequels(edges)[list(rows)]
    return score + rounds - len(ours)


def softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds


def gradient(gate: Layers, replay: Replay, rows: NDArray[np.intp]) -> tuple[float, Floats]:
    """The summed loss on these rows and its gradient: `Gate.run` in batches, and then in reverse."""
    total, loss = np.zeros(ensemble.WEIGHT_COUNT, np.float32), 0.0
    slopes, priors = layers_of(total), gate.traits @ TRAITS
    floor = np.zeros_like(priors)
    for chunk in np.split(rows, range(CHUNK, len(rows), CHUNK)):
        features, guesses = replay.features[chunk], replay.guesses[chunk]
        size, played = len(chunk), np.eye(3, dtype=np.float32)[replay.moves[chunk]]
        first = gate.features @ features
        first += priors
        np.maximum(first, floor, out=first)
        second = gate.middle @ first
        np.maximum(second, floor, out=second)
        outputs = gate.heads @ second
        says = np.exp(np.minimum(outputs[:, :HEADS, None], 60))
        says /= says.sum(axis=3, keepdims=True) + 1
        factors = outputs[:, HEADS:].reshape(size, HEADS, -1, COLUMNS)
        products = (factors * says).reshape(size, -1, COLUMNS) @ guesses.transpose(0, 2, 1)
        results = products.reshape(size, -1) @ TO_RESULTS.T
        odds = softmax(results[:, :3])
        choices = replay.choices[chunk]
        miss = (results[:, 3:] * choices).sum(axis=1) - replay.sequels[chunk]
        loss -= float(np.log((odds * played).sum(axis=1) + 1e-9).sum())
        loss += LURE_WEIGHT / 2 * float(miss @ miss)

        d_products = (np.hstack([odds - played, LURE_WEIGHT * miss[:, None] * choices]) @ TO_RESULTS).reshape(
            products.shape
        )
        d_factors = (d_products @ guesses).reshape(factors.shape) * says
        d_says = (d_factors * factors).sum(axis=2)
        d_says -= says[:, :, 0] * d_says.sum(axis=2, keepdims=True)
        d_outputs = np.concatenate([d_says, d_factors.reshape(size, -1, COLUMNS)], axis=1)
        d_outputs += 1e-12  # subnormal numbers, from tiny says, would slow the products below
        d_second = gate.heads.T @ d_outputs
        d_second *= second > 0
        d_first = gate.middle.T @ d_second
        d_first *= first > 0
        slopes.heads[:] += (d_outputs @ second.transpose(0, 2, 1)).sum(axis=0)
        slopes.middle[:] += (d_second @ first.transpose(0, 2, 1)).sum(axis=0)
        slopes.features[:] += (d_first @ features.transpose(0, 2, 1)).sum(axis=0)
        slopes.traits[:] += d_first.sum(axis=0) @ TRAITS.T
    return loss, total


def first_weights(rng: np.random.Generator) -> Floats:
    spreads = (0.2, 0.05, 0.2, 0.05)
    parts = [rng.normal(0, spread, a * b) for spread, (a, b) in zip(spreads, ensemble.SHAPES, strict=True)]
    return np.concatenate(parts).astype(np.float32)


class Soap:
    """Adam for one matrix, in the axes of its gradient's covariance (Vyas et al. 2024, "SOAP")."""

    def __init__(self, weights: Floats) -> None:
        self.weights, self.steps = weights, 0
        self.mean, self.square = np.zeros(weights.shape), np.zeros(weights.shape)
        self.covariances = [np.zeros((size, size)) for size in weights.shape]
        self.axes = [np.eye(size) for size in weights.shape]

    def step(self, slope: Floats, rate: float) -> None:
        for covariance, latest in zip(self.covariances, (slope @ slope.T, slope.T @ slope), strict=True):
            covariance += 0.01 * (latest - covariance)
        if self.steps % 20 == 0:
            self.axes = [np.linalg.eigh(covariance)[1] for covariance in self.covariances]
        self.steps += 1
        left, right = self.axes
        self.mean += 0.1 * (slope - self.mean)
        self.square += 0.01 * ((left.T @ slope @ right) ** 2 - self.square)
        scaled = (left.T @ self.mean @ right) / (np.sqrt(self.square / (1 - 0.99**self.steps)) + 1e-6)
        self.weights -= rate * (left @ scaled.clip(-2, 2) @ right.T + DECAY * self.weights)
        np.clip(self.weights, -LARGEST, LARGEST, out=self.weights)


def fit(weights: Floats, members: list[Member], matches: int, seed: int, peak_rate: float) -> Iterator[str]:
    """Change the weights in place. Now and then, and at the end, yields a report."""
    random.seed(seed)
    rng, field = np.random.default_rng(seed), opponents(random.Random(seed + 1), members, weights)
    gate, replay = layers_of(weights), Replay(min(BUFFER, matches * ROUNDS))
    optimisers = [Soap(layer) for layer in gate]
    scores: dict[str, list[int]] = defaultdict(list)
    for match in range(1, matches + 1):
        name, opponent = next(field)
        # A faint bias only shows in a long match.
        rounds = 5 * ROUNDS if name == "leaner" and rng.random() < 0.5 else ROUNDS
        scores[name].append(spar(weights, opponent, replay, rounds))
        rate = peak_rate * min(match / min(WARM_UP, matches / 4), 1 - (match - 1) / matches)
        for _ in range(STEPS):
            _, slope = gradient(gate, replay, rng.integers(len(replay), size=BATCH))
            for optimiser, part in zip(optimisers, layers_of(slope), strict=True):
                optimiser.step(part, rate)
        if match % REPORT == 0 or match == matches:
            means = ", ".join(f"{name} {np.mean(scores[name]):.0f}" for name in sorted(scores))
            yield f"Mean scores up to match {match}: {means}"
            scores.clear()


def with_weights(source: str, weights: Floats) -> str:
    """The bot's source with these weights in it."""
    digits = np.rint(weights / ensemble.WEIGHT_STEP).astype(np.int8).tobytes().hex()
    return re.sub(r'WEIGHTS = """[^"]*"""', f'WEIGHTS = """\n{textwrap.fill(digits, 108)}\n"""', source)


@click.command(help=__doc__)
@click.option("--against", multiple=True, metavar="FOLDER", help="Real opponents. They run in this process.")
@click.option("--survey", type=click.Path(dir_okay=False, path_type=Path), help="Keep their survey in this file.")
@click.option("--matches", type=click.IntRange(1), default=8000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--rate", type=click.FloatRange(0, 1), default=0.003, show_default=True, help="Of learning, at its peak.")
@click.option("--fresh", is_flag=True, help="Start from random weights, even if the bot's own still fit.")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write the bot here instead.")
def main(
    against: tuple[str, ...],
    survey: Path | None,
    matches: int,
    seed: int,
    rate: float,
    fresh: bool,
    output: Path | None,
) -> None:
    path, weights = Path(ensemble.__file__), ensemble.fitted_weights()
    source = path.read_text()
    untrained = first_weights(np.random.default_rng(seed))
    if len(weights) != len(untrained):
        weights, fresh = untrained, True
    try:
        members = population(against, weights, survey, seed)
    except RpsError as error:
        raise click.ClickException(str(error)) from None
    if fresh:
        click.echo("Starting from random weights.", err=True)
        weights = untrained
    click.echo(f"Real opponents, beside the RoShamBo bots: {len(members)}", err=True)
    for report in fit(weights, members, matches, seed, rate):
        click.echo(report, err=True)
        (output or path).write_text(with_weights(source, weights))


if __name__ == "__main__":
    main()
