"""A table's chat on this node, in the order that the database gave its lines."""

import asyncio
from collections.abc import Callable

from baccarat.bus.messages import Chatted
from baccarat.live.websocket import frame_of
from baccarat.protocol.socket import MAX_CHAT_LINES, ChatLine

# A line from another node may be overtaken by a later one, which waits this long for it.
EARLY_SECONDS = 1


class Conversation:
    """`changes` counts the table's changes that this node has. `on_gap` is called when one is lost."""

    def __init__(self, lines: list[ChatLine], changes: int, on_gap: Callable[[], None]) -> None:
        self.lines = lines
        self.changes = changes
        self._on_gap = on_gap
        self._early: dict[int, Chatted] = {}

    def add(self, chatted: Chatted) -> bytes:
        """Take a change to the chat, and return the frames that are due."""
        if chatted.change > self.changes:
            self._early[chatted.change] = chatted
        frames = b""
        while due := self._early.pop(self.changes + 1, None):
            self.changes = due.change
            if isinstance(due.message, ChatLine):
                self.lines = [*self.lines, due.message][-MAX_CHAT_LINES:]
            else:
                self.lines = [line for line in self.lines if line.id != due.message.id]
            frames += frame_of(due.message)
        if chatted.change in self._early:
            asyncio.get_running_loop().call_later(EARLY_SECONDS, self._stop_waiting, chatted.change)
        return frames

    def _stop_waiting(self, change: int) -> None:
        if self._early.pop(change, None) and change > self.changes:
            self._on_gap()
