"""Start and save a matplotlib picture, in the format that its file's name asks for."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from rps.errors import RpsError, import_extra
from rps.files import PICTURE, check_output, write_whole

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_SUFFIXES = (".png", ".svg", ".pdf", ".jpg", ".jpeg", ".webp")


def check_picture(path: Path, others: Iterable[str | Path | None] = ()) -> None:
    """Refuse, before any long work, what `picture` would refuse after it."""
    if path.suffix.lower() not in _SUFFIXES:
        raise RpsError(f"Cannot draw {path}: the name must end in one of {', '.join(_SUFFIXES)}.")
    check_output(path, PICTURE, others)
    import_extra("matplotlib", "plot")


@contextmanager
def picture(path: Path, width: float, height: float) -> Iterator["Figure"]:
    """Yield a figure of this size in inches, and then write it."""
    check_picture(path)
    figure = import_extra("matplotlib.figure", "plot").Figure(figsize=(width, height), layout="constrained")
    yield figure
    content = io.BytesIO()
    figure.savefig(content, format=path.suffix[1:].lower(), dpi=110)
    write_whole(path, content.getvalue(), PICTURE)
