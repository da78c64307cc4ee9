"""What is installed on this machine, as against what is a bot's own."""

import importlib.util
import os
import site
import sys
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

NEVER_A_HELPER = frozenset({*sys.builtin_module_names, "__main__", "os", "random", "rps"})


def python_path() -> list[str]:
    """The folders on PYTHONPATH."""
    entries = os.environ.get("PYTHONPATH", "")
    return [os.path.abspath(entry) for entry in entries.split(os.pathsep)] if entries else []


def library_folders() -> list[str]:
    """The folders on Python's path that hold the standard library or installed distributions."""
    entries = map(os.path.abspath, [*site.getsitepackages(), *python_path(), *filter(None, sys.path)])
    return [entry for entry in dict.fromkeys(entries) if _holds_libraries(entry)]


@cache
def _holds_libraries(folder: str) -> bool:
    if Path(folder).is_relative_to(os.path.dirname(os.__file__)) or folder in site.getsitepackages():
        return True
    return os.path.isdir(folder) and any(name.endswith(".dist-info") for name in os.listdir(folder))


def find(top: str) -> ModuleSpec | None:
    """Where a bot's process would find this module: not beside this process's script, unless PYTHONPATH says so."""
    if spec := PathFinder.find_spec(top, python_path() + library_folders()):
        return spec
    try:
        spec = importlib.util.find_spec(top)  # An editable install, perhaps.
    except (ImportError, ValueError):
        return None
    own = {Path.cwd(), Path(sys.argv[0] if sys.argv else "").absolute().parent}
    return spec if spec and spec.origin and home_of(spec) not in own else None


def home_of(spec: ModuleSpec) -> Path:
    """The folder that holds a top-level module or package."""
    return Path(next(iter(spec.submodule_search_locations or ()), spec.origin or "")).parent


def is_module(top: str) -> bool:
    """Is it in the standard library, or an installed distribution?"""
    return top in sys.stdlib_module_names or top == "rps" or PathFinder.find_spec(top, library_folders()) is not None


def uninstalled_home(top: str) -> Path | None:
    """The folder of a module that is on PYTHONPATH or in an editable install, and so may be edited at any time."""
    spec = None if top in sys.stdlib_module_names else find(top)
    return home_of(spec).resolve() if spec and str(home_of(spec)) not in library_folders() else None


def is_environment(folder: str | Path) -> bool:
    """Is it a virtual environment, of Python's or of conda's?"""
    return any(os.path.exists(os.path.join(folder, sign)) for sign in ("pyvenv.cfg", "conda-meta"))


def is_program(path: str) -> bool:
    """Is it an interpreter or the like, as against a bot that was compiled?"""
    folder = os.path.dirname(path)
    searched = {os.path.realpath(entry) for entry in os.get_exec_path() if os.path.isabs(entry)} - {os.getcwd()}
    if is_environment(os.path.join(folder, "..")):
        return True
    return os.path.realpath(folder) in searched or os.path.realpath(path) == os.path.realpath(sys.executable)
