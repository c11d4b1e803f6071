"""A tournament's row, and who has entered it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from baccarat.errors import Refused, no_such
from baccarat.game.tournament.settings import Settings
from baccarat.protocol.tournaments import MAX_ENTRANTS, TournamentStatus
from baccarat.store.db import bulk
from baccarat.store.db.paging import AnyRow
from baccarat.store.db.schema import entrants, players, tournaments
from baccarat.store.people.house_players import IS_HOUSE


class TournamentRecord(NamedTuple):
    id: str
    settings: Settings
    code: str | None
    status: TournamentStatus
    stage: int
    created_at: int
    next: str | None
    practice: bool


def create(connection: Connection, tournament: str, settings: Settings, code: str | None, now: int) -> None:
    row = {"id": tournament, "settings": settings.model_dump_json(), "code": code, "created_at": now}
    connection.execute(insert(tournaments), row | {"status": "registering", "stage": 1})


def load(connection: Connection, tournament: str, *, lock: bool = False) -> TournamentRecord:
    """With `lock`, nobody else can change the tournament or its entrants until this transaction ends."""
    query = select(tournaments).where(tournaments.c.id == tournament)
    if lock:
        query = query.with_for_update(key_share=True)
    if tournament.isalnum() and (row := connection.execute(query).first()):
        return record(row)
    raise no_such("tournament")


def latest_run(connection: Connection, tournament: str) -> TournamentRecord:
    """Return the last of those that ran a tournament again, or else the tournament itself."""
    found = load(connection, tournament)
    while found.next is not None:
        found = load(connection, found.next)
    return found


def record(row: AnyRow) -> TournamentRecord:
    return TournamentRecord(
        row.id,
        _parse(row.settings),
        row.code,
        row.status,
        row.stage,
        row.created_at,
        row.next,
        row.practice_of is not None,
    )


def find_by_code(connection: Connection, typed: str) -> TournamentRecord | None:
    """Return the latest private tournament with this code, or the public one with this id."""
    by_id = tournaments.c.code.is_(None) & (tournaments.c.id == typed.lower())
    query = select(tournaments).where((tournaments.c.code == typed) | by_id)
    row = connection.execute(query.order_by(tournaments.c.key.desc()).limit(1)).first()
    return record(row) if row else None


def change(connection: Connection, tournament: str, **columns: object) -> None:
    connection.execute(update(tournaments).where(tournaments.c.id == tournament).values(**columns))


def count_entrants(connection: Connection, tournament: str) -> int:
    return connection.execute(select(func.count()).where(entrants.c.tournament == tournament)).scalar_one()


def able_entrants(connection: Connection, tournament: str) -> list[int]:
    """List the entrants who are neither banned nor deleted, in the order that they entered."""
    query = select(entrants.c.player).join(players).where(entrants.c.tournament == tournament)
    return list(
        connection.scalars(query.where(~players.c.banned, ~players.c.deleted).order_by(entrants.c.key))
    )


def house_entrants(connection: Connection, tournament: str) -> dict[int, str]:
    """Return the ids of a tournament's house players, by key."""
    query = select(players.c.key, players.c.id).join(entrants).where(entrants.c.tournament == tournament)
    return {row.key: row.id for row in connection.execute(query.where(IS_HOUSE))}


def add_entrants(connection: Connection, tournament: str, keys: Sequence[int]) -> None:
    sql = "INSERT INTO entrants (tournament, stage, player) SELECT :tournament, 1, player FROM {given}"
    bulk.run(connection, sql, "player", [(key,) for key in keys], tournament=tournament)


def has_entered(connection: Connection, tournament: str, player: int) -> bool:
    own = select(entrants.c.key).where(entrants.c.tournament == tournament, entrants.c.player == player)
    return connection.scalar(own) is not None


def enter(connection: Connection, tournament: str, player: int) -> bool:
    """Return False if the player had entered already, which is harmless at any time."""
    status = load(connection, tournament, lock=True).status
    if has_entered(connection, tournament, player):
        return False
    require_registering(status)
    if count_entrants(connection, tournament) >= MAX_ENTRANTS:
        raise Refused("tournament_full", f"A tournament takes {MAX_ENTRANTS:,} entrants.", 409)
    add_entrants(connection, tournament, [player])
    return True


def withdraw(connection: Connection, tournament: str, player: int) -> bool:
    """Return False if the player had not entered."""
    require_registering(load(connection, tournament, lock=True).status)
    own = delete(entrants).where(entrants.c.tournament == tournament, entrants.c.player == player)
    return bool(connection.execute(own).rowcount)


def drop_unable(connection: Connection, tournament: str) -> None:
    unable = select(players.c.key).where(
        players.c.key == entrants.c.player, players.c.banned | players.c.deleted
    )
    connection.execute(delete(entrants).where(entrants.c.tournament == tournament, unable.exists()))


def player_key(connection: Connection, player_id: str) -> int:
    query = select(players.c.key).where(players.c.id == player_id)
    key: int | None = connection.scalar(query) if player_id.isalnum() else None
    if key is None:
        raise no_such("player")
    return key


def require_registering(status: TournamentStatus) -> None:
    if status != "registering":
        raise Refused("entry_closed", f"Entry has closed: this tournament is {status}.", 409)


@lru_cache(256)
def _parse(stored: str) -> Settings:
    return Settings.model_validate_json(stored)
