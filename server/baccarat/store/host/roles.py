"""The links by which the host gives a role, and takes it back.

A link is a row of `tokens`. Using it turns that row into the role's token, so one id revokes either.
A stream's link is its token from the start, since OBS opens it again and again. A tournament's stream
has the id of that tournament's room for its table, and moves on whenever the tournament is run again.
"""

import secrets
from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection, delete, select, update

from baccarat.errors import Refused, no_such
from baccarat.protocol.parts import GivenRole
from baccarat.protocol.roles import RoleLink, RoleSession
from baccarat.store.db.paging import AnyRow
from baccarat.store.db.schema import heats, tokens
from baccarat.store.host.host_access import LINK_MS
from baccarat.store.people.players import Holder, TokenKind, hash_token, holders, in_date, issue_token
from baccarat.store.tournament import tournaments
from baccarat.store.tournament.reports import WAITING_ROOM
from baccarat.store.tournament.stages import TABLE_ID

_LINK_KINDS: dict[GivenRole, TokenKind] = {"moderator": "moderator_link", "dealer": "dealer_link"}
_IS_GIVEN = tokens.c.player.is_(None) & tokens.c.kind.not_in(("host", "host_link"))


def listed(connection: Connection, now: int) -> list[RoleLink]:
    query = select(tokens).where(_IS_GIVEN, tokens.c.expires_at.is_(None) | in_date(now))
    return [_link(row) for row in connection.execute(query.order_by(tokens.c.created_at.desc(), tokens.c.id))]


def drop_expired(connection: Connection, now: int) -> None:
    connection.execute(delete(tokens).where(_IS_GIVEN, tokens.c.expires_at <= now))


def add(
    connection: Connection, role: GivenRole, table: str | None, name: str, now: int
) -> tuple[str, RoleLink]:
    """Return the link's token, and the link."""
    expires_at = now + LINK_MS if role in _LINK_KINDS else None
    token = issue_token(connection, None, _LINK_KINDS.get(role, role), now, name, expires_at, table)
    return token, _link(connection.execute(select(tokens).where(tokens.c.hash == hash_token(token))).one())


def use_link(connection: Connection, link: str, now: int) -> RoleSession | None:
    token = secrets.token_hex(32)
    for role, kind in _LINK_KINDS.items():
        usable = update(tokens).where(tokens.c.hash == hash_token(link), tokens.c.kind == kind, in_date(now))
        used = usable.values(hash=hash_token(token), kind=role, expires_at=None).returning(tokens.c.table_id)
        if row := connection.execute(used).first():
            return RoleSession(token=token, role=role, table=row.table_id)
    return None


def remove(connection: Connection, link_id: str) -> RoleLink:
    ended = delete(tokens).where(_IS_GIVEN, tokens.c.id == link_id).returning(tokens)
    if not link_id.isalnum() or (row := connection.execute(ended).first()) is None:
        raise no_such("link")
    return _link(row)


def tournament_of(connection: Connection, room: str) -> str | None:
    """Return the tournament that a room belongs to, as its own or as one of its tables'."""
    if TABLE_ID.fullmatch(room):
        owner: str | None = connection.scalar(select(heats.c.tournament).where(heats.c.table_id == room))
        return owner
    return room.removeprefix(WAITING_ROOM) if room.startswith(WAITING_ROOM) else None


def streamed_as(connection: Connection, room: str) -> str:
    """Return the table that a stream's token must have to watch a room."""
    if tournament := tournament_of(connection, room):
        with suppress(Refused):
            return WAITING_ROOM + tournaments.latest_run(connection, tournament).id
    return room


def may_stream(connection: Connection, asked: Sequence[tuple[str, str]]) -> list[bool]:
    """Say for each token's hash and room whether that token is a stream's that watches that room."""
    found = holders(connection, [token_hash for token_hash, _ in asked])
    return [
        holder == Holder("stream", None, streamed_as(connection, room))
        for holder, (_, room) in zip(found, asked, strict=True)
    ]


def move_streams(connection: Connection, tournament: str, again: str) -> None:
    own = update(tokens).where(tokens.c.kind == "stream", tokens.c.table_id == WAITING_ROOM + tournament)
    connection.execute(own.values(table_id=WAITING_ROOM + again))


def _link(row: AnyRow) -> RoleLink:
    table, _, tournament = (row.table_id or "").partition(WAITING_ROOM)
    return RoleLink(
        id=row.id,
        role=row.kind.removesuffix("_link"),
        table=table or None,
        tournament=tournament or None,
        name=row.label,
        created_at=row.created_at,
        expires_at=row.expires_at,
    )
