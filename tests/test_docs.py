"""The commands and the Python that the docs show do run, each page in an empty folder of its own.

A block fenced as `python NAME` or `toml NAME` is a file to write. One fenced as `sh slow` takes minutes, or needs a
cluster or a keyboard: its commands are only parsed, unless RPS_TEST_SLOW_DOCS is set. `python >>NAME` adds to a file,
and each line of an `output` block is something that the last command printed.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import click
import pytest

from rps.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def can_run(script):
    """The `examples` extra is large, so only CI must have it."""
    needed = (library for library in ("stable_baselines3", "optuna") if library in script)
    return bool(os.environ.get("CI")) or all(map(find_spec, needed))


def parse(arguments):
    command, context = main, click.Context(main)
    while isinstance(command, click.Group):
        name, command, arguments = command.resolve_command(context, arguments)
    return command.make_context(name, arguments)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(rps, page):
    text = page.read_text(encoding="utf-8")
    for link in re.findall(r"\]\((?!http|#)([^)#]+)", text):
        assert (page.parent / link).exists(), link
    printed = ""
    for language, label, block in re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "output":
            assert [line for line in block.splitlines() if " ".join(line.split()) not in printed] == []
        elif label.startswith(">>"):
            rps.write(label[2:], (rps.folder / label[2:]).read_text(encoding="utf-8") + block)
        elif language != "sh" and label:
            rps.write(label, block)
        elif language == "python" and can_run(block):
            subprocess.run([sys.executable, "-c", block], cwd=rps.folder, env=rps.env, check=True)
        for line in re.findall(r"^(?:\./run )?rps (.*)", block, re.MULTILINE) if language == "sh" else ():
            arguments = shlex.split(line, comments=True)
            is_runnable = not {"human", "--scheduler"} & set(arguments) and (
                "--sandbox" not in line or shutil.which("bwrap")
            )
            if is_runnable and (label != "slow" or os.environ.get("RPS_TEST_SLOW_DOCS")):
                printed = " ".join(rps(*arguments, status=1 if "# fails" in line else 0).stdout.split())
            else:
                assert parse(arguments).params
