"""A tournament as its pages and its socket show it. Nothing here reads a bet that is not settled."""

from collections import defaultdict
from typing import Any, NamedTuple

from sqlalchemy import Connection, select, true

from baccarat.config import MAX_TABLES
from baccarat.game.table_setup import setup_of
from baccarat.game.tournament.places import STILL_IN, Place, cut, goes_on, ranked
from baccarat.game.tournament.plan import plan_for
from baccarat.protocol.api import Page
from baccarat.protocol.leaderboard import TableStanding
from baccarat.protocol.tournaments import (
    MAX_ARRIVALS_LISTED,
    MAX_LEADERS_LISTED,
    ChipChart,
    ChipLine,
    Entrant,
    StageProgress,
    TableProgress,
    Tournament,
    TournamentStanding,
    TournamentSummary,
    TournamentTable,
    TournamentUpdate,
)
from baccarat.store.db import bulk, paging, schema
from baccarat.store.db.paging import AnyRow
from baccarat.store.db.schema import heats, rounds, shoes, tables
from baccarat.store.host import club
from baccarat.store.people.house_players import P_IS_HOUSE
from baccarat.store.people.players import person
from baccarat.store.tournament import tournaments
from baccarat.store.tournament.heats import PERSON, PLACE
from baccarat.store.tournament.tournaments import TournamentRecord

# Those who are connected to a tournament's own socket have seats under its id with this before it.
WAITING_ROOM = "tournament:"

# A later stage comes first, and within a stage the order is that of `Place.merit`.
_RANKED = f"""(
    SELECT e.player, e.stage, l.table_id, l.chips, l.lasted <> {STILL_IN} OR l.missed_cut AS is_out,
           rank() OVER (ORDER BY e.stage DESC, l.playoff DESC, l.lasted DESC, l.chips DESC) AS rank, e.key
    FROM entrants e
    LEFT JOIN places l ON l.tournament = e.tournament AND l.stage = e.stage AND l.player = e.player
    WHERE e.tournament = :id)"""
_HERE = f"""(
    EXISTS (SELECT 1 FROM players p WHERE p.key = e.player AND {P_IS_HOUSE})
    OR EXISTS (SELECT 1 FROM seats s WHERE s.table_id = :room AND s.player = e.player)
    OR EXISTS (SELECT 1 FROM places l CROSS JOIN seats s
               WHERE l.tournament = e.tournament AND l.stage = e.stage AND l.player = e.player
                 AND s.table_id = l.table_id AND s.player = e.player))"""


class Updates(NamedTuple):
    """What every socket of a tournament is told, and each player's `go_to` and `you`."""

    shared: TournamentUpdate
    own: dict[int, tuple[str | None, TournamentStanding]]


class _Rank(NamedTuple):
    """A row costs far less than its standing, and most rows are only counted."""

    rank: int
    key: int
    player: int
    stage: int
    table: str | None
    chips: int | None
    out: bool | None
    id: str
    name: str
    colour: int | None

    def standing(self, record: TournamentRecord) -> TournamentStanding:
        return TournamentStanding(
            rank=self.rank,
            player=person(self.id, self.name, self.colour),
            stage=self.stage,
            table=self.table,
            chips=record.settings.stack if self.chips is None else self.chips,
            out=bool(self.out),
        )


def summary(connection: Connection, record: TournamentRecord) -> TournamentSummary:
    settings, entrants = record.settings, tournaments.count_entrants(connection, record.id)
    return TournamentSummary(
        **record._asdict() | dict(settings),
        private=record.code is not None,
        setup=setup_of(settings.table),
        entrants=entrants,
        plan=plan_for(settings, entrants, MAX_TABLES),
    )


def describe(connection: Connection, tournament: str, caller: int | None) -> Tournament:
    return _described(connection, tournaments.load(connection, tournament), caller)


