"""Installed outside the checkout, rps works from any folder."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed(tmp_path, source):
    clone, home = tmp_path / "clone", tmp_path / "venv"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    if source == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
        [target] = tmp_path.glob("rps_harness-*.whl")
    else:
        for words in ("init", "add .", "-c user.name=test -c user.email=test@example.com commit -m all"):
            run("git", *words.split(), cwd=clone)
        target = f"git+{clone.as_uri()}"
    venv.create(home)
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "pip", "--python", home, "install", "--no-deps", target)
    shutil.rmtree(clone / "rps")
    [package] = home.glob("**/site-packages/rps") if os.name == "nt" else home.glob("lib/*/site-packages/rps")
    assert sorted(path.name.split("-")[0] for path in package.parent.iterdir()) == ["rps", "rps_harness"]
    assert (package / "py.typed").exists()
    # The libraries are borrowed. A folder named this way does not bring its editable install of rps along.
    (package.parent / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    result = json.loads(run(scripts / "rps", "tournament", "classic", "--out", "r.db", "--json", cwd=tmp_path))
    assert (len(result["standings"]), result["matches_played"]) == (8, 280)
    run(scripts / "rps", "report", "r.db", "--html", "page.html", cwd=tmp_path)
    assert "mrugesh" in (tmp_path / "page.html").read_text(encoding="utf-8")
