"""A WebSocket as uvicorn hands it over: frames in and out, with no task and no queue of its own.

uvicorn's middleware never sees these connections, so keepalive and every limit are kept here.
"""

import asyncio
import logging
import time
from collections.abc import Mapping
from typing import Any, cast

from pydantic import BaseModel
from pydantic_core import to_json
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Protocol, Side
from websockets.server import ServerProtocol

from baccarat import metrics
from baccarat.errors import Refused
from baccarat.live.viewer import NO_DESCRIPTOR
from baccarat.protocol.api import Failure

MAX_MESSAGE_BYTES = 4096
MAX_UNSENT_BYTES = 256 * 1024
PING_SECONDS = 20
MAX_PINGS_UNANSWERED = 3
CLOSING_SECONDS = 2
# One read can hold tens of thousands of frames. The flood limit is applied after each slice of it.
MAX_BYTES_PARSED_AT_ONCE = 512
WEBSOCKET_VERSION = "13"

_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_VERSION_HEADER = "Sec-WebSocket-Version"
_LOGGER = logging.getLogger("websockets.server")


def frame(payload: bytes) -> bytes:
    """Build a text frame from the server. It is unmasked, so the same bytes serve every socket."""
    size = len(payload)
    if size < 126:
        return b"\x81" + size.to_bytes(1) + payload
    if size < 65536:
        return b"\x81\x7e" + size.to_bytes(2) + payload
    return b"\x81\x7f" + size.to_bytes(8) + payload


def frame_of(message: BaseModel) -> bytes:
    return frame(to_json(message))


