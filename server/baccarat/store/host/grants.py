"""Chips that the host gives, and takes back. The log is the record of both."""

from pydantic_core import from_json
from sqlalchemy import Connection, insert, select

from baccarat.errors import no_such
from baccarat.protocol.api import Page
from baccarat.protocol.console import GrantMade
from baccarat.store.db import paging, schema
from baccarat.store.db.schema import grant_keys
from baccarat.store.host import player_control
from baccarat.store.people.players import hash_token

_LOG = schema.host_log


def find(connection: Connection, line: int) -> tuple[str, int]:
    """Return the id of the player who got the grant on a line of the log, and its amount."""
    query = select(schema.players.c.id, _LOG.c.details).join(_LOG)
    if (row := connection.execute(query.where(_LOG.c.key == line, _LOG.c.action == "grant")).first()) is None:
        raise no_such("grant")
    return row.id, from_json(row.details)["amount"]


def page(connection: Connection, player_id: str, before: int | None, limit: int) -> Page[GrantMade]:
    player = player_control.key_of(connection, player_id)
    taken = taken_back(connection, player)

    def item(row: paging.AnyRow) -> GrantMade:
        amount = from_json(row.details)["amount"]
        return GrantMade(id=str(row.key), at=row.at, amount=amount, taken_back=taken.get(str(row.key)))

    query = select(_LOG).where(_LOG.c.player == player, _LOG.c.action == "grant")
    return paging.page(connection, query, _LOG.c.key, before, limit, item)


def use_key(connection: Connection, player: int, key: str, amount: int) -> int | None:
    """Remember a new idempotency key. For one that has been used, return the amount that it gave."""
    hashed = hash_token(key)
    query = select(grant_keys.c.amount).where(grant_keys.c.player == player, grant_keys.c.hash == hashed)
    given: int | None = connection.scalar(query)
    if given is None:
        connection.execute(insert(grant_keys), {"player": player, "hash": hashed, "amount": amount})
    return given


def taken_back(connection: Connection, player: int) -> dict[str, int]:
    """Return the amounts that were taken from a player, by the id of each grant's line."""
    query = select(_LOG.c.details).where(_LOG.c.player == player, _LOG.c.action == "take_back_grant")
    return {details["grant"]: details["amount"] for details in map(from_json, connection.scalars(query))}
