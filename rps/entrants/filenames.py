"""What a file's name says: its kind and, in a download from Moodle or Canvas, whose it is."""

import re
from collections.abc import Iterable
from typing import NamedTuple

MANIFEST = "rps.toml"
KAGGLE_FILES = ("main.py", "submission.py")
SCRIPT_SUFFIXES = (".awk", ".jar", ".java", ".js", ".lua", ".mjs", ".php", ".pl", ".py", ".r", ".rb", ".sh")
_COMPILED_SUFFIXES = (".c", ".cc", ".class", ".cpp", ".cs", ".exe", ".go", ".hs", ".jl", ".kt", ".rs", ".swift", ".ts")
_OTHER_ARCHIVES = (".7z", ".bz2", ".gz", ".rar", ".xz", ".zst")
_DOCUMENTS = (".doc", ".docx", ".htm", ".html", ".jpeg", ".jpg", ".odt", ".pages", ".pdf", ".png", ".rtf")

# A browser numbers a second download, Canvas a second upload, and Notepad adds its own ending.
_RPS_FILE = re.compile(r"(?i)rps( ?\(\d+\)|-\d+)*(\.ipynb|\.py(\.py|\.txt)?)")
_ARCHIVE = re.compile(r"(?i)\.(zip|tgz|tar(( ?\(\d+\)|-\d+)?\.gz)?)$")
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
_CANVAS = re.compile(r"(?i)(\D.*?)(_late)?_([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))")
_CANVAS_REPEAT = re.compile(r"-\d{1,2}(?=(\.tar)?\.\w+$)")


class Upload(NamedTuple):
    student: str
    number: str
    """The student's, which tells namesakes apart."""
    filename: str
    """As the student had it; empty for Moodle's folder."""
    order: int = 0
    """Higher for a later one."""
    is_late: bool = False
    as_uploaded: str = ""
    """With any number that Canvas may have added."""


def is_rps_file(name: str) -> bool:
    return _RPS_FILE.fullmatch(name) is not None


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def is_python(name: str) -> bool:
    return name.lower().endswith((".py", ".ipynb")) or is_rps_file(name)


def is_archive(name: str) -> bool:
    return _ARCHIVE.search(name) is not None


def stem_of(name: str) -> str:
    return _ARCHIVE.sub("", name) if is_archive(name) else name.rpartition(".")[0] or name


def cure_for(name: str, with_documents: bool = True) -> str:
    """For a file that may well hold a bot, but not in a form that can be read; otherwise nothing."""
    lower = name.lower()
    if is_python(name) or is_archive(name):
        return ""
    if lower.endswith(SCRIPT_SUFFIXES + _COMPILED_SUFFIXES):
        command = f"node {name}" if lower.endswith("js") else "COMMAND"
        return (
            f'{name} is not Python. Put it in a folder with an {MANIFEST} that has `command = "{command}"`, '
            f'or enter it as "exec:{command}"'
        )
    if lower.endswith(_OTHER_ARCHIVES):
        return f"{name} is an archive of a kind that rps does not read. Unpack it, or pack it again as a zip"
    return f"{name} is a document. Hand in the .py file itself" * (with_documents and lower.endswith(_DOCUMENTS))


def uploads_among(names: Iterable[str]) -> dict[str, Upload]:
    """Those of these neighbours that Moodle or Canvas named."""
    moodle, canvas = {}, {}
    for name in names:
        if found := _MOODLE.fullmatch(name):
            moodle[name] = Upload(found[1].strip(), found[2], found[3], as_uploaded=found[3])
        elif found := _CANVAS.fullmatch(name):
            filename, order = found[5] or found[6], int(found[4] or 0)
            canvas[name] = Upload(found[1], found[3], _CANVAS_REPEAT.sub("", filename), order, bool(found[2]), filename)
    # Anybody may call a bot net_64_128_relu.py, so it takes one name that only Canvas would give.
    is_canvas = any(
        upload.order > 9999 or is_rps_file(upload.filename) or upload.filename.lower() in KAGGLE_FILES
        for upload in canvas.values()
    )
    return moodle | (canvas if is_canvas else {})
