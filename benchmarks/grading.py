"""Time `rps challenge` on a class of 26, and check its verdicts against playing every run.

    python benchmarks/grading.py [--released PATH_TO_RPS_0.1.0] [--seed N] [--every-run]

The class has the kinds of solution that students hand in. Their moves take from 1 to 500 microseconds, evenly on a
logarithmic scale, and the times are dealt out with no regard to the kind.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path
from typing import Any

from rps.standings.stopping import LOOKS

TARGET = 3

_BOT = """{imports}
BEATS = {{"R": "P", "P": "S", "S": "R"}}
theirs, mine, counts = [], [], {{}}

def player(prev_play):
    for _ in range({work}):
        pass
    if prev_play:
        theirs.append(prev_play)
    elif {resets}:
        theirs.clear(), mine.clear(), counts.clear()
    move = choose(prev_play)
    mine.append(move)
    return move

def context(end, depth):
    return "".join(theirs[max(end - depth, 0):end] + {own}[max(end - depth, 0):end])

def likeliest(depths, decay):
    n, votes = len(theirs), dict.fromkeys("RPS", 0)
    for depth in depths:
        if n:
            row = counts.setdefault((depth, context(n - 1, depth)), dict.fromkeys("RPS", 0))
            for move in row:
                row[move] = row[move] * decay + (move == theirs[-1])
        for move, count in counts.get((depth, context(n, depth)), {{}}).items():
            votes[move] += count * 9**depth
    return max(votes, key=votes.get)

def choose(prev_play):
    return {choice}
"""
_STRONG = "BEATS[likeliest([1, 2, 3], 0.9)]"
_KINDS: list[dict[str, Any]] = [
    *({"choice": f"BEATS[likeliest({depths}, {decay})]"} for depths in ([2], [1, 2], [2, 3]) for decay in (0.7, 0.9)),
    *({"choice": f"BEATS[likeliest([{depth}], 1)]", "own": "[]"} for depth in (1, 3, 4, 5)),
    *({"choice": f"BEATS[likeliest([{depth}], 1)]", "own": "[]", "resets": False} for depth in (4, 5)),
    *({"choice": f"{_STRONG} if len(mine) > {n} else random.choice('RPS')"} for n in (0, 2, 5)),
    *({"choice": f"{_STRONG} if random.random() > {share} else random.choice('RPS')"} for share in (0.02, 0.1, 0.5)),
    {"choice": f"{_STRONG} if prev_play else str(numpy.random.choice(list('RPS')))", "imports": "import numpy"},
    {"choice": f"{_STRONG} if os.sep else 'R'", "imports": "import os"},
    {"choice": "random.choice('RPS')"},
    {"choice": "BEATS[prev_play or 'R']"},
    {"choice": "BEATS[max(set(theirs[-10:] or 'R'), key=theirs[-10:].count)]"},
    {"choice": "'RPPS'[len(mine) % 4]"},
    {"choice": "BEATS[prev_play]"},
    {"choice": f"[{_STRONG}][len(mine) // 2500]", "resets": False},
]


def write_class(folder: Path, is_slowed: bool = True) -> None:
    step = min(timeit.repeat("for _ in range(10_000): pass", number=10, repeat=20)) / 100_000
    seconds = [1e-6 * 500 ** (place / (len(_KINDS) - 1)) for place in range(len(_KINDS))]
    random.Random(0).shuffle(seconds)
    for number, (kind, pace) in enumerate(zip(_KINDS, seconds, strict=True), 1):
        usual = {"imports": "import random", "own": "mine", "resets": True, "work": round(pace / step) * is_slowed}
        (folder / f"student{number:02}").mkdir(exist_ok=True)
        (folder / f"student{number:02}" / "RPS.py").write_text(_BOT.format(**usual | kind))


def graded(label: str, command: list[str]) -> tuple[float, dict[str, str]]:
    started, used = time.perf_counter(), os.times()
    result = json.loads(subprocess.run([*command, "--json"], capture_output=True, check=False).stdout)
    seconds, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - sum(used[2:4])
    runs = sum(bot["official"].get("runs", 16) for bot in result["bots"])
    print(f"{label}: {seconds:.1f} s, {cpu:.1f} s of CPU, {runs} runs", flush=True)
    return seconds, {bot["name"]: bot.get("verdict", "") for bot in result["bots"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--released", help="the `rps` command of release 0.1.0")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--every-run", action="store_true", help="takes some minutes more")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        write_class(Path(folder))
        rps, words = [sys.executable, "-m", "rps"], ["challenge", folder, "--seed", options.seed]
        seconds, verdicts = graded("now", rps + words)
        print(*(f"{[*verdicts.values()].count(verdict)} {verdict}" for verdict in ("pass", "lucky", "fail")), sep=", ")
        if options.released:
            print(f"{graded('0.1.0', [options.released, *words])[0] / seconds:.1f}x as fast; the target is {TARGET}x")
        if options.every_run:
            write_class(Path(folder), is_slowed=False)  # The same moves, without the wait.
            _, full = graded("every run", [*rps, *words, "--runs", str(LOOKS[-1])])
            print("verdicts that differ:", {n: (v, full[n]) for n, v in verdicts.items() if v != full[n]} or "none")


if __name__ == "__main__":
    main()
