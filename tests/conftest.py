"""Fixtures that run the real command, in a folder and with a temporary directory of the test's own."""

import json
import os
import subprocess
import sys
import textwrap
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

SAMPLES = Path(__file__).parent / "samples"


class Harness:
    def __init__(self, root):
        self.folder, self.temporary = root / "work", root / "tmp"
        self.started = time.time()
        self.folder.mkdir()
        self.temporary.mkdir()
        self.env = {k: v for k, v in os.environ.items() if k not in ("FORCE_COLOR", "NO_COLOR")}
        self.env |= {"TMPDIR": str(self.temporary), "COLUMNS": "80", "PYTHONIOENCODING": "utf-8"}

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).lstrip("\n").encode())
        return name

    def bot(self, name, body, header=""):
        """A `player` with this body, in which `n` is the round."""
        lines = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
        counting = "def player(prev, seen=[]):\n    seen.append(prev)\n    n = len(seen)\n"
        return self.write(name, f"{counting}{lines}\n{textwrap.dedent(header)}\n")

    def start(self, *arguments, env=None, **options):
        command = [sys.executable, "-m", "rps", *map(str, arguments)]
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = self.env | (env or {})
        return subprocess.Popen(command, cwd=self.folder, env=environment, encoding="utf-8", **pipes | options)

    def __call__(self, *arguments, status=0, input="", **options):
        with self.start(*arguments, **options) as process:
            try:
                out, err = process.communicate(input, timeout=180)
            finally:
                process.kill()
        assert process.returncode == status, out + err
        assert "--debug" in arguments or "Traceback" not in err, err
        return subprocess.CompletedProcess(arguments, status, out, err)

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def moves(self, *arguments, **options):
        """The first player's moves in each match of `rps play`."""
        return [match["moves"][0] for match in self.json("play", *arguments, **options)["matches"]]

    def refusal(self, *arguments, **options):
        result = self(*arguments, status=2, **options)
        assert result.stdout == ""
        return result.stderr

    def leftovers(self):
        """Scratch folders, and live processes that descend from this test's commands."""
        processes = []
        for process in psutil.process_iter():
            with suppress(psutil.Error, OSError):
                variables = process.environ() if process.create_time() > self.started - 5 else {}
                if any(variables.get(name, "").startswith(str(self.temporary)) for name in ("TMPDIR", "RPS_SCRATCH")):
                    processes.append(process.cmdline())
        return processes + list(self.temporary.glob("rps-*"))

    @staticmethod
    def wait_until(condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.01)


@pytest.fixture
def rps(tmp_path):
    harness = Harness(tmp_path)
    yield harness
    assert harness.leftovers() == []


@pytest.fixture
def samples():
    return SAMPLES
