"""The host is whoever has opened a one-use link. There is no password."""

from sqlalchemy import Connection, delete

from baccarat.store.db import leases, meta
from baccarat.store.db.schema import tokens
from baccarat.store.people.players import hash_token, in_date, issue_token
from baccarat.store.play import tables

LINK_HOURS = 24
LINK_MS = LINK_HOURS * 3_600_000

_IS_LINK = tokens.c.player.is_(None) & (tokens.c.kind == "host_link")


def note_start(connection: Connection, url: str, now: int) -> str | None:
    """Remember the server's address. Until the console has once been opened, each start gets a link."""
    leases.cluster_lock(connection)
    meta.put(connection, "url", url)
    if meta.get(connection, "console_opened"):
        return None
    # Other nodes may have printed links a moment ago, so those stand.
    connection.execute(delete(tokens).where(_IS_LINK, tokens.c.expires_at <= now))
    return issue_token(connection, None, "host_link", now, expires_at=now + LINK_MS)


def served_at(connection: Connection) -> str:
    return meta.get(connection, "url") or "http://127.0.0.1:8000"


def new_link(connection: Connection, now: int) -> tuple[str, int]:
    """Return a link's token and the time at which it ends. Earlier links stop working."""
    connection.execute(delete(tokens).where(_IS_LINK))
    return issue_token(connection, None, "host_link", now, expires_at=now + LINK_MS), now + LINK_MS


def use_link(connection: Connection, link: str, now: int) -> str | None:
    """Exchange a link that is in date for a host's token. Every other link ends with it."""
    used = delete(tokens).where(_IS_LINK, tokens.c.hash == hash_token(link), in_date(now))
    if not connection.execute(used).rowcount:
        return None
    connection.execute(delete(tokens).where(_IS_LINK))
    meta.put(connection, "console_opened", str(now))
    return issue_token(connection, None, "host", now)


def sign_out_everywhere(connection: Connection) -> None:
    """The other roles end too, since whoever had the console could have given them."""
    tables.change_all(connection)
    connection.execute(delete(tokens).where(tokens.c.player.is_(None)))
