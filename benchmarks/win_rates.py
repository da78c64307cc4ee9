"""The learners' win rates against freeCodeCamp's four, and qtable's at neighbouring settings. Exits 1 on a miss.

    ./run python benchmarks/win_rates.py

The seed is one that no setting was chosen on.
"""

import statistics
import sys

import rps

SEED = 2027
OPPONENTS = ("quincy", "abbey", "kris", "mrugesh")
TARGETS = {"qtable": (98, 62, 90, 83), "qtable:state=both": (97, 68, 97, 83)}
OTHERS = ("qtable:single=true", "qtable:state=outcome", "markov", "winprob", "dqn", "dqn:state=rates")
NEIGHBOURS = {
    "memory": (10, 14),
    "weight": (1.0, 1.2),
    "alpha": (0.25, 0.45),
    "gamma": (0.5, 0.7),
    "decay": (0.7, 0.9),
    "tie": (-0.1, -0.3),
    "loss": (-0.3, -0.5),
}


def measure(bot: str, opponent: str, matches: int) -> tuple[float, float]:
    """Print and return the mean win rate, and the share of matches at 60 or more."""
    result = rps.play(bot, opponent, matches=matches, seed=SEED)
    rates = [match.win_rate or 0.0 for match in result.matches]
    mean, share = statistics.mean(rates), statistics.mean(rate >= 60 for rate in rates)
    margin = 1.96 * statistics.stdev(rates) / matches**0.5
    distinct = len({match.moves for match in result.matches})
    print(
        f"{bot:22}{opponent:8}{mean:5.1f} +-{margin:.1f}, return {result.mean_return:+5.0f}, "
        f"{share:6.1%} at 60 or more, {distinct} of {matches} matches distinct",
        flush=True,
    )
    return mean, share


def main() -> int:
    missed = []
    for bot, targets in TARGETS.items():
        for opponent, target in zip(OPPONENTS, targets, strict=True):
            mean, share = measure(bot, opponent, 1000)
            if mean < target or share < 0.95:
                missed.append(f"{bot} against {opponent}")
    for bot in OTHERS:
        for opponent in OPPONENTS:
            measure(bot, opponent, 50)
    for option, values in NEIGHBOURS.items():
        for value in values:
            measure(f"qtable:{option}={value}", "abbey", 200)
    print("MISSED: " + ", ".join(missed) if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
