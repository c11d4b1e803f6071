"""The settings of the whole server."""

from functools import lru_cache

from sqlalchemy import Connection

from baccarat.protocol.club import ClubSettings
from baccarat.store.db import meta


def load(connection: Connection) -> ClubSettings:
    return _parse(meta.get(connection, "club") or "{}")


def save(connection: Connection, settings: ClubSettings) -> None:
    meta.put(connection, "club", settings.model_dump_json())


@lru_cache(2)
def _parse(stored: str) -> ClubSettings:
    return ClubSettings.model_validate_json(stored)
