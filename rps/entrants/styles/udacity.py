"""The class of Udacity's course: `move()` returns a word, and `learn(my_move, their_move)` is told of the round."""

from typing import Any

from rps.entrants.styles import Bot, BotError, BotSpec, Namespace, Player, execute, refuse_options
from rps.rules import MOVES, NAMES, read_move


def load(namespace: Namespace, spec: BotSpec, seed: int) -> Bot:
    """The command is the class's name, and the file's own spelling of the three moves."""
    refuse_options(spec._replace(options={name: value for name, value in spec.options.items() if name != "class"}))
    execute(spec.source, spec.path, namespace)
    name, *words = spec.command
    if name not in namespace:
        raise BotError(f"has no entry point: it does not define `{name}`")
    instance = namespace[name]()
    return Bot(adapt(instance, words), instance)


def adapt(instance: Any, words: list[str] | None = None) -> Player:
    spelt = dict(zip(MOVES, words or NAMES.values(), strict=True))
    mine = ""

    def player(prev_play: str) -> object:
        nonlocal mine
        if prev_play:
            instance.learn(spelt[mine], spelt[prev_play])
        answer = instance.move()
        mine = read_move(answer) or ""
        return answer

    return player
