"""What hosts and players do to a tournament. Each of the host's changes is logged in its own transaction."""

import secrets
from collections.abc import Callable

from baccarat.actions.services import Services
from baccarat.bus.messages import TournamentChanged
from baccarat.config import MAX_TABLES
from baccarat.errors import Refused
from baccarat.game import codes
from baccarat.game.tournament import settings
from baccarat.game.tournament.plan import plan_for
from baccarat.protocol.parts import HostAction, TableStatus
from baccarat.protocol.tournaments import NewTournament, Plan, PlanRequest, TournamentStatus
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.host import club, host_log
from baccarat.store.people.players import Player
from baccarat.store.play import tables
from baccarat.store.tournament import stages, tournaments
from baccarat.store.tournament.tournaments import TournamentRecord

ENTRIES_PER_MINUTE = 30

_CHANGES: dict[tuple[TournamentStatus, TournamentStatus], host_log.Action] = {
    ("registering", "running"): "start_tournament",
    ("running", "paused"): "pause_tournament",
    ("paused", "running"): "resume_tournament",
    ("registering", "cancelled"): "cancel_tournament",
    ("running", "cancelled"): "cancel_tournament",
    ("paused", "cancelled"): "cancel_tournament",
}
_OF_TABLES: dict[TournamentStatus, TableStatus] = {
    "running": "open",
    "paused": "paused",
    "cancelled": "closed",
}


def plan(order: PlanRequest) -> Plan:
    return plan_for(settings.checked(order), order.entrants, MAX_TABLES)


async def create(services: Services, order: NewTournament) -> str:
    """Make a tournament that takes entries, and return its id."""
    chosen = settings.checked(order)
    code = codes.table_code(secrets.choice) if order.private else None
    return await services.store.write(_create, chosen, code, services.clock())


async def edit(services: Services, tournament: str, order: NewTournament) -> None:
    """Replace the settings of a tournament that has not started. Its entrants stay, and so does its link."""
    chosen = settings.checked(order)

    def work(connection: Connection, now: int) -> HostAction:
        before = tournaments.load(connection, tournament, lock=True)
        tournaments.require_registering(before.status)
        if order.private != (before.code is not None):
            raise Refused("invalid_setting", "private cannot change, as entrants already have the link.", 422)
        tournaments.change(connection, tournament, settings=chosen.model_dump_json())
        return _log(connection, "edit_tournament", now, before._replace(settings=chosen))

    line = await services.store.write(work, services.clock())
    services.bus.publish(TournamentChanged(tournament=tournament, line=line))


async def run_again(services: Services, tournament: str) -> str:
    """Make one more like a tournament that has ended, with its code and its entrants. A repeat makes none."""

    def work(connection: Connection, now: int) -> str:
        before = tournaments.load(connection, tournament, lock=True)
        if before.status not in ("finished", "cancelled"):
            raise Refused("wrong_status", f"This tournament is still {before.status}.", 409)
        if before.next is not None:
            return before.next
        again = _create(connection, before.settings, before.code, now)
        barred = (
            {} if club.load(connection).house_players else tournaments.house_entrants(connection, tournament)
        )
        able = tournaments.able_entrants(connection, tournament)
        tournaments.add_entrants(connection, again, [key for key in able if key not in barred])
        tournaments.change(connection, tournament, next=again)
        return again

    again = await services.store.write(work, services.clock())
    services.bus.publish(TournamentChanged(tournament=tournament))
    return again


async def set_status(services: Services, tournament: str, status: TournamentStatus) -> None:
    """Start, pause, resume or cancel. Each table first plays out the hand that it has opened."""

    def work(connection: Connection, now: int) -> HostAction:
        leases.cluster_lock(connection)
        if tournament.isalnum():
            stages.unfinished_tables(connection, tournament, lock=True)
        before = tournaments.load(connection, tournament, lock=True)
        action = _CHANGES.get((before.status, status))
        if action is None:
            raise Refused(
                "wrong_status", f"A tournament that is {before.status} cannot be set {status}.", 409
            )
        if action == "start_tournament":
            _start(connection, before, now)
        else:
            stages.set_tables(connection, tournament, _OF_TABLES[status])
        tournaments.change(connection, tournament, status=status)
        return _log(connection, action, now, before)

    line = await services.store.write(work, services.clock())
    services.bus.publish(TournamentChanged(tournament=tournament, line=line))
    await services.caught_up(None)


async def remove_entrant(services: Services, tournament: str, player_id: str) -> None:
    def work(connection: Connection, now: int) -> HostAction | None:
        record, player = (
            tournaments.load(connection, tournament),
            tournaments.player_key(connection, player_id),
        )
        removed = tournaments.withdraw(connection, tournament, player)
        return _log(connection, "remove_entrant", now, record, player) if removed else None

    if line := await services.store.write(work, services.clock()):
        services.bus.publish(TournamentChanged(tournament=tournament, line=line))


async def enter(services: Services, tournament: str, player: Player) -> None:
    if player.banned:
        raise Refused("banned", "The host has banned this account.", 403)
    await _change_entry(services, tournament, player, tournaments.enter)


async def withdraw(services: Services, tournament: str, player: Player) -> None:
    await _change_entry(services, tournament, player, tournaments.withdraw)


async def _change_entry(
    services: Services, tournament: str, player: Player, change: Callable[[Connection, str, int], bool]
) -> None:
    services.rates.per_minute("changes of entry", ENTRIES_PER_MINUTE, f"{player.id} {tournament}")
    if await services.store.write(change, tournament, player.key):
        services.bus.publish(TournamentChanged(tournament=tournament))


def _create(connection: Connection, chosen: settings.Settings, code: str | None, now: int) -> str:
    # A public tournament's id is also what people type from a screen.
    tournament = codes.table_code(secrets.choice).lower()
    tournaments.create(connection, tournament, chosen, code, now)
    _log(connection, "create_tournament", now, tournaments.load(connection, tournament))
    return tournament


def _start(connection: Connection, record: TournamentRecord, now: int) -> None:
    tournaments.drop_unable(connection, record.id)
    players = tournaments.able_entrants(connection, record.id)
    room = MAX_TABLES - len(tables.marks(connection))
    if refusal := plan_for(record.settings, len(players), room).refusal:
        raise Refused(refusal.code, refusal.message, 409)
    stages.begin(connection, record, 1, players, secrets.SystemRandom(), now)


def _log(
    connection: Connection,
    action: host_log.Action,
    now: int,
    record: TournamentRecord,
    player: int | None = None,
) -> HostAction:
    details = {"tournament": record.id, "name": record.settings.name}
    return host_log.append(connection, action, now, None, player, **details)
