"""Rounds that were called off, by a restore or by the person who deals real cards."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, func, select, update

from baccarat.rules.cards import Card
from baccarat.store.db import bulk
from baccarat.store.db.schema import bets, rounds, tables
from baccarat.store.money.ledger import Entries, lock_wallets

_IS_VOID = rounds.c.status == "void"


def void_round(
    connection: Connection, round_id: str, now: int, reason: str | None = None, cards: Sequence[Card] = ()
) -> int:
    """Call off a round unless it is settled, and give its stakes back. Returns their sum.

    A dealer gives a `reason`, and a restore gives none.
    """
    row = connection.execute(
        update(rounds)
        .where(rounds.c.id == round_id, rounds.c.status.in_(("open", "closed")))
        .values(status="void", void_reason=reason, cards=" ".join(map(str, cards)) or None)
        .returning(rounds.c.key, rounds.c.shoe)
    ).first()
    if row is None:
        return 0
    key = row.key
    if reason is not None:
        connection.execute(
            update(rounds).where(rounds.c.key == key).values(number=-count(connection, row.shoe))
        )
    placed = connection.execute(select(bets).where(bets.c.round == key, bets.c.stake > 0)).all()
    scope = connection.scalars(select(tables.c.scope).join(rounds).where(rounds.c.key == key)).one()
    wallets = lock_wallets(connection, (bet.player for bet in placed), scope)
    entries = Entries("refund", now)
    for bet in placed:
        entries.stake(wallets[bet.player], key, -bet.stake)
    entries.post(connection)
    return sum(bet.stake for bet in placed)


def count(connection: Connection, shoe: str) -> int:
    return connection.execute(select(func.count()).where(rounds.c.shoe == shoe, _IS_VOID)).scalar_one()


def refunded(connection: Connection, round_id: str) -> bulk.Rows:
    """Return the key of each player who had a stake, and their wallet's balance, version and scope."""
    return bulk.fetch(
        connection,
        "w.player, w.balance, w.balance_version, w.scope",
        """rounds r CROSS JOIN tables t CROSS JOIN bets b CROSS JOIN wallets w
           WHERE r.id = :round AND t.id = r.table_id AND b.round = r.key AND b.stake > 0
             AND w.player = b.player AND w.scope = t.scope""",
        round=round_id,
    )


def listed(connection: Connection, shoe: str) -> list[dict[str, Any]]:
    """Return a shoe's voided rounds, oldest first, as its audit file lists them."""
    rows = connection.execute(select(rounds).where(rounds.c.shoe == shoe, _IS_VOID).order_by(rounds.c.key))
    return [
        {"id": row.id, "cards": (row.cards or "").split(), "reason": row.void_reason or "restored"}
        for row in rows
    ]
