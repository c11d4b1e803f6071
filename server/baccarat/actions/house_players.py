"""Asking for house players: at a table, in a practice tournament, or for a tournament's empty seats."""

import secrets

from baccarat.actions.announcing import announce_edit
from baccarat.actions.rates import Rate
from baccarat.actions.services import Services
from baccarat.bus.messages import SeatsChanged, TournamentChanged
from baccarat.config import MAX_TABLES
from baccarat.errors import Refused
from baccarat.game import codes
from baccarat.game.house_players import MAX_HOUSE_ENTRANTS, STAYING, id_of, ids_at, number_of
from baccarat.game.tournament import settings
from baccarat.protocol.parts import HostAction
from baccarat.protocol.tournaments import NewTournament
from baccarat.rules.bets import CHIP
from baccarat.store import Connection
from baccarat.store.db import leases
from baccarat.store.host import club, host_log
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

    def work(connection: Connection, now: int) -> None:
        leases.cluster_lock(connection)
        record = tables.load(connection, table)
        if record.scope or record.settings.scoreboard:
            raise Refused("no_house_players", "House players cannot be called to this kind of table.", 409)
        if not seats.is_at(connection, table, player.key):
            raise Refused("not_seated", "Sit down at the table first.", 409)
        if wanted:
            _require_allowed(connection)
            if record.house_until != STAYING and seats.company(connection, table).signed_in > 1:
                raise Refused("not_alone", "House players come only to someone who is alone.", 409)
            house_players.keys_of(connection, ids_at(table), now)
        house_players.set_until(connection, table, STAYING if wanted else None)

    await services.store.write(work, services.clock())
    services.bus.publish(SeatsChanged(table=table))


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

    def work(connection: Connection, now: int) -> str:
        leases.cluster_lock(connection)
        _require_allowed(connection)
        in_play = practice.in_play(connection)
        if player.key in in_play:
            return in_play[player.key]
        if len(in_play) >= MAX_PRACTICES or len(tables.marks(connection)) >= MAX_TABLES:
            why = f"The server has no room for another practice tournament. It runs {MAX_PRACTICES} at most."
            raise Refused("practice_full", why, 409)
        tournament, code = codes.table_code(secrets.choice).lower(), codes.table_code(secrets.choice)
        tournaments.create(connection, tournament, settings.checked(_PRACTICE), code, now)
        tournaments.change(connection, tournament, status="running", practice_of=player.key)
        tournaments.add_entrants(connection, tournament, [player.key])
        _enter(connection, tournament, PRACTICE_RIVALS, now)
        record = tournaments.load(connection, tournament)
        players = tournaments.able_entrants(connection, tournament)
        stages.begin(connection, record, 1, players, secrets.SystemRandom(), now)
        house_players.set_until(connection, stages.unfinished_tables(connection, tournament)[0], STAYING)
        return tournament

    tournament = await services.store.write(work, services.clock())
    for table in await services.store.read(stages.unfinished_tables, tournament):
        await announce_edit(services, table)
    return tournament


async def fill(services: Services, tournament: str, entrants: int) -> None:
    """Enter house players until a tournament has so many entrants. A repeat enters none."""

    def work(connection: Connection, now: int) -> HostAction | None:
        _require_allowed(connection)
        record = tournaments.load(connection, tournament, lock=True)
        tournaments.require_registering(record.status)
        if (count := entrants - tournaments.count_entrants(connection, tournament)) <= 0:
            return None
        _enter(connection, tournament, count, now)
        details = {"tournament": tournament, "name": record.settings.name}
        return host_log.append(connection, "add_house_players", now, None, None, **details, count=count)

    if line := await services.store.write(work, services.clock()):
        services.bus.publish(TournamentChanged(tournament=tournament, line=line))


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
