"""A Python callable of any style, handed to the API. A class gives a fresh instance for each match."""

from collections.abc import Callable

from rps.entrants.styles import KAGGLE_PARAMETERS, Bot, fcc, kaggle, udacity


def adapt(function: Callable[..., object], rounds: int) -> Bot:
    entry = function() if isinstance(function, type) else function
    if not callable(entry) and hasattr(entry, "learn"):
        return Bot(udacity.adapt(entry), entry)
    names = fcc.required(entry)
    is_kaggle = names and names[0] in KAGGLE_PARAMETERS[0]
    return Bot(kaggle.adapt(entry, rounds) if is_kaggle else fcc.adapt(entry, rounds), entry)
