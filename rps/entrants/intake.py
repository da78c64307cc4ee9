"""From a file, a folder or an archive to its submissions. Each is an entrant, if only to say why it cannot play."""

import os
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice
from pathlib import Path

from rps.entrants import boilerplate, describe, filenames, unpacked
from rps.entrants.belongings import is_package
from rps.entrants.entrant import Entrant, Skipped
from rps.entrants.filenames import Upload
from rps.entrants.manifest import is_manifest
from rps.entrants.options import with_options
from rps.entrants.recognise import Unplayable
from rps.entrants.styles import Option
from rps.entrants.submission import Place, Reader, Source, Submission, no_entry
from rps.errors import RpsError
from rps.settings import MAX_ENTRANTS
from rps.text import listed, printable

_MOST_DRAFTS = 10
"""A folder with more bots than this beside its RPS.py is a class, and not one student's attempts."""
_BOILERPLATE = "it is part of the freeCodeCamp boilerplate"


@dataclass
class Roster:
    entrants: list[Entrant] = field(default_factory=list)
    passed_over: list[Skipped] = field(default_factory=list)


def check_count(count: int) -> None:
    if count > MAX_ENTRANTS:
        raise RpsError(f"That is {count:,} entrants, and the limit is {MAX_ENTRANTS:,}.")


def no_bot_in(named: str, roster: Roster) -> Unplayable:
    reasons = "".join(f" {skipped.name}: {skipped.reason}." for skipped in roster.passed_over[:3])
    return Unplayable(f"There is no bot in {named}.{reasons}")


def take_in(places: list[Place], options: dict[str, Option], style: str) -> Roster:
    """One thing that the user named; or several neighbours that Moodle or Canvas named, as a shell's * gives them."""
    intake = _Intake(Reader(options, style))
    intake.named(places)
    entrants = [replace(entrant, unpacked=intake.reader.scratch) for entrant in intake.roster.entrants]
    return Roster(entrants, intake.roster.passed_over)


