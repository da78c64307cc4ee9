"""Time the writing and the loading of large report pages. Exits 1 if that of 100 entrants loads too slowly.

    ./run python benchmarks/page.py

It needs chromium. Run it on Linux or macOS, while nothing else runs.
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import fields
from playwright.sync_api import sync_playwright
from speed import RPS, run

MOST_SECONDS = 1.25
TOURNAMENTS = {
    "Round-robin of 30, 10 matches a pairing": (30, ""),
    "Round-robin of 100, 10 matches a pairing": (100, ""),
    "Swiss of 1,000, 4 matches a pairing": (1000, "--format swiss --matches 4"),
    "One pairing of 10,000 matches": (2, "--matches 10000"),
}
_DRAWN = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def load_time(page: Path) -> float:
    """From the request to the first frame after the scripts have run: the median of five."""
    times = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(5):
            with browser.new_page() as tab:
                started = time.perf_counter()
                tab.goto(page.as_uri())
                tab.evaluate(_DRAWN)
                times.append(time.perf_counter() - started)
    return statistics.median(times)


def main() -> int:
    loads = {}
    for title, (count, options) in TOURNAMENTS.items():
        with tempfile.TemporaryDirectory() as name:
            bots, results, page = (Path(name) / part for part in ("bots", "results.db", "page.html"))
            fields.trivial(bots, count)
            run(RPS, "tournament", bots, "--out", results, *options.split())
            seconds, memory = run(RPS, "report", results, "--html", page)
            loads[count] = load_time(page)
            size = page.stat().st_size / 1e6
        print(
            f"{title:<42}{size:.1f} MB, written in {seconds:.1f} s and {memory:.0f} MB, loads in {loads[count]:.2f} s"
        )
    return int(loads[100] > MOST_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
