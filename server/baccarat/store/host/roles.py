"""The links by which the host gives a role, and takes it back.

A link is a row of `tokens`. Using it turns that row into the role's token, so one id revokes either.
A stream's link is its token from the start, since OBS opens it again and again.
"""

import secrets

from sqlalchemy import Connection, delete, select, update

from baccarat.errors import no_such
from baccarat.protocol.parts import GivenRole
from baccarat.protocol.roles import RoleLink, RoleSession
from baccarat.store.db.paging import AnyRow
from baccarat.store.db.schema import tokens
from baccarat.store.host.host_access import LINK_MS
from baccarat.store.people.players import TokenKind, hash_token, in_date, issue_token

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


def _link(row: AnyRow) -> RoleLink:
    return RoleLink(
        id=row.id,
        role=row.kind.removesuffix("_link"),
        table=row.table_id,
        name=row.label,
        created_at=row.created_at,
        expires_at=row.expires_at,
    )
