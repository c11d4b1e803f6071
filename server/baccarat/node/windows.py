"""An event loop for Windows that keeps listening when one connection fails.

asyncio's own closes the listener if a visitor resets a connection while it is being accepted
(https://github.com/python/cpython/issues/93821). Its selector loop is no way out, as that takes 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

RETRY_SECONDS = 0.1
_ERROR_NETNAME_DELETED = 64

Accepted = tuple[socket.socket, Any]


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """Return the next connection that is accepted whole. This fails only once the listener is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            reset = (
                isinstance(error, ConnectionError) or getattr(error, "winerror", 0) == _ERROR_NETNAME_DELETED
            )
        # Any other failure, such as a lack of memory, is likely to come again at once.
        await asyncio.sleep(0 if reset else RETRY_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Accepted]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
