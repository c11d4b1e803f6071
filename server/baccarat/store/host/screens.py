"""The big screens that follow a table through a new code.

Every player has the table's key, so the key cannot be what tells a screen from someone who was sent away.
A screen shows either the secret in the host's link to it, or one of its own whose code the host has typed.
"""

import hmac
import re
import unicodedata

from pydantic import BaseModel
from sqlalchemy import Connection, select

from baccarat.errors import Refused
from baccarat.protocol.console import ScreenAccess, ScreenSecrets
from baccarat.protocol.parts import HostAction
from baccarat.store.db import leases, meta
from baccarat.store.db.schema import tables
from baccarat.store.host import host_log
from baccarat.store.host.table_control import CODE_LETTERS

MAX_PAIRED = 20
PAIRING_CODE_LENGTH = 8


class _Screens(BaseModel):
    """`generation` counts the times that all were unpaired, each of which ends the host's link."""

    generation: int = 0
    codes: list[str] = []


def link_secret(connection: Connection, table: str) -> str:
    return _keyed_hash(connection, f"screen link {table} {_load(connection, table).generation}").hex()[:32]


def access(connection: Connection, shown: ScreenSecrets, is_host: bool) -> ScreenAccess:
    """A table that does not exist gets the same answer as a private one."""
    digest = _keyed_hash(connection, f"screen code {shown.own}")
    code = "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in digest[:PAIRING_CODE_LENGTH])
    paired = code in _load(connection, shown.table).codes
    linked = hmac.compare_digest(shown.given, link_secret(connection, shown.table))
    table = connection.execute(select(tables.c.code).where(tables.c.id == shown.table)).first()
    if table is None or not (table.code is None or is_host or paired or linked):
        return ScreenAccess(admitted=False, key=None, code=code)
    return ScreenAccess(admitted=True, key=table.code, code=code)


def pair(connection: Connection, table: str, typed: str, now: int) -> list[HostAction]:
    """One screen more than `MAX_PAIRED` unpairs the oldest."""
    code = re.sub(r"[\W_\u30fc]", "", unicodedata.normalize("NFKC", typed)).upper()
    if len(code) != PAIRING_CODE_LENGTH or not set(code) <= set(CODE_LETTERS):
        raise Refused(
            "invalid_screen_code",
            f"Type the {PAIRING_CODE_LENGTH} letters and digits that the screen shows.",
            422,
        )
    leases.cluster_lock(connection)
    screens = _load(connection, table)
    if code in screens.codes:
        return []
    _save(
        connection, table, _Screens(generation=screens.generation, codes=[*screens.codes, code][-MAX_PAIRED:])
    )
    return [host_log.append(connection, "pair_screen", now, table)]


def unpair_all(connection: Connection, table: str, now: int) -> list[HostAction]:
    leases.cluster_lock(connection)
    _save(connection, table, _Screens(generation=_load(connection, table).generation + 1))
    return [host_log.append(connection, "unpair_screens", now, table)]


def _keyed_hash(connection: Connection, text: str) -> bytes:
    # Without the server's key, nobody who reads a code off a screen can search for a secret that gives it.
    return hmac.digest(bytes.fromhex(str(meta.get(connection, "signing_key"))), text.encode(), "sha256")


def _load(connection: Connection, table: str) -> _Screens:
    return _Screens.model_validate_json(meta.get(connection, f"screens {table}") or "{}")


def _save(connection: Connection, table: str, screens: _Screens) -> None:
    meta.put(connection, f"screens {table}", screens.model_dump_json())
