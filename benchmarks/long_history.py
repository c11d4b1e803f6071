"""A table with a million rounds behind it, against one with a tenth of them: paging, starting and playing."""

import asyncio
import json
from pathlib import Path

from sqlalchemy import Connection, text

from baccarat.clock import now_ms
from baccarat.config import TableSettings
from baccarat.game.state import TableState
from baccarat.rules.bets import CHIP
from baccarat.store.admin.migrate import migrate
from baccarat.store.db.database import Database
from baccarat.store.people import players
from baccarat.store.play import shoes, tables
from benchmarks.clients import fetch, http
from benchmarks.party import Party
from benchmarks.processes import Server, product, sqlite_in
from benchmarks.report import Report, require
from benchmarks.sizes import QUICK_CLOCK, Sizes

_ROUNDS_A_SHOE = 50
_PAGE = 50
# Twice the same work differs by less than this.
_NOISE = 1.25

# Every stored round is a tie on which the one player had a chip on Player, so the books balance.
_COUNT = "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < :shoes)"
_FILL = (
    f"""{_COUNT} INSERT INTO shoes (id, table_id, number, rules, server_seed, commitment, started_at, ended)
        SELECT lower(hex(randomblob(10))), 'main', n, :rules, :hash, :hash, :now, 'requested' FROM up""",
    f"""{_COUNT.replace(":shoes", str(_ROUNDS_A_SHOE))}
        INSERT INTO rounds (id, table_id, shoe, number, position, seal, status, spots, min_bet, max_bet,
                            max_side_bet, cards, settled_at, staked, returned, commission)
        SELECT lower(hex(randomblob(10))), 'main', s.id, n, 4 * n, :hash, 'settled', 'player banker tie', 100,
               50000, 50000, '4H 4S 5D 5C', :now, 100, 100, 0
        FROM shoes s CROSS JOIN up ORDER BY s.number, n""",
    """INSERT INTO bets (round, player, revision, stakes, stake)
       SELECT key, 1, 1, json_object('player', 100), 100 FROM rounds""",
    """INSERT INTO ledger (at, kind, player, round, to_player, to_stakes, to_house, to_commission, to_bank,
                           balance, balance_version, bets)
       SELECT :now, iif(paid, 'settlement', 'stake'), 1, key, 200 * paid - 100, 100 - 200 * paid, 0, 0, 0,
              :balance - 100 + 100 * paid, 2 * key + paid,
              iif(paid, json_array(json_object('spot', 'player', 'stake', 100, 'returned', 100,
                                               'commission', 0)), NULL)
       FROM rounds CROSS JOIN (SELECT 0 AS paid UNION ALL SELECT 1)""",
    "UPDATE wallets SET balance_version = (SELECT max(balance_version) FROM ledger)",
)


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    costs = []
    for stored in (sizes.stored_rounds // 10, sizes.stored_rounds):
        (home := folder / str(stored)).mkdir()
        database = Database(sqlite_in(home))
        migrate(database)
        with database.writing() as connection:
            token = _fill(connection, stored)
        database.close()
        found = await _visit(home, token, 10 * sizes.repeats)
        costs.append(
            {name: report.figure(f"{name}, {stored:,} rounds", "ms", ms).median for name, ms in found.items()}
        )
    small, large = costs
    for whose in ("the table's", "a player's"):
        depth = large[f"CPU, last page of {whose} rounds"] / large[f"CPU, first page of {whose} rounds"]
        report.target(f"Last page of {whose} rounds, as a multiple of the first", depth, "at most", _NOISE)
    growth = max(large[name] / small[name] for name in large)
    report.target("The cost that grows most, ten times the rounds", growth, "at most", _NOISE)


def _fill(connection: Connection, stored: int) -> str:
    """Returns the player's token."""
    settings, balance, shoe_count = TableSettings(id="main"), 1_000_000 * CHIP, stored // _ROUNDS_A_SHOE
    tables.create(connection, settings)
    tables.save_state(connection, "main", TableState(shoes_committed=shoe_count).model_dump_json(), 0)
    _, token = players.create_guest(connection, "Regular", balance, now_ms())
    rules = shoes.RULES.dump_json(settings.rules).decode()
    given = {"shoes": shoe_count, "rules": rules, "hash": "0" * 64, "now": now_ms(), "balance": balance}
    for statement in _FILL:
        connection.execute(text(statement), given)
    return token


async def _visit(folder: Path, token: str, repeats: int) -> dict[str, list[float]]:
    async with product(
        folder, [{"id": "main", **QUICK_CLOCK}], limits={"messages_per_second": 1000}
    ) as server:
        found = {"CPU to start": [1000 * server.cpu_seconds]}
        found |= await asyncio.to_thread(_page, server, token, repeats)
        party = Party("main", [token], hurry=True)
        await party.connect(server.port)
        await party.play()
        found["CPU a live round"] = []
        for _ in range(repeats):
            began = server.cpu_seconds
            await party.play()
            found["CPU a live round"].append(1000 * (server.cpu_seconds - began))
        party.leave()
    return found


def _page(server: Server, token: str, repeats: int) -> dict[str, list[float]]:
    # Cursors are worked out from how the rounds were stored, and each answer shows that it is the last page.
    paths = {
        "CPU, first page of the table's rounds": "/api/tables/main/rounds",
        "CPU, last page of the table's rounds": f"/api/tables/main/rounds?cursor={_PAGE + 1}",
        "CPU, first page of a player's rounds": "/api/me/rounds",
        "CPU, last page of a player's rounds": f"/api/me/rounds?cursor={2 * _PAGE + 2}",
    }
    found: dict[str, list[float]] = {name: [] for name in paths}
    with http(server.port) as connection:
        for _ in range(repeats):
            for name, path in paths.items():
                began = server.cpu_seconds
                page = json.loads(fetch(connection, path, token))
                found[name].append(1000 * (server.cpu_seconds - began))
                whole = len(page["items"]) == _PAGE and (page["next"] is None) == ("cursor" in path)
                require(whole, f"{path} is not the page that was meant")
    return found
