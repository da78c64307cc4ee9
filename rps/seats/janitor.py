"""Leave no process and no scratch folder behind, however a run ends.

Run as a script, this waits for the end of its standard input, which comes when the run's main process dies,
and then sweeps. It starts with every run, so it imports nothing of rps and little else.
"""

import os
import sys
import time
from contextlib import suppress

MARKER = "RPS_SCRATCH"
"""Every process of a run has this variable, set to the run's scratch folder or to a folder in it."""


def kill_tree(pid: int) -> None:
    """Kill a process that leads a process group, and the group."""
    if sys.platform == "win32":
        import subprocess

        subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True, check=False)
    else:
        with suppress(OSError):
            os.killpg(pid, 9)
        with suppress(OSError):
            os.kill(pid, 9)  # It may have moved itself to another group.


def kill_marked(folder: str) -> int:
    """Kill the processes that have left their group, where /proc shows them. Returns how many there were."""
    marks = [os.fsencode(f"{MARKER}={folder}{end}") for end in ("\0", os.sep)]
    killed = 0
    for pid in filter(str.isdigit, os.listdir("/proc") if sys.platform == "linux" else ()):
        try:
            with open(f"/proc/{pid}/environ", "rb", buffering=0) as file:
                environment = file.read()
            if any(mark in environment for mark in marks):
                os.kill(int(pid), 9)
                killed += 1
        except OSError:
            continue
    return killed


def pid_file(root: str, pid: int) -> str:
    return os.path.join(root, f"{pid}.pid")


def remove(folder: str) -> None:
    """Remove a folder, even if a bot took away its own permission to read parts of it."""
    import shutil

    shutil.rmtree(folder, ignore_errors=True)
    if os.path.lexists(folder):
        with suppress(OSError):
            os.chmod(folder, 0o700)
        for parent, folders, files in os.walk(folder):
            for path in (os.path.join(parent, name) for name in folders + files):
                if not os.path.islink(path):
                    with suppress(OSError):
                        os.chmod(path, 0o700)
        shutil.rmtree(folder, ignore_errors=True)


def sweep(root: str) -> None:
    # A process that is being killed may just have started another, so go round until none is found.
    for _ in range(200):
        for name in os.listdir(root) if os.path.isdir(root) else ():
            if name.endswith(".pid") and name[:-4].isdigit():
                kill_tree(int(name[:-4]))
                with suppress(OSError):
                    os.unlink(os.path.join(root, name))
        if not kill_marked(root):
            remove(root)
            if not os.path.lexists(root):
                return
        time.sleep(0.005)


if __name__ == "__main__":
    os.read(0, 1)
    sweep(sys.argv[1])
