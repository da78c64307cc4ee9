"""Install each peer in a virtual environment of its own, under the git-ignored .peers/."""

import os
import subprocess
import venv
from pathlib import Path

_FOLDER = Path(__file__).resolve().parents[1] / ".peers"
# The arguments of each `pip install`, in order.
_RECIPES = {
    "openspiel": [["open-spiel"]],
    "kaggle": [["--no-deps", "kaggle-environments==1.33.3"], ["jsonschema", "requests", "pydantic"]],
    "keras": [["keras>=3,<4", "torch==2.13.0"]],
    "pettingzoo": [["pettingzoo", "pygame"]],
}


def peer_python(name: str) -> str:
    home = _FOLDER / name
    python, installed = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python"), home / "installed"
    if not installed.exists():
        venv.create(home, with_pip=True)
        for arguments in _RECIPES[name]:
            subprocess.run([python, "-m", "pip", "install", "--quiet", *arguments], check=True)
        installed.touch()
    return str(python)
