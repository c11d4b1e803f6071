"""A crowd passes a few at a time, in order, and the event loop's other work goes on in between."""

import asyncio
import socket
from collections import Counter
from contextlib import ExitStack
from functools import partial
from urllib.parse import urlsplit

from baccarat.api.shared_work import SharedWork
from baccarat.live.turnstile import AT_ONCE, Turnstile

CROWD = 8 * AT_ONCE + 3


class Turns:
    """`count` is how many turns the event loop has had."""

    def __init__(self):
        self.count = 0
        self._turn()

    def _turn(self):
        self.count += 1
        asyncio.get_running_loop().call_soon(self._turn)


def test_a_turnstile_keeps_the_order_and_its_pace_even_when_one_fails():
    async def use():
        turnstile, turns, passed, failures, last = Turnstile(), Turns(), {}, [], asyncio.Event()
        asyncio.get_running_loop().set_exception_handler(lambda _, context: failures.append(context))

        def come(number):
            passed[number] = turns.count
            assert number != 2 * AT_ONCE

        for number in range(CROWD):
            turnstile.admit(partial(come, number))
        assert len(passed) == AT_ONCE
        turnstile.admit(last.set)
        await asyncio.wait_for(last.wait(), 10)
        assert list(passed) == list(range(CROWD))
        assert max(Counter(passed.values()).values()) == AT_ONCE
        assert len(failures) == 1
        assert turnstile.passes()

    asyncio.run(use())


def test_those_who_waited_for_shared_work_go_on_a_few_at_a_time():
    async def use():
        shared, turns = SharedWork(keep_seconds=0), Turns()

        async def ask():
            assert await shared.get("key", lambda: asyncio.sleep(0, "answer")) == "answer"
            return turns.count

        return Counter(await asyncio.gather(*(ask() for _ in range(CROWD))))

    assert max(asyncio.run(use()).values()) == AT_ONCE


def test_requests_that_arrive_in_one_instant_are_all_answered(serve):
    server = serve()
    address = urlsplit(server.url)
    ask = b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"
    upgrade = (
        b"GET /ws/tables/main HTTP/1.1\r\nHost: here\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: YmFjY2FyYXQtdGFibGUtMQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
    )

    def hear(client, ending):
        heard = b""
        while ending not in heard:
            heard += (more := client.recv(65536))
            assert more

    with ExitStack() as stack:
        connect = partial(socket.create_connection, (address.hostname, address.port), 30)
        clients = [stack.enter_context(connect()) for _ in range(CROWD)]
        for message, ending in (
            (ask, b'{"ok":true}'),
            (ask, b'{"ok":true}'),
            (upgrade, b'"snapshot"'),
            (b'\x81\x8f\0\0\0\0{"type":"ping"}', b'"pong"'),
        ):
            server.freeze()
            for client in clients:
                client.sendall(message)
            server.thaw()
            for client in clients:
                hear(client, ending)
        watcher = server.connect()
        watcher.until("crowd", watching=CROWD + 1)
        server.freeze()
    server.thaw()
    watcher.until("crowd", watching=1)
