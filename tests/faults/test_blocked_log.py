"""A standard error that nobody reads."""

import contextlib
import json
import logging
import os
import socket

from baccarat.node import logs
from tests.support.server import Server


def fill(pipe):
    os.set_blocking(pipe, False)
    with contextlib.suppress(BlockingIOError):
        while True:
            os.write(pipe, b"\n" * 4096)
    os.set_blocking(pipe, True)


def block_standard_error():
    _, pipe = os.pipe()
    fill(pipe)
    os.dup2(pipe, 2)


def test_tables_deal_and_the_server_stops_while_its_log_is_blocked(tmp_path):
    server = Server(tmp_path)
    server.sabotage = block_standard_error
    with server:
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as visitor:
            # uvicorn logs a warning before it answers this.
            visitor.sendall(b"not HTTP\r\n\r\n")
            assert visitor.recv(100).startswith(b"HTTP/1.1 400")
        server.connect(server.guest()).play({"player": 100})
        assert server.terminate() == 0


def test_lines_past_the_limit_are_counted_and_the_rest_keep_their_order(monkeypatch):
    monkeypatch.setattr(logs, "MAX_LINES_WAITING", 10)
    monkeypatch.setattr(logs, "LAST_LINES_SECONDS", 0)
    reading, writing = os.pipe()
    fill(writing)
    handler = logs.BackgroundHandler(writing)
    handler.setFormatter(logging.Formatter('["%(message)s", %(lines)d]', defaults={"lines": 0}))
    for number in range(100):
        handler.handle(logging.makeLogRecord({"msg": str(number)}))
    handler.finish()
    written, dropped = [], 0
    with os.fdopen(reading) as pipe:
        lines = (json.loads(line) for line in pipe if line.strip())
        while len(written) + dropped < 100:
            event, count = next(lines)
            dropped += count
            written += [] if event == "log_lines_dropped" else [int(event)]
    os.close(writing)
    assert len(written) + dropped == 100
    assert written == sorted(written)
    assert len(written) in (10, 11)
