"""The load's side of a connection, kept light, since it shares the machine with what it measures."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import closing
from http.client import HTTPConnection
from typing import cast

from benchmarks.processes import PATIENCE_SECONDS
from benchmarks.report import Broken, require

_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
_HANDSHAKE = (
    "GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: YmFjY2FyYXQtdGFibGUtMQ==\r\nSec-WebSocket-Version: 13\r\n{credentials}\r\n"
)
_SIGN_UPS_AT_ONCE = 16


class Socket(asyncio.Protocol):
    """A WebSocket client for whole, short text frames. The subclass says what a message means."""

    def __init__(self, token: str | None = None) -> None:
        self.token = token
        self.open = False
        self._unread = b""
        self._transport: asyncio.Transport | None = None

    def heard(self, message: bytes) -> None:
        raise NotImplementedError

    async def connect(self, port: int, path: str) -> None:
        self.close()
        await asyncio.get_running_loop().create_connection(lambda: self, "127.0.0.1", port)
        credentials = f"Authorization: Bearer {self.token}\r\n" if self.token else ""
        assert self._transport is not None
        self._transport.write(_HANDSHAKE.format(path=path, credentials=credentials).encode())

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
            answer, ended, rest = data.partition(b"\r\n\r\n")
            if not ended:
                self._unread = data
                return
            require(answer.startswith(b"HTTP/1.1 101"), f"a socket was refused: {data!r}")
            data, self.open = rest, True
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
