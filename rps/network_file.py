"""The file that holds a trained network: JSON with a format name, a version and a checksum."""

import json
import zlib
from pathlib import Path
from typing import Any

VERSION = 1
MOST_BYTES = 16 * 2**20


def pack(format_name: str, content: dict[str, Any]) -> bytes:
    document = {"format": format_name, "version": VERSION, "checksum": checksum(content), "content": content}
    return json.dumps(document, allow_nan=False).encode() + b"\n"


def unpack(path: Path, format_name: str) -> dict[str, Any]:
    """Return the content that was packed, or raise ValueError with what is wrong with the file."""
    try:
        with path.open("rb") as file:
            document = json.loads(file.read(MOST_BYTES))
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError):
        raise ValueError(f"{path} is damaged, or is not an {format_name} file.") from None
    if not isinstance(document, dict) or document.get("format") != format_name:
        raise ValueError(f"{path} is not an {format_name} file.")
    version, content = document.get("version"), document.get("content")
    if isinstance(version, int) and version > VERSION:
        raise ValueError(f"{path} is from a newer rps: it has format version {version}, not {VERSION}.")
    if version != VERSION or not isinstance(content, dict) or document.get("checksum") != checksum(content):
        raise ValueError(f"{path} is damaged: its version or its checksum is wrong.")
    return content


def checksum(content: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(content, sort_keys=True).encode())
