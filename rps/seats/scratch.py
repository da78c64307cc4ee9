"""A run's scratch folder; and leaving none of it, and no process, behind, however the run ends."""

import errno
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from rps.errors import MachineFault
from rps.seats import windows

MARKER = "RPS_SCRATCH"
"""Every process of a run has this variable, set to the run's scratch folder or to a folder in it."""
_APART: dict[str, Any] = {"creationflags": 0x200} if os.name == "nt" else {"start_new_session": True}
"""Out of reach of Ctrl-C, which is for the main process to act on."""
DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
# The janitor's input ends when the main process dies, and then it runs its arguments. Until then it imports nothing.
_JANITOR = "import sys; sys.stdin.read(); import subprocess; subprocess.run(sys.argv[1:])"
_jobs: dict[int, tuple[str, int]] = {}
"""On Windows: the marker and the job object of each process."""


def python_command(module: str, *arguments: object) -> list[str]:
    """A clean interpreter, without the working directory on its path, that calls the module's `main`."""
    return [sys.executable, "-P", "-c", f"from {module} import main; main()", *map(str, arguments)]


@contextmanager
def machine_faults() -> Iterator[None]:
    """For our own work, in which an error of the system's is never a bot's fault."""
    try:
        yield
    except OSError as error:
        where = f" (temporary files go in {tempfile.tempdir}; TMPDIR moves them)" * (error.errno in DISK_FULL)
        raise MachineFault(f"{error.strerror or error}{where}.") from error


@contextmanager
def new_scratch() -> Iterator[str]:
    with machine_faults():
        root = os.path.join(os.path.realpath(tempfile.gettempdir()), f"rps-{os.urandom(8).hex()}")
        command, quiet = [sys.executable, "-ISc", _JANITOR, *python_command(__name__, root)], subprocess.DEVNULL
        janitor = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, **_APART)
    with janitor:
        try:
            with machine_faults():
                os.mkdir(root, 0o700)
            yield root
        finally:
            remove(root)
            if not os.path.lexists(root):
                janitor.kill()


def start(command: list[str], environment: dict[str, str], **options: Any) -> subprocess.Popen[bytes]:
    """`environment` has the marker."""
    process = subprocess.Popen(command, env=environment, **_APART, **options)
    if sys.platform == "win32":
        _jobs[process.pid] = environment[MARKER], windows.contain(process._handle)
    return process


def kill_tree(pid: int) -> None:
    """Kill a process and its descendants."""
    if sys.platform == "win32":
        with suppress(KeyError):
            subprocess.Handle(_jobs.pop(pid)[1]).Close()
        return
    import psutil

    with suppress(psutil.Error):
        for member in [process := psutil.Process(pid), *process.children(recursive=True)]:
            with suppress(psutil.Error):
                member.kill()
    with suppress(OSError):
        os.killpg(pid, 9)


def kill_marked(folder: str) -> None:
    import psutil

    for _ in range(200):  # A process that is being killed may just have started another.
        marks = {pid: mark for pid, (mark, _) in _jobs.copy().items()}
        if sys.platform != "win32":
            marks = {p.pid: (p.info["environ"] or {}).get(MARKER, "") for p in psutil.process_iter(["environ"])}
        if not (marked := [pid for pid, mark in marks.items() if (mark + os.sep).startswith(folder + os.sep)]):
            return
        for pid in marked:
            kill_tree(pid)
        time.sleep(0.005)


def remove(path: str) -> None:
    """Remove a file or a folder, whatever a bot has done to its permissions or its depth."""
    with suppress(OSError, RecursionError):
        shutil.rmtree(path) if os.path.isdir(path) and not os.path.islink(path) else os.unlink(path)
    if os.path.lexists(path) and sys.platform != "win32":
        subprocess.run(["sh", "-c", 'chmod -R u+rwx "$0"; rm -rf "$0"', path], capture_output=True, check=False)
    elif os.path.lexists(path):  # Windows does not delete a file that is marked read-only.
        for file in [os.path.join(parent, name) for parent, _, names in os.walk(path) for name in names] or [path]:
            with suppress(OSError):
                os.chmod(file, 0o700)
                os.unlink(file)
        shutil.rmtree(path, ignore_errors=True)


def main() -> None:
    """The janitor's sweep."""
    kill_marked(sys.argv[1])
    time.sleep(0.5 * (sys.platform == "win32"))  # Its processes are dying by themselves, with files still open.
    remove(sys.argv[1])
