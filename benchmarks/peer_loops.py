"""The other side of each comparison: `python peer_loops.py PEER MATCHES BOT...`, run in that peer's Python.

It plays a round robin of the bot files, and prints the seconds that a round took. The peer's start-up and
imports are not counted.
"""

import itertools
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import CodeType
from typing import Any

ROUNDS = 1000
Player = Callable[[str], str]
Play = Callable[[Player, Player], object]


def plain() -> Play:
    """An unprotected loop in one process, which decides each round by comparing strings as freeCodeCamp's does."""

    def play(first: Player, second: Player) -> object:
        a = b = ""
        totals = {"won": 0, "lost": 0, "tied": 0}
        for _ in range(ROUNDS):
            a, b = first(b), second(a)
            if a == b:
                totals["tied"] += 1
            elif (a == "R" and b == "S") or (a == "P" and b == "R") or (a == "S" and b == "P"):
                totals["won"] += 1
            else:
                totals["lost"] += 1
        return totals

    return play


def openspiel() -> Play:
    game = import_module("pyspiel").load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={ROUNDS})")
    action = {"R": 0, "P": 1, "S": 2}

    def play(first: Player, second: Player) -> object:
        state, a, b = game.new_initial_state(), "", ""
        while not state.is_terminal():
            a, b = first(b), second(a)
            state.apply_actions([action[a], action[b]])
        return state.returns()

    return play


def kaggle() -> Play:
    make = import_module("kaggle_environments").make

    def agent(player: Player) -> Callable[[Any], int]:
        return lambda seen: "RPS".index(player("RPS"[seen.lastOpponentAction] if seen.step else ""))

    def play(first: Player, second: Player) -> object:
        steps = make("rps", configuration={"episodeSteps": ROUNDS + 1}).run([agent(first), agent(second)])
        if len(steps) != ROUNDS + 1:
            sys.exit("kaggle-environments did not finish the match")
        return steps

    return play


def fresh(code: CodeType) -> Player:
    namespace: dict[str, Any] = {}
    exec(code, namespace)
    player: Player = namespace["player"]
    return player


def main(peer: str, matches: str, *files: str) -> None:
    play = {"plain": plain, "openspiel": openspiel, "kaggle": kaggle}[peer]()
    fixtures = list(itertools.combinations([compile(Path(f).read_bytes(), f, "exec") for f in files], 2)) * int(matches)
    started = time.perf_counter()
    for first, second in fixtures:
        play(fresh(first), fresh(second))
    print((time.perf_counter() - started) / (len(fixtures) * ROUNDS))


if __name__ == "__main__":
    main(*sys.argv[1:])
