"""What a host's monitoring is told: metrics, readiness and the log."""

import json
import re
import sqlite3
import time
from contextlib import closing
from datetime import datetime

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from tests.support.process import ROOT, wait_for


@pytest.fixture(scope="module")
def server(serve_for_module):
    ids = ("counted", "locked", "logged")
    return serve_for_module({"tables": [{"id": id, "betting_seconds": 600} for id in ids]})


def families(server):
    return list(text_string_to_metric_families(server.get("/metrics").text))


def metric(server, name, **labels):
    samples = (sample for family in families(server) for sample in family.samples)
    return sum(one.value for one in samples if (one.name, one.labels) == (f"baccarat_{name}", labels))


def log_of(server):
    """Whatever follows the greeting is the log, and all of it must be JSON."""
    return [json.loads(line) for line in server.output.rpartition("Ctrl+C")[2].splitlines()[1:] if line]


def test_metrics_count_sockets_bets_and_rounds(server):
    names = ("sockets", "bet_latency_seconds_count", "rounds_total")
    before = [metric(server, name) for name in names]
    with server.connect(server.guest(), "counted") as seat, server.connect(None, "counted"):
        round = seat.place({"tie": 100})["round"]
        assert seat.bet(round, {"tie": 1}, revision=2)["code"] == "invalid_stake"
        seat.send("deal", round=round)
        seat.until("payout")
        assert [metric(server, name) - was for name, was in zip(names, before, strict=True)] == [2, 2, 1]
    wait_for(lambda: metric(server, "sockets") == before[0], "the sockets to be counted out")
    assert metric(server, "bet_latency_seconds_sum") > 0
    assert metric(server, "tables_dealt") == 3


def test_a_flood_is_counted(server):
    flood = server.connect(None, "counted")
    with pytest.raises(ConnectionClosed):
        for _ in range(1000):
            flood.send("ping")
        flood.until("nothing")
    assert metric(server, "sockets_dropped_total", reason="flood") == 1


def test_a_frozen_event_loop_shows_as_lag(server):
    def late():
        return metric(server, "event_loop_lag_seconds_sum")

    before = late()
    server.freeze()
    time.sleep(1)
    server.thaw()
    wait_for(lambda: late() - before > 0.8, "the lag to be recorded")
    assert metric(server, "event_loop_lag_seconds_bucket", le="0.5") < metric(
        server, "event_loop_lag_seconds_bucket", le="+Inf"
    )


def test_a_server_that_can_read_but_not_write_is_alive_and_not_ready(server):
    def health():
        return server.get("/healthz").status_code, server.get("/readyz").status_code

    assert (health(), metric(server, "database_up")) == ((200, 200), 1)
    with closing(sqlite3.connect(server.folder / "table.db", timeout=60)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        assert server.post("/api/guests", json={"name": "Late"}).status_code == 503
        assert server.get("/api/tables/locked/rounds").status_code == 200
        assert (health(), metric(server, "database_up")) == ((200, 503), 0)
        assert server.get("/readyz").json()["code"] == "unavailable"
    wait_for(lambda: health() == (200, 200), "readiness to come back by itself")
    told = [(line["level"], line["event"]) for line in log_of(server)]
    assert told.index(("warning", "database_unavailable")) < told.index(("info", "database_back"))


def test_the_log_is_json_and_neither_it_nor_the_metrics_hold_a_secret(server):
    ada = server.guest("Ada Unmistakable")
    seat = server.connect(ada, "logged", key="unmistakable-key")
    round = seat.place({"tie": 100})["round"]
    seat.send("new_shoe", shoe=seat.seen("betting_opened")[-1]["shoe"])
    seat.send("deal", round=round)
    shoe = seat.until("shoe_revealed")["shoe"]
    seat.until("betting_opened")
    server.get("/api/tables/nowhere?key=unmistakable-key", ada)

    lines = log_of(server)
    assert all(line["level"] and datetime.fromisoformat(line["timestamp"]).tzinfo for line in lines)
    revealed = {"event": "shoe_revealed", "table": "logged", "shoe": shoe, "ended": "requested"}
    assert any(revealed.items() <= line.items() for line in lines)
    # Seeds, seals, tokens and the signing key are all 64 hex digits.
    for public in (json.dumps(lines), server.get("/metrics").text):
        assert not re.search("[0-9a-f]{64}|unmistakable", public, re.IGNORECASE)


def test_the_docs_list_every_metric_and_every_event_of_the_log(server):
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    typed = re.findall(r"# TYPE (baccarat_\w+)", server.get("/metrics").text)
    assert set(re.findall(r"^\| `(baccarat_\w+)`", page, re.MULTILINE)) == {
        name for name in typed if not name.endswith("_created")
    }
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "server").rglob("*.py"))
    events = set(re.findall(r'\blog\.(?:info|warning)\(\s*"(\w+)"', source))
    assert events and [event for event in events if f"`{event}`" not in page] == []
