"""Lets a test end a long window when it chooses, so that it never races a short one.

The test leaves a file in the server's folder, and the dealer then takes the window's deadline for the time.
The file goes once the move is committed and announced.
"""

import asyncio
from pathlib import Path

from baccarat.dealing.dealer import Dealer
from baccarat.dealing.moves import MoveWriter
from baccarat.game.tournament import turns

_LOOK_EVERY_SECONDS = 0.05


def request_file(table, phase):
    return Path(f"end-{table}-{phase}")


def end_windows_on_request():
    """Call this in the server's process, before it starts."""
    # A tournament's first hand then waits for every player, however slowly they come.
    assert turns.ARRIVAL_WAIT_MS
    turns.ARRIVAL_WAIT_MS = 600_000
    next_move, start = MoveWriter.next_move, Dealer.__init__
    # For each table, the version of the state whose wait is to end, and the request.
    ending = {}

    def next_move_on_request(self, state, facts, now):
        table = facts.table.id
        request = request_file(table, state.phase)
        if request.exists() and ending.setdefault(table, (state.version, request))[0] == state.version:
            now = max(now, state.due_at)
        return next_move(self, state, facts, now)

    def wake_on_request(dealer, table):
        if any(Path().glob(str(request_file(table, "*")))):
            dealer.nudge()
        asyncio.get_running_loop().call_later(_LOOK_EVERY_SECONDS, wake_on_request, dealer, table)

    def start_and_look(self, table, node, store, announce, *rest):
        def announce_and_answer(dealt):
            announce(dealt)
            if table in ending and dealt.state.version > ending[table][0]:
                ending[table][1].unlink()
                del ending[table]

        start(self, table, node, store, announce_and_answer, *rest)
        wake_on_request(self, table)

    MoveWriter.next_move, Dealer.__init__ = next_move_on_request, start_and_look
