"""What holds for every HTTP request: its origin, the size of its body, and the headers of its answer."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from baccarat.errors import Refused
from baccarat.web.node import Node

MAX_BODY_BYTES = 16 * 1024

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


class Guard:
    def __init__(self, app: ASGIApp, node: Node) -> None:
        self._app = app
        self._node = node

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                answer = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    answer.setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        peer = scope["client"][0] if scope.get("client") else ""
        joined = {name: ",".join(headers.getlist(name)) for name in headers}
        visit = self._node.site.visit(peer, joined, self._node.public_key)
        scope["visit"] = visit
        try:
            if scope["method"] not in ("GET", "HEAD", "OPTIONS"):
                visit.require_own_origin()
            receive = await _with_body_read(receive)
        except Refused as refusal:
            await failure(refusal)(scope, receive, send_with_headers)
        else:
            await self._app(scope, receive, send_with_headers)


async def _with_body_read(receive: Receive) -> Receive:
    body = b""
    while True:
        message = await receive()
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            raise Refused("too_large", f"A request's body has at most {MAX_BODY_BYTES} bytes.", 413)
        if not message.get("more_body"):
            break
    unread = [{**message, "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
