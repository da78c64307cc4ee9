"""Find the entry among one student's files, or say why there is none. docs/submissions.md has the order."""

import ast
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from rps.entrants import boilerplate, describe, filenames, installed, mentions, unpacked
from rps.entrants.catalogue import contents
from rps.entrants.entrant import Entrant
from rps.entrants.manifest import is_manifest, program_in, read_manifest
from rps.entrants.recognise import Unplayable, parse, read_source, spells_a_move
from rps.entrants.styles import Option
from rps.text import listed, printable

_MOST_FILES, _MOST_SOURCES = 10_000, 500
_LIBRARIES = ("node_modules", "site-packages")


@dataclass(frozen=True)
class Place:
    """A file or a folder."""

    path: Path
    shown: str
    """As the user would find it, perhaps inside an archive."""
    nesting: int = 0
    """How many archives it is inside."""
    order: int = 0
    """Higher for a later upload."""

    @property
    def name(self) -> str:
        return self.path.name

    @property
    def is_archive(self) -> bool:
        return filenames.is_archive(self.name) and not self.path.is_dir()

    def inner(self, name: str) -> "Place":
        return replace(self, path=self.path / name, shown=f"{self.shown}/{name}".removeprefix("./"))

    def children(self) -> list["Place"]:
        """Less what operating systems and tools leave in a folder."""
        paths = (path for path in contents(self.path) if path.name not in _LIBRARIES)
        return [self.inner(path.name) for path in paths if not installed.is_environment(path)]


@dataclass
class Reader:
    """Opens the archives and the bots of one named thing."""

    options: dict[str, Option]
    style: str
    scratch: unpacked.Scratch | None = None
    _overall: unpacked.Allowance = field(
        default_factory=lambda: unpacked.Allowance(
            unpacked.MAX_ARCHIVES_WORTH * unpacked.MAX_BYTES, unpacked.MAX_ARCHIVES_WORTH * unpacked.MAX_FILES
        )
    )

    def new_folder(self, name: str) -> Path:
        self.scratch = self.scratch or unpacked.Scratch.shared()
        return self.scratch.new_folder(name)

    def opened(self, archive: Place, allowance: unpacked.Allowance) -> Place:
        if archive.nesting >= unpacked.MAX_NESTING:
            raise Unplayable(f"{archive.name} is over the limit of {unpacked.MAX_NESTING} archives inside one another")
        folder = self.new_folder(filenames.stem_of(archive.name))
        from rps.entrants.archives import unpack

        unpack(archive.path, folder, allowance, self._overall)
        return replace(archive, path=folder, nesting=archive.nesting + 1)

    def bot(self, file: Place, is_named: bool = False) -> Entrant:
        """A forced style does not make a bot of a file that the user did not name, and that shows no sign of one."""
        entrant = self._read(file, self.style * is_named)
        if self.style and not is_named and entrant.style != describe.NO_STYLE:
            entrant = self._read(file, self.style)
        return replace(entrant, origin=describe.shown(file.shown))

    def _read(self, file: Place, style: str) -> Entrant:
        if not filenames.is_notebook(file.name):
            return describe.file_entrant(file.path, self.options, style)
        from rps.entrants.notebooks import code_in

        try:
            source, written = code_in(file.path)
        except Unplayable as error:
            return replace(
                describe.file_entrant(file.path, self.options, style, b""), style="", problem=printable(str(error))
            )
        entrant = describe.file_entrant(file.path, self.options, style, source)
        if not written:
            return entrant
        folder = self.new_folder(file.path.stem)
        with unpacked.machine_faults():
            for name, content in (written | {file.name: source}).items():
                (folder / name).write_bytes(content)
        return replace(entrant, path=folder / file.name, folder=folder, owns_folder=True)


