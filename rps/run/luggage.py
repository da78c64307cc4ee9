"""The files that travel with a job to a machine that has no share of this one's disk."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rps.entrants.catalogue import contents
from rps.entrants.entrant import Entrant
from rps.run.jobs import Job
from rps.run.sitting import Outcome
from rps.seats.venue import Venue

Luggage = dict[Path, tuple[bytes, int] | None]
"""By its path at home: a file's content and mode, or None for a folder."""

_FIRST_BYTES = 4 << 20
_FIRST_ENTRIES = 500


def first_choice(folder: Path) -> list[Path]:
    """The small files nearest the top of a folder, which may be huge. Others follow when a bot asks for them."""
    chosen, folders, room = [folder], [folder], _FIRST_BYTES
    for parent in folders:
        paths = _listing(parent)
        for size, path in sorted((path.stat().st_size, path) for path in paths if path.is_file()):
            if size <= room and len(chosen) < _FIRST_ENTRIES:
                chosen.append(path)
                room -= size
        nested = [path for path in paths if path.is_dir()][: max(0, _FIRST_ENTRIES - len(chosen))]
        chosen += nested
        folders += nested
    return chosen


def _listing(folder: Path) -> list[Path]:
    if not os.access(folder, os.R_OK | os.X_OK):
        return []
    return contents(folder) + list(folder.glob("__init__.py"))


def wanted(entrant: Entrant, used: Iterable[str], sandboxed: bool) -> set[Path]:
    """Of what a bot tried to use, what is here and is its own to have; for a folder, what is in it."""
    if entrant.folder is None:
        return set()
    bound = entrant.folder if sandboxed else entrant.folder.parent
    paths = {path for path in (Path(os.path.normpath(name)) for name in used) if path.is_relative_to(bound)}
    paths |= {inner for path in paths if os.path.isdir(path) for inner in _listing(path)}
    return {path for path in paths if (os.path.isfile(path) or os.path.isdir(path)) and os.access(path, os.R_OK)}


def pack(paths: Iterable[Path]) -> Luggage:
    readable = (path for path in paths if os.access(path, os.R_OK))
    return {path: None if path.is_dir() else (path.read_bytes(), path.stat().st_mode) for path in readable}


def run_away_from_home(job: Job, cases: Iterable[Luggage], venue: Venue) -> Outcome:
    """Unpack into the venue's scratch folder, run the job there, and name its files as they are at home."""
    root = Path(venue.scratch.root, "luggage")
    anchors: set[str] = set()

    def here(path: Path) -> Path:
        anchors.add(path.anchor)
        return root / path.relative_to(path.anchor)

    for path, file in (item for case in cases for item in case.items()):
        (here(path).parent if file else here(path)).mkdir(parents=True, exist_ok=True)
        if file:
            here(path).write_bytes(file[0])
            here(path).chmod(file[1] | 0o600)

    def moved(entrant: Entrant) -> Entrant:
        names = {str(path): str(here(path)) for path in entrant.attachments}
        command = tuple(names.get(word, word) for word in entrant.command)
        if entrant.style == "program" and not os.path.exists(command[0]):  # Look for it on this PATH.
            command = (os.path.basename(command[0]), *command[1:])
        return replace(
            entrant,
            path=entrant.path and here(entrant.path),
            folder=entrant.folder and here(entrant.folder),
            options={k: names.get(v, v) if isinstance(v, str) else v for k, v in entrant.options.items()},
            command=command,
            attachments=tuple(map(here, entrant.attachments)),
        )

    outcome = replace(job, entrants={name: moved(entrant) for name, entrant in job.entrants.items()}).run(venue)
    for name, files in outcome.files.items():
        inside = [Path(file).relative_to(root) for file in files if Path(file).is_relative_to(root)]
        outcome.files[name] = frozenset(str(anchor / path) for path in inside for anchor in anchors)
    return outcome
