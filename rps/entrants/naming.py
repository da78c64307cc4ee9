"""From what a user typed to entrants with names of their own."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from rps.entrants import describe
from rps.entrants.catalogue import contents, known_bots, submission_in
from rps.entrants.entrant import Entrant, Skipped
from rps.entrants.options import split_options
from rps.entrants.styles import Option
from rps.errors import RpsError, did_you_mean
from rps.settings import MAX_ENTRANTS
from rps.text import printable

Named = str | os.PathLike[str] | Callable[..., object]
"""Anything that names entrants: what the command line takes, a path, or a callable."""
Entrants = Iterable[Named] | Mapping[str, Named] | Named
"""One of those or several. A mapping gives each bot its name."""

_FORCED_STYLES = ("fcc", "kaggle", "rpscontest")
_BOILERPLATE = ("main.py", "rps_game.py", "test_module.py")


@dataclass
class Roster:
    entrants: list[Entrant] = field(default_factory=list)
    passed_over: list[Skipped] = field(default_factory=list)


def roster_of(names: Entrants, base: Path = Path()) -> Roster:
    """Relative paths start at `base`."""
    if isinstance(names, Mapping):
        _check_count(len(names))
        return Roster(told_apart([_renamed(one_bot(bot), name) for name, bot in names.items()]))
    names = listed(names)
    _check_count(len(names))
    roster = Roster()
    for name in names:
        if callable(name):
            roster.entrants.append(describe.function_entrant(name))
        elif isinstance(name, str | os.PathLike):
            before = len(roster.entrants)
            _enter(roster, os.fspath(name), base)
            roster.entrants[before:] = [replace(e, named_as=os.fspath(name)) for e in roster.entrants[before:]]
        else:
            raise RpsError(f"An entrant is a name, a path or a callable, not {name!r}.")
        _check_count(len(roster.entrants))
    return Roster(told_apart(roster.entrants), roster.passed_over)


def listed(names: Iterable[Named] | Named) -> list[Named]:
    return list(names) if isinstance(names, Iterable) and not isinstance(names, str) else [names]


def _renamed(entrant: Entrant, name: object) -> Entrant:
    if not isinstance(name, str) or not name.strip():
        raise RpsError(f"The keys of a mapping of entrants are their names, so they are text, not {name!r}.")
    return replace(entrant, key=describe.shown(name))


def whole_catalogue() -> Roster:
    """Every bot that is known by name."""
    roster = Roster()
    for path in known_bots().values():
        _enter_found(roster, path, {}, "")
    return Roster(told_apart(roster.entrants), roster.passed_over)


def one_bot(name: Named) -> Entrant:
    roster = roster_of([name])
    if len(roster.entrants) != 1:
        raise RpsError(f"{name} holds {len(roster.entrants)} bots, and this takes one.")
    return roster.entrants[0]


def playable(entrant: Entrant) -> Entrant:
    if entrant.problem:
        raise RpsError(f"{entrant.name} cannot play: {entrant.problem}")
    return entrant


def told_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Where names clash, put the folder in front; where they still do, put a number behind."""
    paths = defaultdict(set)
    for entrant in entrants:
        paths[entrant.key].add(entrant.path)
    copies: Counter[tuple[str, bytes]] = Counter()
    repeats: Counter[str] = Counter()
    taken: set[str] = set()
    renamed = []
    for entrant in entrants:
        name = stem = f"{_home(entrant)}{entrant.key}" if len(paths[entrant.key]) > 1 else entrant.key
        while name in taken or (name != entrant.key and name in paths):
            repeats[stem] += 1
            name = f"{stem}#{repeats[stem] + 1}"
        taken.add(name)
        renamed.append(replace(entrant, name=name, copy=copies[entrant.key, entrant.source]))
        copies[entrant.key, entrant.source] += 1
    return renamed


def _home(entrant: Entrant) -> str:
    if entrant.path is None:
        return f"{entrant.style}:"
    folder = entrant.path.parent
    return describe.shown(f"{(folder.parent if entrant.path.stem.lower() == 'rps' else folder).name}/")


def _check_count(count: int) -> None:
    if count > MAX_ENTRANTS:
        raise RpsError(f"That is {count:,} entrants, and the limit is {MAX_ENTRANTS:,}.")


def _enter(roster: Roster, typed: str, base: Path) -> None:
    if not typed.strip():
        raise RpsError("An entrant's name is empty.")
    if not os.path.exists(base / typed):
        typed = typed.strip()
    prefix, colon, rest = typed.partition(":")
    style = prefix.lower() if colon else ""
    if style == "exec":
        roster.entrants.append(describe.program_entrant(rest, base))
    elif style == "roshambo":
        roster.entrants += describe.roshambo_entrants(rest.strip())
    else:
        style, typed = (style, rest.strip()) if style in _FORCED_STYLES else ("", typed)
        name, options = split_options(typed, base)
        path = _locate(name, base)
        if not path.is_dir():
            roster.entrants.append(describe.file_entrant(path, options, style))
        elif submission := submission_in(path):
            roster.entrants.append(describe.file_entrant(submission, options, style))
        else:
            _enter_folder(roster, path, options, style)


def _locate(name: str, base: Path) -> Path:
    path = base / os.path.expanduser(name)
    is_bare = not os.path.dirname(name) and not name.lower().endswith(".py")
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
        raise RpsError("`human` plays only in `rps play`.")
    if name.partition(":")[0].lower() in known:
        raise RpsError(f"{name}: options are written NAME:option=value,option=value.")
    raise RpsError(f"There is no bot called {name}.{did_you_mean(name, known)} `rps list` shows them all.")


def _enter_folder(roster: Roster, folder: Path, options: dict[str, Option], style: str) -> None:
    paths = [path for path in contents(folder) if path.is_dir() or path.suffix.lower() in (".py", ".ipynb", ".zip")]
    _check_count(len(paths))
    before, passed_before = len(roster.entrants), len(roster.passed_over)
    for path in paths:
        if not path.is_dir():
            _enter_found(roster, path, options, style)
        elif os.access(path, os.R_OK | os.X_OK) and (submission := submission_in(path)):
            roster.entrants.append(describe.file_entrant(submission, options, style))
        else:
            roster.passed_over.append(Skipped(describe.shown(f"{path.name}/"), "there is no RPS.py in it"))
    if len(roster.entrants) == before:
        reasons = "".join(f" {a.name}: {a.reason}." for a in roster.passed_over[passed_before:][:3])
        raise RpsError(f"There is no bot in {folder}.{reasons}")


def _enter_found(roster: Roster, path: Path, options: dict[str, Option], style: str) -> None:
    """Enter a file that the user did not name, and that need not be a bot."""
    if path.suffix.lower() != ".py":
        reason = "it is not a .py file"
    elif path.name.lower() in _BOILERPLATE and _is_boilerplate(path):
        reason = "it is part of the freeCodeCamp boilerplate"
    elif (entrant := describe.file_entrant(path, options, style)).style == describe.NO_STYLE:
        reason = entrant.problem.removeprefix(f"{printable(path.name)} ")
    else:
        roster.entrants.append(entrant)
        return
    roster.passed_over.append(Skipped(describe.shown(path.name), reason))


def _is_boilerplate(path: Path) -> bool:
    """Kaggle submissions are often called main.py too."""
    return b"def player" not in (entrant := describe.file_entrant(path, {})).source and entrant.style != "kaggle"
