"""Turn the syntax that only Python 2 has into Python 3's. `styles/python2.py` gives it Python 2's behaviour."""

import re
import tokenize
from functools import cache
from importlib.util import decode_source
from typing import Any

_FIXERS = ("except", "exec", "ne", "numliterals", "paren", "print", "raise", "repr", "tuple_params", "unicode")
_INDENT = re.compile(r"(?m)^[ \t\f]+")


@cache
def _tool() -> Any:
    from fissix.refactor import RefactoringTool

    return RefactoringTool([f"fissix.fixes.fix_{name}" for name in _FIXERS], explicit=True)


def from_python_2(source: bytes) -> bytes | None:
    """None if it is not Python 2 either. Each line stays where it is, but for those that `python2` takes out again."""
    from fissix.pgen2.parse import ParseError
    from fissix.pgen2.tokenize import TokenError

    try:
        text = _INDENT.sub(lambda indent: indent[0].expandtabs(8), decode_source(source))
        # What is written back is UTF-8, whatever the script declared.
        head = text.split("\n", 2)
        text = "\n".join(["#" if n < 2 and tokenize.cookie_re.match(line) else line for n, line in enumerate(head)])
        return str(_tool().refactor_string(text + "\n", "script")).encode()
    except (ParseError, TokenError, SyntaxError, ValueError, RecursionError):
        return None
