"""Beats the most frequent of your last ten moves.

One of the four opponents of freeCodeCamp's Rock Paper Scissors challenge. The "" of round 1 is one of the
ten, and counts as S when it is the most frequent.
"""

from collections.abc import Callable

REPLY = {"R": "P", "P": "S", "S": "R", "": "R"}
MOST_REMEMBERED = 256


def make_player() -> Callable[[str], str]:
    last_ten: tuple[str, ...] = ()
    replies: dict[tuple[str, ...], str] = {}  # Many matches fall into a loop, and repeat a few windows.

    def player(prev_play: str) -> str:
        nonlocal last_ten
        last_ten = last_ten[-9:] + (prev_play,)  # noqa: RUF005 (unpacking is slower)
        reply = replies.get(last_ten)
        if reply is None:
            # A tie goes to the first in set order, as in the original: some solutions predict exactly that.
            reply = REPLY[max(set(last_ten), key=last_ten.count)]
            if len(replies) < MOST_REMEMBERED:
                replies[last_ten] = reply
        return reply

    return player


player = make_player()
