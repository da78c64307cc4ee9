"""Put a bot's fault into words, with the file and line of its own code."""

import os
from types import CodeType, FunctionType, MethodType, TracebackType

from rps.entrants.styles import BotError, missing

_LONGEST = 300
_NOT_A_CALLABLES = ("<frozen", "<string>", __file__.rpartition("seats")[0], os.path.dirname(os.__file__))
DENIED = "; a bot is confined to its own files, with no network and a bare environment, unless you add --no-sandbox"


def place(filename: str, line: object, folder: str) -> str:
    """Empty, unless the file is the bot's own. A Python callable has no folder."""
    if not filename.startswith(os.path.join(folder, "")):
        return ""
    if not folder and (filename.startswith(_NOT_A_CALLABLES) or f"site-packages{os.sep}" in filename):
        return ""
    return f" ({os.path.relpath(filename, folder) if folder else os.path.basename(filename)}, line {line})"


def _text(error: BaseException, folder: str) -> str:
    """Without the path of the bot's copy, which differs from run to run."""
    try:
        text = str(error)
        for known in (folder, os.path.dirname(folder)) if folder else ():
            text = text.replace(known + os.sep, "").replace(repr(known + os.sep)[1:-1], "")
        return " ".join(text.split())[:_LONGEST]
    except BaseException:
        return ""


def steps(error: BaseException) -> list[TracebackType]:
    found = [error.__traceback__]
    while found[-1]:
        found.append(found[-1].tb_next)
    return list(filter(None, found))


def of_error(error: BaseException, folder: str) -> str:
    if isinstance(error, BotError):
        return _text(error, folder)
    places = [place(step.tb_frame.f_code.co_filename, step.tb_lineno, folder) for step in steps(error)]
    where = next(filter(None, reversed(places)), "")
    if isinstance(error, SystemExit):
        return f"called sys.exit{where}"
    if isinstance(error, MemoryError):
        return f"ran out of memory{where}"
    if isinstance(error, ImportError) and (advice := missing.advice(error, where, folder)):
        return advice
    text = _text(error, folder)
    hint = "; a bot cannot call input()" if isinstance(error, EOFError) and "a line" in text else ""
    hint += "".join(f"; {note}" for note in getattr(error, "__notes__", ())[-1:])
    return f"raised {type(error).__name__}{': ' if text else ''}{text}{where}{hint}"


def is_denial(error: BaseException, folder: str, depth: int = 10) -> bool:
    """Could confinement be behind this error, or one that it came from? A sandbox hides what Landlock denies."""
    source = next((step.tb_frame.f_globals.get("__name__") for step in reversed(steps(error))), "")
    missing = str(error.filename) if isinstance(error, FileNotFoundError) else ""
    is_hidden = os.path.isabs(missing) and not missing.startswith(os.path.dirname(folder))
    if is_hidden or isinstance(error, PermissionError) or source == ("os" if type(error) is KeyError else "socket"):
        return True
    earlier = error.__cause__ or error.__context__
    return bool(earlier and depth and is_denial(earlier, folder, depth - 1))


def of_non_move(answer: object, entry: object, folder: str) -> str:
    if issubclass(type(answer), str):
        shown = repr(str.__str__(answer)[:40])
    elif answer is None or type(answer) in (bool, float) or (type(answer) is int and abs(answer) < 10**9):
        shown = repr(answer)
    else:
        shown = f"a value of type {type(answer).__name__}"
    code = _code_of(entry)
    where = place(code.co_filename, code.co_firstlineno, folder) if code else ""
    return f"returned {shown}, which is not a move{where}"


def signature(entry: object, folder: str) -> str:
    if not (code := _code_of(entry)):
        return ""
    parameters = ", ".join(code.co_varnames[: code.co_argcount])
    return f"{code.co_qualname}({parameters}){place(code.co_filename, code.co_firstlineno, folder)}"


def _code_of(entry: object) -> CodeType | None:
    function = entry if isinstance(entry, FunctionType | MethodType) else type(entry).__call__
    return getattr(function, "__code__", None)
