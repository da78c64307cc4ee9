"""A run's scratch folder, and starting processes that will not outlive the run."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rps.errors import RpsError
from rps.seats import janitor

# Out of reach of Ctrl-C, which is for the main process to act on.
_APART: dict[str, Any] = {"creationflags": 0x200} if os.name == "nt" else {"start_new_session": True}


def python_command(module: str, *arguments: object) -> list[str]:
    """A clean interpreter, without the working directory on its path, that calls the module's `main`."""
    return [sys.executable, "-P", "-c", f"from {module} import main; main()", *map(str, arguments)]


class Scratch:
    def __init__(self, root: str) -> None:
        self.root = root

    def start(self, command: Sequence[str], environment: dict[str, str], **options: Any) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command, env=environment | {janitor.MARKER: self.root}, **_APART, **options)
        self.register(process.pid)
        return process

    def register(self, pid: int) -> None:
        os.close(os.open(janitor.pid_file(self.root, pid), os.O_CREAT | os.O_WRONLY))

    def kill(self, pid: int) -> None:
        """Call this before the process is waited for, after which its id may be somebody else's."""
        janitor.kill_tree(pid)
        with suppress(FileNotFoundError):
            os.unlink(janitor.pid_file(self.root, pid))


@contextmanager
def new_scratch() -> Iterator[Scratch]:
    root = os.path.join(os.path.realpath(tempfile.gettempdir()), f"rps-{os.urandom(8).hex()}")
    quiet = subprocess.DEVNULL
    command = [sys.executable, "-I", "-S", janitor.__file__, root]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, **_APART) as keeper:
        try:
            try:
                os.mkdir(root, 0o700)
            except OSError as error:
                raise RpsError(f"Cannot make the scratch folder {root}: {error.strerror}.") from error
            yield Scratch(root)
        finally:
            janitor.sweep(root)
            keeper.kill()
