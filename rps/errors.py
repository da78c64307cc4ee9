"""The one error that users are meant to see."""

import importlib
from collections.abc import Iterable
from types import ModuleType


class RpsError(Exception):
    """Bad usage or input. The command line prints the message and exits with status 2."""


class MachineFault(RpsError):
    """The machine has failed, and no bot. The run stops, and what was being played is not stored."""

    def __str__(self) -> str:
        return f"The machine cannot go on: {self.args[0]} No bot was blamed; mend that, and run the same command again."


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A sentence to append to a message, with the known words nearest to `typed`; or nothing."""
    import difflib

    by_case = {word.lower(): word for word in known}
    close = difflib.get_close_matches(typed.lower(), by_case)
    likeness = [difflib.SequenceMatcher(None, word, typed.lower()).ratio() for word in close]
    nearest = [word for word, ratio in zip(close, likeness, strict=True) if ratio > likeness[0] - 0.1]
    return f" Did you mean {' or '.join(f'`{by_case[word]}`' for word in nearest)}?" if nearest else ""


def unknown_option(typed: str, known: list[str]) -> str:
    takes = f"Its options are: {', '.join(known)}" if known else "It takes no options"
    return f"unknown option `{typed}`.{did_you_mean(typed, known)} {takes}"


def missing_extra(extra: str) -> RpsError:
    return RpsError(f'This needs the `{extra}` extra. In a clone of rps, run: pip install ".[{extra}]"')


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that comes with an optional extra, or say which extra to install."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise missing_extra(extra) from error
