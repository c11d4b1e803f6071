"""uvicorn's HTTP connection, with bounds on a request that is slow, unread or costly to parse."""

import asyncio
import weakref
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import h11
import structlog
from uvicorn.protocols.http.h11_impl import H11Protocol

from baccarat import metrics
from baccarat.actions.rates import Rates
from baccarat.config import Limits
from baccarat.errors import Refused
from baccarat.live.turnstile import Turnstile
from baccarat.live.visitor import Site
from baccarat.node.garbage import ShortPauses

MAX_REQUEST_SECONDS = 20
MAX_HEAD_BYTES = 32 * 1024
MAX_BODY_PIECES = 1000
MAX_PIPELINED_BYTES = 512 * 1024

Reason = Literal["unfinished", "unread", "crowded", "flood"]

log = structlog.get_logger()


class _Parser(h11.Connection):
    """h11 parses all that one read brings, so what would take it long is stopped first."""

    def __init__(self, owner: "HttpConnection") -> None:
        super().__init__(h11.SERVER, MAX_HEAD_BYTES)
        # A cycle would keep a closed connection until the garbage collector came by.
        self._owner = weakref.proxy(owner)
        self._pieces = 0

    def next_event(self) -> h11.Event | type[h11.NEED_DATA] | type[h11.PAUSED]:
        unparsed = b""
        if self.their_state is h11.IDLE:
            self._pieces, unparsed = 0, self.trailing_data[0]
        if self._pieces > MAX_BODY_PIECES or len(unparsed) > MAX_PIPELINED_BYTES:
            self._owner._cut("flood")
            return h11.NEED_DATA
        if len(unparsed) > MAX_HEAD_BYTES and unparsed.find(b"\r\n\r\n", 0, MAX_HEAD_BYTES) < 0:
            raise h11.RemoteProtocolError("the request's head is too long")
        event = super().next_event()
        self._pieces += isinstance(event, h11.Data)
        return event


class HttpConnection(H11Protocol):
    """This uses h11, since httptools drops the body of a request that offers HTTP/2, as Java's client does.

    `waiting` is shared by a server's connections. For each address it has those that owe a request, the
    oldest first.
    """

    def __init__(
        self,
        site: Site,
        limits: Limits,
        rates: Rates,
        turnstile: Turnstile,
        pauses: ShortPauses,
        waiting: dict[str, dict["HttpConnection", None]],
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.conn = _Parser(self)
        self._site = site
        self._limits = limits
        self._rates = rates
        self._turnstile = turnstile
        self._pauses = pauses
        self._waiting = waiting
        self._address: str | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._unsent = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._pauses.note_connection()
        peer = self.client[0] if self.client else ""
        # A proxy's connections are those of many visitors.
        if not self._site.trusts(peer):
            self._address = self._site.visit(peer, {}).address
        self._expect_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.conn.their_state is not h11.IDLE or self._turnstile.passes():
            super().data_received(data)
        else:
            self._unset_keepalive_if_required()
            self.transport.pause_reading()
            self._turnstile.admit(partial(self._go_on, data))

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._release()
        super().handle_websocket_upgrade(event)
        self._pauses.note_connection()

    def handle_events(self) -> None:
        super().handle_events()
        if not self._owes_request:
            self._stop_waiting()

    def on_response_complete(self) -> None:
        if self in self.connections:
            self._expect_request()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._unsent = 0
        super().resume_writing()

    @property
    def _owes_request(self) -> bool:
        return self.conn.their_state in (h11.IDLE, h11.SEND_BODY)

    def _go_on(self, data: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.resume_reading()
            try:
                super().data_received(data)
            except Exception:
                self.transport.abort()
                raise

    def _expect_request(self) -> None:
        self._release()
        self._unsent = 0
        self._alarm = self.loop.call_later(MAX_REQUEST_SECONDS, self._check)
        if self._address is not None:
            others = self._waiting.setdefault(self._address, {})
            others[self] = None
            # The oldest connection is cut, so that whoever shares the address can still get in.
            if len(others) > self._limits.connections_per_address:
                next(iter(others))._cut("crowded")

    def _check(self) -> None:
        before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
        if self._unsent and self._unsent == before:
            self._cut("unread")
        elif self._unsent or not self._owes_request:
            self._alarm = self.loop.call_later(MAX_REQUEST_SECONDS, self._check)
        elif self.conn.their_state is h11.IDLE and not self.conn.trailing_data[0]:
            # Browsers open connections that they never use, so this is not worth a line in the log.
            self.transport.abort()
        else:
            self._cut("unfinished")

    def _cut(self, reason: Reason) -> None:
        self._release()
        self.transport.abort()
        # uvicorn only hears of this on the loop's next turn, and a write before then would raise.
        if self.cycle is not None:
            self.cycle.disconnected = True
        metrics.requests_dropped.labels(reason).inc()
        with suppress(Refused):
            self._rates.per_minute("lines logged", 1, reason)
            log.warning("request_dropped", reason=reason)

    def _release(self) -> None:
        if self._alarm is not None:
            self._alarm.cancel()
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        if self._address in self._waiting:
            self._waiting[self._address].pop(self, None)
            if not self._waiting[self._address]:
                del self._waiting[self._address]
