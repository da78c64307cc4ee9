"""The description of a bot."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from rps.entrants.styles import Option


@dataclass(frozen=True)
class Entrant:
    name: str
    """Unique in a run, and so it depends on who else entered."""
    key: str
    """The bot's own name with its options. Seeds come from this."""
    style: str
    path: Path | None = None
    """The bot's file."""
    folder: Path | None = None
    """Where it finds its siblings and its data."""
    source: bytes = field(default=b"", repr=False)
    """Read once, so that an edit during a run cannot change the run."""
    options: dict[str, Option] = field(default_factory=dict)
    command: tuple[str, ...] = ()
    attachments: tuple[Path, ...] = ()
    """Files that its options or its command name."""
    libraries: tuple[str, ...] = ()
    """Modules that it is sure to import, and that may be imported for it ahead of time."""
    ignores_hash_seed: bool = False
    function: Callable[..., object] | None = None
    """Set for a Python callable, which plays in this process."""
    problem: str = ""
    """Why it cannot play, when the file alone shows that."""
    copy: int = 0
    """How many entrants with the same key and source were named before it."""


@dataclass(frozen=True)
class Absence:
    """Something that was named, or found in a folder, and does not play."""

    name: str
    reason: str
