"""A Python callable of any style, handed to the API. A class gives a fresh instance for each match."""

from collections.abc import Callable

from rps.entrants.styles import KAGGLE_PARAMETERS, Bot, fcc, kaggle


def adapt(function: Callable[..., object], rounds: int) -> Bot:
    entry = function() if isinstance(function, type) else function
    names = fcc.required(entry)
    style = kaggle if names and names[0] in KAGGLE_PARAMETERS[0] else fcc
    return Bot(style.adapt(entry, rounds), entry)
