"""Time rps beside its peers and against its own targets, in one run. Exits 1 on a missed target.

    ./run python benchmarks/speed.py [peers] [overheads] [commands] [scale]

rps is timed as a whole command, from start to exit, on all cores. Run it on Linux or macOS, while nothing
else runs.
"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import fields
from peers import peer_python

RPS = str(Path(sys.executable).with_name("rps"))
LOOPS = str(Path(__file__).with_name("peer_loops.py"))
PASSES = 3

Command = tuple[object, ...]


class Row(NamedTuple):
    what: str
    figure: str
    met: bool | None = None
    """None where there is no target."""


def run(*command: object) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the largest of its processes."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - started, peak / 1e6


def seconds(*command: object, passes: int = PASSES) -> float:
    return statistics.median(run(*command)[0] for _ in range(passes))


def peer_round(peer: str, matches: int, bots: list[str]) -> float:
    python = sys.executable if peer == "plain" else peer_python(peer)
    outputs = (
        subprocess.run([python, LOOPS, peer, str(matches), *bots], capture_output=True, check=True)
        for _ in range(PASSES)
    )
    return statistics.median(float(output.stdout.split()[-1]) for output in outputs)


def our_round(matches: int, bots: list[str]) -> float:
    return seconds(RPS, "tournament", *bots, "--matches", matches) / (math.comb(len(bots), 2) * matches * 1000)


def versus(what: str, ours: float, theirs: float, target: float | None) -> Row:
    figure = f"rps {ours * 1e6:.3f} µs a round, peer {theirs * 1e6:.3f}: {theirs / ours:.2f}x as fast"
    return Row(what, figure + (f" (target {target:g}x)" if target else ""), theirs / ours >= target if target else None)


def within(what: str, value: float, limit: float | None, unit: str = "s") -> Row:
    return Row(
        what, f"{value:.3g} {unit}" + (f" (at most {limit:g})" if limit else ""), value <= limit if limit else None
    )


def ratio(what: str, ours: Command, theirs: Command, limit: float, passes: int = PASSES) -> Iterator[Row]:
    """Whole commands, in turn, so that a change in the machine's pace touches both."""
    pairs = [(run(*ours)[0], run(*theirs)[0]) for _ in range(passes)]
    taken, baseline = (statistics.median(column) for column in zip(*pairs, strict=True))
    yield within(what, taken, None)
    yield within(f"  beside its baseline of {baseline:.3g} s", taken / baseline, limit, "times as long")


def peers(folder: Path) -> Iterator[Row]:
    two, twenty = fields.trivial(folder / "two", 2), fields.trivial(folder / "twenty", 20)
    four = our_round(1000, ["quincy", "abbey", "kris", "mrugesh"])
    yield versus(
        "freeCodeCamp's four, 1,000 matches; plain loop", four, peer_round("plain", 1000, fields.direct(folder)), 2
    )
    yield versus(
        "2 trivial bots, 10,000 matches; plain loop", our_round(10_000, two), peer_round("plain", 10_000, two), 1
    )
    ours = our_round(10, twenty)
    yield within("20 trivial bots, 10 matches", ours * 1e6, 1.3, "µs a round")
    yield versus("  beside OpenSpiel", ours, peer_round("openspiel", 10, twenty), 2)
    yield versus("  beside kaggle-environments", ours, peer_round("kaggle", 2, two), None)
    yield versus("  beside the plain loop", ours, peer_round("plain", 10, twenty), None)


def overheads(folder: Path) -> Iterator[Row]:
    """What protection costs, beside the least that could do the same work."""
    bare = (sys.executable, Path(__file__).with_name("bare_loops.py"))
    markov = Path(__file__).parents[1] / "bots" / "markov.py"
    yield from ratio("rps benchmark markov", (RPS, "benchmark", "markov"), (*bare, "roshambo", markov), 1.5)
    # `import gc` is not among the safe names, so each of these has a process of its own and ordinary imports.
    play = (RPS, "play", *fields.trivial(folder / "alone", 2, "import gc\n"), "--rounds", 10**6)
    yield from ratio("One match of a million rounds", play, (*bare, "echo", 10**6), 1.15)
    classic = (RPS, "tournament", "classic")
    yield from ratio("rps tournament classic --sandbox", (*classic, "--sandbox"), (*classic, "--no-sandbox"), 2)


def commands(folder: Path) -> Iterator[Row]:
    imports = (sys.executable, "-c", "import numpy, click, rich.table")
    yield from ratio("rps play qtable abbey", (RPS, "play", "qtable", "abbey"), imports, 2, passes=15)
    yield within("rps tournament classic", seconds(RPS, "tournament", "classic"), 3)
    yield within("rps tournament", seconds(RPS, "tournament", passes=1), 45)
    for words in ("--help", "list", "check qtable", "challenge qtable --seed 1", "compare qtable markov --seed 1"):
        yield within(f"rps {words}", seconds(RPS, *words.split()), None)
    yield within("rps benchmark qtable", seconds(RPS, "benchmark", "qtable", passes=1), None)
    script = "import rps; [rps.play(lambda prev: 'R', 'abbey') for _ in range(20)]"
    yield within("rps.play of a callable, for each call", seconds(sys.executable, "-c", script) / 20, None)


def scale(folder: Path) -> Iterator[Row]:
    hundred, results = fields.trivial(folder / "hundred", 100), folder / "results.db"
    taken, memory = run(RPS, "tournament", *hundred, "--out", results)
    yield within("100 bots, 10 matches, with --out", taken, 100)
    yield within("  memory of the largest process", memory, 300, "MB")
    yield within("  the same again, all reused", seconds(RPS, "tournament", *hundred, "--out", results, passes=1), None)
    yield within("  rps report", seconds(RPS, "report", results), None)
    yield within("  rps report --html", seconds(RPS, "report", results, "--html", folder / "page.html", passes=1), None)
    (short, small), (long, large) = (run(RPS, "tournament", *hundred[:2], "--matches", n) for n in (10_000, 100_000))
    yield within("100,000 matches against 10,000: time", long / short, 11, "times")
    yield within("  memory", large / small, 1.2, "times")
    with_numpy = fields.trivial(folder / "numpy", 20, "import numpy\n")
    yield within("20 bots that import numpy", seconds(RPS, "tournament", *with_numpy), None)
    seeded = fields.trivial(folder / "seeded", 20, "import numpy\nnumpy.random.rand()\n")
    yield within("  and that use its global generator", seconds(RPS, "tournament", *seeded, passes=1), None)
    thousand = Path(fields.trivial(folder / "thousand", 1000)[0]).parent
    taken, memory = run(RPS, "tournament", thousand, "--format", "swiss", "--matches", 1)
    yield within("Swiss of 1,000 bots, 1 match", taken, None)
    yield within("  memory of the largest process", memory, None, "MB")


def main() -> int:
    sections = {"peers": peers, "overheads": overheads, "commands": commands, "scale": scale}
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[1:] or sections:
            for row in sections[name](Path(folder)):
                print(f"{row.what:<50}{row.figure}{'  MISSED' * (row.met is False)}", flush=True)
                missed += row.met is False
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
