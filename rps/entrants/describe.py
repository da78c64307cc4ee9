"""Build the `Entrant` for each kind of bot."""

import os
import shlex
import shutil
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from rps.entrants import installed
from rps.entrants.catalogue import shipped_folder
from rps.entrants.entrant import Entrant
from rps.entrants.filenames import SCRIPT_SUFFIXES
from rps.entrants.options import files_in, with_options
from rps.entrants.recognise import NoEntryPoint, Unplayable, read_source, udacity_command, understood
from rps.entrants.styles import Option
from rps.errors import RpsError, did_you_mean, import_extra
from rps.text import printable

NO_STYLE = "none"
"""The style of a file that has no entry point."""


def shown(name: str) -> str:
    """One spelling of a name on every file system, and safe to print."""
    return printable(unicodedata.normalize("NFC", name))


def file_entrant(path: Path, options: dict[str, Option], style: str = "", source: bytes | None = None) -> Entrant:
    """`source` is a notebook's code."""
    path = Path(os.path.abspath(path))
    owns_folder = path.stem.lower() == "rps"
    key = shown(with_options(path.parent.name if owns_folder else path.stem, options))
    path = _real_home(path)
    entrant = Entrant(key, key, style, path, path.parent, owns_folder, options=options, attachments=files_in(options))
    try:
        source, tree, style = understood(read_source(path) if source is None else source, path.name, style)
        command = udacity_command(tree, path.name, options.get("class")) if style == "udacity" else ()
    except NoEntryPoint as error:
        return replace(entrant, style=NO_STYLE, problem=printable(str(error)))
    except Unplayable as error:
        return replace(entrant, problem=printable(str(error)))
    return replace(entrant, style=style, source=source, command=command)


@cache
def shipped_opponent(key: str) -> Entrant:
    """Never a local file of that name, and entered under a name that no user's bot can have."""
    return replace(file_entrant(shipped_folder("opponents") / f"{key}.py", {}), name=f"\0{key}")


def split_command(command: str, label: str) -> list[str]:
    try:
        return [word.strip('"') if os.name == "nt" else word for word in shlex.split(command, posix=os.name != "nt")]
    except ValueError as error:
        raise Unplayable(f"{label} cannot be read: {error}.") from error


def program_entrant(command: str, base: Path) -> Entrant:
    words = split_command(command, f"exec:{command}")
    if not words:
        raise RpsError("exec: needs a command, such as exec:./mybot")
    is_path = os.path.dirname(words[0]) != ""
    program = shutil.which(os.path.abspath(base / words[0]) if is_path else words[0])
    if program is None:
        raise RpsError(f"exec:{command}: there is no program {words[0]}, or it is not executable.")
    named = {word: _real_home(base / word) for word in words[1:] if word and os.path.exists(base / word)}
    files = [path for path in named.values() if path.is_file()]
    scripts = [path for path in files if path.suffix.lower() in SCRIPT_SUFFIXES]
    key = shown([*scripts, *[Path(program)] * is_path, *files, Path(program)][0].stem)
    compiled = [_real_home(Path(program))] if is_path and not installed.is_program(program) else []
    own = next(iter(scripts + compiled + files), None)
    return Entrant(
        key,
        key,
        "program",
        own,
        own.parent if own else base.resolve(),
        owns_folder=True,
        command=tuple(map(str, [*(compiled or [Path(program)]), *(named.get(word, word) for word in words[1:])])),
        attachments=tuple(dict.fromkeys([*compiled, *(p for p in named.values() if p.is_file() or p.is_dir())])),
    )


def _real_home(path: Path) -> Path:
    """Absolute, with no link among its folders."""
    path = Path(os.path.abspath(path))
    return path.parent.resolve() / path.name


def roshambo_entrants(name: str) -> list[Entrant]:
    pyspiel = import_extra("pyspiel", "roshambo")
    if not hasattr(pyspiel, "roshambo_bot_names"):
        raise RpsError("This build of open-spiel has no RoShamBo bots, as on Windows. Use Linux, macOS or WSL.")
    known = sorted(pyspiel.roshambo_bot_names(), key=str.lower)
    chosen = [bot for bot in known if name.lower() in ("all", bot.lower())]
    if not chosen:
        raise RpsError(f"There is no RoShamBo bot called {name}.{did_you_mean(name, known)}")
    return [Entrant(bot, bot, "roshambo", command=(bot,)) for bot in chosen]


def own_name(function: Callable[..., object]) -> str:
    if isinstance(function, partial) and not hasattr(function, "__name__"):
        plain = {name: value for name, value in function.keywords.items() if isinstance(value, Option)}
        return with_options(own_name(function.func), plain)
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def function_entrant(function: Callable[..., object]) -> Entrant:
    key = shown(own_name(function))
    return Entrant(key, key, "function", function=function, needs_own_process="is a Python callable")
