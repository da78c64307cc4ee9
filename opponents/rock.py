"""Always plays rock.

The first opponent to try a new bot on.
"""


def player(prev_play: str) -> str:
    return "R"
