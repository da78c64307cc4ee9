"""A bundle as one archive, for another machine."""

import io
import os
import shutil
import tarfile
from dataclasses import replace
from pathlib import Path

from rps.entrants.entrant import Entrant


def packed(entrant: Entrant) -> bytes:
    assert entrant.bundle
    content = io.BytesIO()
    with tarfile.open(fileobj=content, mode="w") as archive:
        archive.add(entrant.bundle.root, ".")
    return content.getvalue()


def unpacked(entrant: Entrant, content: bytes, root: Path) -> Entrant:
    """The entrant with its bundle in `root`, and with this machine's own copy of its interpreter."""
    assert entrant.bundle
    with tarfile.open(fileobj=io.BytesIO(content)) as archive:
        archive.extraction_filter = lambda member, path: member  # We packed it, and it holds no link.
        archive.extractall(root)
    command = entrant.command
    if entrant.style == "program" and command[0] not in entrant.bundle.copies and not os.path.exists(command[0]):
        command = (shutil.which(os.path.basename(command[0])) or command[0], *command[1:])
    return replace(entrant, bundle=replace(entrant.bundle, root=root), command=command)
