"""A bot as one file for freeCodeCamp or Kaggle."""

import os
import re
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
    entrant, sparring = told_apart([playable(one_bot(bot)), shipped_opponent("uniform")])
    check_output(Path(out), EXPORT, [entrant.path, *entrant.attachments])
    try:
        if entrant.style in _NOT_A_FILE:
            raise Unplayable(_NOT_A_FILE[entrant.style])
        with open_runner([entrant, sparring], Settings(0, ROUNDS[site], **limits), jobs=1) as runner:
            entrant = playable(runner.entrants[entrant.name])
            assert entrant.bundle
            found = contents(entrant, entrant.bundle)
            if site != "fcc" and "RPS_game" in found.needs:
                raise Unplayable("it imports RPS_game, which only the boilerplate has. Put that file beside it")
            is_packed = not _suits(runner, entrant, found, site)
            content = packed(entrant, entrant.bundle, found, site) if is_packed else entrant.source
    except Unplayable as error:
        raise RpsError(f"{entrant.name} cannot be exported: {error}.") from None
    files = sorted(re.sub(r"^(\.named/)?[^/]*/", "", name) for name in found.files)
    write_whole(Path(out), content, EXPORT)
    return Export(entrant.name, site, Path(out), is_packed, files, found.needs)


def _suits(runner: Runner, entrant: Entrant, found: Contents, site: str) -> bool:
    """Would its own file play there just as it does here? Raises Unplayable if it does not play even here."""
    match = _trial(runner, Mode())
    for forfeit in match.forfeits:
        raise Unplayable(f"in round {forfeit.round} of a trial match, it {forfeit.reason}")
    is_alone = len(found.files) == 1 and not (found.uses_rps or entrant.options or b"make_player" in entrant.source)
    return (
        is_alone
        and entrant.style == site
        and (site != "fcc" or _trial(runner, Mode(literal=True)).moves == match.moves)
    )


def _trial(runner: Runner, mode: Mode) -> Match:
    bot, sparring = runner.entrants
    [result] = runner.run([Block(runner.entrants, [((bot, sparring), 1)], options=PlayOptions(mode))])
    return result.matches[0]
