"""Tournament files: TOML, with the command's options as keys."""

from pathlib import Path
from typing import Any

from rps.entrants.catalogue import known_bots, known_tournaments
from rps.entrants.manifest import is_manifest
from rps.entrants.toml_file import Kind, read_toml
from rps.errors import RpsError, did_you_mean
from rps.text import printable

_KEYS: dict[str, Kind] = {
    **dict.fromkeys(("entrants", "against"), (list, dict)),
    **dict.fromkeys(("rounds", "matches", "seed", "jobs", "memory"), (int,)),
    **dict.fromkeys(("format", "rank-by", "out", "scheduler", "title"), (str,)),
    **dict.fromkeys(("move-time", "load-time", "match-time"), (float, int)),
    "sandbox": (bool,),
}


def find(typed: str) -> Path | None:
    """The tournament file that a lone argument names, if it names one."""
    if typed.lower().endswith(".toml") and Path(typed).exists():
        return None if is_manifest(Path(typed)) else Path(typed)
    known, name = known_tournaments(), typed.lower().removesuffix(".toml")
    if name in known:
        return known[name]
    if typed.lower().endswith(".toml") or (
        name.replace("-", "_").isidentifier() and name not in known_bots() and not Path(typed).exists()
    ):
        raise RpsError(f"There is no tournament or folder called {typed}.{did_you_mean(name, known)}")
    return None


def read(path: Path) -> dict[str, Any]:
    """The file's settings, by the names of `tournament`'s arguments."""
    settings = {key.replace("-", "_"): value for key, value in read_toml(path, _KEYS, str(path)).items()}
    if "entrants" not in settings:
        raise RpsError(f'{path} has no entrants. Add a line such as: entrants = ["abbey", "kris"]')
    settings["title"] = printable(" ".join(settings.get("title", "").split()))
    if "out" in settings:
        settings["out"] = path.parent / Path(settings["out"]).expanduser()
    return settings
