"""Put a bot's fault into words, with the file and line of its own code."""

import os
from types import CodeType, FunctionType, MethodType

from rps.entrants.styles import BotError

_LONGEST = 300
_HERE = os.path.dirname(os.path.dirname(__file__))
_NOT_THE_BOTS = (
    "<frozen",
    "<string>",
    _HERE,
    os.path.join(os.path.dirname(_HERE), "entrants"),
    os.path.dirname(os.__file__),
)
DENIED = "; a bot is confined to its own files, with no network and a bare environment, unless you add --no-sandbox"
_PACKAGES = {"sklearn": "scikit-learn", "cv2": "opencv-python", "PIL": "pillow", "yaml": "PyYAML"}


def place(filename: str, line: object, folder: str) -> str:
    """Empty, unless the file is the bot's own. A Python callable has no folder."""
    if not filename.startswith(os.path.join(folder, "")):
        return ""
    if not folder and (filename.startswith(_NOT_THE_BOTS) or f"site-packages{os.sep}" in filename):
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


def of_error(error: BaseException, folder: str) -> str:
    if isinstance(error, BotError):
        return _text(error, folder)
    where, step = "", error.__traceback__
    while step:
        where = place(step.tb_frame.f_code.co_filename, step.tb_lineno, folder) or where
        step = step.tb_next
    if isinstance(error, SystemExit):
        return f"called sys.exit{where}"
    if isinstance(error, MemoryError):
        return f"ran out of memory{where}"
    if isinstance(error, ModuleNotFoundError) and error.name:
        top = error.name.partition(".")[0]
        return (
            f"needs the module {error.name}{where}; put it beside the bot, or install it with: "
            f"python -m pip install {_PACKAGES.get(top, top)}"
        )
    text = _text(error, folder)
    hint = "; a bot cannot call input()" if isinstance(error, EOFError) and "a line" in text else ""
    return f"raised {type(error).__name__}{': ' if text else ''}{text}{where}{hint}"


def is_denial(error: BaseException | None, folder: str) -> bool:
    """Could confinement be behind this error, or one that it came from?"""
    for _ in range(10):
        if error is None:
            break
        step = error.__traceback__
        while step and step.tb_next:
            step = step.tb_next
        source = step.tb_frame.f_globals.get("__name__") if step else ""
        # A sandbox hides a file where Landlock denies it.
        missing = str(error.filename) if isinstance(error, FileNotFoundError) else ""
        is_hidden = os.path.isabs(missing) and not missing.startswith(os.path.dirname(folder))
        if isinstance(error, PermissionError) or is_hidden or (type(error) is KeyError and source == "os"):
            return True
        if isinstance(error, OSError) and (source == "socket" or isinstance(error, ConnectionError)):
            return True
        error = error.__cause__ or error.__context__
    return False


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
