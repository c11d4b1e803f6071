"""The bus takes a message straight to this node, and over NATS to the others.

Delivery to others is at most once. Whoever misses something catches up from the database.
"""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar
from urllib.parse import urlsplit

import structlog
from pydantic import TypeAdapter, ValidationError

from baccarat.errors import InputError

MAX_MESSAGES_WAITING = 10_000
RECONNECT_SECONDS = 0.5
# A starting node waits this long for NATS before it serves without it.
FIRST_LINK_SECONDS = 1

Message = TypeVar("Message")

log = structlog.get_logger()


class Bus(Generic[Message]):
    def __init__(self, shape: TypeAdapter[Message], deliver: Callable[[Message], None]) -> None:
        self._shape = shape
        self._deliver = deliver
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue(MAX_MESSAGES_WAITING)
        self._link: asyncio.Task[None] | None = None
        self._first_linked = asyncio.Event()
        self._gap = False
        self.connected = False

    def publish(self, message: Message) -> None:
        self.tell_others(message)
        self._deliver(message)

    def tell_others(self, message: Message) -> None:
        if self.connected and not self._outbox.full():
            self._outbox.put_nowait(self._shape.dump_json(message))

    async def link(self, url: str, subject: str, on_back: Callable[[], None]) -> None:
        """Keep trying to reach NATS, for ever. `on_back` is called when messages may have been missed."""
        self._link = asyncio.create_task(self._stay_linked(url.split(","), subject, on_back))
        try:
            await asyncio.wait_for(self._first_linked.wait(), FIRST_LINK_SECONDS)
        except TimeoutError:
            self._note_gap("no answer")

    async def close(self) -> None:
        if self._link is not None:
            self._link.cancel()
            await asyncio.wait([self._link], timeout=1)

    def _note_gap(self, cause: str) -> None:
        if not self._gap:
            log.warning("bus_unavailable", cause=cause)
        self._gap = True

    async def _stay_linked(self, servers: list[str], subject: str, on_back: Callable[[], None]) -> None:
        from nats.aio.client import Client
        from nats.aio.msg import Msg

        async def receive(received: Msg) -> None:
            try:
                self._deliver(self._shape.validate_json(received.data))
            except ValidationError:
                log.warning("bus_message_unreadable")

        async def lost(error: Exception | None = None) -> None:
            self.connected = client.is_connected
            self._note_gap(type(error).__name__ if error else "disconnected")

        async def back() -> None:
            self.connected = True
            self._first_linked.set()
            if self._gap:
                self._gap = False
                log.info("bus_back")
                on_back()

        while True:
            client = Client()
            try:
                await client.connect(
                    servers,
                    no_echo=True,
                    max_reconnect_attempts=-1,
                    reconnect_time_wait=RECONNECT_SECONDS,  # type: ignore[arg-type]
                    ping_interval=5,
                    error_cb=lost,
                    disconnected_cb=lost,
                    reconnected_cb=back,
                )
                await client.subscribe(subject, cb=receive)
                await client.flush()
                await back()
                while not client.is_closed:
                    try:
                        async with asyncio.timeout(RECONNECT_SECONDS):
                            payload = await self._outbox.get()
                    except TimeoutError:
                        continue
                    await client.publish(subject, payload)
            except Exception as error:
                await lost(error)
            finally:
                self.connected = False
                self._gap = True
                if client.is_connected or client.is_reconnecting:
                    await client.close()
            await asyncio.sleep(RECONNECT_SECONDS)


def check_url(url: str) -> None:
    """Refuse a bus that could never work. One that is merely down is waited for."""
    for server in url.split(","):
        try:
            parts = urlsplit(server)
            usable = parts.scheme in ("nats", "tls") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable:
            raise InputError("--bus must be a NATS address, such as nats://127.0.0.1:4222")
    try:
        import nats  # noqa: F401
    except ImportError:
        raise InputError(
            '--bus needs the NATS client: in the checkout, run pip install ".[cluster]"'
        ) from None
