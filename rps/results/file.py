"""Store matches, and find the ones that may be reused."""

import json
import os
import platform
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rps.entrants.entrant import Absence, Entrant
from rps.errors import RpsError
from rps.records import Forfeit, Match, Pair
from rps.results import fingerprints
from rps.results.database import connect
from rps.results.plan import Plan
from rps.run.sitting import Outcome
from rps.settings import Settings
from rps.version import __version__

_COUNTS = "number, wins, losses, ties, forfeits, first_seconds, second_seconds"
_WHERE = "WHERE matches.first = ? AND matches.second = ? AND number BETWEEN ? AND ? ORDER BY number"


class ResultsFile:
    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database, self.path = database, path
        self._opened = time.time()
        self._entrants: dict[str, Entrant] = {}
        self._files: dict[str, dict[str, str]] = {}
        self._ids: dict[str, int] = {}
        self.plan: Plan | None = None
        """That of the latest run."""
        try:
            info = {key: json.loads(value) for key, value in database.execute("SELECT key, value FROM info")}
            if plan := info.get("plan"):
                absences = {key: [Absence(**a) for a in plan[key]] for key in ("excluded", "passed_over")}
                self.plan = Plan(**plan | absences | {"settings": Settings(**plan["settings"])})
                self._ids = info["bots"]
        except (ValueError, TypeError, KeyError) as error:
            raise RpsError(f"{path} is damaged: its settings cannot be read.") from error
        self._versions: list[dict[str, str]] = info.get("versions", [])

    def check_settings(self, settings: Settings) -> None:
        stored = asdict(self.plan.settings if self.plan else settings)
        conflicts = [
            f"{name.replace('_', '-')} {json.dumps(stored[name])}, not {json.dumps(value)}"
            for name, value in asdict(settings).items()
            if value != stored[name]
        ]
        if conflicts:
            raise RpsError(
                f"{self.path} holds matches played with other settings: {'; '.join(conflicts)}. "
                "Give those to resume, or choose another file for --out."
            )

    def begin(self, plan: Plan, entrants: list[Entrant]) -> None:
        """Find each entrant's row, which is a new one if it has changed. Old rows and their matches stay."""
        self.plan = plan
        self._entrants = {entrant.name: entrant for entrant in entrants}
        versions = _library_versions(entrants)
        with self._database:
            self._ids = {entrant.name: self._row_for(entrant) for entrant in entrants}
            history = self._versions + [versions] * (versions not in self._versions)
            info = {"plan": asdict(plan), "bots": self._ids, "versions": history}
            rows = [(key, json.dumps(value)) for key, value in info.items()]
            self._database.executemany("INSERT OR REPLACE INTO info VALUES (?, ?)", rows)

    def _row_for(self, entrant: Entrant) -> int:
        fingerprint = fingerprints.of_entrant(entrant)
        query = "SELECT id, files FROM bots WHERE fingerprint = ? ORDER BY id"
        for row, text in self._database.execute(query, (fingerprint,)).fetchall():
            files = self._files[entrant.name] = json.loads(text)
            if all(self._digest(entrant, name) == digest for name, digest in files.items()):
                return int(row)
        self._files[entrant.name] = {}
        insert = "INSERT INTO bots (name, fingerprint, files) VALUES (?, ?, '{}')"
        return self._database.execute(insert, (entrant.name, fingerprint)).lastrowid or 0

    def _digest(self, entrant: Entrant, name: str) -> str:
        path, own = (entrant.folder or Path()) / name, self.path.resolve()
        return fingerprints.MISSING if path == own else fingerprints.of_path(path, own)

    def add(self, outcome: Outcome) -> None:
        """One transaction, so that a match is never stored without the files that it depends on."""
        with self._database:
            for name, files in outcome.files.items():
                self._add_files(self._entrants[name], files)
            for match in outcome.matches:
                a, b = (self._ids[name] for name in match.players)
                m = match if a < b else match.flipped()
                forfeits = json.dumps([asdict(forfeit) for forfeit in m.forfeits]) if m.forfeits else "[]"
                row = self._database.execute(
                    f"INSERT INTO matches (first, second, {_COUNTS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (min(a, b), max(a, b), m.number, m.wins, m.losses, m.ties, forfeits, *m.seconds),
                ).lastrowid
                self._database.execute("INSERT INTO moves VALUES (?, ?, ?)", (row, *m.moves))

    def _add_files(self, entrant: Entrant, used: frozenset[str]) -> None:
        known = self._files[entrant.name]
        sandboxed = self.plan is not None and self.plan.settings.sandbox
        new = {name for file in used if (name := fingerprints.stored_name(entrant, file, sandboxed))} - known.keys()
        for name in new:
            path = (entrant.folder or Path()) / name
            edited = os.path.isfile(path) and self._opened < path.stat().st_mtime <= time.time()
            known[name] = (
                fingerprints.UNSTEADY if edited and path != self.path.resolve() else self._digest(entrant, name)
            )
        if new:
            self._database.execute(
                "UPDATE bots SET files = ? WHERE id = ?", (json.dumps(known), self._ids[entrant.name])
            )

    def matches(self, pairs: Iterable[Pair], numbers: range, with_moves: bool = False) -> Iterator[Match]:
        """The stored matches of these pairs of the plan's entrants, each from the side of its pair's first."""
        source = (
            "moves.first, moves.second FROM matches JOIN moves ON id = match" if with_moves else "'', '' FROM matches"
        )
        query = f"SELECT {_COUNTS}, {source} {_WHERE}"
        for pair in pairs:
            a, b = self._ids[pair[0]], self._ids[pair[1]]
            players = pair if a < b else pair[::-1]
            for row in self._database.execute(query, (min(a, b), max(a, b), numbers.start, numbers.stop - 1)):
                match = _match(players, *row)
                yield match if a < b else match.flipped()


def _match(players: Pair, number: int, wins: int, losses: int, ties: int, forfeits: str, *rest: Any) -> Match:
    lost = () if forfeits == "[]" else tuple(Forfeit(**fields) for fields in json.loads(forfeits))
    return Match(players, number, wins, losses, ties, rest[2:], lost, rest[:2])


def _library_versions(entrants: list[Entrant]) -> dict[str, str]:
    from importlib import metadata

    tops = {library.partition(".")[0] for entrant in entrants for library in entrant.libraries} - {
        "rps",
        "numpy",
    }
    providers = metadata.packages_distributions() if tops else {}
    names = {"numpy", *(name for top in tops for name in providers.get(top, ()))}
    libraries = {name: metadata.version(name) for name in sorted(names)}
    return {"rps": __version__, "python": platform.python_version(), **libraries}


@contextmanager
def open_results(path: Path, writing: bool = False) -> Iterator[ResultsFile]:
    with connect(path, writing) as database:
        yield ResultsFile(database, path)