class _Intake:
    def __init__(self, reader: Reader) -> None:
        self.reader, self.roster = reader, Roster()

    def named(self, places: list[Place]) -> None:
        place = places[0]
        if filenames.uploads_among(place.name for place in places):
            self._class(places)
        elif is_manifest(place.path):
            self._submission(Place(place.path.parent, os.path.dirname(place.shown) or "."), place.path.parent.name)
        elif _holds_files(place):
            self._container(place)
        elif cure := filenames.cure_for(place.name):
            self._enter(no_entry("", cure), place.path.stem)
        elif (source := Source(place, self.reader, is_named=True)).is_scaffolding and not self.reader.style:
            self._pass_over(place.name, _BOILERPLATE)
        else:
            remarks = (f"{describe.shown(place.name)} {boilerplate.UNTOUCHED}.",) * source.is_example
            self.roster.entrants.append(replace(source.entrant, remarks=remarks))

    def _container(self, named: Place) -> None:
        try:
            wrappers = self._wrappers(named)
        except Unplayable as error:
            if named.is_archive:
                raise
            self._enter(no_entry("", str(error)), next(_name_of(c) for c in named.children() if _holds_files(c)))
            return
        folder, children = wrappers[-1], wrappers[-1].children()
        # A folder with one thing in it is a class of one, unless that thing turns out to be the class.
        owner = named if named.is_archive or len(wrappers) == 1 else wrappers[1]
        has_uploads = bool(filenames.uploads_among(child.name for child in children))
        is_one_students = owner is not named and not folder.nesting and sum(map(_holds_files, children)) < 2
        if not has_uploads and (is_one_students or self._is_one_submission(children)):
            self._submission(folder, _name_of(owner), is_named=owner is named)
            return
        self._class(children)
        found = self.roster.entrants
        bots = [entrant for entrant in found if entrant.origin]
        is_alone = (len(found) == 1 and folder is not named) or (len(bots) == 1 and _is_generic(bots[0]))
        if is_alone and not has_uploads:
            self.roster = Roster()
            self._submission(folder, _name_of(owner), key=bots[0].key if folder is named else None)
        elif not found:
            raise no_bot_in(named.shown, self.roster)

    def _wrappers(self, named: Place) -> list[Place]:
        """From the named one inwards, for as long as each holds nothing but one more folder or archive."""
        allowance, places = unpacked.Allowance(), [named]
        while len(places) < unpacked.MAX_PATH_DEPTH or places[-1].is_archive:
            if places[-1].is_archive:
                places.append(self.reader.opened(places[-1], allowance))
            inner = [c for c in places[-1].children() if _may_be_a_submission(c) or is_manifest(c.path)]
            names = (child.name for child in places[-1].children())
            if (
                len(inner) != 1
                or not _holds_files(inner[0])
                or inner[0].path.is_symlink()
                or filenames.uploads_among(names)
            ):
                break
            places.append(inner[0])
        return places

    def _is_one_submission(self, children: list[Place]) -> bool:
        if any(is_manifest(child.path) for child in children):
            return True
        own = next((child for child in children if child.name.lower() == "rps.py"), None)
        if own is None:
            return False
        if sum(filenames.is_rps_file(child.name) and child.name.lower().endswith(".py") for child in children) > 2:
            return False
        source = Source(own, self.reader)
        others = (child for child in children if child is not own and child.path.stem not in source.imports)
        if source.is_example:  # A teacher's folder may well hold the boilerplate that was handed out.
            return len(list(islice(filter(self._has_bot, others), 2))) < 2
        likely = (c for c in others if filenames.is_python(c.name) or os.path.exists(c.path / "RPS.py"))
        return len(list(islice(filter(self._has_bot, likely), _MOST_DRAFTS + 1))) <= _MOST_DRAFTS

    def _has_bot(self, place: Place) -> bool:
        if _holds_files(place):
            return place.is_archive or bool(Submission(self.reader, place).entry()[0].origin)
        return filenames.is_python(place.name) and Source(place, self.reader).is_sound

    def _class(self, children: list[Place]) -> None:
        uploads = filenames.uploads_among(child.name for child in children)
        students: dict[tuple[str, str], list[tuple[Upload, Place]]] = defaultdict(list)
        for child in children:
            if upload := uploads.get(child.name):
                students[upload.student, upload.number].append((upload, child))
        others = [child for child in children if child.name not in uploads and _may_be_a_submission(child)]
        check_count(len(students) + len(others))
        namesakes = Counter(student for student, _ in students)
        for (student, number), files in students.items():
            self._uploads(student + f" ({number})" * (namesakes[student] > 1), files)
        sources = {
            c.path: Source(c, self.reader) for c in others if filenames.is_python(c.name) and not c.path.is_dir()
        }

        @cache
        def used() -> set[str]:
            return set[str]().union(*(source.mentions() for source in sources.values()))

        for child in others:
            if source := sources.get(child.path):
                self._loose(source, used)
            elif _holds_files(child):
                self._submission(child, _name_of(child))
                may_be_shared = not self.roster.entrants[-1].origin or is_package(child.path)
                if may_be_shared and child.name in used():
                    self.roster.entrants.pop()
                    self._pass_over(f"{child.name}{'/' * child.path.is_dir()}", "a bot beside it uses it")
            else:
                self._enter(no_entry("", filenames.cure_for(child.name)), child.path.stem)

    def _loose(self, source: Source, used: Callable[[], set[str]]) -> None:
        entrant, name = source.entrant, source.place.name
        if source.is_scaffolding:
            self._pass_over(name, _BOILERPLATE)
        elif source.is_example and name.lower() == "rps.py":
            self._pass_over(name, f"it {boilerplate.UNTOUCHED}")
        elif source.is_example:
            self._enter(no_entry("", f"{name} {boilerplate.UNTOUCHED}"), source.place.path.stem)
        elif not source.has_entry_point and source.place.path.stem in used():
            self._pass_over(name, "it has no entry point, and another file uses it")
        elif not source.has_entry_point and not source.is_an_attempt:
            self._pass_over(name, f"it {entrant.problem.removeprefix(f'{printable(name)} ')}")
        elif source.place.path.stem.lower() == "rps":  # Among rivals it is a loose file like any other.
            self._enter(replace(entrant, owns_folder=False), source.place.path.stem)
        else:
            self.roster.entrants.append(entrant if source.has_entry_point else replace(entrant, origin=""))

    def _uploads(self, student: str, uploads: list[tuple[Upload, Place]]) -> None:
        """A student's files are put in one folder under their own names, so that they can import one another."""
        first = uploads[0][1]
        parent = replace(first, shown=os.path.dirname(first.shown) or ".")
        folder, files, earlier = None, dict[str, Place](), dict[str, list[str]]()
        for upload, place in sorted(uploads, key=lambda pair: pair[0].order):
            if place.path.is_symlink() or not os.access(place.path, os.R_OK):
                continue
            place = replace(place, order=upload.order)
            if place.path.is_file() and upload.filename.strip("."):
                folder = folder or self.reader.new_folder(student)
                if upload.filename in files:
                    earlier.setdefault(upload.filename, []).append(os.path.basename(files[upload.filename].shown))
                with unpacked.machine_faults():
                    # Canvas may not be the one who put a number on a data file, so it keeps both names.
                    for name in {upload.filename, *[upload.as_uploaded] * (not filenames.is_python(upload.filename))}:
                        shutil.copy2(place.path, folder / name)
                place = replace(place, path=folder / upload.filename)
            files[upload.filename or place.name] = place
        root = first if len(files) == 1 and first.path.is_dir() else parent
        entrant, _ = Submission(self.reader, root).entry(list(files.values()))
        played = next(
            (place for place in files.values() if f"{entrant.origin}/".startswith(describe.shown(f"{place.shown}/"))),
            None,
        )
        remarks = [
            f"{os.path.basename(files[name].shown)}, the latest upload, replaces {listed(replaced)}."
            for name, replaced in earlier.items()
        ]
        remarks += ["Canvas marks it late."] * any(upload.is_late for upload, _ in uploads)
        entrant = replace(entrant, remarks=(*map(printable, remarks), *entrant.remarks))
        source = Path(played.shown if played else first.shown).name
        self._enter(entrant, student, source if first.path.is_dir() else filenames.stem_of(source))

    def _submission(self, place: Place, name: str, key: str | None = None, is_named: bool = False) -> None:
        entrant, own_name = Submission(self.reader, place, is_named).entry()
        self._enter(entrant, own_name or name, name)
        if key:
            self.roster.entrants[-1] = replace(self.roster.entrants[-1], key=key)

    def _enter(self, entrant: Entrant, name: str, key: str | None = None) -> None:
        """The key is the file's or the folder's own name, whatever the entrant is called."""
        name, key = (describe.shown(with_options(text, self.reader.options)) for text in (name, key or name))
        self.roster.entrants.append(replace(entrant, name=name, key=key))

    def _pass_over(self, name: str, reason: str) -> None:
        self.roster.passed_over.append(Skipped(describe.shown(name), reason))


def _may_be_a_submission(place: Place) -> bool:
    return _holds_files(place) or filenames.is_python(place.name) or bool(filenames.cure_for(place.name, False))


def _holds_files(place: Place) -> bool:
    return place.is_archive or place.path.is_dir()


def _name_of(place: Place) -> str:
    return filenames.stem_of(place.name) if place.is_archive else place.name


def _is_generic(entrant: Entrant) -> bool:
    """Does its file have a name that says nothing of whose it is?"""
    name = entrant.path.name if entrant.path and not entrant.owns_folder else ""
    return filenames.is_rps_file(name) or name.lower() in filenames.KAGGLE_FILES
