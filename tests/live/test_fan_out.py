"""Writing straight to descriptors, over real connections, on each event loop that the server can have."""

import asyncio
import datetime
import os
import socket
import ssl
import struct
import sys
from contextlib import asynccontextmanager

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519

from baccarat.live import fan_out
from baccarat.live.fan_out import write_to_all
from baccarat.live.viewer import NO_DESCRIPTOR
from baccarat.live.websocket import MAX_UNSENT_BYTES, WebSocket

pytestmark = [pytest.mark.anyio, pytest.mark.skipif(sys.platform == "win32", reason="it has no direct path")]

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: YmFjY2FyYXQtdGFibGUtMQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
MORE_THAN_THE_SYSTEM_TAKES = bytes(range(256)) * 800


@pytest.fixture(params=[False, True], ids=["asyncio", "uvloop"])
def anyio_backend(request):
    return "asyncio", {"use_uvloop": request.param}


class Served(WebSocket):
    """`written` is what went by way of the transport."""

    def __init__(self, opened):
        super().__init__(set(), messages_per_second=20)
        self.opened, self.written = opened, []
        self.lost = asyncio.get_running_loop().create_future()

    def requested(self, request, peer):
        self.accept(b"")
        self.written.clear()
        self.opened.put_nowait(self)

    def write(self, frames):
        self.written.append(frames)
        super().write(frames)

    def connection_lost(self, exc):
        super().connection_lost(exc)
        self.lost.set_result(self._fileno == NO_DESCRIPTOR or os.fstat(self._fileno))


@asynccontextmanager
async def connections(server_tls=None, client_tls=None):
    """Yield a function that connects, and returns the server's end, a reader and a writer."""
    opened, writers = asyncio.Queue(), []
    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 8192)
    address = listener.getsockname()

    async def connect():
        client = socket.socket()
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8192)
        client.connect(address)
        reader, writer = await asyncio.open_connection(
            sock=client, ssl=client_tls, server_hostname=client_tls and ""
        )
        writers.append(writer)
        writer.write(HANDSHAKE)
        await reader.readuntil(b"\r\n\r\n")
        return await opened.get(), reader, writer

    server = await asyncio.get_running_loop().create_server(
        lambda: Served(opened), sock=listener, ssl=server_tls
    )
    try:
        async with asyncio.timeout(30):
            yield connect
    finally:
        server.close()
        for writer in writers:
            writer.transport.abort()
        await asyncio.sleep(0)


def reset(writer):
    writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    writer.transport.abort()


async def test_sockets_with_nothing_buffered_are_written_to_directly():
    async with connections() as connect:
        pairs = [await connect() for _ in range(3)]
        write_to_all([served for served, _, _ in pairs], b"with \0 inside")
        for served, reader, _ in pairs:
            assert await reader.readexactly(13) == b"with \0 inside"
            assert served.written == []


async def test_the_rest_of_a_partial_write_comes_before_later_frames():
    async with connections() as connect:
        served, reader, _ = await connect()
        write_to_all([served], MORE_THAN_THE_SYSTEM_TAKES)
        assert 0 < len(served.written[0]) < len(MORE_THAN_THE_SYSTEM_TAKES)
        # Each read makes room in the system's buffer, where a direct write would jump the queue.
        heard, expected = b"", MORE_THAN_THE_SYSTEM_TAKES
        for count in range(100):
            heard += await reader.readexactly(2000)
            write_to_all([served], line := b"line %d" % count)
            expected += line
        assert heard + await reader.readexactly(len(expected) - len(heard)) == expected

        write_to_all([served], b"drained")
        served.written.clear()
        write_to_all([served], b" and direct")
        assert await reader.readexactly(18) == b"drained and direct"
        assert served.written == []


async def test_a_broadcast_waits_behind_a_buffered_reply():
    async with connections() as connect:
        served, reader, _ = await connect()
        served.write(MORE_THAN_THE_SYSTEM_TAKES)
        assert served.descriptor == NO_DESCRIPTOR
        write_to_all([served], b"after")
        assert await reader.readuntil(b"\xff") == bytes(range(256))
        assert (await reader.readexactly(len(MORE_THAN_THE_SYSTEM_TAKES) - 251)).endswith(b"\xffafter")


async def test_a_reader_that_stalls_is_dropped_and_the_others_miss_nothing():
    async with connections() as connect:
        (stalled, _, stalled_writer), (served, reader, _) = await connect(), await connect()
        stalled_writer.transport.pause_reading()
        for count in range(2 * MAX_UNSENT_BYTES // 4000):
            write_to_all([stalled, served], frames := bytes([count]) * 4000)
            assert await reader.readexactly(4000) == frames
        await stalled.lost


@pytest.mark.parametrize("noticed_by", ["a read", "a write"])
async def test_a_descriptor_is_given_up_before_its_number_can_be_used_again(noticed_by):
    async with connections() as connect:
        old, _, writer = await connect()
        number = old.descriptor
        if noticed_by == "a write":
            old._transport.pause_reading()
        reset(writer)
        while noticed_by == "a write" and not old.lost.done():
            write_to_all([old], b"to nobody")
            await asyncio.sleep(0)
        assert await old.lost, "the descriptor was still open when the loss was reported"

        ours, theirs = socket.socketpair()
        with ours, theirs:
            fcntl, taken = pytest.importorskip("fcntl"), number in (ours.fileno(), theirs.fileno())
            # A copy takes the lowest free number that is not below the one asked for.
            with socket.socket(fileno=fcntl.fcntl(ours, fcntl.F_DUPFD, number)) as copy:
                assert taken or copy.fileno() == number
                write_to_all([old], b"a private table's news")
                for sender, receiver in ((ours, theirs), (theirs, ours)):
                    sender.send(b"own")
                    assert receiver.recv(100) == b"own"


async def test_nothing_follows_a_close_frame():
    async with connections() as connect:
        served, reader, _ = await connect()
        served.close(1000, "")
        write_to_all([served], b"too late")
        assert await reader.read() == b"\x88\x02\x03\xe8"


async def test_an_encrypted_socket_is_never_written_to_directly(tmp_path):
    key, name, now = ed25519.Ed25519PrivateKey.generate(), "CN=here", datetime.datetime.now(datetime.UTC)
    subject = x509.Name.from_rfc4514_string(name)
    certificate = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now, now).sign(key, None)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "own.pem").write_bytes(private + certificate.public_bytes(pem))
    server, client = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    server.load_cert_chain(tmp_path / "own.pem")
    client.check_hostname, client.verify_mode = False, ssl.CERT_NONE
    async with connections(server, client) as connect:
        served, reader, _ = await connect()
        write_to_all([served], b"secret")
        assert await reader.readexactly(6) == b"secret"


async def test_where_there_is_no_direct_path_as_on_windows_the_transport_writes(monkeypatch):
    monkeypatch.setattr(fan_out, "_send", None)
    async with connections() as connect:
        served, reader, _ = await connect()
        write_to_all([served], b"news")
        assert (await reader.readexactly(4), served.written) == (b"news", [b"news"])
