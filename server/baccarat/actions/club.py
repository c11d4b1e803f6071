"""The settings of the whole server. The config file and the console both change the one stored copy."""

import json
from collections.abc import Mapping
from typing import Any

from baccarat.actions.services import Services
from baccarat.actions.transaction import Transaction, commit
from baccarat.config import ClubConfig
from baccarat.game import club_setup
from baccarat.protocol.club import ClubEdit, ClubSettings
from baccarat.store import Connection
from baccarat.store.db import leases, meta
from baccarat.store.host import club
from baccarat.store.people import house_players


async def edit(services: Services, order: ClubEdit) -> ClubSettings:
    values = club_setup.checked(order)
    return await commit(services, lambda tx: _change(tx, values))


def apply_config(connection: Connection, config: ClubConfig, now: int) -> None:
    """Apply what has changed in the file since the last start, and keep the host's other edits."""
    leases.cluster_lock(connection)
    wanted = club_setup.from_config(config)
    if (stored := meta.get(connection, "club_config")) is None:
        club.save(connection, ClubSettings(**wanted))
    else:
        applied = club_setup.from_config(ClubConfig()) | json.loads(stored)
        edits = {name: value for name, value in wanted.items() if applied[name] != value}
        _change(Transaction(connection, now), edits)
    meta.put(connection, "club_config", json.dumps(wanted))


def _change(tx: Transaction, values: Mapping[str, Any]) -> ClubSettings:
    """Save and log what differs. The log has neither the blocked words nor an announcement's text."""
    leases.cluster_lock(tx.connection)
    before = club.load(tx.connection)
    changed = {name: value for name, value in values.items() if getattr(before, name) != value}
    if not changed:
        return before
    after = before.model_copy(
        update=changed | ({"announced_at": tx.now} if "announcement" in changed else {})
    )
    tx.change_all_tables()
    club.save(tx.connection, after)
    if not after.house_players:
        house_players.send_all_away(tx.connection)
    if (announcement := changed.pop("announcement", None)) is not None:
        tx.log("announce" if announcement else "end_announcement")
    if "blocked_words" in changed:
        changed["blocked_words"] = len(after.blocked_words)
    if changed:
        tx.log("edit_club", **dict(sorted(changed.items())))
    return after
