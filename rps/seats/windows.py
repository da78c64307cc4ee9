"""Windows' job objects, which end all their processes and descendants when closed, or when this process dies."""

import ctypes

_EXTENDED_LIMITS, _KILL_ON_CLOSE = 9, 0x2000


def contain(process_handle: int) -> int:
    """Returns the handle of a new job that holds the process."""
    kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p  # type: ignore[attr-defined]
    job: int = kernel.CreateJobObjectW(None, None)
    limits = (bytes(16) + _KILL_ON_CLOSE.to_bytes(4, "little")).ljust(144 if ctypes.sizeof(handle) == 8 else 112, b"\0")
    kernel.SetInformationJobObject(handle(job), _EXTENDED_LIMITS, limits, len(limits))
    kernel.AssignProcessToJobObject(handle(job), handle(process_handle))
    return job
