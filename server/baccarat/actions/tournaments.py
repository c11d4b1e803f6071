"""What hosts and players do to a tournament. Each of the host's changes is logged in its own transaction."""

import secrets
from collections.abc import Callable

from baccarat.actions.services import Services
from baccarat.actions.transaction import Transaction, commit, committed
from baccarat.bus.messages import TournamentChanged
from baccarat.config import MAX_TABLES
from baccarat.errors import Refused
from baccarat.game import codes
from baccarat.game.tournament import settings
from baccarat.game.tournament.plan import plan_for
from baccarat.protocol.parts import TableStatus
from baccarat.protocol.tournaments import NewTournament, Plan, PlanRequest, TournamentStatus
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.host import club, host_log, roles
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


@committed
def create(tx: Transaction, order: NewTournament) -> str:
    """Make a tournament that takes entries, and return its id."""
    return _create(tx, settings.checked(order), codes.table_code(secrets.choice) if order.private else None)


@committed
def edit(tx: Transaction, tournament: str, order: NewTournament) -> None:
    """Replace the settings of a tournament that has not started. Its entrants stay, and so does its link."""
    chosen = settings.checked(order)
    before = tournaments.load(tx.connection, tournament, lock=True)
    tournaments.require_registering(before.status)
    if order.private != (before.code is not None):
        raise Refused("invalid_setting", "private cannot change, as entrants already have the link.", 422)
    tournaments.change(tx.connection, tournament, settings=chosen.model_dump_json())
    log_change(tx, "edit_tournament", before._replace(settings=chosen))


@committed
def run_again(tx: Transaction, tournament: str) -> str:
    """Make one more like a tournament that has ended, with its code and its entrants. A repeat makes none."""
    before = tournaments.load(tx.connection, tournament, lock=True)
    if before.status not in ("finished", "cancelled"):
        raise Refused("wrong_status", f"This tournament is still {before.status}.", 409)
    tx.announce(TournamentChanged(tournament=tournament))
    if before.next is not None:
        return before.next
    again = _create(tx, before.settings, before.code)
    house_may_play = club.load(tx.connection).house_players
    barred = {} if house_may_play else tournaments.house_entrants(tx.connection, tournament)
    able = tournaments.able_entrants(tx.connection, tournament)
    tournaments.add_entrants(tx.connection, again, [key for key in able if key not in barred])
    tournaments.change(tx.connection, tournament, next=again)
    roles.move_streams(tx.connection, tournament, again)
    return again


async def set_status(services: Services, tournament: str, status: TournamentStatus) -> None:
    """Start, pause, resume or cancel. Each table first plays out the hand that it has opened."""

    def work(tx: Transaction) -> None:
        leases.cluster_lock(tx.connection)
        if tournament.isalnum():
            stages.unfinished_tables(tx.connection, tournament, lock=True)
        before = tournaments.load(tx.connection, tournament, lock=True)
        action = _CHANGES.get((before.status, status))
        if action is None:
            raise Refused(
                "wrong_status", f"A tournament that is {before.status} cannot be set {status}.", 409
            )
        if action == "start_tournament":
            _start(tx.connection, before, tx.now)
        else:
            stages.set_tables(tx.connection, tournament, _OF_TABLES[status])
        tournaments.change(tx.connection, tournament, status=status)
        log_change(tx, action, before)

    await commit(services, work)
    await services.caught_up(None)


@committed
def remove_entrant(tx: Transaction, tournament: str, player_id: str) -> None:
    record = tournaments.load(tx.connection, tournament)
    player = tournaments.player_key(tx.connection, player_id)
    if tournaments.withdraw(tx.connection, tournament, player):
        log_change(tx, "remove_entrant", record, player)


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


def _create(tx: Transaction, chosen: settings.Settings, code: str | None) -> str:
    # A public tournament's id is also what people type from a screen.
    tournament = codes.table_code(secrets.choice).lower()
    tournaments.create(tx.connection, tournament, chosen, code, tx.now)
    host_log.append(tx.connection, "create_tournament", tx.now, tournament=tournament, name=chosen.name)
    return tournament


def _start(connection: Connection, record: TournamentRecord, now: int) -> None:
    tournaments.drop_unable(connection, record.id)
    players = tournaments.able_entrants(connection, record.id)
    room = MAX_TABLES - len(tables.marks(connection))
    if refusal := plan_for(record.settings, len(players), room).refusal:
        raise Refused(refusal.code, refusal.message, 409)
    stages.begin(connection, record, 1, players, secrets.SystemRandom(), now)


def log_change(
    tx: Transaction,
    action: host_log.Action,
    record: TournamentRecord,
    player: int | None = None,
    **more: object,
) -> None:
    """Log a change, and tell only the tournament's own sockets and tables of it."""
    details = {"tournament": record.id, "name": record.settings.name, **more}
    line = host_log.append(tx.connection, action, tx.now, None, player, **details)
    tx.announce(TournamentChanged(tournament=record.id, line=line))
