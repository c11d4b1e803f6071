"""What a long collection has seen is left alone, and yet nothing is kept for ever."""

import gc
import sys
import weakref

import pytest

from baccarat.node import garbage
from tests.support.process import wait_for


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def short_pauses():
    thresholds, callbacks = gc.get_threshold(), list(gc.callbacks)
    garbage.ShortPauses().start()
    yield
    gc.callbacks[:] = callbacks
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def survivor():
    cycle = Cycle()
    gc.collect()
    return weakref.ref(cycle)


def test_the_survivors_of_a_short_collection_are_looked_at_again(short_pauses, monkeypatch):
    monkeypatch.setattr(garbage, "LONG_SECONDS", 3600)
    cycle = survivor()
    gc.collect()
    assert cycle() is None


def test_those_of_a_long_one_are_left_until_the_heap_has_grown(short_pauses, monkeypatch):
    monkeypatch.setattr(garbage, "LONG_SECONDS", 0)
    cycle = survivor()
    gc.collect()
    assert cycle() is not None
    grown = 2 * garbage.GROWTH * sys.getallocatedblocks()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: grown)
    gc.collect()
    assert cycle() is None
    cycle = survivor()
    gc.collect()
    assert cycle() is not None


def test_enough_connections_bring_a_collection_that_python_would_not_make():
    pauses, cycle = garbage.ShortPauses(), survivor()
    for _ in range(garbage.CONNECTIONS_A_COLLECTION):
        assert cycle() is not None
        pauses.note_connection()
    assert cycle() is None


# This server never collects garbage, and a gauge counts the objects of connections.
WITHOUT_A_COLLECTOR = """
import gc, runpy
from websockets.protocol import Protocol
from baccarat import metrics
from baccarat.live.table_socket import TableSocket
from baccarat.node.http_connection import HttpConnection
gc.disable()
gc.freeze = lambda: None
kinds = TableSocket, HttpConnection, Protocol
count = lambda: sum(issubclass(type(one), kinds) for one in gc.get_objects())
metrics.Gauge("connection_objects", "", registry=metrics.registry).set_function(count)
runpy.run_module("baccarat", run_name="__main__")
"""


def test_a_closed_connection_is_freed_without_the_collector(serve):
    server = serve(program=[sys.executable, "-c", WITHOUT_A_COLLECTOR])

    def objects():
        return float(server.get("/metrics").text.partition("\nconnection_objects ")[2].split()[0])

    sockets = [server.connect() for _ in range(10)]
    assert objects() > 20
    for socket in sockets:
        socket.close()
    wait_for(lambda: objects() == 1, "only the connection that asks to be left")
