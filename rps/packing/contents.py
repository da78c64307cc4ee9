"""What a packed bot holds: its bundle, and the few modules of rps that it and the adapter of its style import."""

import ast
import os
import re
import sys
from dataclasses import dataclass
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from rps.entrants import mentions
from rps.entrants.entrant import Bundle, Entrant
from rps.entrants.recognise import Unplayable
from rps.files import EXPORT

MOST_BYTES = 100 * 2**20
_INSTALLED = Path(__file__).parents[2]
_FOR_BOTS = ("rps.errors", "rps.network", "rps.network_file", "rps.qtable_file", "rps.qtable_text", "rps.rules")
"""The modules of rps that work apart from the rest."""


@dataclass(frozen=True)
class Contents:
    files: dict[str, bytes]
    """The bundle by name, oldest first. A folder's name ends in a slash."""
    main: str
    """The name of the bot's own file."""
    library: dict[str, bytes]
    """The files of rps."""
    own_modules: list[str]
    needs: list[str]
    """What must be installed where it plays."""
    uses_rps: bool


def contents(entrant: Entrant, bundle: Bundle) -> Contents:
    """Raises Unplayable with why the bot cannot be one file."""
    paths = sorted(bundle.root.rglob("*"), key=lambda path: (path.stat().st_mtime_ns, path))
    if sum(path.stat().st_size for path in paths) > MOST_BYTES:
        raise Unplayable(f"its files are over {MOST_BYTES >> 20} MiB. Put it in a folder with just what it needs")
    for path in paths:
        if path.name.endswith((*EXTENSION_SUFFIXES, ".so", ".pyd", ".dll", ".dylib")):
            raise Unplayable(f"{path.name} is compiled code, which runs only on one kind of machine")
    parts = [name for name in bundle.installed if name.partition(".")[0] == "rps"]
    for name in parts:
        if name not in _FOR_BOTS:
            raise Unplayable(f"it imports `{name}`, which needs the whole of rps")
    files = {
        path.relative_to(bundle.root).as_posix() + "/" * path.is_dir(): b"" if path.is_dir() else path.read_bytes()
        for path in paths
        if path.is_file() or not any(path.iterdir())
    }
    main = f"{bundle.home}/{Path(entrant.path or '').name}"
    named = {main, *bundle.copies.values()}
    sources = b"".join(text for name, text in files.items() if name.endswith(".py") and not EXPORT.starts(text))
    files = {name: content for name, content in files.items() if name in named or _belongs(name, content, sources)}
    parts += [name for name in _FOR_BOTS if f"import {name}".encode() in sources or f"from {name} ".encode() in sources]
    library, libraries = _library([*parts, "rps.rules", f"rps.entrants.styles.{entrant.style}"])
    inside = (Path(name).parts for name in files if name.endswith(".py"))
    helpers = {Path(name[1]).stem for name in inside if name[0] == bundle.home} - {Path(main).stem}
    own_modules = sorted(({"rps", bundle.module} | helpers) - {"os", "random", *sys.builtin_module_names})
    needs = sorted({*bundle.installed, *libraries} - {*parts, *own_modules})
    return Contents(files, main, library, own_modules, needs, bool(parts))


def _belongs(name: str, content: bytes, sources: bytes) -> bool:
    """An export is for handing over, so a hidden file such as .env goes only if the bot names it. Nor does an earlier
    export go, from the bot's folder."""
    hidden = [os.fsencode(part) for part in name.split("/")[1:] if part.startswith(".")]
    return not EXPORT.starts(content) and all(re.search(rb"""['"/]%b['"/]""" % re.escape(p), sources) for p in hidden)


def _library(wanted: list[str]) -> tuple[dict[str, bytes], set[str]]:
    """These modules with all of rps that they import, and the libraries that those import."""
    # The package's own first file would lead to everything.
    files, libraries = {"rps/__init__.py": b""}, set()
    for module in wanted:  # This grows.
        top, *steps = module.split(".")
        libraries.add(top)
        for name in ("/".join(["rps", *steps, "__init__.py"]), "/".join(["rps", *steps]) + ".py"):
            if top == "rps" and name not in files and (_INSTALLED / name).is_file():
                tree = ast.parse(files.setdefault(name, (_INSTALLED / name).read_bytes()))
                members = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
                wanted += [f"{node.module}.{alias.name}" for node in members for alias in node.names]
                wanted += [*mentions.imported(tree), module.rpartition(".")[0]]
    return files, libraries - sys.stdlib_module_names
