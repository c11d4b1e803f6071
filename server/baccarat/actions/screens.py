"""The big screens that follow a table through a new code.

Every player has the table's key, so the key cannot be what tells a screen from someone who was sent away.
A screen shows either the secret in the host's link to it, or one of its own whose code the host has typed.
"""

import hmac

from baccarat.actions.announcing import announce_log
from baccarat.actions.services import Services
from baccarat.game import codes
from baccarat.protocol.console import ScreenAccess, ScreenSecrets
from baccarat.protocol.parts import HostAction
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.host import host_log, screens
from baccarat.store.host.screens import Screens

MAX_PAIRED = 20


async def link_secret(services: Services, table: str) -> str:
    return _link_secret(services, table, await services.store.read(screens.load, table))


async def admit(services: Services, shown: ScreenSecrets, is_host: bool) -> ScreenAccess:
    """A table that does not exist gets the same answer as a private one."""
    known, exists, key = await services.store.read_long(screens.load_with_key, shown.table)
    code = codes.pairing_code(_keyed_hash(services, f"screen code {shown.own}"))
    linked = hmac.compare_digest(shown.given, _link_secret(services, shown.table, known))
    admitted = exists and (key is None or is_host or code in known.codes or linked)
    return ScreenAccess(admitted=admitted, key=key if admitted else None, code=code)


async def pair(services: Services, table: str, typed: str) -> None:
    """One screen more than `MAX_PAIRED` unpairs the oldest."""
    code = codes.clean_pairing_code(typed)

    def work(connection: Connection, now: int) -> list[HostAction]:
        leases.cluster_lock(connection)
        known = screens.load(connection, table)
        if code in known.codes:
            return []
        known.codes = [*known.codes, code][-MAX_PAIRED:]
        screens.save(connection, table, known)
        return [host_log.append(connection, "pair_screen", now, table)]

    announce_log(services, await services.store.write(work, services.clock()))


async def unpair_all(services: Services, table: str) -> None:
    def work(connection: Connection, now: int) -> list[HostAction]:
        leases.cluster_lock(connection)
        screens.save(connection, table, Screens(generation=screens.load(connection, table).generation + 1))
        return [host_log.append(connection, "unpair_screens", now, table)]

    announce_log(services, await services.store.write(work, services.clock()))


def _link_secret(services: Services, table: str, known: Screens) -> str:
    return _keyed_hash(services, f"screen link {table} {known.generation}").hex()[:32]


def _keyed_hash(services: Services, text: str) -> bytes:
    # Without the server's key, nobody who reads a code off a screen can search for a secret that gives it.
    return hmac.digest(bytes.fromhex(services.signing_key), text.encode(), "sha256")
