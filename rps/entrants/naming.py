"""From what a user typed to entrants with names of their own."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from rps.entrants import describe
from rps.entrants.catalogue import BOT_FOLDERS, contents, known_bots, shipped_folder
from rps.entrants.entrant import Entrant, Skipped
from rps.entrants.filenames import is_archive, is_python, stem_of, uploads_among
from rps.entrants.intake import Roster as Roster
from rps.entrants.intake import check_count, no_bot_in, take_in
from rps.entrants.options import split_options
from rps.entrants.recognise import Unplayable
from rps.entrants.submission import Place, no_entry
from rps.errors import RpsError, did_you_mean
from rps.text import printable

Named = str | os.PathLike[str] | Callable[..., object]
"""Anything that names entrants: what the command line takes, a path, or a callable."""
Entrants = Iterable[Named] | Mapping[str, Named] | Named
"""One of those or several. A mapping gives each bot its name."""

_FORCED_STYLES = ("fcc", "kaggle", "rpscontest")


def roster_of(names: Entrants, base: Path = Path()) -> Roster:
    """Relative paths start at `base`."""
    if isinstance(names, Mapping):
        check_count(len(names))
        return Roster(told_apart([_renamed(one_bot(bot, base), name) for name, bot in names.items()]))
    names = listed(names)
    check_count(len(names))
    roster = Roster()
    for together in _grouped(names, base):
        try:
            found = _entered(together, base)
        except Unplayable as error:  # One student's archive or folder must not cost the others their rows.
            if len(names) == 1 or not os.path.exists(base / str(together[0])):
                raise
            found = Roster([no_entry(describe.shown(stem_of(Path(str(together[0])).name)), str(error))])
        roster.entrants += found.entrants
        roster.passed_over += found.passed_over
        check_count(len(roster.entrants))
    if names and not roster.entrants:
        raise no_bot_in("what you named", roster)
    return Roster(told_apart(roster.entrants), roster.passed_over)


def _grouped(names: list[Named], base: Path) -> list[list[Named]]:
    """A shell's * names each file of a download from Moodle or Canvas, and a student may have several."""
    neighbours: dict[str, list[str]] = defaultdict(list)
    for path in (os.fspath(name) for name in names if isinstance(name, str | os.PathLike)):
        neighbours[os.path.dirname(path)] += [os.path.basename(path)] * os.path.exists(base / path)
    uploads = {folder: uploads_among(files) for folder, files in neighbours.items()}
    groups: dict[object, list[Named]] = defaultdict(list)
    for place, name in enumerate(names):
        folder, file = os.path.split(name) if isinstance(name, str | os.PathLike) else ("", "")
        groups[folder if file in uploads.get(folder, ()) else place].append(name)
    return list(groups.values())


def listed(names: Iterable[Named] | Named) -> list[Named]:
    return list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]


def _renamed(entrant: Entrant, name: object) -> Entrant:
    if not isinstance(name, str) or not name.strip():
        raise RpsError(f"The keys of a mapping of entrants are their names, so they are text, not {name!r}.")
    return replace(entrant, name=describe.shown(name), key=describe.shown(name))


def whole_catalogue() -> Roster:
    """Every bot that is known by name."""
    entrants = [describe.file_entrant(path, {}) for path in known_bots().values()]
    others = [
        Skipped(describe.shown(e.path.name), e.problem.removeprefix(f"{printable(e.path.name)} "))
        for e in entrants
        if e.path and e.style == describe.NO_STYLE
    ]
    return Roster(told_apart([entrant for entrant in entrants if entrant.style != describe.NO_STYLE]), others)


def one_bot(name: Named, base: Path = Path()) -> Entrant:
    rows = roster_of([name], base).entrants
    bots = [entrant for entrant in rows if entrant.style != describe.NO_STYLE] or rows[:1]
    if len(bots) != 1:
        raise RpsError(f"{name} holds {len(bots)} bots, and this takes one.")
    return bots[0]


def playable(entrant: Entrant) -> Entrant:
    if entrant.problem:
        raise RpsError(f"{entrant.name} cannot play: {entrant.problem}")
    return entrant


