"""How often `rps analyse` finds a habit in random moves, and names the true rule of the others. Exits 1 on a miss.

./run python benchmarks/habits.py
"""

import random
import sys

import rps
from rps.habits import habits_of

RUNS = 200
RIVALS = ("uniform", "markov", "qtable", "winprob")
RULES = {
    "kris": "plays what beats your last move",
    "copycat": "copies your last move",
    "quincy": "a cycle of 5 moves",
    "cycle": "a cycle of 3 moves",
    "mrugesh": "what beats your most frequent move of the last 10 rounds",
    "abbey": "answers your moves",
}


def false_alarms(matches: int, rounds: int) -> float:
    """The share of runs in which a random player is given a habit."""
    rng = random.Random(1)

    def moves() -> str:
        return "".join(rng.choices("RPS", k=rounds))

    runs = ([rps.Match.scored(("a", "b"), 1, rounds, (moves(), moves())) for _ in range(matches)] for _ in range(RUNS))
    return sum(bool(habits_of(run, 0)) for run in runs) / RUNS


def main() -> int:
    missed = False
    for matches, rounds in ((1, 30), (1, 100), (1, 1000), (10, 1000)):
        share = false_alarms(matches, rounds)
        print(f"{matches} x {rounds} random rounds: a habit in {share:.1%} of {RUNS} runs", flush=True)
        missed |= share > 0.05
    for opponent, rule in RULES.items():
        found = [rps.analyse(rival, opponent, seed=seed).habits[1] for rival in RIVALS for seed in (1, 2)]
        named = sum(rule in habits[0].description for habits in found if habits)
        print(f"{opponent}: its rule comes first in {named} of {len(found)} runs", flush=True)
        missed |= named < len(found)
    return missed


if __name__ == "__main__":
    sys.exit(main())
