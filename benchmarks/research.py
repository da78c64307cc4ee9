"""Time the environment beside PettingZoo's, the rankings, and the manual's PPO example. Exits 1 on a missed target.

    ./run python benchmarks/research.py [environment] [rankings] [calls] [ppo]

Run it while nothing else runs.
"""

import itertools
import re
import statistics
import subprocess
import sys
import time
import timeit
from collections.abc import Iterator
from functools import partial, reduce
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from peers import peer_python
from speed import Row, within

import rps
from rps.records import Match, Pairing
from rps.results.plan import Plan
from rps.settings import Settings

ID = "rps.env:RockPaperScissors-v0"
PASSES, EPISODES, ROUNDS = 5, 10, 1000

# A step is a round, as it is in ours: both players act, and both get an observation and a reward.
PETTINGZOO = f"""
import random, time
from pettingzoo.classic import rps_v2
env = rps_v2.parallel_env(max_cycles={ROUNDS})
actions = [dict(player_0=random.randrange(3), player_1=random.randrange(3)) for _ in range({ROUNDS})]
started = time.perf_counter()
for _ in range({EPISODES}):
    env.reset()
    for action in actions:
        env.step(action)
print((time.perf_counter() - started) / {EPISODES * ROUNDS})
"""


def step_seconds(env: Any, actions: list[Any], count: int = 1) -> float:
    """For each environment, over whole episodes with their resets."""
    env.reset(seed=1)
    started = time.perf_counter()
    for _ in range(EPISODES):
        env.reset()
        for action in actions:
            env.step(action)
    taken = time.perf_counter() - started
    env.close()
    return taken / (EPISODES * ROUNDS * count)


def environment() -> Iterator[Row]:
    peer, actions = peer_python("pettingzoo"), np.random.default_rng(1).integers(3, size=(ROUNDS, 256))
    passes = [
        (
            float(subprocess.run([peer, "-c", PETTINGZOO], capture_output=True, check=True).stdout.split()[-1]),
            step_seconds(gymnasium.make(ID, opponent="abbey"), actions[:, 0].tolist()),
            step_seconds(gymnasium.make_vec(ID, 256, opponent="abbey"), list(actions), 256),
        )
        for _ in range(PASSES)
    ]
    theirs, alone, vector = map(statistics.median, zip(*passes, strict=True))
    yield within("A step of PettingZoo's rps_v2, with no opponent", theirs * 1e6, None, "µs")
    for what, ours, target in (("A step against abbey", alone, 2), ("  in a vector of 256", vector, 20)):
        yield Row(
            what, f"{ours * 1e6:.2f} µs: {theirs / ours:.1f}x as fast (target {target}x)", theirs / ours >= target
        )
    population = gymnasium.make_vec(ID, 256, opponent=["abbey", "kris", "mrugesh", "quincy"])
    yield within("  against all four of freeCodeCamp", step_seconds(population, list(actions), 256) * 1e6, None, "µs")


def rankings() -> Iterator[Row]:
    """Made-up returns with no strongest entrant, which is the hard case for both."""
    draw, names = np.random.default_rng(1), [f"bot{number}" for number in range(200)]
    pairings = [
        reduce(Pairing.plus, (Match(pair, 1, won, 1000 - won, 0) for won in wins), Pairing(pair))
        for pair in itertools.combinations(names, 2)
        for wins in [draw.binomial(1000, draw.uniform(0.2, 0.8), 2).tolist()]
    ]
    result = rps.TournamentResult(Plan(Settings(1), names, 2, "round-robin", "nash", [], []), pairings, [], [], 0, 0, 0)
    yield within("200 entrants, ranked by Nash", timeit.timeit(lambda: result.standings, number=1), 3)
    yield within("  evolved", timeit.timeit(lambda: rps.evolve(result), number=1), None)


def calls() -> Iterator[Row]:
    for bot in ("kris", "dqn"):
        times = timeit.repeat(partial(rps.play, bot, "abbey", rounds=1), number=1, repeat=21)
        yield within(f"rps.play of {bot} for one round, again and again", statistics.median(times), 0.075)


def ppo() -> Iterator[Row]:
    page = (Path(__file__).parents[1] / "docs/research.md").read_text(encoding="utf-8")
    example = next(block for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL) if "PPO(" in block)
    example = example.partition("assert")[0]
    against_abbey = example.replace('opponent=["kris", "quincy"], rounds=50', 'opponent="abbey"')
    runs = {f"The PPO example, seed {seed}": example.replace("seed=1)", f"seed={seed})") for seed in range(1, 6)}
    runs["  trained on abbey, for 100,000 steps"] = against_abbey.replace("16_000", "100_000")
    for what, script in runs.items():
        started = time.perf_counter()
        printed = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, text=True).stdout
        taken = time.perf_counter() - started
        rates = {name: float(rate) for name, rate in re.findall(r"'(\w+)': ([\d.]+)", printed)}
        met = taken < 120 and rates["kris"] > 60 and rates["quincy"] > 60
        figure = ", ".join(f"{name} {rate:.1f}%" for name, rate in rates.items())
        yield Row(what, f"{taken:.0f} s: {figure}", None if "abbey" in what else met)


def main() -> int:
    sections = {"environment": environment, "rankings": rankings, "calls": calls, "ppo": ppo}
    missed = 0
    for name in sys.argv[1:] or sections:
        for row in sections[name]():
            print(f"{row.what:<50}{row.figure}{'  MISSED' * (row.met is False)}", flush=True)
            missed += row.met is False
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
