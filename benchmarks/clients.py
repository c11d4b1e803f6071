"""The load's side of a connection, kept light, since it shares the machine with what it measures."""

import asyncio
import json
import random
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection
from typing import cast

from benchmarks.processes import PATIENCE_SECONDS
from benchmarks.report import Broken, require

_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
# A browser's many headers are part of what a request costs.
_HEADERS = (
    "Host: 127.0.0.1\r\nAccept-Encoding: gzip, deflate\r\nAccept-Language: en-US,en;q=0.9\r\n"
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0 Mobile\r\n"
)
_UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nOrigin: http://127.0.0.1\r\nPragma: no-cache\r\n"
    "Cache-Control: no-cache\r\nSec-WebSocket-Key: YmFjY2FyYXQtdGFibGUtMQ==\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits\r\n"
)
_SIGN_UPS_AT_ONCE = 16
PING_SECONDS = 4
# The page gives up on a handshake after this long. Its waits between tries double, within these bounds.
HANDSHAKE_SECONDS = 7
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.4, 6


def request(path: str, token: str | None, headers: str) -> bytes:
    cookie = f"Cookie: baccarat_token={token}\r\n" if token else ""
    return f"GET {path} HTTP/1.1\r\n{_HEADERS}{headers}{cookie}\r\n".encode()


class Socket(asyncio.Protocol):
    """A WebSocket client for whole, short text frames. The subclass says what a message means."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token
        self.open = False
        self._unread = b""
        self._transport: asyncio.Transport | None = None

    def heard(self, message: bytes) -> None:
        raise NotImplementedError

    def answered(self, answer: bytes) -> None:
        require(answer.startswith(b"HTTP/1.1 101"), f"a socket was refused: {answer!r}")
        self.open = True

    async def connect(self, port: int, path: str) -> None:
        self.close()
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        assert self._transport is not None
        self._transport.write(request(path, self.token, _UPGRADE))

    def send(self, message: bytes, kind: int = _TEXT) -> None:
        if self._transport is not None and not self._transport.is_closing():
            size = len(message)
            length = (0x80 | size).to_bytes(1) if size < 126 else b"\xfe" + size.to_bytes(2)
            # A mask of zeros costs the server as much as any other, and the load nothing.
            self._transport.write(kind.to_bytes(1) + length + bytes(4) + message)

    def close(self) -> None:
        if self._transport is not None:
            self._transport.set_protocol(asyncio.Protocol())
            self._transport.close()
        self._transport, self._unread, self.open = None, b"", False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._transport, self.open = None, False

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self.open:
            _, ended, rest = data.partition(b"\r\n\r\n")
            if not ended:
                self._unread = data
                return
            self.answered(data)
            if not self.open:
                return
            data = rest
        while len(data) - at >= 2:
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            if data[at] == _TEXT:
                self.heard(data[start : start + size])
            elif data[at] == _PING:
                self.send(data[start : start + size], _PONG)
            at = start + size
        self._unread = data[at:]


class LastingSocket(Socket):
    """A socket that comes back by itself, as the page's does. `drops` counts the times that it had to."""

    def __init__(self, token: str) -> None:
        super().__init__(token)
        self.drops = 0
        self._changed = asyncio.Event()
        self._staying: asyncio.Task[None] | None = None

    def stay(self, ports: Sequence[int], path: str) -> None:
        """Each try goes to any of `ports`, which the caller keeps up to date as a proxy would."""
        self.leave()
        self._staying = asyncio.create_task(self._stay(ports, path))

    def leave(self) -> None:
        if self._staying is not None:
            self._staying.cancel()
        self.close()

    def answered(self, answer: bytes) -> None:
        if not answer.startswith(b"HTTP/1.1 503"):
            super().answered(answer)
        self._changed.set()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._changed.set()

    async def _stay(self, ports: Sequence[int], path: str) -> None:
        wait = _FIRST_RETRY_SECONDS
        while True:
            self._changed.clear()
            with suppress(OSError):
                async with asyncio.timeout(HANDSHAKE_SECONDS):
                    await self.connect(random.choice(ports), path)
                    await self._changed.wait()
            while self.open:
                wait = _FIRST_RETRY_SECONDS
                self._changed.clear()
                await self._changed.wait()
            self.close()
            self.drops += 1
            await asyncio.sleep(wait * random.uniform(0.5, 1))
            wait = min(2 * wait, _LONGEST_RETRY_SECONDS)


async def keep_pinging(sockets: Sequence[Socket]) -> None:
    """Each socket pings as often as the page does, at a moment of its own."""
    await asyncio.sleep(random.uniform(0, PING_SECONDS))
    turns = min(len(sockets), 1000)
    while True:
        for turn in range(turns):
            for socket in sockets[turn::turns]:
                if socket.open:
                    socket.send(b'{"type":"ping"}')
            await asyncio.sleep(PING_SECONDS / turns)


async def until(condition: Callable[[], object], what: str) -> None:
    """Times are taken where messages arrive, so the pace of this loop is in no figure."""
    loop = asyncio.get_running_loop()
    began = loop.time()
    while not condition():
        waited = loop.time() - began
        if waited > PATIENCE_SECONDS:
            raise Broken(f"waited {PATIENCE_SECONDS} s for {what}")
        await asyncio.sleep(min(0.002 + waited / 10, 0.1))


def fetch(
    connection: HTTPConnection, path: str, token: str = "", body: object = None, method: str = "POST"
) -> bytes:
    """A route's answer. With a `body`, the request has `method`."""
    headers = {"content-type": "application/json"} | ({"authorization": f"Bearer {token}"} if token else {})
    sent = None if body is None else json.dumps(body).encode()
    connection.request(method if sent else "GET", path, sent, headers)
    answer = connection.getresponse()
    content = answer.read()
    require(answer.status < 300, f"{path} answered {answer.status}: {content[:200]!r}")
    return content


def http(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS))


def download(port: int, path: str) -> bytes:
    with http(port) as connection:
        return fetch(connection, path)


async def sign_up(port: int, guests: int) -> list[str]:
    """The tokens of new guests."""

    def some(numbers: Sequence[int]) -> list[str]:
        with http(port) as connection:
            answers = [fetch(connection, "/api/guests", body={"name": f"Guest {n}"}) for n in numbers]
        return [json.loads(answer)["token"] for answer in answers]

    shares = [range(first, guests, _SIGN_UPS_AT_ONCE) for first in range(min(guests, _SIGN_UPS_AT_ONCE))]
    made = await asyncio.gather(*(asyncio.to_thread(some, share) for share in shares))
    return [token for tokens in made for token in tokens]
