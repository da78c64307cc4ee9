"""Leave no process and no scratch folder behind, however a run ends.

Run as a script, this waits for the end of its standard input, which comes when the run's main process dies,
and then sweeps. It starts with every run, so it imports nothing until it has work.
"""

import os
import sys

MARKER = "RPS_SCRATCH"
"""Every process of a run has this variable, set to the run's scratch folder or to a folder in it."""


def kill_tree(pid: int) -> None:
    """Kill a process and its descendants."""
    from contextlib import suppress

    import psutil

    tree = []
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        tree = [process, *process.children(recursive=True)]
    for member in tree:
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(pid, 9)


def kill_marked(folder: str) -> None:
    import time

    import psutil

    # A process that is being killed may just have started another, so go round until none is found.
    for _ in range(200):
        marks = {p.pid: (p.info["environ"] or {}).get(MARKER, "") for p in psutil.process_iter(["environ"])}
        marked = [pid for pid, mark in marks.items() if (mark + os.sep).startswith(folder + os.sep)]
        if not marked:
            return
        for pid in marked:
            kill_tree(pid)
        time.sleep(0.005)


def remove(path: str) -> None:
    """Remove a file or a folder, whatever a bot has done to its permissions or its depth."""
    import shutil
    import subprocess

    try:
        shutil.rmtree(path) if os.path.isdir(path) and not os.path.islink(path) else os.unlink(path)
    except (OSError, RecursionError):
        if os.path.lexists(path) and sys.platform == "win32":
            shutil.rmtree(path, onerror=_remove_read_only)
        elif os.path.lexists(path):
            subprocess.run(["sh", "-c", 'chmod -R u+rwx "$0"; rm -rf "$0"', path], capture_output=True, check=False)


def _remove_read_only(delete: object, path: str, error: object) -> None:
    from contextlib import suppress

    with suppress(OSError):
        os.chmod(path, 0o700)
        os.rmdir(path) if os.path.isdir(path) else os.unlink(path)


if __name__ == "__main__":
    os.read(0, 1)
    sys.path[:] = sys.argv[2:]
    kill_marked(sys.argv[1])
    remove(sys.argv[1])
