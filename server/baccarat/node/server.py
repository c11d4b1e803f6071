"""Running a node: take the port, open the database, serve until told to stop."""

import asyncio
import errno
import signal
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import cycle
from typing import Any, cast

import uvicorn

from baccarat import metrics
from baccarat.actions.services import Services
from baccarat.api.app import create_app
from baccarat.config import Config
from baccarat.errors import InputError
from baccarat.live.handlers import Handlers
from baccarat.live.hub import Hub
from baccarat.live.socket_limits import SocketLimits
from baccarat.live.table_socket import SocketContext, TableSocket
from baccarat.live.turnstile import Turnstile
from baccarat.live.visitor import Site
from baccarat.node import logs, windows
from baccarat.node.garbage import ShortPauses
from baccarat.node.http_connection import HttpConnection
from baccarat.node.maintenance import Maintenance
from baccarat.node.node import Node
from baccarat.store.admin.backup_folder import BackupFolder
from baccarat.store.admin.migrate import as_input_error, exclusively, migrate
from baccarat.store.db.database import Database

BACKLOG = 16_384
# uvloop accepts one connection from each listener in a turn, too few for a crowd when turns are long.
ACCEPTS_AT_ONCE = 1 if sys.platform == "win32" else 16
SHUTDOWN_SECONDS = 5
# At a small table, waking for nothing costs more than the rounds do.
TICKS_A_SECOND = 4
# The system's buffer for one connection is capped, or it would grow to megabytes for a stalled reader.
SYSTEM_SEND_BUFFER_BYTES = 128 * 1024


class _Server(uvicorn.Server):
    def __init__(self, settings: uvicorn.Config, node: Node) -> None:
        super().__init__(settings)
        self._node = node

    async def main_loop(self) -> None:
        """Wait for the signal to stop, and note how late each tick is. Tick 0 renews the Date header."""
        for tick in cycle(range(TICKS_A_SECOND)):
            if await self.on_tick(tick):
                return
            due = time.monotonic() + 1 / TICKS_A_SECOND
            await asyncio.sleep(1 / TICKS_A_SECOND)
            metrics.loop_lag.observe(max(0, time.monotonic() - due))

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
    backups: BackupFolder | None,
    on_ready: Callable[[Services], Awaitable[None]],
) -> None:
    _allow_many_sockets()
    with logs.to_standard_error(), exclusively(database):
        migrate(database)
        node = Node(database, config, bus_url, backups)
        settings = uvicorn.Config(
            # `_connect` sets the application, once the node has started.
            "",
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
            runner.run(_run(node, site, _Server(settings, node), listener, on_ready))
        database.close()


async def _run(
    node: Node,
    site: Site,
    server: uvicorn.Server,
    listener: socket.socket,
    on_ready: Callable[[Services], Awaitable[None]],
) -> None:
    # uvicorn raises a signal again once it has closed the sockets, and the node must still get to stop.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, server.handle_exit)
    try:
        with as_input_error(node.store.database):
            await node.start()
            _connect(server.config, node.services, node.hub, site, pauses := ShortPauses())
            await on_ready(node.services)
        maintenance = Maintenance(node.services, node.hub, node.supervisor)
        pauses.start()
        copies = [listener.dup() for _ in range(ACCEPTS_AT_ONCE - 1)]
        await server.serve([listener, *copies])
        maintenance.stop()
    finally:
        await node.stop()


def _connect(settings: uvicorn.Config, services: Services, hub: Hub, site: Site, pauses: ShortPauses) -> None:
    """Tell uvicorn what serves requests, HTTP connections and WebSockets."""
    limits = SocketLimits(services.config.limits, services.rates)
    turnstile = Turnstile()
    sockets = SocketContext(services, hub, site, limits, Handlers(services, hub, limits), turnstile)
    settings.app = create_app(services, hub, site)
    settings.http = cast(
        Any, partial(HttpConnection, site, services.config.limits, services.rates, turnstile, pauses, {})
    )
    settings.ws = cast(Any, partial(TableSocket, sockets))


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else hard
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
