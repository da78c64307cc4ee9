"""The rpscontest style: the script runs again every round, reads `input` and sets `output`."""

from rps.entrants.styles import Bot, BotError, BotSpec, Namespace, python2, refuse_options


def load(namespace: Namespace, spec: BotSpec, seed: int) -> Bot:
    refuse_options(spec)
    code = python2.compile_script(spec.source, spec.path)
    namespace["__builtins__"].update(python2.BUILTINS)

    def player(prev_play: str) -> object:
        namespace["input"] = prev_play
        exec(code, namespace)
        if "output" not in namespace:
            raise BotError("did not set `output`")
        return namespace["output"]

    return Bot(player)
