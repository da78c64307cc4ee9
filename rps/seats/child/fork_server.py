"""A clean interpreter kept ready, which forks a seat on request. It never runs a bot or sees a seed.

A request is one number. With a seat's descriptors attached, it is the core to fork on, or -1, and the new seat
answers with its own id. Otherwise it is the id of a seat to end, and the answer is that seat's exit status.
"""

import _socket
import gc
import os
import sys

from rps.seats.child import host, libraries, linux
from rps.seats.child.wire import NUMBER_BYTES


def _end_all_but(seats: set[int]) -> None:
    """Whatever a dead seat has left behind is this process's child by now."""
    while strays := set(map(int, linux.read("thread-self/children").split())) - seats:
        for pid in strays:
            os.kill(pid, 9)
            os.waitpid(pid, 0)


def main() -> None:
    assert sys.platform == "linux"
    control = _socket.socket(fileno=int(sys.argv[1]))
    libraries.preload(sys.argv[2:])
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        os._exit(1)  # The thread would be missing from a fork.
    linux.adopt_orphans()
    linux.landlock_version()
    compile("", "", "exec")  # The compiler sets itself up on first use, which takes as long as a fork.
    gc.freeze()
    seats: set[int] = set()
    try:
        while (message := control.recvmsg(NUMBER_BYTES, _socket.CMSG_SPACE(3 * NUMBER_BYTES)))[0]:
            number = int.from_bytes(message[0], signed=True)
            if not message[1]:
                status = os.waitstatus_to_exitcode(os.waitpid(number, 0)[1])
                seats.remove(number)
                _end_all_but(seats)
                control.send(status.to_bytes(NUMBER_BYTES, signed=True))
                continue
            if number >= 0:
                os.sched_setaffinity(0, {number})
            descriptors = list(memoryview(message[1][0][2]).cast("i"))
            if (pid := os.fork()) == 0:
                os.setsid()
                control.send(os.getpid().to_bytes(NUMBER_BYTES))
                control.close()
                host.serve(*descriptors)
            seats.add(pid)
            for descriptor in descriptors:
                os.close(descriptor)
    finally:
        _end_all_but(set())
        os._exit(0)