def page(
    connection: Connection, private_too: bool, caller: int | None, before: int | None, limit: int
) -> Page[Tournament]:
    rows = schema.tournaments
    query = select(rows).where(rows.c.practice_of.is_(None) if private_too else rows.c.code.is_(None))
    return paging.page(
        connection,
        query,
        rows.c.key,
        before,
        limit,
        lambda row: _described(connection, tournaments.record(row), caller),
    )


def standings(connection: Connection, tournament: str, skip: int, limit: int) -> Page[TournamentStanding]:
    chosen = f"(SELECT * FROM {_RANKED} AS whole ORDER BY rank, key LIMIT :most OFFSET :skip)"
    record = tournaments.load(connection, tournament)
    found = [row.standing(record) for row in _ranks(connection, record, chosen, most=limit + 1, skip=skip)]
    return Page(items=found[:limit], next=str(skip + limit) if len(found) > limit else None)


def entrants(connection: Connection, tournament: str, before: int | None, limit: int) -> Page[Entrant]:
    rows = bulk.fetch(
        connection,
        f"e.key, {_HERE}, {PERSON}",
        """(SELECT * FROM entrants WHERE tournament = :id AND key < :before
            ORDER BY key DESC LIMIT :most) AS e
           CROSS JOIN players p WHERE p.key = e.player""",
        id=tournament,
        room=WAITING_ROOM + tournament,
        before=2**62 if before is None else before,
        most=limit + 1,
    )
    rows = sorted(rows, key=lambda row: -row[0])
    items = [Entrant(**dict(person(*who)), here=here) for _, here, *who in rows[:limit]]
    return Page(items=items, next=str(rows[limit - 1][0]) if len(rows) > limit else None)


def tables_page(
    connection: Connection, tournament: str, stage: int | None, skip: int, limit: int
) -> Page[TableProgress]:
    stages = tournaments.load(connection, tournament).settings.stages
    query = select(heats, tables.c.finished).join(tables).where(heats.c.tournament == tournament)
    query = query.where(true() if stage is None else heats.c.stage == stage)
    rows = connection.execute(
        query.order_by(heats.c.stage.desc(), heats.c.number).offset(skip).limit(limit + 1)
    ).all()

    def progress(row: AnyRow) -> TableProgress:
        rules = stages[row.stage - 1]
        listed = _at_table(connection, row.table_id, rules.advance)
        dealt = select(shoes.c.id).where(shoes.c.table_id == row.table_id).order_by(shoes.c.number)
        return TableProgress(
            id=row.table_id,
            stage=row.stage,
            hand=row.hand,
            finished=row.finished,
            number=row.number,
            hands=rules.hands,
            players=len(listed),
            players_in=sum(not one.out for one in listed.values()),
            leaders=list(listed.values())[:MAX_LEADERS_LISTED],
            shoes=list(connection.scalars(dealt)),
        )

    return Page(
        items=list(map(progress, rows[:limit])), next=str(skip + limit) if len(rows) > limit else None
    )


def chart(connection: Connection, tournament: str) -> ChipChart:
    stack = tournaments.load(connection, tournament).settings.stack
    table = next((one.table for one in standings(connection, tournament, 0, 1).items), None)
    if table is None:
        return ChipChart(table=None, rounds=[], lines=[])
    settled = select(rounds.c.key, rounds.c.id).where(
        rounds.c.table_id == table, rounds.c.status == "settled"
    )
    hands = connection.execute(settled.order_by(rounds.c.key)).all()
    best = list(_at_table(connection, table, None).items())[:MAX_LEADERS_LISTED]
    after: defaultdict[int, dict[int, int]] = defaultdict(dict)
    # Each kind has an index of its own.
    for kind in ("settlement", "forfeit"):
        for player, hand, balance in bulk.fetch(
            connection,
            "l.player, l.round, l.balance",
            f"""{{given}} CROSS JOIN ledger l
                WHERE l.kind = '{kind}' AND l.round = given.round AND l.player = given.player""",
            "round, player",
            [(hand.key, player) for hand in hands for player, _ in best],
        ):
            after[player][hand] = balance
    lines = []
    for player, standing in best:
        chips = [stack]
        for hand in hands:
            chips.append(after[player].get(hand.key, chips[-1]))
        lines.append(ChipLine(player=standing.player, rank=standing.rank, chips=chips))
    return ChipChart(table=table, rounds=[hand.id for hand in hands], lines=lines)


