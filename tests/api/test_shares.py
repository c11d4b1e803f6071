"""Rates, turns and shared work, in memory and on a clock that the test moves."""

import asyncio
import contextlib
import threading
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from baccarat.actions import play
from baccarat.actions import rates as rates_module
from baccarat.actions.rates import Rate, Rates
from baccarat.api.middleware import RequestChecks
from baccarat.api.shared_work import SharedWork
from baccarat.config import Config, Limits
from baccarat.errors import Refused
from baccarat.fair_pool import Asker, FairPool, asker
from baccarat.live.socket_limits import SocketLimits
from baccarat.live.visitor import Site
from baccarat.live.websocket import WebSocket


class Clock:
    now = 0

    def __call__(self):
        return self.now


def passes(act, *arguments):
    with contextlib.suppress(Refused):
        act(*arguments)
        return True
    return False


@given(st.lists(st.tuples(st.integers(0, 4), st.sampled_from("ab")), max_size=60))
def test_a_rate_is_a_moving_window_in_which_a_refusal_does_not_count(steps):
    clock, taken = Clock(), []
    rates = Rates(clock)
    for wait, key in steps:
        clock.now += wait
        rates.forget_the_quiet()
        recent = [other for at, other in taken if at > clock.now - 10]
        expected = recent.count(key) < 3 and len(recent) < 5
        assert passes(rates.take, Rate(key, 3, 10, ""), Rate("all", 5, 10, "")) == expected
        taken += [(clock.now, key)] * expected


def test_keys_are_forgotten_and_never_too_many(monkeypatch):
    monkeypatch.setattr(rates_module, "MAX_KEYS", 500)
    clock = Clock()
    rates = Rates(clock)
    for number in range(1000):
        rates.per_minute("tries", 1, str(number))
    assert len(rates) == 500
    clock.now = 30
    rates.per_minute("tries", 1, "late")
    clock.now = 60
    rates.forget_the_quiet()
    assert len(rates) == 1
    assert not passes(rates.per_minute, "tries", 1, "late")


def test_one_address_never_has_all_of_a_tables_chat():
    clock = Clock()
    rates = Rates(clock)
    for clock.now in range(0, 100, 10):
        assert sum(passes(rates.speak, "chat", "main", guest, "crowd") for guest in range(300)) == 30
        assert passes(rates.speak, "chat", "main", "Ada", "home")


def test_an_account_has_one_allowance_and_its_address_another():
    clock = Clock()
    limits = SocketLimits(Limits(), Rates(clock))
    assert sum(passes(limits.count_message, 0, f"address {n}", "bet") for n in range(300)) == 40
    assert sum(passes(limits.count_message, 1 + n % 500, "crowd", "bet") for n in range(5000)) == 4000
    assert passes(limits.count_message, 999, "crowd", "seed")
    assert passes(limits.count_message, 999, "home", "bet")
    clock.now = 2
    assert passes(limits.count_message, 0, "crowd", "bet")


def test_fresh_stacks_are_limited_for_an_account_and_for_an_address():
    queued = []
    writer = SimpleNamespace(submit=lambda *job: queued.append(job))
    services = SimpleNamespace(rates=Rates(Clock()), store=SimpleNamespace(write=writer))

    def ask(account, address):
        return passes(play.fresh_stack, services, account, address, 100, None)

    assert sum(ask(0, "home") for _ in range(100)) == 20
    assert sum(ask(guest, "crowd") for guest in range(1, 2000)) == 1000
    assert len(queued) == 1020


def test_one_address_has_few_changes_running_and_a_bounded_number_waiting():
    running, statuses = [], []

    async def use():
        release = asyncio.Event()

        async def app(scope, receive, send):
            running.append(scope["client"][0])
            await release.wait()

        async def receive():
            return {"type": "http.request"}

        async def send(message):
            statuses.append(message.get("status"))

        checks = RequestChecks(app, SimpleNamespace(config=Config(), public_key=""), Site())
        post = {"type": "http", "method": "POST", "path": "/", "headers": []}
        requests = asyncio.gather(
            *(
                checks(post | {"client": (address, 1)}, receive, send)
                for address in ["crowd"] * 2003 + ["home"]
            )
        )
        await asyncio.sleep(0)
        assert running == ["crowd"] * 16 + ["home"]
        release.set()
        await requests

    asyncio.run(use())
    assert (len(running), statuses.count(429)) == (2001, 3)


def test_connecting_in_a_loop_keeps_no_other_player_out():
    limits = SocketLimits(Limits(), Rates(Clock()))
    assert sum(passes(limits.admit_account, 0, "party", 0) for _ in range(3000)) == 100
    assert sum(passes(limits.admit_watcher, "party") for _ in range(3000)) == 2000
    assert all(passes(limits.admit_account, guest, "party", 0) for guest in range(1, 301))


def test_turns_go_round_the_visitors_and_abandoned_work_is_never_begun():
    ran, release = [], threading.Event()

    async def use():
        pool = FairPool(1, "test")

        def ask(address, token, work=None):
            asker.set(Asker(address, token))
            return asyncio.create_task(pool.run(work or (lambda: ran.append(token))))

        first = ask("party", "greedy", release.wait)
        abandoned = [ask("party", "gone") for _ in range(600)]
        wanted = [ask("party", "greedy") for _ in range(5)]
        wanted += [ask("party", "neighbour"), ask("home", "stranger")]
        await asyncio.sleep(0)
        for task in abandoned:
            task.cancel()
        release.set()
        await asyncio.gather(first, *wanted)
        with pytest.raises(ZeroDivisionError):
            await pool.run(lambda: 1 / 0)
        pool.close()

    asyncio.run(use())
    assert ran == ["stranger", "greedy", "neighbour"] + ["greedy"] * 4


def test_shared_work_stops_with_its_last_caller_and_starts_again_for_the_next():
    async def use():
        shared, runs = SharedWork(keep_seconds=60), []

        def work():
            runs.append(asyncio.get_running_loop().create_future())
            return runs[-1]

        callers = [asyncio.create_task(shared.get("key", work)) for _ in range(2)]
        await asyncio.sleep(0)
        for caller in callers:
            assert [run.cancelled() for run in runs] == [False]
            caller.cancel()
            await asyncio.wait([caller])
        assert runs[0].cancelled()
        later = asyncio.create_task(shared.get("key", work))
        await asyncio.sleep(0)
        runs[1].set_result("done")
        assert await later == await shared.get("key", work) == "done"

    asyncio.run(use())


def test_a_flood_in_one_read_is_closed_before_it_is_parsed():
    parsed = []

    class Transport(asyncio.Transport):
        write = write_eof = abort = set_write_buffer_limits = lambda *_: None
        get_extra_info = get_write_buffer_size = lambda *_: None
        is_closing = lambda _: False  # noqa: E731

    class Socket(WebSocket):
        def received(self, message, too_fast):
            pass

    async def use():
        socket = Socket(set(), messages_per_second=1)
        socket.connection_made(Transport())
        socket._acceptance = b""
        socket.accept(b"")
        socket._protocol.recv_frame = lambda frame: (
            parsed.append(frame),
            socket._protocol.events.append(frame),
        )
        socket.data_received(b"\x81\x80\0\0\0\0" * 40_000)
        return socket._protocol.close_sent.code

    assert asyncio.run(use()) == 1008
    assert len(parsed) == 512 // 6
