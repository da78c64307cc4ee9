"""The bytes that pass between the referee and a seat.

A round is one byte for each instance, each way. Anything else is a request, which is a frame that holds a
marshalled tuple, answered by a frame of plain bytes. Only the seat unmarshals.
"""

import os
from typing import NamedTuple

FAULT = b"!"
"""In place of a move: ask why."""
FRAME = b"#"
HEADER = 5
NUMBER_BYTES = 4
"""Of a request to a fork server, and of its answer."""
MOST_INSTANCES = 512
"""A pipe delivers this many bytes in one piece on every system."""

# The first byte of an answer to a request.
DONE, FAILED, BAD_OPTION, NO_HOOK = b"+", b"-", b"o", b"n"

IMPORTED = b"\0"
"""On both sides of each import that a seat notes in its journal. The rest of that file is tracebacks."""


class Setup(NamedTuple):
    """What a seat does to its process before any of the bot's code runs."""

    libraries: tuple[str, ...]
    directory: str
    temporary: str
    readable: list[str] | None
    """None if it is not to be confined."""
    writable: list[str]
    memory: int
    is_alone: bool
    debug: bool
    unsettled: bool


def read_exactly(descriptor: int, size: int, start: bytes = b"") -> bytes:
    data = bytearray(start)
    while len(data) < size:
        more = os.read(descriptor, min(size - len(data), 1 << 20))
        if not more:
            raise EOFError
        data += more
    return bytes(data)


def read_frame(descriptor: int, limit: int, start: bytes = b"") -> bytes:
    head = read_exactly(descriptor, HEADER, start)
    size = int.from_bytes(head[1:HEADER])
    if head[:1] != FRAME or size > limit:
        raise EOFError
    return read_exactly(descriptor, size, head[HEADER:])


def write_frame(descriptor: int, payload: bytes) -> None:
    data = memoryview(FRAME + len(payload).to_bytes(HEADER - 1) + payload)
    while data:
        data = data[os.write(descriptor, data) :]
