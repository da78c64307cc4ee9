"""The text of a packed bot: its files as strings, the loader, and the entry point that its site calls."""

import base64
import re
import zlib
from pathlib import Path

from rps.entrants.entrant import Bundle, Entrant
from rps.packing.contents import Contents
from rps.text import listed

ROUNDS = {"fcc": 1000, "kaggle": 999}
"""In a match at each site. Kaggle's 1,000 steps include the one before the first move."""
_ENTRY_POINTS = {
    "fcc": """def player(prev_play):
    return unpacked.play(prev_play)
""",
    # Kaggle calls the last function in the file.
    "kaggle": """def agent(observation, configuration):
    prev_play = "RPS"[observation["lastOpponentAction"]] if observation["step"] else ""
    return "RPS".index(unpacked.play(prev_play))
""",
}
_READABLE = re.compile(rb"(?!.*''')([\t\n -~]*\n)?", re.DOTALL)


def packed(entrant: Entrant, bundle: Bundle, contents: Contents, site: str) -> bytes:
    files = contents.files | {f".library/{name}": content for name, content in contents.library.items()}
    copies = {name: bundle.copies.get(str(value)) for name, value in entrant.options.items()}
    bot = {
        "style": entrant.style,
        "path": contents.main,
        "module": bundle.module,
        "command": entrant.command,
        "rounds": ROUNDS[site],
        "options": {name: value for name, value in entrant.options.items() if not copies[name]},
        "option_files": {name: copy for name, copy in copies.items() if copy},
    }
    loader = Path(__file__).with_name("loader.py").read_text(encoding="utf-8")
    lines = [
        "# Made by `rps export`. To change it, change the bot and export it again.",
        f"# This is {entrant.key!a} for {site}. It needs {listed(['Python 3.11 or later', *contents.needs])}.",
        "",
        "FILES = {}",
        *(f"\nFILES[{name!a}] = {_literal(name, content)}" for name, content in files.items()),
        "",
        loader[loader.index("\nimport ") :],
        "",
        'inf, nan = float("inf"), float("nan")',
        f"unpacked = Unpacked(FILES, {bot!a}, {contents.own_modules!a})",
        "\n",
        _ENTRY_POINTS[site],
    ]
    return "\n".join(lines).encode()


def _literal(name: str, content: bytes) -> str:
    """Source stays readable, where it can be quoted as it is."""
    if name.endswith((".py", "/")) and _READABLE.fullmatch(content):
        return f"r'''{content.decode()}'''"
    text = base64.b85encode(zlib.compress(content)).decode()
    return "(\n" + "".join(f'    b"{text[start : start + 110]}"\n' for start in range(0, len(text), 110)) + ")"
