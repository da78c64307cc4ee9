"""The parts of Linux that Python does not wrap: Landlock, seccomp, and a process's hold on its descendants.

The numbers are in the kernel's headers: landlock.h, prctl.h, filter.h, seccomp.h and unistd.h.
"""

import ctypes
import os
import stat
import struct
import sys
from contextlib import suppress
from functools import cache

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_SET_SECCOMP, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 22, 36, 38
_PRLIMIT = {"x86_64": (302, 1 << 30 | 302, 340), "aarch64": (261, 369)}  # In each ABI that the machine runs.
_LOAD, _JUMP_IF_EQUAL, _ALLOW, _DENY = 0x20, 0x15, (6, 0, 0, 0x7FFF0000), (6, 0, 0, 0x50001)
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_FOLDER, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_MAKE_DEVICE = 1 << 6 | 1 << 11
# By the version of Landlock that brought them: how many rights it has over files, the network and other processes.
_RIGHTS = {1: (13, 0, 0), 2: (14, 0, 0), 3: (15, 0, 0), 4: (15, 2, 0), 5: (16, 2, 0), 6: (16, 2, 2), 9: (17, 2, 2)}
_RIGHTS[10] = (17, 4, 2)
STOPS_SIGNALS = 6


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def _call(function: str, *arguments: int | bytes) -> int:
    result: int = getattr(_libc(), function)(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


@cache
def landlock_version() -> int:
    """0 where there is none."""
    try:
        return _call("syscall", _CREATE_RULESET, 0, 0, 1) if sys.platform == "linux" else 0
    except OSError:
        return 0


def confine(readable: list[str], writable: list[str]) -> None:
    """For good, take from this process and its descendants every right that this kernel can, but for these paths."""
    if sys.platform != "linux" or not landlock_version():
        return
    rights = [(1 << count) - 1 for count in _RIGHTS[max(known for known in _RIGHTS if known <= landlock_version())]]
    ruleset = _call("syscall", _CREATE_RULESET, b"".join(mask.to_bytes(8, sys.byteorder) for mask in rights), 24, 0)
    for paths, allowed in ((readable, _EXECUTE | _READ_FILE | _READ_FOLDER), (writable, rights[0] & ~_MAKE_DEVICE)):
        for path in paths:
            try:
                descriptor = os.open(path, os.O_PATH)
            except (FileNotFoundError, NotADirectoryError, PermissionError):
                continue
            is_folder = stat.S_ISDIR(os.fstat(descriptor).st_mode)
            access = allowed if is_folder else allowed & (_EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE)
            rule = access.to_bytes(8, sys.byteorder) + descriptor.to_bytes(4, sys.byteorder)
            _call("syscall", _ADD_RULE, ruleset, 1, rule, 0)
            if path != "/proc/self":  # Its rule lasts only as long as the kernel keeps this entry.
                os.close(descriptor)
    _call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    _call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)
    if landlock_version() >= STOPS_SIGNALS:
        _deny_others_limits(_PRLIMIT.get(os.uname().machine, ()))


def _deny_others_limits(calls: tuple[int, ...]) -> None:
    """Lowering them kills as surely as a signal. The filter passes these calls only for process 0, which is oneself."""
    steps = [(_LOAD, 0, 0, 0), *((_JUMP_IF_EQUAL, len(calls) - i, 0, call) for i, call in enumerate(calls)), _ALLOW]
    steps += [(_LOAD, 0, 0, 16), (_JUMP_IF_EQUAL, 0, 1, 0), _ALLOW, _DENY]
    program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    _call("prctl", _SET_SECCOMP, 2, struct.pack("HP", len(steps), ctypes.addressof(program)), 0, 0)


def adopt_orphans() -> None:
    """A descendant whose parent dies becomes this process's child, so none can slip away."""
    if sys.platform == "linux":
        _call("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def read(path: str) -> bytes:
    """A file in /proc; empty if its process has gone, or off Linux: Wine has a /proc, but of other processes."""
    if sys.platform == "linux":
        with suppress(OSError), open(f"/proc/{path}", "rb", buffering=0) as file:
            return file.read()
    return b""
