"""What a confined bot may read and which variables it gets; and, for `--sandbox`, the bubblewrap command."""

import glob
import os
import shutil
import site
import subprocess
import sys
from functools import cache
from pathlib import Path

from rps.entrants import installed
from rps.entrants.catalogue import shipped_folder
from rps.entrants.entrant import Entrant
from rps.errors import RpsError

# Not all of /usr and /etc, where people keep their own work and their secrets.
_SYSTEM = """/bin /sbin /lib* /usr/bin /usr/sbin /usr/lib* /usr/share /usr/include /usr/local/bin /usr/local/lib*
/usr/local/share /nix/store /etc/alternatives /etc/ld.so.cache /etc/passwd /etc/group /etc/nsswitch.conf /etc/localtime
/etc/timezone /etc/os-release /etc/mime.types /etc/fonts /etc/ssl/certs /etc/ssl/openssl.cnf /etc/java* /etc/perl
/etc/php /etc/python* /etc/R /etc/mono /sys/devices/system/cpu /sys/fs/cgroup"""
_KERNEL = ["/dev/random", "/dev/urandom", "/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/loadavg"]
DEVICES = ["/dev/null", "/dev/zero"]
_VARIABLES = """PATH LANG LANGUAGE TZ TERM USER LOGNAME USERNAME LD_LIBRARY_PATH DYLD_LIBRARY_PATH PYTHONHOME PYTHONUTF8
PYTHONDONTWRITEBYTECODE PYTHONPYCACHEPREFIX JAVA_HOME PYENV_VERSION KERAS_BACKEND COMSPEC PATHEXT SYSTEMDRIVE
SYSTEMROOT WINDIR PROCESSOR_ARCHITECTURE"""
_VARIABLE_FAMILIES = ("LC_", "OPENBLAS_", "WINE")
# A bot has one core, on which more threads would only get in each other's way.
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_KERAS_SETTINGS = os.path.expanduser("~/.keras/keras.json")
_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev")


def environment(sandbox: bool | None, home: str, hash_seed: int, debug: bool) -> dict[str, str]:
    """Unless it is unconfined, a bot gets none of the user's variables that may hold a secret."""
    kept = dict(os.environ)
    if sandbox is not False:
        kept = {k: v for k, v in kept.items() if k in _VARIABLES.split() or k.startswith(_VARIABLE_FAMILIES)}
        kept |= {"HOME": home, "USERPROFILE": home, "PYTHONUSERBASE": site.getuserbase()}
        if os.path.exists(_KERAS_SETTINGS):
            kept["KERAS_HOME"] = os.path.dirname(_KERAS_SETTINGS)
    return kept | {
        **_ONE_THREAD,
        "PYTHONPATH": os.pathsep.join(installed.python_path()),
        "PYTHONHASHSEED": str(hash_seed),
        "PYTHONIOENCODING": "utf-8:backslashreplace",
        "PYTHONUNBUFFERED": "1" if debug else "",
        "PYTHONBREAKPOINT": os.environ.get("PYTHONBREAKPOINT", "") if debug else "0",
        "JOBLIB_MULTIPROCESSING": "0",  # For scikit-learn's `n_jobs`, whose locks would be files in /dev/shm.
        "MPLBACKEND": "agg",
    }


@cache
def _system() -> list[str]:
    prefixes = [glob.escape(prefix) for prefix in {sys.prefix, sys.base_prefix}]
    python = [os.path.join(prefix, part) for prefix in prefixes for part in ("bin", "lib*", "share", "pyvenv.cfg")]
    own = [str(Path(__file__).parents[1]), str(shipped_folder("opponents")), _KERAS_SETTINGS]
    return [*(path for pattern in _SYSTEM.split() + python for path in glob.glob(pattern)), *own]


def _links(program: str) -> list[str]:
    """A program by its name, and by each link on the way to its real file."""
    target = os.path.join(os.path.dirname(program), os.readlink(program)) if os.path.islink(program) else None
    return [program, *(_links(os.path.normpath(target)) if target else ())]


def _installation(program: str) -> list[str]:
    """The folders that it runs from. A prefix that is shared with a user's secrets gives only its libraries."""
    prefix, folder = os.path.split(os.path.dirname(program))
    is_its_own = folder in ("bin", "shims") and os.path.basename(prefix) not in ("usr", "local", ".local", ".cargo")
    return [program, os.path.dirname(program), *glob.glob(f"{glob.escape(prefix)}/lib*"), *[prefix] * is_its_own]


def _programs(entrant: Entrant) -> list[str]:
    """Its interpreter: the command's first word, or the one that a script's first line names."""
    if entrant.style != "program" or not entrant.bundle:
        return []
    if (copy := entrant.bundle.copies.get(entrant.command[0])) is None:
        return [entrant.command[0]]
    with open(entrant.bundle.root / copy, "rb") as file:
        line = os.fsdecode(file.readline(200))
    found = filter(None, map(shutil.which, line[2:].split())) if line.startswith("#!") else ()
    return [os.path.abspath(program) for program in found if installed.is_program(program)]


def readable(entrant: Entrant | None) -> list[str]:
    """The system, Python and the bot's interpreter; but no folder that holds the user's or the bot's own."""
    extra = [*installed.library_folders(), *_links(sys.executable)]
    own = [Path.cwd(), Path(os.path.expanduser("~"))]
    if entrant and entrant.folder:
        own.append(entrant.folder)
        extra += [*installed.python_path(), *filter(None, os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep))]
        extra += [path for program in _programs(entrant) for link in _links(program) for path in _installation(link)]
    harmless = (path for path in extra if not any(folder.is_relative_to(os.path.realpath(path)) for folder in own))
    return [*dict.fromkeys([*_system(), *harmless, *_KERNEL])]


def wrapper(paths: list[str], folder: str) -> list[str]:
    """Hides the network, other processes, and all files but these and the one folder that may be changed."""
    if (program := shutil.which("bwrap")) is None:
        raise RpsError("--sandbox needs bubblewrap (`bwrap`), which is for Linux: apt install bubblewrap")
    real = {path: os.path.realpath(path) for path in paths if path not in _KERNEL and os.path.exists(path)}
    command, paths = [program, *_ISOLATION, "--tmpfs", "/tmp"], sorted({*real, *real.values()})
    for path in paths:
        if not any(path.startswith(outer + os.sep) for outer in paths):
            command += ["--symlink", real[path], path] if os.path.islink(path) else ["--ro-bind", path, path]
    return [*command, "--bind", folder, folder, "--remount-ro", "/"]


def check_sandbox(folder: str) -> None:
    command = [*wrapper(readable(None), folder), sys.executable, "-S", "-c", ""]
    if (trial := subprocess.run(command, capture_output=True, text=True, check=False)).returncode:
        raise RpsError(f"--sandbox cannot be used, since bubblewrap does not run here: {trial.stderr.strip()}")
