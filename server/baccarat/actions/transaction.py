"""How an action is carried out: its writes are committed together, and only then announced."""

from collections.abc import Callable, Coroutine, Iterable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from baccarat.actions.services import Services
from baccarat.bus.messages import Broadcast, Chatted, Edited, Message
from baccarat.protocol.parts import HostAction
from baccarat.protocol.socket import ChatDeleted, HostActed
from baccarat.store import Connection
from baccarat.store.host import host_log
from baccarat.store.people import chat
from baccarat.store.play import tables

Answer = TypeVar("Answer")
Arguments = ParamSpec("Arguments")


class Transaction:
    """An action's writes, and all that every node is to be told once they are committed."""

    def __init__(self, connection: Connection, now: int) -> None:
        self.connection = connection
        self.now = now
        self.messages: list[Message] = []
        # Every node reads these tables again, and gives their sockets snapshots. None is every table.
        self.edited: set[str | None] = set()
        self.logged: list[HostAction] = []

    def announce(self, message: Message) -> None:
        self.messages.append(message)

    def announce_deleted(self, lines: Iterable[chat.Deleted]) -> None:
        for table, change, line in lines:
            self.announce(Chatted(table=table, change=change, message=ChatDeleted(id=str(line))))

    def log(
        self,
        action: host_log.Action,
        table: str | None = None,
        player: int | None = None,
        /,
        **details: object,
    ) -> None:
        self.logged.append(host_log.append(self.connection, action, self.now, table, player, **details))

    def change_table(self, table: str, **columns: object) -> None:
        tables.change(self.connection, table, **columns)
        self.edited.add(table)

    def change_all_tables(self) -> None:
        """Lock every table, for a change to something that all of them show."""
        tables.change_all(self.connection)
        self.edited.add(None)


async def commit(services: Services, work: Callable[[Transaction], Answer]) -> Answer:
    """Run `work` on the writer's thread, and announce it. On return, this node shows the edited tables."""

    def run(connection: Connection, now: int) -> tuple[Transaction, Answer]:
        tx = Transaction(connection, now)
        return tx, work(tx)

    tx, answer = await services.store.write(run, services.clock())
    # A line about a table goes to that table alone, which keeps a private one private.
    lines = [Broadcast(table=line.table, message=HostActed(entry=line)) for line in tx.logged]
    for message in (*tx.messages, *(Edited(table=table) for table in tx.edited), *lines):
        services.bus.publish(message)
    for table in tx.edited:
        await services.caught_up(table)
    return answer


def committed(
    work: Callable[Concatenate[Transaction, Arguments], Answer],
) -> Callable[Concatenate[Services, Arguments], Coroutine[Any, Any, Answer]]:
    """Make an action of a function that is all one transaction. It is called with `Services` for `tx`."""

    @wraps(work)
    async def action(services: Services, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        return await commit(services, lambda tx: work(tx, *args, **kwargs))

    return action
