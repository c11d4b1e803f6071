"""Running a node: take the port, open the database, serve until told to stop."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, cast

import uvicorn

from baccarat.api.app import create_app
from baccarat.config import Config
from baccarat.errors import InputError
from baccarat.live.table_socket import TableSocket
from baccarat.live.visitor import Site
from baccarat.node import logs, windows
from baccarat.node.http_connection import HttpConnection
from baccarat.node.maintenance import Upkeep
from baccarat.node.node import Node
from baccarat.store.admin.migrate import as_input_error, exclusively, migrate
from baccarat.store.db.database import Database

BACKLOG = 16_384
SHUTDOWN_SECONDS = 5
# What the system may hold for one connection. Left alone, it would grow to megabytes for a stalled reader.
SYSTEM_SEND_BUFFER_BYTES = 128 * 1024


class _Server(uvicorn.Server):
    def __init__(self, settings: uvicorn.Config, node: Node) -> None:
        super().__init__(settings)
        self._node = node

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # As players are cut off one by one, those left could look like "everyone seated" to a dealer.
        self._node.supervisor.stop_dealing()
        await super().shutdown(sockets)


def listen(host: str, port: int) -> socket.socket:
    try:
        family, _, _, _, address = socket.getaddrinfo(
            host, port, socket.AF_INET6 if ":" in host else socket.AF_INET
        )[0]
        both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=both)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"port {port} is already in use: stop what uses it, or choose another --port"
            ) from None
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from None
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SYSTEM_SEND_BUFFER_BYTES)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def serve(
    listener: socket.socket,
    database: Database,
    config: Config,
    site: Site,
    bus_url: str | None,
    on_ready: Callable[[Node], Awaitable[None]],
) -> None:
    _allow_many_sockets()
    with logs.to_standard_error(), exclusively(database):
        migrate(database)
        node = Node(database, config, site, bus_url)
        settings = uvicorn.Config(
            # The application is made once the node has read its keys.
            "",
            ws=cast(Any, partial(TableSocket, node)),
            http=cast(Any, partial(HttpConnection, node, {})),
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        )
        new_loop = settings.get_loop_factory()
        if sys.platform == "win32":
            new_loop = windows.new_event_loop
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(_run(node, _Server(settings, node), listener, on_ready))
        database.close()


async def _run(
    node: Node, server: uvicorn.Server, listener: socket.socket, on_ready: Callable[[Node], Awaitable[None]]
) -> None:
    # uvicorn raises a signal again once it has closed the sockets, and the node must still get to stop.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    try:
        with as_input_error(node.store.database):
            await node.start()
            server.config.app = create_app(node.services, node.hub, node.site)
            await on_ready(node)
        upkeep = Upkeep(node)
        # What start-up made lives for ever, and need not be searched for cycles again.
        gc.freeze()
        await server.serve([listener])
        upkeep.stop()
    finally:
        await node.stop()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