class WebSocket(asyncio.Protocol):
    """A subclass says what a handshake and a message mean.

    `descriptor` is the socket's own only while it is open, unencrypted and has nothing buffered.
    """

    __slots__ = (
        "_acceptance",
        "_allowance",
        "_connections",
        "_counted_at",
        "_fileno",
        "_fragments",
        "_open",
        "_per_second",
        "_pings",
        "_protocol",
        "_transport",
        "descriptor",
    )

    def __init__(self, connections: set[Any], messages_per_second: int) -> None:
        self._stop_writing()
        self._connections = connections
        self._per_second = messages_per_second
        self._allowance = 2.0 * messages_per_second
        self._counted_at = 0.0
        self._pings = 0
        self._acceptance: bytes | None = None
        self._protocol: Protocol | None = None
        self._fragments: Frame | None = None

    def requested(self, request: Request, peer: str) -> None:
        """Answer a valid handshake, now or later, with `accept` or `refuse`."""
        raise NotImplementedError

    def received(self, message: bytes | None, too_fast: bool) -> None:
        """Handle a text message. A binary message is given as None."""
        raise NotImplementedError

    @property
    def gone(self) -> bool:
        return self._transport.is_closing()

    def write(self, frames: bytes) -> None:
        """Send finished frames. This does nothing before the socket opens or after it closes."""
        if self._open:
            try:
                self._transport.write(frames)
            except RuntimeError:
                # A transport that has failed may refuse a write before it calls `connection_lost`.
                self._stop_writing()
        if self._open:
            self.descriptor = NO_DESCRIPTOR if self._transport.get_write_buffer_size() else self._fileno

    def accept(self, first_frame: bytes) -> None:
        assert self._acceptance is not None
        self._protocol = Protocol(Side.SERVER, max_size=MAX_MESSAGE_BYTES, logger=_LOGGER)
        self._open = True
        self.write(self._acceptance + first_frame)
        self._acceptance = None

    def refuse(self, refusal: Refused, headers: Mapping[str, str] = {}) -> None:
        if not self.gone:
            body = Failure(code=refusal.code, message=refusal.message).model_dump_json()
            response = ServerProtocol(logger=_LOGGER).reject(refusal.status, body)
            del response.headers["Content-Type"]
            response.headers.update({"Content-Type": "application/json", **headers})
            self._transport.write(response.serialize())
            self._transport.close()

    def close(self, code: int, reason: str) -> None:
        if self._protocol is None:
            self.refuse(Refused("unavailable", reason, 503))
        elif self._open:
            self._protocol.fail(code, reason)
            self._flush(self._protocol)

    def keep_alive(self) -> None:
        """Send a ping, or drop a socket that has long been silent. Call this every `PING_SECONDS`."""
        if self._pings >= MAX_PINGS_UNANSWERED:
            self._drop("silent")
        self._pings += 1
        self.write(_PING)

    # The event loop calls the methods below.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(MAX_UNSENT_BYTES)
        self._connections.add(self)
        socket = None if transport.get_extra_info("sslcontext") else transport.get_extra_info("socket")
        self._fileno: int = socket.fileno() if socket else NO_DESCRIPTOR

    def connection_lost(self, exc: Exception | None) -> None:
        # The event loop closes the descriptor after this call, and its number is then free for another.
        self._stop_writing()
        self._connections.discard(self)
        if self._protocol is not None:
            # A protocol and its parser refer to each other.
            self._protocol.parser.close()

    def eof_received(self) -> bool:
        self._stop_writing()
        return False

    def pause_writing(self) -> None:
        self._drop("slow")

    def data_received(self, data: bytes) -> None:
        protocol = self._protocol
        if protocol is None:
            self._shake_hands(data)
            return
        self._pings = 0
        for start in range(0, len(data), MAX_BYTES_PARSED_AT_ONCE):
            if not self._open:
                break
            protocol.receive_data(data[start : start + MAX_BYTES_PARSED_AT_ONCE])
            for event in protocol.events_received():
                if self._open:
                    self._take(cast(Frame, event))
            if protocol.writes:
                self._flush(protocol)

    # uvicorn calls the two methods below.

    def retire(self, within: float) -> None:
        self.shutdown()

    def shutdown(self) -> None:
        self.close(CloseCode.SERVICE_RESTART, "The server is restarting.")

    def _shake_hands(self, data: bytes) -> None:
        if self._acceptance is not None:
            # A client may send nothing until its handshake has been answered.
            self._transport.abort()
            return
        handshake = ServerProtocol(logger=_LOGGER)
        handshake.receive_data(data)
        handshake.parser.close()
        request = next(iter(handshake.events_received()), None)
        if isinstance(request, Request) and request.headers.get_all(_VERSION_HEADER) != [WEBSOCKET_VERSION]:
            refusal = Refused("malformed", f"This server speaks version {WEBSOCKET_VERSION} of WebSocket.")
            self.refuse(refusal, {_VERSION_HEADER: WEBSOCKET_VERSION})
            return
        response = handshake.accept(request) if isinstance(request, Request) else None
        if response is None or response.status_code != 101:
            self.refuse(Refused("malformed", "That is not a WebSocket handshake."))
            return
        self._acceptance = response.serialize()
        peer = self._transport.get_extra_info("peername")
        self.requested(cast(Request, request), peer[0] if peer else "")

    def _take(self, piece: Frame) -> None:
        now, burst = time.monotonic(), 2 * self._per_second
        self._allowance = min(burst, self._allowance + (now - self._counted_at) * self._per_second) - 1
        self._counted_at = now
        if self._allowance < -2 * burst:
            metrics.dropped.labels("flood").inc()
            self.close(CloseCode.POLICY_VIOLATION, "Too many messages.")
            return
        if piece.opcode is Opcode.CONT and self._fragments is not None:
            piece = Frame(self._fragments.opcode, bytes(self._fragments.data) + piece.data, piece.fin)
        if piece.opcode is Opcode.TEXT or piece.opcode is Opcode.BINARY:
            self._fragments = None if piece.fin else piece
            if piece.fin:
                self._take_message(piece)

    def _take_message(self, whole: Frame) -> None:
        text = bytes(whole.data) if whole.opcode is Opcode.TEXT else None
        if text is not None and not text.isascii():
            try:
                text.decode()
            except UnicodeDecodeError:
                self.close(CloseCode.INVALID_DATA, "A text frame must be UTF-8.")
                return
        self.received(text, self._allowance < 0)

    def _flush(self, protocol: Protocol) -> None:
        for data in protocol.data_to_send():
            if data:
                self.write(data)
            elif not self.gone:
                # Closing outright with data still unread would reset the connection, and lose the code.
                self._stop_writing()
                self._transport.write_eof()
                asyncio.get_running_loop().call_later(CLOSING_SECONDS, self._transport.abort)

    def _drop(self, reason: str) -> None:
        metrics.dropped.labels(reason).inc()
        self._stop_writing()
        self._transport.abort()

    def _stop_writing(self) -> None:
        self._open, self.descriptor = False, NO_DESCRIPTOR
