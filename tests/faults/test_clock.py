"""The system's clock is set back. Only the server's view of it changes, never the machine's own."""

import time
from pathlib import Path

import pytest
from sqlalchemy import select, update

from baccarat.cli import backup, restore
from baccarat.store.db import leases
from baccarat.store.db.schema import nodes, players
from baccarat.store.host import host_access
from tests.support.house import House
from tests.support.server import Server

DAY_MS = 86_400_000


def follow_the_clock_file():
    real = time.time_ns
    time.time_ns = lambda: real() - len(list(Path().glob("back-*"))) * DAY_MS * 1_000_000


def postpone_leases(connection):
    connection.execute(update(nodes).values(expires_at=nodes.c.expires_at + DAY_MS))


class Clocked(Server):
    sabotage = staticmethod(follow_the_clock_file)
    days = 0

    def set_back_a_day(self):
        self.days += 1
        (self.folder / f"back-{self.days}").touch()


def test_every_phase_ends_though_the_clock_is_set_back_in_it(tmp_path):
    with Clocked(
        tmp_path, {"tables": [{"id": "main", "betting_seconds": 0.5, "card_seconds": 0.1}]}
    ) as server:
        player = server.connect(server.guest())
        began = player.snapshot["now"]
        for event in ("betting_opened", "betting_closed", "card", "round_settled"):
            player.until(event)
            server.set_back_a_day()
        # Whatever follows the answer was sent after the last change of the clock.
        player.send("ping")
        player.until("pong")
        player.until("betting_opened")
        # Times that are recorded follow the system's clock.
        assert round((began - player.until("betting_closed")["now"]) / DAY_MS) == server.days


def test_a_newcomers_countdown_is_no_longer_than_the_window(tmp_path):
    with Clocked(tmp_path, {"tables": [{"id": "main", "betting_seconds": 60}]}) as server:
        server.connect(server.guest()).until("betting_opened")
        server.set_back_a_day()
        seen = server.connect(server.guest()).snapshot
        assert 0 < seen["closes_at"] - seen["now"] <= 60_000


@pytest.mark.parametrize(
    ("slow", "crash_after", "next_event"),
    [("card_seconds", "betting_closed", "card"), ("result_seconds", "round_settled", "betting_opened")],
)
def test_a_round_goes_on_after_a_restart_on_an_earlier_clock(tmp_path, slow, crash_after, next_event):
    with Clocked(tmp_path, {"tables": [{"id": "main", "betting_seconds": 1, slow: 2}]}) as server:
        guest = server.guest()
        before = server.connect(guest).until(crash_after)
        server.kill()
        server.set_back_a_day()
        server.start()
        assert server.connect(guest).until(next_event)["now"] < before["now"]


@pytest.mark.parametrize("step", [leases.enrol, leases.renew])
def test_a_lease_from_before_the_databases_clock_was_set_back_is_no_longer_than_any(postgres_url, step):
    house = House(postgres_url)
    house.write(postpone_leases)
    house.write(step, "another node", False)
    until = house.read(
        lambda connection: connection.scalar(select(nodes.c.expires_at).where(nodes.c.id == house.node))
    )
    assert until <= time.time() * 1000 + leases.LEASE_MS + 1
    house.database.close()


def test_a_restore_waits_for_a_dead_node_no_longer_than_a_lease(postgres_url, tmp_path, monkeypatch):
    house = House(postgres_url)
    backup.command(tmp_path / "table.backup", postgres_url)
    house.guest()
    house.write(postpone_leases)
    monkeypatch.setattr(leases, "LEASE_MS", 100)
    restore.command(tmp_path / "table.backup", postgres_url, force=True)
    assert house.read(lambda connection: connection.execute(select(players)).all()) == []
    house.database.close()


def test_a_link_does_not_gain_the_time_that_the_clock_is_set_back(house):
    link, _ = house.write(host_access.new_link, house.now)
    assert house.write(host_access.use_link, link, house.now - DAY_MS) is None
    # Another node's clock may be a little behind.
    assert house.write(host_access.use_link, link, house.now - 5000)