def updates(connection: Connection, tournament: str, players: set[int]) -> Updates:
    record = tournaments.load(connection, tournament)
    latest = [table for table in _tables(connection, tournament) if table.stage == record.stage]
    playing = [table for table in latest if not table.finished]
    ranks = _ranks(connection, record, _RANKED)
    leaders = ranks[:MAX_LEADERS_LISTED] if latest else []
    connected = bulk.execute(
        connection,
        f"SELECT count(*) FROM entrants e WHERE e.tournament = :id AND {_HERE}",
        id=tournament,
        room=WAITING_ROOM + tournament,
    )[0][0]
    progress = None
    if latest:
        progress = StageProgress(
            tables=len(latest),
            finished=len(latest) - len(playing),
            hand=min(table.hand for table in playing) if playing else max(table.hand for table in latest),
            hands=record.settings.stages[record.stage - 1].hands,
            players_in=sum(not row.out for row in ranks),
        )
    shared = TournamentUpdate(
        tournament=summary(connection, record),
        club=club.load(connection).public(),
        connected=connected,
        arrivals=[] if latest else entrants(connection, tournament, None, MAX_ARRIVALS_LISTED).items,
        leaders=[row.standing(record) for row in leaders],
        progress=progress,
        watch=next((table.id for table in playing or latest), None),
    )
    dealing = {table.id for table in playing}
    own = {row.player: row.standing(record) for row in ranks if row.player in players}
    return Updates(
        shared, {key: (you.table if you.table in dealing else None, you) for key, you in own.items()}
    )


def _described(connection: Connection, record: TournamentRecord, caller: int | None) -> Tournament:
    you = None
    if caller is not None and tournaments.has_entered(connection, record.id, caller):
        own = f"(SELECT * FROM {_RANKED} AS whole WHERE player = :player)"
        you = _ranks(connection, record, own, player=caller)[0].standing(record)
    return Tournament(
        **dict(summary(connection, record)),
        tables=_tables(connection, record.id),
        you=you,
    )


def _tables(connection: Connection, tournament: str) -> list[TournamentTable]:
    rows = bulk.fetch(
        connection,
        "h.stage, h.number, h.table_id, h.hand, t.finished",
        "heats h CROSS JOIN tables t WHERE h.tournament = :id AND t.id = h.table_id",
        id=tournament,
    )
    return [
        TournamentTable(id=table, stage=stage, hand=hand, finished=finished)
        for stage, _, table, hand, finished in sorted(map(tuple, rows))
    ]


def _ranks(connection: Connection, record: TournamentRecord, chosen: str, **parameters: Any) -> list[_Rank]:
    """`chosen` selects rows of `_RANKED`. They are returned best first."""
    rows = bulk.fetch(
        connection,
        f"r.rank, r.key, r.player, r.stage, r.table_id, r.chips, r.is_out, {PERSON}",
        f"{chosen} AS r CROSS JOIN players p WHERE p.key = r.player",
        id=record.id,
        **parameters,
    )
    return sorted(map(_Rank._make, rows))


def _at_table(connection: Connection, table: str, advance: int | None) -> dict[int, TableStanding]:
    rows = bulk.fetch(
        connection,
        f"{PLACE}, {PERSON}",
        "places l CROSS JOIN players p WHERE l.table_id = :table AND p.key = l.player",
        table=table,
    )
    size = len(Place._fields)
    people = {Place(*row[:size]): person(*row[size:]) for row in rows}
    line = cut(people, advance)
    return {
        place.player: TableStanding(
            rank=rank, player=people[place], chips=place.chips, out=place.out, goes_on=goes_on(place, line)
        )
        for rank, place in ranked(people)
    }