def told_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Where names clash, put the folder in front; where they still do, put a number behind."""
    paths = defaultdict(set)
    for entrant in entrants:
        paths[entrant.name].add(entrant.path)
    copies: Counter[tuple[str, bytes]] = Counter()
    repeats: Counter[str] = Counter()
    taken: set[str] = set()
    renamed = []
    for entrant in entrants:
        name = stem = f"{_home(entrant)}{entrant.name}" if len(paths[entrant.name]) > 1 else entrant.name
        while name in taken or (name != entrant.name and name in paths):
            repeats[stem] += 1
            name = f"{stem}#{repeats[stem] + 1}"
        taken.add(name)
        renamed.append(replace(entrant, name=name, copy=copies[entrant.key, entrant.source]))
        copies[entrant.key, entrant.source] += 1
    return renamed


def _home(entrant: Entrant) -> str:
    if entrant.path is None:
        return f"{entrant.style}:" * (entrant.style != describe.NO_STYLE)
    named = Path(os.path.abspath(entrant.named_as))
    if entrant.named_as and entrant.origin.startswith(f"{entrant.named_as.rstrip('/')}/"):
        folder = named.parent if stem_of(named.name) == entrant.name else named
    else:
        folder = entrant.path.parent.parent if entrant.path.stem.lower() == "rps" else entrant.path.parent
    return describe.shown(f"{folder.name}/")


def _entered(together: list[Named], base: Path) -> Roster:
    name = together[0]
    if callable(name):
        return Roster([describe.function_entrant(name)])
    if not isinstance(name, str | os.PathLike):
        raise RpsError(f"An entrant is a name, a path or a callable, not {name!r}.")
    typed = os.fspath(name)
    if len(together) > 1:
        paths, typed = [str(path) for path in dict.fromkeys(together)], os.path.dirname(typed) or "."
        roster = take_in([_place(base / path, path) for path in paths], {}, "")
    else:
        roster = _typed(typed, base)
    return Roster([replace(entrant, named_as=typed) for entrant in roster.entrants], roster.passed_over)


def _typed(typed: str, base: Path) -> Roster:
    if not typed.strip():
        raise RpsError("An entrant's name is empty.")
    if not os.path.exists(base / typed):
        typed = typed.strip()
    prefix, colon, rest = typed.partition(":")
    style = prefix.lower() if colon else ""
    if style == "exec":
        return Roster([describe.program_entrant(rest, base)])
    if style == "roshambo":
        return Roster(describe.roshambo_entrants(rest.strip()))
    style, typed = (style, rest.strip()) if style in _FORCED_STYLES else ("", typed)
    name, options = split_options(typed, base)
    path = _locate(name, base)
    if path.parent.resolve() in (shipped_folder(kind).resolve() for kind in BOT_FOLDERS) and not os.path.dirname(name):
        return Roster([describe.file_entrant(path, options, style)])
    return take_in([_place(path, name if path == base / name else str(path))], options, style)


def _place(path: Path, typed: str) -> Place:
    return Place(Path(os.path.abspath(path)), Path(typed).as_posix())


def _locate(name: str, base: Path) -> Path:
    path = base / os.path.expanduser(name)
    is_bare = not os.path.dirname(name) and not is_python(name) and not is_archive(name)
    known = known_bots() | known_bots(base) if is_bare else {}
    if name.lower() in known:
        return known[name.lower()]
    if os.path.exists(path):
        return path
    if not is_bare:
        nearby = (
            [str(Path(name).with_name(p.name)) for p in contents(path.parent)] if os.path.isdir(path.parent) else []
        )
        raise RpsError(f"There is no file or folder {name}.{did_you_mean(name, nearby)}")
    if os.path.isfile(f"{path}.py"):
        return Path(f"{path}.py")
    if name.lower() == "human":
        raise RpsError("`human` plays only in `rps play` and `rps analyse`.")
    if name.partition(":")[0].lower() in known:
        raise RpsError(f"{name}: options are written NAME:option=value,option=value.")
    raise RpsError(f"There is no bot called {name}.{did_you_mean(name, known)} `rps list` shows them all.")
