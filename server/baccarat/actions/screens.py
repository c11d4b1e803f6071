"""The big screens that follow a table through a new code.

Every player has the table's key, so the key cannot be what tells a screen from someone who was sent away.
A screen shows either the secret in the host's link to it, or one of its own whose code the host has typed.
"""

import hmac

from baccarat.actions.services import Services
from baccarat.actions.transaction import Transaction, committed
from baccarat.game import codes
from baccarat.protocol.console import ScreenAccess, ScreenSecrets
from baccarat.store.db import leases
from baccarat.store.host import screens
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


@committed
def pair(tx: Transaction, table: str, typed: str) -> None:
    """One screen more than `MAX_PAIRED` unpairs the oldest."""
    code = codes.clean_pairing_code(typed)
    leases.cluster_lock(tx.connection)
    known = screens.load(tx.connection, table)
    if code not in known.codes:
        known.codes = [*known.codes, code][-MAX_PAIRED:]
        screens.save(tx.connection, table, known)
        tx.log("pair_screen", table)


@committed
def unpair_all(tx: Transaction, table: str) -> None:
    leases.cluster_lock(tx.connection)
    screens.save(tx.connection, table, Screens(generation=screens.load(tx.connection, table).generation + 1))
    tx.log("unpair_screens", table)


def _link_secret(services: Services, table: str, known: Screens) -> str:
    return _keyed_hash(services, f"screen link {table} {known.generation}").hex()[:32]


def _keyed_hash(services: Services, text: str) -> bytes:
    # Without the server's key, nobody who reads a code off a screen can search for a secret that gives it.
    return hmac.digest(bytes.fromhex(services.signing_key), text.encode(), "sha256")
