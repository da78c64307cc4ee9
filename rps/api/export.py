"""A bot as one file for freeCodeCamp or Kaggle."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Unpack

from rps.entrants.describe import shipped_opponent
from rps.entrants.entrant import Entrant
from rps.entrants.naming import Named, one_bot, playable, told_apart
from rps.entrants.recognise import Unplayable
from rps.errors import RpsError
from rps.files import EXPORT, check_output, write_whole
from rps.packing.contents import Contents, contents
from rps.packing.text import ROUNDS, packed
from rps.records import Match
from rps.run.jobs import Block, PlayOptions
from rps.run.runner import Runner, open_runner
from rps.seats.seat import Mode
from rps.settings import Limits, Settings

_NOT_A_FILE = {
    "program": "it is a program of its own, and both sites take Python",
    "roshambo": "it is compiled into OpenSpiel",
    "function": "it is a callable in this process. Put it in a file",
}


@dataclass(frozen=True)
class Export:
    name: str
    site: str
    path: Path
    is_packed: bool
    """False if the bot's own file already suited the site, and was copied."""
    files: list[str]
    """The bot's own files that went in."""
    needs: list[str]
    """The libraries that must be installed where it plays."""


def export(bot: Named, site: str, out: str | os.PathLike[str], **limits: Unpack[Limits]) -> Export:
    """Write `bot` to `out`, as one file that plays at `site`, "fcc" or "kaggle", without rps."""
    if site not in ROUNDS:
        raise RpsError(f"A bot can be exported for {' or '.join(ROUNDS)}, not for {site!r}.")
    entrant, settings = playable(one_bot(bot)), Settings(0, ROUNDS[site], **limits)
    check_output(Path(out), EXPORT, [entrant.path, *entrant.attachments])
    try:
        if entrant.style in _NOT_A_FILE:
            raise Unplayable(_NOT_A_FILE[entrant.style])
        with _sparring(entrant, settings) as (runner, entrant):
            assert entrant.bundle
            found = contents(entrant, entrant.bundle)
            if site != "fcc" and "RPS_game" in found.needs:
                raise Unplayable("it imports RPS_game, which only the boilerplate has. Put that file beside it")
            is_packed = not _suits(runner, entrant, found, site)
        content = packed(entrant, entrant.bundle, found, site) if is_packed else entrant.source
        if is_packed:
            _try_out(content, site, settings)
    except Unplayable as error:
        raise RpsError(f"{entrant.name} cannot be exported: {error}.") from None
    write_whole(Path(out), content, EXPORT)
    files = sorted(re.sub(r"^(\.named/)?[^/]*/", "", name) for name in found.files)
    return Export(entrant.name, site, Path(out), is_packed, files, found.needs)


def _suits(runner: Runner, entrant: Entrant, found: Contents, site: str) -> bool:
    """Would its own file play there just as it does here? Raises Unplayable if it does not play even here."""
    match = _trial(runner, Mode())
    _refuse_forfeit(match, "a trial match")
    is_alone = len(found.files) == 1 and not (found.uses_rps or entrant.options or b"make_player" in entrant.source)
    if not is_alone or entrant.style != site:
        return False
    return site != "fcc" or _trial(runner, Mode(literal=True)).moves == match.moves


def _try_out(content: bytes, site: str, settings: Settings) -> None:
    """Alone in a folder, the packed bot has only the files that it carries, as it will at the site."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "exported.py").resolve()
        path.write_bytes(content)
        with _sparring(Entrant("exported", "exported", site, path, path.parent, source=content), settings) as (
            runner,
            _,
        ):
            _refuse_forfeit(_trial(runner, Mode()), "a trial of it as one file")


@contextmanager
def _sparring(bot: Entrant, settings: Settings) -> Iterator[tuple[Runner, Entrant]]:
    """A runner for the bot and an opponent, and the bot with its bundle."""
    entrants = told_apart([bot, shipped_opponent("uniform")])
    with open_runner(entrants, settings, jobs=1) as runner:
        yield runner, playable(runner.entrants[entrants[0].name])


def _trial(runner: Runner, mode: Mode) -> Match:
    bot, opponent = runner.entrants
    [result] = runner.run([Block(runner.entrants, [((bot, opponent), 1)], options=PlayOptions(mode))])
    return result.matches[0]


def _refuse_forfeit(match: Match, trial: str) -> None:
    for forfeit in match.forfeits:
        raise Unplayable(f"in round {forfeit.round} of {trial}, it {forfeit.reason}")