class Source:
    """A Python file or a notebook, which may or may not be a bot."""

    def __init__(self, place: Place, reader: Reader, is_named: bool = False) -> None:
        self.place, self.entrant = place, reader.bot(place, is_named)
        may_be_scaffolding = self.entrant.style in ("fcc", describe.NO_STYLE) and not filenames.is_rps_file(place.name)
        self.is_scaffolding = may_be_scaffolding and boilerplate.is_scaffolding(self.tree, place.name * (not is_named))
        self.has_entry_point = self.entrant.style != describe.NO_STYLE and not self.is_scaffolding
        self.is_sound = self.has_entry_point and not self.entrant.problem

    @property
    def tree(self) -> ast.Module:
        """Not kept, since a class may have thousands."""
        try:
            return parse(self.entrant.source or read_source(self.place.path), self.place.name)
        except Unplayable:
            return parse(b"", "")

    @cached_property
    def is_example(self) -> bool:
        return self.entrant.style == "fcc" and 0 < len(self.entrant.source) < 5000 and boilerplate.is_example(self.tree)

    @cached_property
    def imports(self) -> set[str]:
        """Each part of each name, since a helper may lie in a package."""
        return {part for name in mentions.imported(self.tree) for part in name.split(".")} - {self.place.path.stem}

    @property
    def is_an_attempt(self) -> bool:
        """Was it meant for a bot? It is empty, or a notebook, or has a bot's name, or speaks of a player or a move."""
        name, tree = self.place.name, self.tree
        has_function = any(isinstance(node, ast.FunctionDef) for node in ast.walk(tree))
        speaks = "did you mean" in self.entrant.problem or (has_function and spells_a_move(tree))
        return speaks or not tree.body or filenames.is_notebook(name) or filenames.is_rps_file(name)

    def mentions(self) -> set[str]:
        """The modules that it imports, and the files that its strings may name."""
        return self.imports | mentions.file_names(self.tree)


def no_entry(name: str, reason: str) -> Entrant:
    return Entrant(name, name, describe.NO_STYLE, problem=printable(reason.rstrip(".")))


