"""Keeps the garbage collector's pauses short.

A full collection stops every thread while it looks at every object, and a socket has some tens of them.
So the survivors of a long collection are frozen, and not looked at again. A frozen object is still freed when
nothing refers to it, but a cycle is not, so sockets undo theirs when they close.
"""

import gc
import sys
import time

LONG_SECONDS = 0.005
# Everything is looked at again once the heap is this many times as large as it was after the last such look.
GROWTH = 3
# These make a full collection due after some 15,000 new objects, in every version of Python.
_THRESHOLDS = (1000, 4, 2)
_FULL = 2
CONNECTIONS_A_COLLECTION = 400


class ShortPauses:
    """Call `start` once start-up is over, since what that made lives for ever."""

    def __init__(self) -> None:
        self._began = 0.0
        self._most_blocks = 0
        self._thawed = False
        self._connections = 0

    def start(self) -> None:
        self._freeze_all()
        gc.set_threshold(*_THRESHOLDS)
        gc.callbacks.append(self._collecting)

    def note_connection(self) -> None:
        """Python counts objects made less objects freed, and so overlooks a crowd that replaces another."""
        self._connections += 1
        if not self._connections % CONNECTIONS_A_COLLECTION:
            gc.collect()

    def _collecting(self, phase: str, details: dict[str, int]) -> None:
        if details["generation"] != _FULL:
            return
        if phase == "start":
            self._began, self._thawed = time.thread_time(), sys.getallocatedblocks() >= self._most_blocks
            if self._thawed:
                gc.unfreeze()
        elif self._thawed:
            self._freeze_all()
        elif time.thread_time() - self._began >= LONG_SECONDS:
            gc.freeze()

    def _freeze_all(self) -> None:
        gc.freeze()
        self._most_blocks = GROWTH * sys.getallocatedblocks()
