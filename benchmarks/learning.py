"""Time a dqn round against Keras, and the coin simulator against a plain loop. Exits 1 on a missed target.

    ./run python benchmarks/learning.py

The first run installs Keras 3 and PyTorch in .peers/keras. Every figure is processor time on one thread, the
best of several passes, with the two sides taking turns.
"""

import os
import random
import runpy
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from peers import peer_python

ROOT = Path(__file__).resolve().parents[1]
PASSES = 5
GAMES = 100_000


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    start = time.process_time()
    for _ in range(repeats):
        work()
    return (time.process_time() - start) / repeats


def keras_round(batch: int, sizes: list[int]) -> float:
    """Runs in the peer's Python. Keras gets its fast calls, and ready-made states for nothing."""
    import numpy as np

    keras, torch = import_module("keras"), import_module("torch")
    torch.set_num_threads(1)
    hidden = [keras.layers.Dense(size, activation="relu") for size in sizes[1:-1]]
    online = keras.Sequential([keras.Input((sizes[0],)), *hidden, keras.layers.Dense(sizes[-1])])
    online.compile(optimizer=keras.optimizers.Adam(0.001), loss="mse")
    target = keras.models.clone_model(online)
    rng = np.random.default_rng(1)
    states, next_states = rng.random((2, batch, sizes[0]), np.float32)
    rows, actions, rewards = np.arange(batch), rng.integers(3, size=batch), rng.integers(2, size=batch)

    def one_round() -> None:
        with torch.no_grad():
            values = online(np.concatenate([states, next_states, states[:1]])).numpy()
            worth = target(next_states).numpy()[rows, values[batch:-1].argmax(axis=1)]
        values[rows, actions] = rewards + 0.3 * worth
        online.train_on_batch(states, values[:batch])
        with torch.no_grad():
            for slow, fast in zip(target.weights, online.weights, strict=True):
                slow.value.lerp_(fast.value, 0.125)

    seconds(one_round, 30)
    return seconds(one_round, 200)


def dqn_times() -> tuple[float, float]:
    dqn = runpy.run_path(str(ROOT / "bots" / "dqn.py"))["player"]
    dqn("")
    shape = map(str, (dqn.settings.batch, *dqn.online.sizes))
    command = [peer_python("keras"), __file__, "--keras", *shape]
    passes = [
        (seconds(lambda: dqn(random.choice("RPS")), 5000), float(subprocess.check_output(command)))
        for _ in range(PASSES)
    ]
    return min(ours for ours, _ in passes), min(theirs for _, theirs in passes)


def plain_always_eight(games: int) -> float:
    """One draw for each player's turn: flipping the eight coins one by one would be slower still."""
    wins = 0
    for _ in range(games):
        first = second = 0
        while first < 100 and second < 100:
            if random.random() < 1 / 2:
                first += 1
            if first < 100 and random.random() < 1 / 256:
                second += 128
        wins += second >= 100
    return wins / games


def coin_times() -> tuple[float, float]:
    from rps.coin.game import Game
    from rps.coin.simulation import simulate

    game = Game()
    shares: list[float] = []
    passes = [
        (
            seconds(lambda: shares.append(simulate(game, game.always(8), GAMES, random.getrandbits(32)).share)),
            seconds(lambda: shares.append(plain_always_eight(GAMES))),
        )
        for _ in range(PASSES)
    ]
    if max(shares) - min(shares) > 0.015:
        sys.exit(f"The two sides do not play the same game: they won {shares}.")
    return min(ours for ours, _ in passes), min(theirs for _, theirs in passes)


def report(task: str, peer: str, target: int, ours: float, theirs: float) -> bool:
    met = theirs / ours >= target
    print(f"{task}: rps {ours * 1000:.3f} ms, {peer} {theirs * 1000:.3f} ms")
    print(f"  {theirs / ours:.1f}x as fast; the target is {target}x: {'met' if met else 'MISSED'}")
    return met


def main() -> int:
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", KERAS_BACKEND="torch", CUDA_VISIBLE_DEVICES="")
    if sys.argv[1:2] == ["--keras"]:
        batch, *sizes = map(int, sys.argv[2:])
        print(keras_round(batch, sizes))
        return 0
    random.seed(1)
    verdicts = [
        report("A dqn round", "Keras 3 on PyTorch", 10, *dqn_times()),
        report(f"{GAMES:,} always-8 games", "a plain loop", 20, *coin_times()),
    ]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
