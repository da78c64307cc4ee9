"""Build the `Entrant` for each kind of bot."""

import os
import shlex
import shutil
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path

from rps.entrants.catalogue import shipped_folder
from rps.entrants.entrant import Entrant
from rps.entrants.hashing import ignores_hash_seed
from rps.entrants.libraries import libraries_of
from rps.entrants.options import files_in, with_options
from rps.entrants.recognise import NoEntryPoint, Unplayable, parse, read_source, style_of
from rps.entrants.styles import Option
from rps.errors import RpsError, did_you_mean, import_extra
from rps.text import printable

NO_STYLE = "none"
"""The style of a file that has no entry point."""

_SCRIPT_SUFFIXES = {".awk", ".jar", ".java", ".js", ".lua", ".mjs", ".php", ".pl", ".py", ".r", ".rb", ".sh"}


def shown(name: str) -> str:
    """One spelling of a name on every file system, and safe to print."""
    return printable(unicodedata.normalize("NFC", name))


def file_entrant(path: Path, options: dict[str, Option], style: str = "") -> Entrant:
    path = Path(os.path.abspath(path))
    key = shown(with_options(path.parent.name if path.stem.lower() == "rps" else path.stem, options))
    path = path.parent.resolve() / path.name
    entrant = Entrant(key, key, style, path, path.parent, options=options, attachments=files_in(options))
    try:
        source = read_source(path)
        tree = parse(source, path.name)
        style = style or style_of(tree, path.name)
    except NoEntryPoint as error:
        return replace(entrant, style=NO_STYLE, problem=printable(str(error)))
    except Unplayable as error:
        return replace(entrant, problem=printable(str(error)))
    libraries, ignores = libraries_of(tree, path), ignores_hash_seed(tree, path.parent)
    return replace(entrant, style=style, source=source, libraries=libraries, ignores_hash_seed=ignores)


@cache
def shipped_opponent(key: str) -> Entrant:
    """Never a local file of that name, and entered under a name that no user's bot can have."""
    return replace(file_entrant(shipped_folder("opponents") / f"{key}.py", {}), name=f"\0{key}")


def program_entrant(command: str, base: Path) -> Entrant:
    try:
        words = [word.strip('"') if os.name == "nt" else word for word in shlex.split(command, posix=os.name != "nt")]
    except ValueError as error:
        raise RpsError(f"exec:{command} cannot be read: {error}.") from error
    if not words:
        raise RpsError("exec: needs a command, such as exec:./mybot")
    is_path = os.path.dirname(words[0]) != ""
    program = shutil.which(os.path.abspath(base / words[0]) if is_path else words[0])
    if program is None:
        raise RpsError(f"exec:{command}: there is no program {words[0]}, or it is not executable.")
    named = {word: os.path.abspath(base / word) for word in words[1:] if word and os.path.exists(base / word)}
    files = [Path(path) for path in named.values() if os.path.isfile(path)]
    scripts = [path for path in files if path.suffix.lower() in _SCRIPT_SUFFIXES]
    own = next(iter(scripts + [Path(program)] * is_path + files), None)
    key = shown(own.stem if own else Path(program).stem)
    return Entrant(
        key,
        key,
        "program",
        own,
        own.parent if own else base.absolute(),
        command=(program, *(named.get(word, word) for word in words[1:])),
        attachments=tuple(dict.fromkeys([own, *files])) if own else (),
    )


def roshambo_entrants(name: str) -> list[Entrant]:
    known = sorted(import_extra("pyspiel", "roshambo").roshambo_bot_names(), key=str.lower)
    chosen = [bot for bot in known if name.lower() in ("all", bot.lower())]
    if not chosen:
        raise RpsError(f"There is no RoShamBo bot called {name}.{did_you_mean(name, known)}")
    return [
        Entrant(bot, bot, "roshambo", command=(bot,), libraries=("pyspiel", "ctypes"), ignores_hash_seed=True)
        for bot in chosen
    ]


def function_entrant(function: Callable[..., object]) -> Entrant:
    key = shown(getattr(function, "__name__", type(function).__name__).strip("<>"))
    return Entrant(key, key, "function", function=function)
