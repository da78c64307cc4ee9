"""The bytes that pass between the referee and a seat.

A round is one byte for each instance, each way. Anything else is a request, which is a frame that holds a
marshalled tuple, answered by a frame of plain bytes. Only the seat unmarshals.
"""

import os

FAULT = b"!"
"""In place of a move: ask why."""
SPOILT = b"~"
"""In place of every move: these instances cannot share a process."""
FRAME = b"#"
HEADER = 5

# The first byte of an answer to a request.
DONE, FAILED, BAD_OPTION, NO_HOOK = b"+", b"-", b"o", b"n"

# A nursery is sent one number and answers with one: FORK with a seat's two descriptors, or the id to wait for.
NUMBER_BYTES = 4
FORK = 0

# Files in a seat's scratch folder, which tell what it did even if it has died.
TRACE_FILE = ".rps-trace"
JOURNAL_FILE = ".rps-journal"
"""Entries that end in a null byte: the path of each file that the bot used, and these words."""
STARTED_TASK, LOOKED_AROUND, USED_LIBRARY = "task", "looked", "library"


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
