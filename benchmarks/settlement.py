"""Settling a full round through the product's store, against the ORM on the same database."""

import asyncio
import gc
import random
import secrets
import time
from collections.abc import Awaitable
from pathlib import Path

from sqlalchemy import Connection, create_engine, select
from sqlalchemy.orm import Session

from baccarat.clock import now_ms
from baccarat.config import TableSettings
from baccarat.game import machine, sealed_shoe
from baccarat.game.seating import SeatRow
from baccarat.game.state import TableState
from baccarat.game.stored_cards import read_cards
from baccarat.protocol.socket import Bet, BetAccepted, BettingOpened, ShoeCommitted
from baccarat.rules.bets import CHIP
from baccarat.store.admin.migrate import migrate
from baccarat.store.db import leases, schema
from baccarat.store.db.database import Database
from baccarat.store.db.executor import Store
from baccarat.store.people import players
from baccarat.store.play import bets, player_view, rounds, seats, shoes, tables
from benchmarks.party import some_stakes
from benchmarks.peers import orm
from benchmarks.postgres import running_postgres
from benchmarks.processes import check_books, sqlite_in
from benchmarks.report import Report, require
from benchmarks.sizes import Sizes

_TABLE = TableSettings(id="main")
_BANKER_WINS = read_cards("2H 4S 5D 5C")
_TICK_SECONDS = 0.001


async def measure(sizes: Sizes, folder: Path, report: Report) -> None:
    await _compare(sizes, report, "SQLite", sqlite_in(folder))
    with running_postgres() as postgres:
        await _compare(sizes, report, "PostgreSQL", postgres.url)


async def _compare(sizes: Sizes, report: Report, kind: str, url: str) -> None:
    database = Database(url)
    migrate(database)
    store = Store(database, lambda: None)
    engine = create_engine(database.url)
    orm.make_durable(engine)
    with database.writing() as connection:
        state, keys = _open_table(connection, sizes.bets_settled)
    ours, held, theirs, crowds, payouts = [], [], [], [], []
    for repeat in range(sizes.repeats):
        round_id = await store.write(_take_bets, state, 2 * repeat + 1, keys)
        crowds.append(await _milliseconds(store.read(seats.crowd, _TABLE.id, round_id)))
        # As in the server, what start-up made is never searched for cycles. Nor is the peer's litter ours.
        gc.collect()
        gc.freeze()
        began = time.perf_counter()
        settling = store.write(rounds.settle_round, round_id, _BANKER_WINS, _TABLE.rules, now_ms())
        held.append(1000 * await _longest_hold(settling))
        ours.append(1000 * (time.perf_counter() - began))
        payouts.append(await _milliseconds(store.read(player_view.payouts, round_id)))

        round_id = await store.write(_take_bets, state, 2 * repeat + 2, keys)
        began = time.perf_counter()
        with Session(engine) as session, session.begin():
            orm.settle(session, round_id, _BANKER_WINS, _TABLE.rules)
        theirs.append(1000 * (time.perf_counter() - began))
    await store.close()
    engine.dispose()
    database.close()
    await check_books(url)
    product = report.figure(f"Settling, {kind}: baccarat", "ms", ours)
    peer = report.figure(f"Settling, {kind}: ORM", "ms", theirs)
    hold = report.figure(f"Longest hold of the event loop, {kind}", "ms", held)
    report.figure(f"Reading the crowd, {kind}", "ms", crowds)
    report.figure(f"Reading the payouts, {kind}", "ms", payouts)
    report.target(
        f"Settling on {kind}, times faster than the ORM", peer.median / product.median, "at least", 10
    )
    report.target(f"Longest hold of the event loop on {kind}, ms", hold.most, "at most", 50)


async def _milliseconds(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return 1000 * (time.perf_counter() - began)


async def _longest_hold(work: Awaitable[object]) -> float:
    """Wait for `work`, and return the longest gap between the ticks of a timer meanwhile."""
    running, longest = asyncio.ensure_future(work), 0.0
    while not running.done():
        began = time.perf_counter()
        await asyncio.wait([running], timeout=_TICK_SECONDS)
        longest = max(longest, time.perf_counter() - began)
    running.result()
    return longest


def _open_table(connection: Connection, guests: int) -> tuple[TableState, list[int]]:
    tables.create(connection, _TABLE)
    state, committed = sealed_shoe.commit(TableState(), _TABLE, "shoe", "seed", now_ms())
    assert isinstance(committed, ShoeCommitted)
    shoes.commit_shoe(connection, _TABLE.id, committed, "seed")
    for _ in range(guests):
        players.create_guest(connection, "Guest", 1000 * CHIP, now_ms())
    keys = list(connection.scalars(select(schema.players.c.key)))
    leases.enrol(connection, "node", has_bus=False)
    seated = [SeatRow(key, 1, None, None) for key in keys]
    seats.save(connection, [seats.Presence("node", _TABLE.id, 0, seated, [])])
    return state, keys


def _take_bets(connection: Connection, state: TableState, number: int, keys: list[int]) -> str:
    """A closed round with a bet from everyone."""
    round_id, chance = secrets.token_hex(10), random.Random(number)
    _, opened = machine.open_betting(state, _TABLE, round_id, "0" * 64, now_ms())
    assert isinstance(opened, BettingOpened)
    rounds.open_round(connection, _TABLE.id, opened.model_copy(update={"number": number}), 0, _TABLE.rules)
    placed = [Bet(type="bet", round=round_id, revision=1, stakes=some_stakes(chance)) for _ in keys]
    wagers = [bets.Wager(_TABLE.id, key, bet, now_ms()) for key, bet in zip(keys, placed, strict=True)]
    require(all(isinstance(one, BetAccepted) for one in bets.place(connection, wagers)), "a bet was refused")
    rounds.close_round(connection, round_id)
    return round_id
