"""The same frames to many sockets, in a loop that runs in C."""

import ctypes
import sys
from collections.abc import Sequence
from itertools import repeat

from baccarat.live.viewer import Viewer

# `socket.send` gives up the interpreter's lock, and would wait for any busy thread at every socket.
# A function of `PyDLL` keeps it. Windows has no such call, as its transports write by overlapped I/O.
_send = None if sys.platform == "win32" else ctypes.PyDLL(None).send


def write_to_all(sockets: Sequence[Viewer], frames: bytes) -> None:
    """Whatever the system does not take at once goes to the socket's own `write`, which also meets errors."""
    size = len(frames)
    if _send is None:
        sent = [0] * len(sockets)
    else:
        descriptors, length = [socket.descriptor for socket in sockets], ctypes.c_size_t.from_param(size)
        sent = list(map(_send, descriptors, repeat(frames), repeat(length), repeat(0)))
    if sent.count(size) < len(sockets):
        for socket, taken in zip(sockets, sent, strict=True):
            if taken < size:
                socket.write(frames[max(taken, 0) :])
