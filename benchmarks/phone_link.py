"""A slow network in front of a server, which also counts the requests that cross it.

Chromium's own throttle adds no delay to a WebSocket or to a new connection, and a page is not told of the
icons that its browser fetches.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

_PACKET_BYTES = 1460
_REQUEST = re.compile(rb"([A-Z]+ /\S*) HTTP/1\.1\r\n")


@dataclass
class _Direction:
    """All connections share its bandwidth, a packet each in turn."""

    bytes_per_second: float
    delay_seconds: float
    free_at: float = 0

    async def carry(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, requests: list[str]
    ) -> None:
        loop = asyncio.get_running_loop()
        in_flight: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, packet = await in_flight.get()
                await asyncio.sleep(due - loop.time())
                if not packet or sink.is_closing():
                    return
                sink.write(packet)

        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(deliver())
            with suppress(ConnectionError):
                while packet := await source.read(_PACKET_BYTES):
                    if request := _REQUEST.match(packet):
                        requests.append(request[1].decode())
                    starts_at = max(self.free_at, loop.time())
                    self.free_at = starts_at + len(packet) / self.bytes_per_second
                    in_flight.put_nowait((self.free_at + self.delay_seconds, packet))
                    await asyncio.sleep(starts_at - loop.time())
            in_flight.put_nowait((0, b""))
        sink.close()


@dataclass
class Link:
    port: int = 0
    requests: list[str] = field(default_factory=list)


@asynccontextmanager
async def slow_link(port: int, bits_per_second: float, round_trip_seconds: float) -> AsyncIterator[Link]:
    """Listen on another port of loopback, and pass each connection on to `port`."""
    link = Link()
    up, down = (_Direction(bits_per_second / 8, round_trip_seconds / 2) for _ in range(2))
    connections: list[asyncio.Task[None]] = []

    async def relay(from_phone: asyncio.StreamReader, to_phone: asyncio.StreamWriter) -> None:
        # TCP's handshake takes a round trip.
        await asyncio.sleep(round_trip_seconds)
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        try:
            await asyncio.gather(
                up.carry(from_phone, to_server, link.requests), down.carry(from_server, to_phone, [])
            )
        finally:
            to_server.close()
            to_phone.close()

    listener = await asyncio.start_server(
        lambda *streams: connections.append(asyncio.create_task(relay(*streams))), "127.0.0.1", 0
    )
    link.port = listener.sockets[0].getsockname()[1]
    try:
        yield link
    finally:
        listener.close()
        for connection in connections:
            connection.cancel()
        await asyncio.gather(*connections, return_exceptions=True)
