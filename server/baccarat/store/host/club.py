"""The settings of the whole server. The config file and the console both change the one stored copy."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection

from baccarat.config import ClubConfig
from baccarat.game import club_setup
from baccarat.protocol.club import ClubSettings
from baccarat.protocol.parts import HostAction
from baccarat.store.db import leases, meta
from baccarat.store.host import host_log
from baccarat.store.people import house_players
from baccarat.store.play import tables


def load(connection: Connection) -> ClubSettings:
    return _parse(meta.get(connection, "club") or "{}")


def edit(
    connection: Connection, values: Mapping[str, Any], now: int
) -> tuple[ClubSettings, list[HostAction]]:
    """Save and log what differs. The log has neither the blocked words nor an announcement's text."""
    leases.cluster_lock(connection)
    before = load(connection)
    changed = {name: value for name, value in values.items() if getattr(before, name) != value}
    if not changed:
        return before, []
    after = before.model_copy(update=changed | ({"announced_at": now} if "announcement" in changed else {}))
    tables.change_all(connection)
    meta.put(connection, "club", after.model_dump_json())
    if not after.house_players:
        house_players.send_all_away(connection)
    logged = []
    if (announcement := changed.pop("announcement", None)) is not None:
        logged.append(host_log.append(connection, "announce" if announcement else "end_announcement", now))
    if "blocked_words" in changed:
        changed["blocked_words"] = len(after.blocked_words)
    if changed:
        logged.append(host_log.append(connection, "edit_club", now, **dict(sorted(changed.items()))))
    return after, logged


def apply_config(connection: Connection, config: ClubConfig, now: int) -> None:
    """Apply what has changed in the file since the last start, and keep the host's other edits."""
    leases.cluster_lock(connection)
    wanted = club_setup.from_config(config)
    if (stored := meta.get(connection, "club_config")) is None:
        meta.put(connection, "club", ClubSettings(**wanted).model_dump_json())
    else:
        applied = club_setup.from_config(ClubConfig()) | json.loads(stored)
        edit(connection, {name: value for name, value in wanted.items() if applied[name] != value}, now)
    meta.put(connection, "club_config", json.dumps(wanted))


@lru_cache(2)
def _parse(stored: str) -> ClubSettings:
    return ClubSettings.model_validate_json(stored)
