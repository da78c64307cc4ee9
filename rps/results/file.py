"""Store matches, and find the ones that may be reused."""

import json
import math
import platform
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from importlib import metadata
from pathlib import Path
from typing import Any

from rps.entrants.entrant import Entrant, Skipped
from rps.errors import RpsError
from rps.records import Forfeit, Match, Pair
from rps.results import fingerprints
from rps.results.database import connect, prepare_to_write
from rps.results.plan import CHALLENGE, Plan
from rps.run.jobs import BlockResult
from rps.settings import Settings
from rps.version import __version__

_COUNTS = "number, wins, losses, ties, forfeits, first_seconds, second_seconds"
_LIMITS = ("move_time", "load_time", "match_time", "memory")
_WHERE = "WHERE matches.first = ? AND matches.second = ? AND number BETWEEN ? AND ? ORDER BY number"


class ResultsFile:
    def __init__(self, database: sqlite3.Connection, path: Path) -> None:
        self._database, self.path = database, path
        self._digests = fingerprints.Digests()
        self._files: dict[str, dict[str, str]] = {}
        self._ids: dict[str, int] = {}
        self.plan: Plan | None = None
        """That of the latest run."""
        try:
            info = {key: json.loads(value) for key, value in database.execute("SELECT key, value FROM info")}
            if plan := info.get("plan"):
                absences = {key: [Skipped(**a) for a in plan[key]] for key in ("excluded", "passed_over")}
                self.plan = Plan(**plan | absences | {"settings": Settings(**plan["settings"])})
                self._ids = info["bots"]
        except (ValueError, TypeError, KeyError) as error:
            raise RpsError(f"{path} is damaged: its settings cannot be read.") from error
        self._versions: list[dict[str, str]] = info.get("versions", [])

    def resumed(self, settings: Settings, is_seed_given: bool) -> Settings:
        """The seed is the file's. A limit may go up, and confinement may change, except that a sandbox stays."""
        if self.plan and not is_seed_given:
            settings = replace(settings, seed=self.plan.settings.seed)
        stored = asdict(self.plan.settings if self.plan else settings)
        conflicts = [
            f"{name.replace('_', '-')} {json.dumps(stored[name])}, not {json.dumps(value)}"
            for name, value in asdict(settings).items()
            if value != stored[name] and name not in self._raised(settings) and (name != "sandbox" or stored[name])
        ]
        if conflicts:
            raise RpsError(
                f"{self.path} holds matches played with other settings: {'; '.join(conflicts)}. "
                "Give those to resume, or choose another file for --out."
            )
        return settings

    def _raised(self, settings: Settings) -> set[str]:
        stored = self.plan.settings if self.plan else settings
        return {n for n in _LIMITS if (getattr(settings, n) or math.inf) > (getattr(stored, n) or math.inf)}

    def begin(self, plan: Plan, entrants: list[Entrant]) -> None:
        """Find each entrant's row, which is a new one if it has changed. Old rows and their matches stay."""
        if self.plan and (self.plan.format == CHALLENGE) != (plan.format == CHALLENGE):
            held = "a challenge" if self.plan.format == CHALLENGE else "a tournament"
            raise RpsError(f"{self.path} holds {held}. Choose another file for --out.")
        raised, self.plan = self._raised(plan.settings), plan
        prepare_to_write(self._database)
        with self._database:
            if raised:  # Running out of memory can end in any kind of forfeit.
                forfeit = "%reason%" if "memory" in raised else '%"timed_out": true%'
                lost = "SELECT id FROM matches WHERE forfeits LIKE ?"
                self._database.execute(f"DELETE FROM moves WHERE match IN ({lost})", (forfeit,))
                self._database.execute(f"DELETE FROM matches WHERE id IN ({lost})", (forfeit,))
            self._ids = {entrant.name: self._row_for(entrant, plan.settings.sandbox) for entrant in entrants}
            versions = {"rps": __version__, "python": platform.python_version(), "numpy": metadata.version("numpy")}
            history = self._versions + [versions] * (versions not in self._versions)
            info = {"plan": asdict(plan), "bots": self._ids, "versions": history}
            rows = [(key, json.dumps(value)) for key, value in info.items()]
            self._database.executemany("INSERT OR REPLACE INTO info VALUES (?, ?)", rows)

    def _row_for(self, entrant: Entrant, sandbox: bool | None) -> int:
        fingerprint, own = fingerprints.of_entrant(entrant), self._digests.of_bundle(entrant, sandbox)
        query = "SELECT id, files FROM bots WHERE fingerprint = ? ORDER BY id"
        for row, text in self._database.execute(query, (fingerprint,)).fetchall():
            files = self._files[entrant.name] = json.loads(text)
            if files == own | self._digests.now(files):
                return int(row)
        self._files[entrant.name] = own
        insert = "INSERT INTO bots (name, fingerprint, files) VALUES (?, ?, ?)"
        return self._database.execute(insert, (entrant.name, fingerprint, json.dumps(own))).lastrowid or 0

    def add(self, result: BlockResult) -> None:
        """One transaction, so that a match is never stored without the imports that it depends on."""
        with self._database:
            for name, report in result.reports.items():
                known = self._files[name]
                if new := {key: v for key, v in self._digests.of_imports(report.imports).items() if key not in known}:
                    known |= new
                    self._database.execute(
                        "UPDATE bots SET files = ? WHERE id = ?", (json.dumps(known), self._ids[name])
                    )
            for match in result.matches:
                a, b = (self._ids[name] for name in match.players)
                m = match if a < b else match.flipped()
                forfeits = json.dumps([asdict(forfeit) for forfeit in m.forfeits]) if m.forfeits else "[]"
                row = self._database.execute(
                    f"INSERT INTO matches (first, second, {_COUNTS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (min(a, b), max(a, b), m.number, m.wins, m.losses, m.ties, forfeits, *m.seconds),
                ).lastrowid
                self._database.execute("INSERT INTO moves VALUES (?, ?, ?)", (row, *m.moves))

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


@contextmanager
def open_results(path: Path, writing: bool = False) -> Iterator[ResultsFile]:
    with connect(path, writing) as database:
        yield ResultsFile(database, path)
