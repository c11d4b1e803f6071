"""Telling every node what an action has committed."""

from collections.abc import Iterable

from baccarat.actions.services import Services
from baccarat.bus.messages import Broadcast, Chatted, Edited
from baccarat.protocol.parts import HostAction
from baccarat.protocol.socket import ChatDeleted, HostActed
from baccarat.store.people import chat


def announce_log(services: Services, logged: Iterable[HostAction]) -> None:
    """A line about a table goes to that table alone, which keeps a private one private."""
    for line in logged:
        services.bus.publish(Broadcast(table=line.table, message=HostActed(entry=line)))


def announce_deleted_lines(services: Services, lines: Iterable[chat.Deleted]) -> None:
    for table, change, line in lines:
        services.bus.publish(Chatted(table=table, change=change, message=ChatDeleted(id=str(line))))


async def announce_edit(services: Services, table: str | None, logged: Iterable[HostAction] = ()) -> None:
    """Have every node read a table again, or with None all of them. This node has done so on return."""
    services.bus.publish(Edited(table=table))
    announce_log(services, logged)
    await services.caught_up(table)
