"""Lets a test end a long window when it chooses, so that it never races a short one.

The test leaves a file in the server's folder, and the dealer then takes the window's deadline for the time.
"""

import asyncio
from pathlib import Path

from baccarat.dealing.dealer import Dealer
from baccarat.dealing.moves import MoveWriter

_LOOK_EVERY_SECONDS = 0.05


def request_file(table, phase):
    return Path(f"end-{table}-{phase}")


def end_windows_on_request():
    """Call this in the server's process, before it starts."""
    next_move, start = MoveWriter.next_move, Dealer.__init__

    def next_move_on_request(self, state, facts, now):
        if (request := request_file(facts.table.id, state.phase)).exists():
            request.unlink()
            now = max(now, state.due_at)
        return next_move(self, state, facts, now)

    def wake_on_request(self):
        if any(Path().glob(str(request_file("*", "*")))):
            self.nudge()
        asyncio.get_running_loop().call_later(_LOOK_EVERY_SECONDS, wake_on_request, self)

    def start_and_look(self, *arguments, **options):
        start(self, *arguments, **options)
        wake_on_request(self)

    MoveWriter.next_move, Dealer.__init__ = next_move_on_request, start_and_look
