"""Telling every node what was changed through a route, once it is committed."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from baccarat.bus.messages import Aside, Edited
from baccarat.node.node import Node
from baccarat.protocol.parts import HostAction
from baccarat.protocol.socket import HostActed
from baccarat.store.play import tables

CATCH_UP_SECONDS = 3


def announce_actions(node: Node, logged: Iterable[HostAction]) -> None:
    """A line about a table goes to that table alone, which keeps a private one private."""
    for line in logged:
        node.bus.publish(Aside(table=line.table, message=HostActed(entry=line)))


async def announce_edit(node: Node, table: str | None, logged: Iterable[HostAction] = ()) -> None:
    """Have a table read again, or with None all of them. This node has done so when it returns."""
    node.bus.publish(Edited(table=table))
    announce_actions(node, logged)
    marks = [mark for mark in await node.store.read(tables.marks) if table in (None, mark.id)]
    with suppress(TimeoutError):
        async with asyncio.timeout(CATCH_UP_SECONDS):
            while any(
                mark.id not in node.rooms or node.rooms[mark.id].changes < mark.changes for mark in marks
            ):
                await asyncio.sleep(0.005)
