"""A clean interpreter kept ready, which forks a seat on request. It never runs a bot or sees a seed."""

import _socket
import contextlib
import gc
import importlib
import os
import sys

from rps.seats.inside import host
from rps.seats.wire import FORK, NUMBER_BYTES


def main() -> None:
    control = _socket.socket(fileno=int(sys.argv[1]))
    for library in sys.argv[2:]:
        with contextlib.suppress(Exception):  # The bot's own import will report it.
            importlib.import_module(library)
    if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
        os._exit(1)  # The thread would be missing from a fork.
    compile("", "", "exec")  # The compiler sets itself up on first use, which takes as long as a fork.
    gc.freeze()
    while True:
        request, attached, _, _ = control.recvmsg(NUMBER_BYTES, _socket.CMSG_SPACE(2 * NUMBER_BYTES))
        if not request:
            os._exit(0)
        if (pid := int.from_bytes(request)) != FORK:
            answer = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        else:
            channel = list(memoryview(attached[0][2]).cast("i"))
            answer = os.fork()
            if answer == 0:
                control.close()
                host.serve(*channel)
            os.setpgid(answer, answer)
            for descriptor in channel:
                os.close(descriptor)
        control.send(answer.to_bytes(NUMBER_BYTES, signed=True))
