"""The Python in a Jupyter notebook: the bot that it writes with `%%writefile`, or else its code cells."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from rps.entrants import boilerplate, mentions
from rps.entrants.filenames import KAGGLE_FILES, is_rps_file
from rps.entrants.recognise import NoEntryPoint, Unplayable, parse, read_source, understood
from rps.text import listed

_MAX_BYTES = 50 * 2**20
_IS_CODE = {"code": True, "markdown": False, "raw": False}
_WRITEFILE = re.compile(r"\s*%%(?:writefile|file)[ \t]+((?:-a|--append)[ \t]+)?(\S.*)")
_CELL_MAGIC = re.compile(r"\s*%%(\w+).*")
_AROUND_PYTHON = ("capture", "prun", "time")
_LINE_MAGIC = re.compile(
    r"(?m)^([ \t]*)(?:(?:[\w, ]+=[ \t]*)?[%!](?![ =])(?:.*\\\n)*.*|! .*|\??[\w.]+\?+[ \t]*$|(?:pip|cd|ls) [^=(].*)"
)


def code_in(path: Path) -> tuple[bytes, dict[str, bytes]]:
    """The bot's source, and the other files that the notebook writes, if the bot may want them."""
    written: dict[str, bytes] = {}
    code = []
    for cell in _cells(path):
        magic = _WRITEFILE.match(cell) or _CELL_MAGIC.match(cell)
        # The magic's own line is left empty, so that the lines keep their numbers.
        body = "\n" * magic[0].count("\n") + cell[magic.end() :] if magic else cell
        if magic and magic.re is _WRITEFILE:
            name = PurePosixPath(magic[2].strip().strip("\"'").replace("\\", "/")).name
            written[name] = (written.get(name, b"") if magic[1] else b"") + body.encode(errors="replace") + b"\n"
        elif not magic or magic[1] in _AROUND_PYTHON:
            code.append(_without_magics(body).removesuffix("\n") + "\n")
    bot = _written_bot(written, path.name)
    source = written.pop(bot) if bot else "".join(code).encode(errors="replace")
    is_wanted = any(
        re.search(rb"\b%s\b" % re.escape(Path(other).stem.encode(errors="replace")), source) for other in written
    )
    return source, {
        other: text for other, text in written.items() if is_wanted and re.fullmatch(r"\w[\w. -]{0,99}", other)
    }


def _cells(path: Path) -> Iterator[str]:
    try:
        cells = json.loads(read_source(path, _MAX_BYTES))["cells"]
        texts = ["".join(cell["source"]) for cell in cells if _IS_CODE[cell["cell_type"]]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise Unplayable(
            f"{path.name} is damaged, or is not a notebook; download it again as .ipynb or as .py"
        ) from error
    return (re.sub(r"\r\n?", "\n", text) for text in texts if text.strip())


def _without_magics(cell: str) -> str:
    """A cell that is sound Python has none, whatever its lines start with."""
    with suppress(Unplayable):
        parse(cell.encode(errors="replace"), "")
        return cell
    timed = re.sub(r"(?m)^([ \t]*)%time[ \t]+", r"\1", cell)
    return _LINE_MAGIC.sub(lambda magic: magic[1] + "pass" + "\n" * magic[0].count("\n"), timed)


def _written_bot(written: dict[str, bytes], notebook: str) -> str | None:
    bots, imported = [], set[str]()
    for name, source in written.items():
        with suppress(NoEntryPoint):
            try:
                tree = understood(source, name)[1]
            except NoEntryPoint:
                raise
            except Unplayable:
                tree = parse(b"", name)  # Its own error says more than its absence would.
            if name.endswith(".py") and not boilerplate.is_example(tree):
                bots.append(name)
                imported |= {f"{module}.py" for module in mentions.imported(tree)} - {name}
    bots = [name for name in bots if name not in imported] or bots
    bots = [name for name in bots if is_rps_file(name)] or [n for n in bots if n.lower() in KAGGLE_FILES] or bots
    if len(bots) > 1:
        raise Unplayable(f"{notebook} writes the bots {listed(bots[:10])}; call the entry submission.py, or RPS.py")
    return bots[0] if bots else None
