"""A page costs the same wherever it is. Work is counted by the database itself, and not timed."""

from sqlalchemy import text

from baccarat.rules.bets import Rules
from baccarat.store.db.database import is_sqlite
from baccarat.store.play import player_view
from baccarat.store.play.shoes import RULES
from baccarat.store.queries import history

ROUNDS = 10_000
ROUNDS_A_SHOE = 10
PAGE = 5

_COUNT = f"WITH RECURSIVE counted(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n < {ROUNDS - 1})"
# One table and its player fall quiet halfway, so the newest rows are all someone else's.
_TABLE = f"CASE WHEN n < {ROUNDS // 2} THEN 'quiet' ELSE 'busy' END"
_PLAYER = f"CASE WHEN n < {ROUNDS // 2} THEN CAST(:early AS bigint) ELSE :late END"
_FILL = (
    f"""INSERT INTO shoes (id, table_id, number, rules, server_seed, commitment, started_at, ended)
    SELECT 's' || (n / {ROUNDS_A_SHOE}), {_TABLE}, n + 1, :rules, '', '', n, 'closed'
    FROM counted WHERE n % {ROUNDS_A_SHOE} = 0""",
    f"""INSERT INTO rounds (key, id, table_id, shoe, number, position, seal, status, spots,
    min_bet, max_bet, max_side_bet, cards, settled_at)
    SELECT n + 1, 'r' || n, {_TABLE}, 's' || (n / {ROUNDS_A_SHOE}), n % {ROUNDS_A_SHOE} + 1, 5, '', 'settled',
    '[]', 100, 100, 100, '9H 2C KS 3D', n FROM counted""",
    f"""INSERT INTO bets (round, player, revision, stakes, stake)
    SELECT n + 1, {_PLAYER}, 1, '', 100 FROM counted""",
    f"""INSERT INTO ledger (at, kind, player, round, to_player, to_stakes, to_house, to_commission, to_bank,
    balance, balance_version, bets)
    SELECT n, 'settlement', {_PLAYER}, n + 1, 0, -100, 100, 0, 0, 0, n + 1, :bets FROM counted""",
)
_ROWS_READ = """SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
    WHERE relnamespace = CAST('public' AS regnamespace)"""


def fill(connection, early, late):
    values = {
        "early": early.key,
        "late": late.key,
        "rules": RULES.dump_json(Rules()).decode(),
        "bets": '[{"spot": "banker", "stake": 100, "returned": 0, "commission": 0}]',
    }
    for statement in _FILL:
        connection.execute(text(f"{_COUNT} {statement}"), values)
    if not is_sqlite(connection):
        # Autovacuum would, within a minute.
        connection.execute(text("ANALYZE"))


def work_of(connection, read, *arguments):
    """Rows and index entries read on PostgreSQL. On SQLite, tens of its machine's instructions."""
    if not is_sqlite(connection):
        before = connection.scalar(text(_ROWS_READ))
        assert read(connection, *arguments) is not None
        return connection.scalar(text(_ROWS_READ)) - before
    ticks = []
    driver = connection.connection.driver_connection
    driver.set_progress_handler(lambda: ticks.append(None), 10)
    assert read(connection, *arguments) is not None
    driver.set_progress_handler(None, 0)
    return len(ticks)


def test_no_page_reads_more_than_its_own_rows(house):
    early, late = house.guest(), house.guest()
    house.table("quiet"), house.table("busy")
    house.write(fill, early, late)
    half = ROUNDS // 2
    reads = [(history.round_detail, f"r{n}", early) for n in (0, half - 1, half, ROUNDS - 1)]
    reads += [(history.shoe_detail, "s7", None), (history.shoe_of_round, "r7")]
    reads += [(history.has_bet_in, "s7", player.key) for player in (early, late)]
    reads += [(player_view.at_table, table, [early.key]) for table in ("quiet", "busy")]
    reads += [(history.own_lines, player, None, PAGE) for player in (early, late)]
    for before in (None, half + 2, half, 3):
        for player in (early, late):
            reads.append((history.own_rounds, player, before, PAGE))
            reads.append((history.own_lines, player, history.Place(before or ROUNDS, 0), PAGE))
        for table in ("quiet", "busy"):
            reads.append((history.table_shoes, table, before, PAGE))
            reads += [(history.table_rounds, table, caller, before, PAGE) for caller in (None, early)]

    costs = [(house.read(work_of, *read), read[0].__name__, read[1:]) for read in reads]
    assert [cost for cost in costs if not 0 <= cost[0] < 200] == []
    assert sum(cost[0] for cost in costs) > len(costs), "the count itself works"