class Submission:
    def __init__(self, reader: Reader, root: Place, is_named: bool = False) -> None:
        """The user's own choice of a folder may be a link, or hold only the boilerplate's example."""
        self._reader, self._root, self._is_named = reader, root, is_named
        self._allowance = unpacked.Allowance()
        self._files: list[Place] = []
        self._sources: dict[Path, Source] = {}
        self._troubles: list[str] = []

    def entry(self, files: list[Place] | None = None) -> tuple[Entrant, str]:
        """The entrant, and the name that it asks for. `files` stand in for the root's, and say when each came."""
        try:
            for place in [self._root] if files is None else files:
                self._gather(place)
            return self._chosen()
        except Unplayable as error:
            return no_entry("", str(error)), ""

    def _gather(self, start: Place) -> None:
        real, places = os.path.realpath(start.path), [start]
        for place in places:
            if place is not start and place.path.is_symlink() and not (self._is_named and place.path.is_file()):
                if not Path(os.path.realpath(place.path)).is_relative_to(real):
                    self._troubles.append(f"{self._short(place)} is a link out of its folder")
                elif place.path.is_file():
                    self._files.append(place)
            elif not place.path.is_dir():
                self._files.append(place)
            elif len(places) > _MOST_FILES:
                self._troubles.append(f"{self._short(place)} was not searched, being past {_MOST_FILES:,} files")
            elif os.access(place.path, os.R_OK | os.X_OK):
                places += place.children()
            else:
                self._troubles.append(f"{self._short(place)} cannot be read")

    def _unpack(self) -> bool:
        packed = [place for place in self._files if place.is_archive]
        for archive in packed:
            self._files.remove(archive)
            try:
                self._gather(self._reader.opened(archive, self._allowance))
            except Unplayable as error:
                self._troubles.append(str(error))
        return bool(packed)

    def _short(self, place: Place) -> str:
        return describe.shown(place.shown.removeprefix(f"{self._root.shown}/"))

    def _read(self, wanted: Callable[[Place], bool]) -> list[Source]:
        places = [place for place in self._files if filenames.is_python(place.name) and wanted(place)]
        for place in places[:_MOST_SOURCES]:
            if place.path not in self._sources:
                self._sources[place.path] = Source(place, self._reader)
        return [self._sources[place.path] for place in places[:_MOST_SOURCES]]

    def _ranks(self) -> Iterator[list[Source]]:
        """Those that could be the entry, the likeliest kind first."""
        called_rps = [s for s in self._read(lambda p: filenames.is_rps_file(p.name)) if s.has_entry_point]
        yield [s for s in called_rps if not s.is_example and not filenames.is_notebook(s.place.name)]
        sources = self._read(lambda place: True)
        bots = [source for source in sources if source.is_sound and not source.is_example]
        helpers = set[str]().union(*(bot.imports for bot in bots))
        bots = [bot for bot in bots if bot.place.path.stem not in helpers] or bots
        yield [bot for bot in bots if bot.place.name.lower() in filenames.KAGGLE_FILES]
        yield [bot for bot in bots if filenames.is_rps_file(bot.place.name)]
        yield [bot for bot in bots if not filenames.is_notebook(bot.place.name)]
        yield bots

    def _chosen(self) -> tuple[Entrant, str]:
        has_uploads = any(place.order for place in self._files)
        while has_uploads and self._unpack():  # Any of them may be the latest.
            pass
        while True:
            manifests = [place for place in self._files if is_manifest(place.path)]
            place = self._only(manifests) if manifests else None
            manifest = read_manifest(place.path) if place else None
            if place and manifest and manifest.words:
                entrant = program_in(place.path.parent, manifest.words)
                return replace(entrant, origin=describe.shown(place.shown)), manifest.name
            if (rank := next(filter(None, self._ranks()), None)) or not self._unpack():
                return self._best(rank or self._last_resort()), manifest.name if manifest else ""

    def _only(self, places: list[Place]) -> Place:
        """The latest upload; and of its files, the one that lies above all the others."""
        latest = [place for place in places if place.order == max(other.order for other in places)]
        top = min(latest, key=lambda place: len(place.path.parts))
        if all(place is top or top.path.parent in place.path.parent.parents for place in latest):
            return top
        names = listed(sorted(map(self._short, latest))[:10]) + " and more" * (len(latest) > 10)
        raise Unplayable(f"{names} could each be the entry. Keep one as RPS.py, or name the file itself")

    def _best(self, rank: list[Source]) -> Entrant:
        alike = {
            s.entrant.source or s.place.path: s
            for s in sorted(rank, key=lambda s: (s.place.order, -len(s.place.shown)))
        }
        chosen = self._sources[self._only([source.place for source in alike.values()]).path]
        self._read(lambda place: place.path.parent == chosen.place.path.parent)
        others = [source for source in self._sources.values() if source is not chosen]
        remarks = [f"{self._short(s.place)} {boilerplate.UNTOUCHED}." for s in (chosen, *others) if s.is_example][:3]
        rivals = [
            self._short(s.place)
            for s in others
            if (s.is_sound or s in rank)
            and not s.is_example
            and s.place.path.stem not in chosen.imports
            and s.entrant.source != chosen.entrant.source
        ]
        if rivals:
            why = ", the latest upload," if any(source.place.order < chosen.place.order for source in rank) else ""
            more = " and more" * (len(rivals) > 10)
            remarks.append(f"{self._short(chosen.place)}{why} was played, and not {listed(rivals[:10])}{more}.")
        remarks += [f"{trouble.rstrip('.')}." for trouble in self._troubles[:3] if "link" not in trouble]
        return replace(chosen.entrant, owns_folder=True, remarks=tuple(map(printable, remarks)))

    def _last_resort(self) -> list[Source]:
        """Files that cannot play and can say why; or else the reasons that there is no entry."""
        sources = list(self._sources.values())
        examples = [source for source in sources if source.is_example]
        broken = [source for source in sources if source.has_entry_point and not source.is_sound]
        broken = [s for s in broken if s.place.name.lower() not in ("rps_game.py", "test_module.py")]
        if found := broken or examples[: self._is_named]:
            return found
        reasons = [f"{self._short(source.place)} {boilerplate.UNTOUCHED}" for source in examples]
        reasons += self._troubles
        reasons += [s.entrant.problem for s in sources if not s.has_entry_point and not s.is_scaffolding]
        reasons += filter(None, (filenames.cure_for(place.name) for place in self._files))
        names = [self._short(place) for place in self._files]
        held = f"there is no bot in it, only {listed(names[:5])}{' and more' * (len(names) > 5)}"
        raise Unplayable("; ".join(reasons[:3]) or (held if names else "it is empty"))
