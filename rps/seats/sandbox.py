"""The bubblewrap command that hides all but Python, the bot's own files and its scratch folder."""

import os
import shutil
import site
import subprocess
import sys
from functools import cache, lru_cache
from pathlib import Path

from rps.entrants.catalogue import contents, submission_in
from rps.entrants.entrant import Entrant
from rps.entrants.recognise import is_bot
from rps.errors import RpsError

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev")


def _read_only(paths: list[str]) -> list[str]:
    return [word for path in dict.fromkeys(paths) for word in ("--ro-bind-try", path, path)]


def _python() -> list[str]:
    prefixes = {sys.prefix, sys.base_prefix}
    parts = [os.path.join(p, part) for p in sorted(prefixes) for part in ("bin", "lib", "lib64", "pyvenv.cfg")]
    package = str(Path(__file__).parents[1])
    opponents = os.path.join(os.path.dirname(package), "opponents")  # Beside the package, in a clone.
    return _read_only([*_SYSTEM, *parts, site.getusersitepackages(), package, opponents])


def environment(scratch: str) -> dict[str, str]:
    """None of the user's variables, which may hold secrets."""
    kept = {name: os.environ[name] for name in ("PATH", "LANG", "LD_LIBRARY_PATH") if name in os.environ}
    return kept | {"HOME": scratch, "PYTHONUSERBASE": site.getuserbase()}


@cache
def bubblewrap() -> str:
    """The program, once it has been seen to work here."""
    program = shutil.which("bwrap")
    if program is None:
        raise RpsError("--sandbox needs bubblewrap (`bwrap`), which is for Linux: apt install bubblewrap")
    command = [program, *_ISOLATION, *_python(), sys.executable, "-P", "-c", "import rps"]
    trial = subprocess.run(command, capture_output=True, text=True, env=environment("/"), check=False)
    if trial.returncode:
        raise RpsError(f"--sandbox cannot be used, since bubblewrap does not run here: {trial.stderr.strip()}")
    return program


def _is_private(path: Path) -> bool:
    """A rival's work, or a tournament or results file, which holds the seed."""
    if path.is_dir():
        return not os.access(path, os.R_OK) or submission_in(path) is not None
    if path.suffix.lower() == ".py":
        return is_bot(path)
    if path.suffix.lower() == ".toml" or path.name.endswith("-journal") or not path.is_file():
        return True
    try:
        with path.open("rb") as file:
            return file.read(15) == b"SQLite format 3"
    except OSError:
        return True


@lru_cache(maxsize=64)
def _shared_files(folder: Path) -> list[str]:
    """What a loose bot may see of a folder that it shares with others. A link could lead anywhere."""
    return [str(path) for path in contents(folder) if not path.is_symlink() and not _is_private(path)]


def wrapper(entrant: Entrant, scratch: str) -> list[str]:
    own = [str(path) for path in entrant.attachments]
    if entrant.path and entrant.folder:
        is_submission = entrant.path.name.lower() == "rps.py"
        own += [str(entrant.folder)] if is_submission else [*_shared_files(entrant.folder), str(entrant.path)]
    # Mounted first, since it may be a link inside a folder that is mounted whole.
    program = _read_only([entrant.command[0]] if entrant.style == "program" else [])
    temporary = os.path.join(scratch, ".tmp")
    os.mkdir(temporary)
    mounts = ["--bind", temporary, "/tmp", *program, *_python(), *_read_only(own), "--bind", scratch, scratch]
    return [bubblewrap(), *_ISOLATION, *mounts, "--remount-ro", "/", "--chdir", scratch]
