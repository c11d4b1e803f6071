from datetime import UTC, datetime

import pytest
from sqlalchemy import text

from baccarat.config import TableSettings
from baccarat.errors import Unavailable
from baccarat.store.db.database import Database
from baccarat.store.host import host_log
from baccarat.store.play import tables
from baccarat.store.queries import reports


def test_the_report_splits_days_at_the_hosts_midnight(house):
    table, player = house.table(), house.guest()
    for day, hour, stake in ((1, 23, 100), (2, 1, 200), (2, 17, 400)):
        house.now = int(datetime(2030, 3, day, hour, tzinfo=UTC).timestamp() * 1000)
        table.until("betting_opened")
        table.bet(player, {"player": stake})
        table.until("round_settled")

    def handle(days, offset):
        return [
            (one.day, one.handle)
            for one in house.read(reports.by_table_and_day, days, offset, house.now).items
        ]

    assert handle(30, 0) == [("2030-03-02", 600), ("2030-03-01", 100)]
    assert handle(30, 480) == [("2030-03-03", 400), ("2030-03-02", 300)]
    assert handle(1, -300) == [("2030-03-02", 400)]


def test_an_edit_to_the_config_file_is_logged_and_no_line_can_be_changed(house):
    for tie_pays in (8, 9, 9):
        house.write(tables.apply_config, [TableSettings(id="main", tie_pays=tie_pays)])
    for tampering in ("UPDATE host_log SET action = 'grant'", "DELETE FROM host_log"):
        with pytest.raises(Unavailable) as refusal, house.database.writing() as connection:
            connection.execute(text(tampering))
        assert "append-only" in refusal.value.cause
    (line,) = house.read(host_log.page, None, None, 50).items
    assert (line.action, line.table, line.details) == ("edit_table", "main", {"tie_pays": 9})


def test_the_console_finds_wrong_books(casino):
    guest, database = casino.guest(), Database(casino.database)

    def add(amount):
        with database.writing() as connection:
            forgery = text(
                "UPDATE wallets SET balance = balance + :amount "
                "WHERE player = (SELECT key FROM players WHERE id = :id)"
            )
            connection.execute(forgery, {"amount": amount, "id": guest.id})

    add(1)
    books = casino.host.do("GET", "/books")
    add(-1)
    database.close()
    assert not books["ok"]
    assert guest.id in books["problems"][0]
    assert casino.host.do("GET", "/books") == {"ok": True, "problems": []}
