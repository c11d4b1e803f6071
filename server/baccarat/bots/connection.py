"""A server's routes and sockets, as one player uses them. Both outlast an outage."""

import asyncio
import json
import random
import time
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from baccarat.errors import InputError, Refused
from baccarat.fairness.audit_file import MAX_AUDIT_BYTES
from baccarat.reading.files import read_at_most

Json = dict[str, Any]
Tell = Callable[[str], object]

BOT_OUTAGE_SECONDS = 600
_SILENCE_SECONDS = 30
_AGENT = "baccarat-table"


class _Outage:
    """Spaces out the attempts to reach a server, and gives up after `BOT_OUTAGE_SECONDS`."""

    def __init__(self, site: str, tell: Tell) -> None:
        self._site, self._tell = site, tell
        self._began, self._attempts = time.monotonic(), 0

    async def wait(self, cause: object) -> None:
        if not self._attempts:
            self._began = time.monotonic()
            self._tell(f"Reconnecting: {cause}")
        if time.monotonic() - self._began > BOT_OUTAGE_SECONDS:
            raise InputError(f"{self._site} has not answered for {BOT_OUTAGE_SECONDS} s: {cause}")
        self._attempts += 1
        await asyncio.sleep(min(0.1 * self._attempts, 3) * random.uniform(0.5, 1.5))


class Connection:
    """Until `token` is set the server is not known to exist, so a request is tried only once."""

    def __init__(self, site: str, key: str | None, tell: Tell) -> None:
        self.site, self.key, self.tell = site, key, tell
        self.token: str | None = None

    def address(self, *segments: str, **query: object) -> str:
        query |= {"key": self.key} if self.key else {}
        path = "/".join(quote(segment, safe="") for segment in segments)
        return f"{self.site}/{path}?{urlencode(query)}".removesuffix("?")

    async def api(self, *segments: str, body: Json | None = None, **query: object) -> Json:
        """GET a route, or POST `body` to it. A refusal is raised as `Refused`."""
        data = await self.fetch(self.address("api", *segments, **query), body)
        with suppress(ValueError):
            if isinstance(answer := json.loads(data), dict):
                return answer
        raise InputError(f"{self.site} does not answer as a baccarat table does")

    async def fetch(self, address: str, body: Json | None = None) -> bytes:
        outage = _Outage(self.site, self.tell)
        while True:
            try:
                return (await asyncio.to_thread(self._request, address, body))[1]
            except HTTPError as error:
                refusal = _refusal(error.code, error.read(4096))
                if not (self.token and _may_pass(error.code)):
                    raise refusal from None
                await outage.wait(refusal)
            except (OSError, HTTPException) as error:
                cause = getattr(error, "reason", error)
                if not self.token:
                    raise InputError(f"cannot reach {self.site}: {cause}") from error
                await outage.wait(cause)

    async def destination(self, *segments: str) -> str:
        """Return the address that a short link leads to, or the link itself if it leads nowhere."""
        try:
            return (await asyncio.to_thread(self._request, self.address(*segments), None))[0]
        except HTTPError as error:
            return error.url
        except (OSError, HTTPException) as error:
            raise InputError(f"cannot reach {self.site}: {getattr(error, 'reason', error)}") from error

    async def frames(self, *segments: str) -> AsyncGenerator[tuple[ClientConnection, Json], None]:
        """Yield each message of a socket, with the socket to answer on, and connect again when it drops."""
        address = self.address("ws", *segments).replace("http", "ws", 1)
        outage = _Outage(self.site, self.tell)
        while True:
            try:
                # The queue has no limit, so that a socket that waits its turn still answers pings.
                async with connect(
                    address,
                    additional_headers=self._credentials(),
                    user_agent_header=_AGENT,
                    close_timeout=1,
                    max_queue=None,
                ) as socket:
                    while True:
                        yield socket, json.loads(await socket.recv())
                        outage = _Outage(self.site, self.tell)
            except InvalidStatus as error:
                refusal = _refusal(error.response.status_code, bytes(error.response.body))
                if not _may_pass(refusal.status):
                    raise refusal from None
                await outage.wait(refusal)
            except (OSError, EOFError, WebSocketException) as error:
                await outage.wait(error)

    def _credentials(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def _request(self, address: str, body: Json | None) -> tuple[str, bytes]:
        data = None if body is None else json.dumps(body).encode()
        request = Request(address, data, {"User-Agent": _AGENT, "Content-Type": "application/json"})
        for name, value in self._credentials().items():
            request.add_unredirected_header(name, value)
        try:
            with urlopen(request, timeout=_SILENCE_SECONDS) as response:
                return response.url, read_at_most(response, MAX_AUDIT_BYTES)
        except UnicodeError as error:
            raise InputError(f"{self.site!r} has a character that does not belong in a link") from error


async def send(socket: ClientConnection, message: Json) -> None:
    """A message that is lost with its socket is sent again after the next snapshot."""
    with suppress(ConnectionClosed):
        await socket.send(json.dumps(message))


def _may_pass(status: int) -> bool:
    return status == 429 or status >= 500


def _refusal(status: int, body: bytes) -> Refused:
    with suppress(ValueError, TypeError, KeyError):
        failure = json.loads(body)
        return Refused(str(failure["code"]), str(failure["message"]), status)
    return Refused("failed", f"The server answered {status}.", status)
