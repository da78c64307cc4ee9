"""The description of a bot."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from rps.entrants.styles import Option


@dataclass(frozen=True)
class Bundle:
    """The snapshot of an entrant's files: all that it sees, that is hashed, and that travels."""

    root: Path
    home: str
    """The folder in `root` that stands for the entrant's own."""
    module: str = "rps_bot"
    """The bot's `__name__`."""
    copies: dict[str, str] = field(default_factory=dict)
    """Where in `root` each of the entrant's attachments is, by its original path."""
    helpers: dict[str, bytes] = field(default_factory=dict, repr=False)
    """For a bot that may share a process: the source of each module of its own that it imports, by name."""
    libraries: tuple[str, ...] = ()
    """The modules that are imported before it is seeded."""
    installed: tuple[str, ...] = ()
    """What its source imports from outside the bundle and the standard library."""
    data_files: tuple[str, ...] = ()
    """What a loose bot was given from beside it, other than modules."""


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
    owns_folder: bool = False
    """All of that folder is its own. Otherwise it is a loose file, perhaps among its rivals."""
    source: bytes = field(default=b"", repr=False)
    """Read once, so that an edit during a run cannot change the run."""
    options: dict[str, Option] = field(default_factory=dict)
    command: tuple[str, ...] = ()
    attachments: tuple[Path, ...] = ()
    """Files and folders that its options or its command name."""
    function: Callable[..., object] | None = None
    """Set for a Python callable, which plays in this process."""
    problem: str = ""
    """Why it cannot play, when its files alone show that."""
    copy: int = 0
    """How many entrants with the same key and source were named before it."""
    named_as: str = ""
    """What the user typed, which may have entered others too."""
    origin: str = ""
    """Its file as the user would find it, perhaps inside an archive."""
    remarks: tuple[str, ...] = ()
    """What a teacher should know about how that file was chosen."""
    unpacked: object = field(default=None, repr=False, compare=False)
    """Keeps its files in being, if they came out of an archive."""

    # `bundle.Bundler` fills in the rest, as a run starts.
    bundle: Bundle | None = None
    needs_own_process: str = "is not a Python file"
    """Why its instances cannot share a process; empty if that is proved safe."""
    ignores_hash_seed: bool = False


@dataclass(frozen=True)
class Skipped:
    """Something that was named, or found in a folder, and does not play."""

    name: str
    reason: str
