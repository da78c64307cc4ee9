"""The names of freeCodeCamp's `RPS_game.py`, on this referee: `from rps.fcc import play, abbey`.

As in the boilerplate, everything runs in this process, every player keeps its state from match to match, only
exactly "R", "P" and "S" are moves, and an exception ends the program.
"""

import random
from collections.abc import Callable

from rps import rules
from rps.match import Referee
from rps.seats.local import LocalSeat

__all__ = ["abbey", "human", "kris", "mrugesh", "play", "quincy", "random_player"]

_PAIR_COUNTS = {first + second: 0 for first in rules.MOVES for second in rules.MOVES}


# Solutions call these with lists of their own, to foresee the real ones. So each has the boilerplate's parameters, and
# keeps its state in them in the same form, which the faster bots in opponents/ do not.


def quincy(prev_play: str, counter: list[int] = [0]) -> str:  # noqa: B006
    counter[0] += 1
    return "RRPPS"[counter[0] % 5]


def kris(prev_opponent_play: str) -> str:
    return rules.COUNTER["R" if prev_opponent_play == "" else prev_opponent_play]


def mrugesh(prev_opponent_play: str, opponent_history: list[str] = []) -> str:  # noqa: B006
    opponent_history.append(prev_opponent_play)
    recent = opponent_history[-10:]
    favourite = max(set(recent), key=recent.count)
    return rules.COUNTER["S" if favourite == "" else favourite]


def abbey(
    prev_opponent_play: str,
    opponent_history: list[str] = [],  # noqa: B006
    play_order: list[dict[str, int]] = [_PAIR_COUNTS],  # noqa: B006
) -> str:
    last, counts = prev_opponent_play or "R", play_order[0]
    opponent_history.append(last)
    if len(pair := "".join(opponent_history[-2:])) == 2:
        counts[pair] += 1
    followers = [move for move in rules.MOVES if last + move in counts]
    return rules.COUNTER[max(followers, key=lambda move: counts[last + move])]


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
