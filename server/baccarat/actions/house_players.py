"""Asking for house players: at a table, in a practice tournament, or for a tournament's empty seats."""

import secrets

from baccarat.actions.rates import Rate
from baccarat.actions.services import Services
from baccarat.actions.tournaments import log_change
from baccarat.actions.transaction import Transaction, commit, committed
from baccarat.bus.messages import SeatsChanged
from baccarat.config import MAX_TABLES
from baccarat.errors import Refused
from baccarat.game import codes
from baccarat.game.house_players import MAX_HOUSE_ENTRANTS, STAYING, id_of, ids_at, number_of
from baccarat.game.tournament import settings
from baccarat.protocol.tournaments import NewTournament
from baccarat.rules.bets import CHIP
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.host import club
from baccarat.store.people import house_players
from baccarat.store.people.players import Player
from baccarat.store.play import seats, tables
from baccarat.store.tournament import practice, stages, tournaments

HOUSE_CALLS_PER_MINUTE = 10
MAX_PRACTICES = 20
PRACTICES_OF_ACCOUNT_PER_HOUR = 20
PRACTICES_OF_ADDRESS_PER_MINUTE = 6
PRACTICE_RIVALS = 5

_PRACTICE = NewTournament(
    name="Practice",
    stack=1000 * CHIP,
    stages=[{"hands": 10}],
    betting="turns",
    setup={"shoe": "blind", "min_bet": 10 * CHIP, "max_bet": 500 * CHIP, "betting_ms": 20_000},
)


async def set_at_table(services: Services, table: str, player: Player, wanted: bool) -> None:
    """Only someone who is alone may bring house players. Anyone at the table may send them away."""
    services.rates.per_minute("requests about house players", HOUSE_CALLS_PER_MINUTE, player.id)

    def work(tx: Transaction) -> None:
        leases.cluster_lock(tx.connection)
        record = tables.load(tx.connection, table)
        if record.scope or record.settings.scoreboard:
            raise Refused("no_house_players", "House players cannot be called to this kind of table.", 409)
        if not seats.is_at(tx.connection, table, player.key):
            raise Refused("not_seated", "Sit down at the table first.", 409)
        if wanted:
            _require_allowed(tx.connection)
            if record.house_until != STAYING and seats.company(tx.connection, table).signed_in > 1:
                raise Refused("not_alone", "House players come only to someone who is alone.", 409)
            house_players.keys_of(tx.connection, ids_at(table), tx.now)
        house_players.set_until(tx.connection, table, STAYING if wanted else None)
        tx.announce(SeatsChanged(table=table))

    await commit(services, work)


async def practise(services: Services, player: Player, address: str) -> str:
    """Start a practice tournament and return its id. A player who has one in play gets that one."""
    if player.banned:
        raise Refused("banned", "The host has banned this account.", 403)
    if own := (await services.store.read(practice.in_play)).get(player.key):
        return own
    hourly, shared = PRACTICES_OF_ACCOUNT_PER_HOUR, PRACTICES_OF_ADDRESS_PER_MINUTE
    refusal = "One {} may start {} practice tournaments in {}."
    services.rates.take(
        Rate(("practices", player.key), hourly, 3600, refusal.format("account", hourly, "an hour")),
        Rate(("practices", address), shared, 60, refusal.format("address", shared, "a minute")),
    )

    def work(tx: Transaction) -> str:
        leases.cluster_lock(tx.connection)
        _require_allowed(tx.connection)
        in_play = practice.in_play(tx.connection)
        if player.key in in_play:
            return in_play[player.key]
        if len(in_play) >= MAX_PRACTICES or len(tables.marks(tx.connection)) >= MAX_TABLES:
            why = f"The server has no room for another practice tournament. It runs {MAX_PRACTICES} at most."
            raise Refused("practice_full", why, 409)
        tournament, code = codes.table_code(secrets.choice).lower(), codes.table_code(secrets.choice)
        tournaments.create(tx.connection, tournament, settings.checked(_PRACTICE), code, tx.now)
        tournaments.change(tx.connection, tournament, status="running", practice_of=player.key)
        tournaments.add_entrants(tx.connection, tournament, [player.key])
        _enter(tx.connection, tournament, PRACTICE_RIVALS, tx.now)
        record = tournaments.load(tx.connection, tournament)
        players = tournaments.able_entrants(tx.connection, tournament)
        stages.begin(tx.connection, record, 1, players, secrets.SystemRandom(), tx.now)
        [table] = stages.unfinished_tables(tx.connection, tournament)
        house_players.set_until(tx.connection, table, STAYING)
        tx.edited.add(table)
        return tournament

    return await commit(services, work)


@committed
def fill(tx: Transaction, tournament: str, entrants: int) -> None:
    """Enter house players until a tournament has so many entrants. A repeat enters none."""
    _require_allowed(tx.connection)
    record = tournaments.load(tx.connection, tournament, lock=True)
    tournaments.require_registering(record.status)
    if (count := entrants - tournaments.count_entrants(tx.connection, tournament)) > 0:
        _enter(tx.connection, tournament, count, tx.now)
        log_change(tx, "add_house_players", record, count=count)


def _enter(connection: Connection, tournament: str, count: int, now: int) -> None:
    taken = set(map(number_of, tournaments.house_entrants(connection, tournament).values()))
    free = [number for number in range(MAX_HOUSE_ENTRANTS) if number not in taken]
    if count > len(free):
        why = f"A tournament takes {MAX_HOUSE_ENTRANTS} house players, not {len(taken) + count}."
        raise Refused("too_many_house_players", why, 409)
    ids = [id_of(f"tournament {tournament}", number) for number in free[:count]]
    tournaments.add_entrants(connection, tournament, house_players.keys_of(connection, ids, now))


def _require_allowed(connection: Connection) -> None:
    if not club.load(connection).house_players:
        raise Refused("house_players_off", "The host has turned house players off.", 403)
