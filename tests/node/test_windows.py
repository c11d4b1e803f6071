"""asyncio's own Proactor loop, over a stand-in for the part that only Windows has."""

import asyncio
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from types import SimpleNamespace

import pytest

from baccarat.node.windows import accept_next


def name_deleted():
    error = OSError(22, "The specified network name is no longer available")
    error.winerror = 64
    return error


async def serve_after(failure):
    """Whether the listener is closed, or the next visitor is served, after one accept fails."""
    outcome = asyncio.Future()
    script = [failure, "visitor"]

    async def accept(listener):
        step = script.pop(0) if script else await asyncio.Future()
        if isinstance(step, OSError):
            raise step
        return step, None

    loop = SimpleNamespace(
        _proactor=SimpleNamespace(
            accept=lambda listener: asyncio.ensure_future(accept_next(accept, listener))
        ),
        _debug=False,
        _accept_futures={},
        is_closed=lambda: False,
        call_soon=asyncio.get_running_loop().call_soon,
        call_exception_handler=lambda _: outcome.set_result("closed"),
        _make_socket_transport=lambda *_, **__: outcome.set_result("served"),
    )
    with socket.socket() as listener:
        BaseProactorEventLoop._start_serving(loop, asyncio.Protocol, listener)
        return await outcome, listener.fileno() != -1


@pytest.mark.parametrize("failure", [name_deleted(), ConnectionResetError(), OSError(105, "No buffer space")])
def test_the_listener_outlives_a_failed_accept(failure):
    assert asyncio.run(serve_after(failure)) == ("served", True)


def test_accepting_ends_when_the_listener_is_closed():
    async def accept(listener):
        listener.close()
        raise name_deleted()

    with pytest.raises(OSError, match="network name"):
        asyncio.run(accept_next(accept, socket.socket()))
