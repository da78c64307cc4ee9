"""A run's scratch folder, and how its processes are started."""

import errno
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rps.errors import MachineFault
from rps.seats import janitor

APART: dict[str, Any] = {"creationflags": 0x200} if os.name == "nt" else {"start_new_session": True}
"""Out of reach of Ctrl-C, which is for the main process to act on."""
_FULL = (errno.ENOSPC, errno.EDQUOT)


def python_command(module: str, *arguments: object) -> list[str]:
    """A clean interpreter, without the working directory on its path, that calls the module's `main`."""
    return [sys.executable, "-P", "-c", f"from {module} import main; main()", *map(str, arguments)]


@contextmanager
def new_scratch() -> Iterator[str]:
    quiet = subprocess.DEVNULL
    with machine_faults():
        root = os.path.join(os.path.realpath(tempfile.gettempdir()), f"rps-{os.urandom(8).hex()}")
        command = [sys.executable, "-I", "-S", janitor.__file__, root, *filter(None, sys.path)]
        keeper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, **APART)
    with keeper:
        try:
            with machine_faults():
                os.mkdir(root, 0o700)
            yield root
        finally:
            janitor.remove(root)
            if not os.path.lexists(root):
                keeper.kill()


@contextmanager
def machine_faults() -> Iterator[None]:
    """For our own work, in which an error of the system's is never a bot's fault."""
    try:
        yield
    except OSError as error:
        where = f" (temporary files go in {tempfile.tempdir}; TMPDIR moves them)" if error.errno in _FULL else ""
        raise MachineFault(f"{error.strerror or error}{where}.") from error
