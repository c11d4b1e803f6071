"""Chips that the host gives, and takes back. The log is the record of both."""

from pydantic_core import from_json
from sqlalchemy import Connection, insert, select

from baccarat.errors import Refused, no_such
from baccarat.game import stacks
from baccarat.protocol.api import Page
from baccarat.protocol.console import GrantMade
from baccarat.store.db import paging, schema
from baccarat.store.db.schema import grant_keys
from baccarat.store.host import host_log, player_control
from baccarat.store.host.player_control import Changed
from baccarat.store.money.ledger import Entries, Wallet
from baccarat.store.people.players import hash_token

_LOG = schema.host_log


def give(connection: Connection, player_id: str, amount: int, now: int, key: str | None = None) -> Changed:
    """A grant whose `key` has been used for this player gives nothing more."""
    wallet = player_control.lock(connection, player_id)
    logged = []
    if key is None or _is_new(connection, wallet.player, key, amount):
        stacks.check_grant(wallet.balance, amount)
        _move(connection, wallet, amount, now)
        logged.append(host_log.append(connection, "grant", now, None, wallet.player, amount=amount))
    return Changed(player_control.load(connection, wallet.player), wallet, logged)


def take_back(connection: Connection, line: int, now: int) -> Changed:
    """Chips that the player has lost, or has on a table, are not taken."""
    query = select(schema.players.c.id, _LOG.c.details).join(_LOG)
    if (row := connection.execute(query.where(_LOG.c.key == line, _LOG.c.action == "grant")).first()) is None:
        raise no_such("grant")
    wallet = player_control.lock(connection, row.id)
    if str(line) in _taken_back(connection, wallet.player):
        raise Refused("already_taken_back", "That grant has been taken back already.", 409)
    if amount := min(from_json(row.details)["amount"], wallet.balance):
        _move(connection, wallet, -amount, now)
    logged = host_log.append(
        connection, "take_back_grant", now, None, wallet.player, grant=str(line), amount=amount
    )
    return Changed(player_control.load(connection, wallet.player), wallet, [logged])


def page(connection: Connection, player_id: str, before: int | None, limit: int) -> Page[GrantMade]:
    player = player_control.key_of(connection, player_id)
    taken = _taken_back(connection, player)

    def item(row: paging.AnyRow) -> GrantMade:
        amount = from_json(row.details)["amount"]
        return GrantMade(id=str(row.key), at=row.at, amount=amount, taken_back=taken.get(str(row.key)))

    query = select(_LOG).where(_LOG.c.player == player, _LOG.c.action == "grant")
    return paging.page(connection, query, _LOG.c.key, before, limit, item)


def _is_new(connection: Connection, player: int, key: str, amount: int) -> bool:
    hashed = hash_token(key)
    query = select(grant_keys.c.amount).where(grant_keys.c.player == player, grant_keys.c.hash == hashed)
    if (given := connection.scalar(query)) is None:
        connection.execute(insert(grant_keys), {"player": player, "hash": hashed, "amount": amount})
    elif given != amount:
        raise Refused("key_reused", "That Idempotency-Key has been used for a grant of another amount.", 409)
    return given is None


def _taken_back(connection: Connection, player: int) -> dict[str, int]:
    """Return the amounts that were taken from a player, by the id of each grant's line."""
    query = select(_LOG.c.details).where(_LOG.c.player == player, _LOG.c.action == "take_back_grant")
    return {details["grant"]: details["amount"] for details in map(from_json, connection.scalars(query))}


def _move(connection: Connection, wallet: Wallet, amount: int, now: int) -> None:
    entries = Entries("grant", now)
    entries.issue(wallet, amount)
    entries.post(connection)
