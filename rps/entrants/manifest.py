"""A submission's `rps.toml`: its `name`, and the `command` that starts it.

A stranger wrote it. What a command names is copied into the bundle or made readable, so it may name only what is in
its own folder, and a program that is on the PATH.
"""

import os
import re
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from rps.entrants.describe import shown, split_command
from rps.entrants.entrant import Entrant
from rps.entrants.filenames import MANIFEST, SCRIPT_SUFFIXES
from rps.entrants.recognise import Unplayable, read_source
from rps.entrants.toml_file import read_toml

_LONGEST_NAME = 100


class Manifest(NamedTuple):
    name: str = ""
    words: tuple[str, ...] = ()


def is_manifest(path: Path) -> bool:
    """A tournament file may have that name too."""
    if path.name.lower() != MANIFEST:
        return False
    with suppress(Unplayable):
        return not re.search(rb"(?im)^\W*entrants\W*[=\]]", read_source(path))
    return True


def read_manifest(path: Path) -> Manifest:
    values = read_toml(path, {"name": (str,), "command": (str, list)}, MANIFEST)
    command = values.get("command", ())
    words = tuple(split_command(command, f"the command in {MANIFEST}") if isinstance(command, str) else command)
    if ("command" in values and not (words and words[0])) or any("\0" in word for word in words):
        raise Unplayable(f'{MANIFEST}: `command` must be a command, such as "node bot.js"')
    return Manifest(shown(" ".join(values.get("name", "").split())[:_LONGEST_NAME]), words)


def program_in(folder: Path, words: tuple[str, ...]) -> Entrant:
    folder = folder.resolve()
    program = _program(folder, words[0])
    named = {word: _inside(folder, word) for word in words[1:] if word and os.path.exists(folder / word)}
    own = [*[program] * program.is_relative_to(folder), *named.values()]
    scripts = [path for path in own if path.suffix.lower() in SCRIPT_SUFFIXES and path.is_file()]
    return Entrant(
        folder.name,
        folder.name,
        "program",
        next(iter(scripts + [path for path in own if path.is_file()]), folder / MANIFEST),
        folder,
        owns_folder=True,
        command=tuple(map(str, [program, *(named.get(word, word) for word in words[1:])])),
        attachments=tuple(dict.fromkeys(own)),
    )


def _inside(folder: Path, word: str) -> Path:
    path = Path(os.path.realpath(folder / word))
    if not path.is_relative_to(folder) or not (path.is_file() or path.is_dir()):
        raise Unplayable(f"the command in {MANIFEST} names {word}, which is outside its folder; put that file in it")
    return path


def _program(folder: Path, word: str) -> Path:
    if (found := _on_the_path(word)) is not None:
        return found
    if not os.path.isfile(folder / word):
        raise Unplayable(f"the command in {MANIFEST} needs {word}, which is neither in its folder nor on the PATH")
    path = _inside(folder, word)
    if not os.access(path, os.R_OK | os.X_OK):
        raise Unplayable(f'{word} is not executable; in {MANIFEST}, put its interpreter first, as in "sh {word}"')
    with path.open("rb") as file:
        line = os.fsdecode(file.readline(200))
    for interpreter in line[2:].split() if line.startswith("#!") else ():
        if "\0" in interpreter or (shutil.which(interpreter) and not _on_the_path(interpreter)):
            raise Unplayable(f"the first line of {word} names {interpreter}, which is not on the PATH")
    return path


def _on_the_path(word: str) -> Path | None:
    """The program that a bare name finds, or that an absolute path names in one of the same folders."""
    folders = {os.path.realpath(entry) for entry in os.get_exec_path() if os.path.isabs(entry)}
    folders.add(os.path.realpath(os.path.dirname(sys.executable)))
    found = shutil.which(word) if os.path.isabs(word) or not os.path.dirname(word) else None
    if not found or not os.path.isabs(found) or (home := os.path.realpath(os.path.dirname(found))) not in folders:
        return None
    return Path(home, os.path.basename(found)) if os.path.isabs(word) else Path(found)
