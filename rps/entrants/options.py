"""Read `NAME:option=value,option=value`."""

import contextlib
import os
import re
from pathlib import Path

from rps.entrants.styles import Option
from rps.errors import RpsError

_WORDS: dict[str, Option] = {"true": True, "false": False, "none": None}


def split_options(typed: str, base: Path) -> tuple[str, dict[str, Option]]:
    """The name or path, and its options. An option that names a file has a `Path`'s absolute text."""
    found = re.fullmatch(r"(.+?):\s*(\w+\s*=.*)", typed, re.DOTALL)
    if not found or os.path.exists(base / typed):
        return typed, {}
    options: dict[str, Option] = {}
    for setting in re.split(r",\s*(?=\w+\s*=)", found[2].rstrip(", ")):
        name, _, text = (part.strip() for part in setting.partition("="))
        if name in options:
            raise RpsError(f"{typed}: the option `{name}` is given twice.")
        options[name] = _value(name, text, base)
    return found[1].strip(), options


def _value(name: str, text: str, base: Path) -> Option:
    folder, file = os.path.split(os.path.abspath(base / os.path.expanduser(text)))
    path = os.path.join(os.path.realpath(folder), file)
    if name == "load":
        if not os.path.isfile(path):
            raise RpsError(f"load={text}: there is no such file.")
        return path
    for number in (int, float):
        with contextlib.suppress(ValueError):
            return number(text)
    # Such a file goes into the bundle, and the bot is given the path of the copy.
    if re.search(r"[./\\]", text) and os.path.isfile(path):
        return path
    return _WORDS.get(text.lower(), text)


def files_in(options: dict[str, Option]) -> tuple[Path, ...]:
    texts = (value for value in options.values() if isinstance(value, str))
    return tuple(Path(text) for text in texts if os.path.isabs(text) and os.path.isfile(text))


def with_options(name: str, options: dict[str, Option]) -> str:
    """The name as it is shown and seeded: the same wherever the files that it names are kept."""
    short = {str(path): path.name for path in files_in(options)}
    settings = ",".join(f"{key}={short.get(str(value), value)}" for key, value in sorted(options.items()))
    return f"{name}:{settings}" if options else name
