"""The names of freeCodeCamp's `RPS_game.py`, on this referee: `from rps.fcc import play, abbey`.

As in the boilerplate, everything runs in this process, every player keeps its state from match to match, only
exactly "R", "P" and "S" are moves, and an exception ends the program.
"""

import random
import runpy
from collections.abc import Callable

from rps import rules
from rps.entrants.catalogue import shipped_folder
from rps.match import Referee
from rps.seats.local import LocalSeat

__all__ = ["abbey", "human", "kris", "mrugesh", "play", "quincy", "random_player"]


def _opponent(name: str) -> Callable[[str], str]:
    player: Callable[[str], str] = runpy.run_path(str(shipped_folder("opponents") / f"{name}.py"))["player"]
    return player


quincy, abbey, kris, mrugesh = map(_opponent, ("quincy", "abbey", "kris", "mrugesh"))


def random_player(prev_opponent_play: str) -> str:
    return random.choice(rules.MOVES)


def human(prev_opponent_play: str) -> str:
    while not (move := rules.read_move(input("[R]ock, [P]aper, [S]cissors? "))):
        pass
    print(move)
    return move


def _print_round(first: str, second: str) -> None:
    print("Player 1:", rules.NON_MOVES.get(first, first), "| Player 2:", rules.NON_MOVES.get(second, second))
    print(("Tie.", "Player 1 wins.", "Player 2 wins.")[rules.outcome(first, second)], end="\n\n")


def play(
    player1: Callable[..., object], player2: Callable[..., object], num_games: int, verbose: bool = False
) -> float:
    """Play a match, print its totals, and return player 1's win rate."""
    first, second = (LocalSeat(player, num_games, literal=True, catch=()) for player in (player1, player2))
    [(moves, _)] = Referee([(first, second)], literal=True).play(num_games, _print_round if verbose else None)
    wins, losses = rules.score(*moves)
    rate = wins / (wins + losses) * 100 if wins + losses else 0  # In this order, for the same last digits.
    print("Final results:", {"p1": wins, "p2": losses, "tie": sum(map(str.__eq__, *moves))})
    print(f"Player 1 win rate: {rate}%")
    return rate
