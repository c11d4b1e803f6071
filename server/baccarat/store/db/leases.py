"""Which node deals each table.

A node holds one lease, renewed on the database's clock, and its tables are free once that has run out.
Each claim raises the table's fencing number, and every write by a dealer checks it.
"""

from typing import NamedTuple

from sqlalchemy import (
    BigInteger,
    ColumnElement,
    Connection,
    delete,
    insert,
    literal,
    literal_column,
    select,
    update,
)

from baccarat.store.db import bulk
from baccarat.store.db.database import is_sqlite
from baccarat.store.db.schema import nodes, tables

LEASE_MS = 3000
_CLUSTER_LOCK = 0x6261_6363_6172_6174


class Lease(NamedTuple):
    table: str
    fence: int


class LiveNodes(NamedTuple):
    """`nodes` are the live ones. `rejoined` means that this node had been removed when its lease ran out."""

    nodes: list[str]
    rejoined: bool


class Fenced(Exception):
    """Another dealer has claimed the table."""


def cluster_lock(connection: Connection) -> None:
    """Take the one lock that all nodes share, and hold it until this transaction ends."""
    if not is_sqlite(connection):
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_CLUSTER_LOCK})")


def enrol(connection: Connection, node: str, has_bus: bool) -> dict[str, int]:
    """Add this node to the live ones, unless there are live nodes that this one could not talk to.

    Returns those, each with the end of its lease.
    """
    cluster_lock(connection)
    if is_sqlite(connection):
        # The file lock has already shown that no other server is alive.
        connection.execute(delete(nodes))
    _shorten_overlong(connection)
    others = connection.execute(
        select(nodes).where(nodes.c.id != node, nodes.c.expires_at > _now(connection))
    )
    conflicting = {other.id: other.expires_at for other in others if not (has_bus and other.has_bus)}
    if not conflicting:
        renew(connection, node, has_bus)
    return conflicting


def renew(connection: Connection, node: str, has_bus: bool) -> LiveNodes:
    """Extend this node's lease, and remove the nodes whose leases have run out."""
    until = _now(connection) + LEASE_MS
    rejoined = not connection.execute(
        update(nodes).where(nodes.c.id == node).values(expires_at=until)
    ).rowcount
    if rejoined:
        connection.execute(insert(nodes).values(id=node, has_bus=has_bus, expires_at=until))
    _shorten_overlong(connection)
    dead = select(nodes.c.id).where(nodes.c.expires_at < _now(connection)).with_for_update(skip_locked=True)
    connection.execute(delete(nodes).where(nodes.c.id.in_(dead)))
    return LiveNodes(sorted(connection.scalars(select(nodes.c.id))), rejoined)


def leave(connection: Connection, node: str) -> None:
    connection.execute(delete(nodes).where(nodes.c.id == node))


def claim(connection: Connection, table: str, node: str) -> tuple[Lease, str]:
    """Take a table that is free or already this node's. Returns the lease and the dealer's saved state."""
    others = select(nodes.c.id).where(nodes.c.id != node)
    row = connection.execute(
        update(tables)
        .where(tables.c.id == table, tables.c.dealer.is_(None) | tables.c.dealer.not_in(others))
        .values(dealer=node, fence=tables.c.fence + 1)
        .returning(tables.c.fence, tables.c.state)
    ).first()
    if row is None:
        raise Fenced
    return Lease(table, row.fence), row.state


def borrow(connection: Connection, table: str) -> tuple[Lease, str]:
    """Lock a table's row, and return its dealer's lease and saved state for use in this transaction."""
    query = select(tables.c.fence, tables.c.state).where(tables.c.id == table)
    row = connection.execute(query.with_for_update(key_share=True)).one()
    return Lease(table, row.fence), row.state


def check_fence(connection: Connection, lease: Lease) -> None:
    """Lock the table's row for the rest of the transaction, if the lease is still the latest."""
    query = "SELECT fence FROM tables WHERE id = :table"
    [[fence]] = bulk.execute(connection, query, lock="FOR NO KEY UPDATE", table=lease.table)
    if fence != lease.fence:
        raise Fenced


def release(connection: Connection, lease: Lease) -> None:
    check_fence(connection, lease)
    connection.execute(update(tables).where(tables.c.id == lease.table).values(dealer=None))


def _shorten_overlong(connection: Connection) -> None:
    """After the database's clock is set back, a dead node's lease would last until the clock caught up."""
    latest = _now(connection) + LEASE_MS
    overlong = select(nodes.c.id).where(nodes.c.expires_at > latest).with_for_update(skip_locked=True)
    connection.execute(update(nodes).where(nodes.c.id.in_(overlong)).values(expires_at=latest))


def _now(connection: Connection) -> ColumnElement[int]:
    if is_sqlite(connection):
        return literal(0)
    return literal_column("CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)", BigInteger)
