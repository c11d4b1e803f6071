"""The checks on every HTTP request's origin, size and number at once, and the headers of every answer."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from baccarat.actions.rates import too_many
from baccarat.actions.services import Services
from baccarat.errors import Refused
from baccarat.fair_pool import Asker, asker
from baccarat.live.visitor import Site, Visit

MAX_BODY_BYTES = 16 * 1024
MAX_HEADERS = 100
# This fits the longest name in DNS, with a port.
MAX_HOST_CHARACTERS = 260
# An address's other changes wait here, so that they do not queue for the database ahead of bets.
MAX_CHANGES_AT_ONCE = 16

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # A private table's key is in its address.
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}


def failure(refusal: Refused) -> JSONResponse:
    headers = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "60"}, 503: {"retry-after": "1"}}
    body = {"code": refusal.code, "message": refusal.message.encode(errors="replace").decode()}
    return JSONResponse(body, refusal.status, headers.get(refusal.status))


@dataclass
class _Requests:
    """`count` is how many requests one address has in progress."""

    count: int = 0
    changes: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(MAX_CHANGES_AT_ONCE))


class RequestChecks:
    def __init__(self, app: ASGIApp, services: Services, site: Site) -> None:
        self._app = app
        self._site = site
        self._public_key = services.public_key
        self._most_at_once = services.config.limits.connections_per_address
        self._in_progress: defaultdict[str, _Requests] = defaultdict(_Requests)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    answer.setdefault(name, value)
            await send(message)

        scope["path"] = self._site.without_root(scope["path"])
        try:
            scope["visit"] = visit = self._visit(scope)
            if scope["method"] not in ("GET", "HEAD", "OPTIONS"):
                visit.require_own_origin()
            if (body := await _read_body(receive)) is None:
                return
            requests = self._in_progress[visit.address]
            if requests.count >= self._most_at_once:
                raise too_many(f"One address may have {self._most_at_once} requests in progress.")
        except Refused as refusal:
            await failure(refusal)(scope, receive, send_with_headers)
            return
        asker.set(Asker(visit.address, visit.token))
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        requests.count += 1
        try:
            if scope["method"] in ("GET", "HEAD"):
                await self._read(scope, replay, send_with_headers, gone=receive)
            else:
                async with requests.changes:
                    await self._app(scope, replay, send_with_headers)
        finally:
            requests.count -= 1
            if not requests.count:
                del self._in_progress[visit.address]

    def _visit(self, scope: Scope) -> Visit:
        headers = Headers(scope=scope)
        if len(headers) > MAX_HEADERS:
            raise Refused("too_large", f"A request has at most {MAX_HEADERS} headers.", 431)
        if len(headers.get("host", "")) > MAX_HOST_CHARACTERS:
            raise Refused("malformed", f"The Host header has at most {MAX_HOST_CHARACTERS} characters.")
        peer = scope["client"][0] if scope.get("client") else ""
        joined = {name: ",".join(headers.getlist(name)) for name in headers}
        return self._site.visit(peer, joined, self._public_key)

    async def _read(self, scope: Scope, receive: Receive, send: Send, gone: Receive) -> None:
        """A read stops when its visitor has gone. A change may not, since it has still to be announced."""

        async def stop_when_gone() -> None:
            await gone()
            deadline.reschedule(0)

        async def send_and_note_end(message: Message) -> None:
            # `gone` also returns once the answer is whole.
            if message["type"] == "http.response.body" and not message.get("more_body"):
                watching.cancel()
            await send(message)

        try:
            async with asyncio.timeout(None) as deadline:
                watching = asyncio.create_task(stop_when_gone())
                try:
                    await self._app(scope, receive, send_and_note_end)
                finally:
                    watching.cancel()
        except TimeoutError:
            if not deadline.expired():
                raise


async def _read_body(receive: Receive) -> bytes | None:
    """Return None if the visitor left before the body ended."""
    body: bytes = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message.get("body", b""))
        if len(body) > MAX_BODY_BYTES:
            raise Refused("too_large", f"A request's body has at most {MAX_BODY_BYTES} bytes.", 413)
        if not message.get("more_body"):
            return body
    return None
