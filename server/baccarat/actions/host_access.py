"""Opening the host's console and closing it, and the roles that the host gives to others."""

from baccarat.actions.services import Services
from baccarat.actions.tournaments import log_change
from baccarat.actions.transaction import Transaction, committed
from baccarat.errors import Refused
from baccarat.game.user_text import clean_label
from baccarat.protocol.roles import MAX_ROLE_LINKS, NewRoleLink, RoleLink, RoleSession
from baccarat.store.db import leases
from baccarat.store.host import host_access, host_log, roles
from baccarat.store.tournament import tournaments
from baccarat.store.tournament.reports import WAITING_ROOM

LINKS_TRIED_PER_MINUTE = 60


async def use_link(services: Services, address: str, link: str) -> str:
    """Exchange a one-use link for a host's token."""
    services.rates.per_minute("console links tried", LINKS_TRIED_PER_MINUTE, address)
    if token := await services.store.write(host_access.use_link, link, services.clock()):
        return token
    raise _link_expired("`baccarat console` makes a new one.")


async def make_link(services: Services) -> tuple[str, int]:
    return await services.store.write(host_access.new_link, services.clock())


@committed
def sign_out_everywhere(tx: Transaction) -> None:
    host_access.sign_out_everywhere(tx.connection)
    tx.edited.add(None)


@committed
def give_role(tx: Transaction, order: NewRoleLink) -> tuple[str, RoleLink]:
    """Return the link's token, and the link."""
    named = [place for place in (order.table, order.tournament) if place is not None]
    if len(named) != (order.role != "moderator") or (order.tournament and order.role != "stream"):
        why = "A dealer's link names a table, a stream's a table or a tournament, and a moderator's neither."
        raise Refused("invalid_setting", why, 422)
    name = clean_label(order.name) if order.name else ""
    leases.cluster_lock(tx.connection)
    roles.drop_expired(tx.connection, tx.now)
    if len(roles.listed(tx.connection, tx.now)) >= MAX_ROLE_LINKS:
        raise Refused("too_many_links", f"A server has at most {MAX_ROLE_LINKS} such links. Revoke one.", 409)
    table = order.table if order.tournament is None else WAITING_ROOM + order.tournament
    if table is not None and order.role == "stream":
        table = roles.streamed_as(tx.connection, table)
    token, link = roles.add(tx.connection, order.role, table, name, tx.now)
    _log(tx, "give_role", link)
    return token, link


async def take_role(services: Services, address: str, link: str) -> RoleSession:
    """Exchange a one-use link for its role's token."""
    services.rates.per_minute("console links tried", LINKS_TRIED_PER_MINUTE, address)
    if session := await services.store.write(roles.use_link, link, services.clock()):
        return session
    raise _link_expired("Ask the host for a new one.")


@committed
def revoke_role(tx: Transaction, link_id: str) -> None:
    """A table's link counts as a change to that table, so that every node looks at its sockets again."""
    link = roles.remove(tx.connection, link_id)
    if link.table is not None:
        tx.change_table(link.table)
    elif link.tournament is not None:
        tx.edited.add(None)
    _log(tx, "revoke_role", link)


def _log(tx: Transaction, action: host_log.Action, link: RoleLink) -> None:
    if link.tournament is None:
        tx.log(action, link.table, role=link.role)
    else:
        log_change(tx, action, tournaments.load(tx.connection, link.tournament), role=link.role)


def _link_expired(advice: str) -> Refused:
    return Refused("link_expired", f"That link has been used or has expired. {advice}", 401)
