"""Settled rounds and shoes, a page at a time."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, and_, func, literal_column, select

from baccarat.game.stored_cards import read_cards
from baccarat.protocol.api import (
    MAX_BETTORS_NAMED,
    HistoryLine,
    OwnResult,
    Page,
    RoundBet,
    RoundDetail,
    RoundRecord,
    ShoeDetail,
    ShoeRecord,
)
from baccarat.protocol.parts import DealtCard, Result
from baccarat.rules.cards import DECK
from baccarat.rules.roads import Roads
from baccarat.rules.shoe import is_last_hand
from baccarat.store.db import bulk, paging
from baccarat.store.db.database import is_sqlite
from baccarat.store.db.paging import AnyRow, AnySelect
from baccarat.store.db.schema import OWN_SCOPE, bets, ledger, rounds, shoes, tables, wallets
from baccarat.store.people.players import Player, person
from baccarat.store.play.shoes import RULES
from baccarat.store.play.tables import parse_settings
from baccarat.store.queries import draws

# The kind is written out, not bound, so that the database can match it to the partial indexes.
IS_SETTLEMENT = ledger.c.kind == literal_column("'settlement'")
_IS_ISSUE = ledger.c.round.is_(None)
_IS_OWN = ledger.c.scope == OWN_SCOPE
_IS_SETTLED = rounds.c.status == "settled"

_ROUND_COLUMNS = (
    rounds,
    shoes.c.number.label("shoe_number"),
    shoes.c.rules,
    tables.c.settings,
    ledger.c.bets,
    ledger.c.to_player,
    ledger.c.to_stakes,
    ledger.c.to_commission,
    ledger.c.balance,
    ledger.c.balance_version,
)
_SHOE_COLUMNS = (
    *(shoes.c[name] for name in ("id", "table_id", "number", "ended", "started_at", "rules")),
    func.nullif(shoes.c.commitment, "").label("commitment"),
    select(func.count()).where(rounds.c.shoe == shoes.c.id, _IS_SETTLED).scalar_subquery().label("rounds"),
)


class ShoeMark(NamedTuple):
    table: str
    revealed: bool


class Place(NamedTuple):
    """A player's history goes on below version `before` of their balance, when they owned `chips`."""

    before: int
    chips: int

    @classmethod
    def of(cls, cursor: str) -> "Place":
        return cls(*map(int, cursor.split(".")))


def table_rounds(
    connection: Connection, table: str, caller: Player | None, before: int | None, limit: int
) -> Page[RoundRecord]:
    query = (
        _rounds_with_bets_of(caller).where(_at_table(connection, table)).order_by(rounds.c.table_id.desc())
    )
    return paging.page(connection, query, rounds.c.key, before, limit, lambda row: _round(row, caller))


def own_rounds(connection: Connection, player: Player, before: int | None, limit: int) -> Page[RoundRecord]:
    """List the rounds that a player's own wallet bet on, at any table, by when they were paid."""
    query = _rounds_paid_to(player)
    return paging.page(
        connection, query, ledger.c.balance_version, before, limit, lambda row: _round(row, player)
    )


def own_lines(connection: Connection, player: Player, place: Place | None, limit: int) -> Page[HistoryLine]:
    """List every change to a player's own wallet. A bet changes nothing until it is settled."""
    issues = select(ledger).where(_IS_ISSUE, _IS_OWN, ledger.c.player == player.key)
    if place is None:
        issued = issues.with_only_columns(func.sum(ledger.c.to_player)).scalar_subquery()
        now = select(wallets.c.balance_version + 1, wallets.c.net + issued).where(
            wallets.c.player == player.key, wallets.c.scope == OWN_SCOPE
        )
        place = Place(*map(int, connection.execute(now).one()))
    rows = [
        row
        for query in (_rounds_paid_to(player).add_columns(ledger.c.kind, ledger.c.at), issues)
        for row in paging.rows(connection, query, ledger.c.balance_version, place.before, limit)
    ]
    rows.sort(key=lambda row: -row.balance_version)
    lines, chips = [], place.chips
    for row in rows[:limit]:
        is_round = row.kind == "settlement"
        line = HistoryLine(
            id=str(row.balance_version),
            at=row.at,
            kind="round" if is_round else row.kind,
            change=row.to_player + row.to_stakes,
            balance_after=row.balance,
            in_play=chips - row.balance,
            round=_round(row, player) if is_round else None,
        )
        lines.append(line)
        chips -= line.change
    return Page(items=lines, next=f"{lines[-1].id}.{chips}" if len(rows) > limit else None)


def table_shoes(connection: Connection, table: str, before: int | None, limit: int) -> Page[ShoeRecord]:
    query = select(*_SHOE_COLUMNS).where(shoes.c.table_id == table)
    return paging.page(connection, query, shoes.c.number, before, limit, _shoe)


def shoe_of_round(connection: Connection, round_id: str) -> str | None:
    """Return None until the round is settled."""
    return connection.execute(select(rounds.c.shoe).where(rounds.c.id == round_id, _IS_SETTLED)).scalar()


def shoe_marks(connection: Connection, ids: Sequence[str]) -> list[ShoeMark]:
    """A whole table asks about its shoe at once. One that does not exist has no table."""
    rows = bulk.fetch(
        connection,
        "s.id, s.table_id, s.ended",
        "{given} CROSS JOIN shoes s WHERE s.id = given.id",
        "id:text",
        [(shoe,) for shoe in set(ids)],
    )
    found = {shoe: ShoeMark(table, ended is not None) for shoe, table, ended in rows}
    return [found.get(shoe, ShoeMark("", False)) for shoe in ids]


def has_bet_in(connection: Connection, shoe: str, player: int) -> bool:
    in_shoe = select(rounds.c.key).where(rounds.c.shoe == shoe)
    query = select(bets.c.round).where(bets.c.round.in_(in_shoe), bets.c.player == player, bets.c.stake > 0)
    return connection.execute(query.limit(1)).first() is not None


def round_detail(connection: Connection, round_id: str, caller: Player | None) -> RoundDetail:
    row = connection.execute(_rounds_with_bets_of(caller).where(rounds.c.id == round_id)).one()
    paid = paid_in(connection, row.key)
    largest = sorted(paid, key=lambda bettor: bettor[3])[:MAX_BETTORS_NAMED]
    rules = RULES.validate_json(row.rules)
    cards_left = rules.decks * len(DECK) - row.position
    neighbours = select(rounds.c.id).where(_at_table(connection, row.table_id), _IS_SETTLED).limit(1)
    earlier = neighbours.where(rounds.c.key < row.key).order_by(rounds.c.table_id.desc(), rounds.c.key.desc())
    later = neighbours.where(rounds.c.key > row.key).order_by(rounds.c.table_id, rounds.c.key)
    return RoundDetail(
        **dict(_round(row, caller))
        | {"bets": [bet for bettor in paid for bet in _bets(bettor[0], bettor[2])]},
        rules=rules,
        cards=[DealtCard.of(turn) for turn in read_cards(row.cards).turns],
        cards_left=cards_left,
        last_hand=rules.shoe != "real" and is_last_hand(cards_left, rules.cut_card),
        players=[person(player_id, name) for player_id, name, _, _ in largest],
        previous=connection.scalar(earlier),
        next=connection.scalar(later),
        **(draws.detail_fields(connection, round_id, row.key) if rules.shoe == "blind" else {}),
    )


def shoe_detail(connection: Connection, shoe: str, audit_bytes: int | None) -> ShoeDetail:
    row = connection.execute(
        select(*_SHOE_COLUMNS, tables.c.settings).join(tables).where(shoes.c.id == shoe)
    ).one()
    roads = Roads()
    return ShoeDetail(
        **dict(_shoe(row)),
        table=row.table_id,
        table_name=parse_settings(row.settings).title,
        rules=RULES.validate_json(row.rules),
        results=tuple(
            Result.added_to(roads, one.id, read_cards(one.cards)) for one in settled_in(connection, shoe)
        ),
        audit_bytes=audit_bytes,
    )


def settled_in(connection: Connection, shoe: str) -> Sequence[AnyRow]:
    return connection.execute(
        select(rounds).where(rounds.c.shoe == shoe, _IS_SETTLED).order_by(rounds.c.number)
    ).all()


def paid_in(connection: Connection, round_key: int) -> bulk.Rows:
    """Return each bettor's id, name, bets as the ledger paid them, and negated stake, in order of id."""
    rows = bulk.fetch(
        connection,
        "p.id, p.name, l.bets, l.to_stakes",
        "ledger l CROSS JOIN players p WHERE l.kind = 'settlement' AND l.round = :round AND p.key = l.player",
        round=round_key,
    )
    return sorted(rows, key=lambda row: str(row[0]))


def _rounds_paid_to(player: Player) -> AnySelect:
    return _with_shoe_and_table(select(*_ROUND_COLUMNS).select_from(ledger.join(rounds))).where(
        IS_SETTLEMENT, _IS_OWN, ledger.c.player == player.key
    )


def _rounds_with_bets_of(caller: Player | None) -> AnySelect:
    own = and_(
        IS_SETTLEMENT, ledger.c.round == rounds.c.key, ledger.c.player == (caller.key if caller else 0)
    )
    return _with_shoe_and_table(select(*_ROUND_COLUMNS).select_from(rounds.outerjoin(ledger, own))).where(
        _IS_SETTLED
    )


def _with_shoe_and_table(query: AnySelect) -> AnySelect:
    # Outer joins keep SQLite from reordering these, and so from sorting a whole history for one page.
    return query.outerjoin(shoes, shoes.c.id == rounds.c.shoe).outerjoin(
        tables, tables.c.id == rounds.c.table_id
    )


def _at_table(connection: Connection, table: str) -> ColumnElement[bool]:
    """Select one table's rounds, in a query that is ordered by table and then key.

    Given an equality, PostgreSQL may walk the primary key through every other table's rounds. Given a
    range, only the index of both columns has the order.
    """
    return rounds.c.table_id == table if is_sqlite(connection) else rounds.c.table_id.between(table, table)


def _bets(player_id: str, paid: str) -> list[RoundBet]:
    return [RoundBet(player_id=player_id, **bet) for bet in from_json(paid)]


def _round(row: AnyRow, caller: Player | None) -> RoundRecord:
    coup = read_cards(row.cards)
    own = None
    if row.bets:
        own = OwnResult(
            stake=-row.to_stakes,
            returned=row.to_player,
            commission=row.to_commission,
            net=row.to_player + row.to_stakes,
            balance_after=row.balance,
        )
    return RoundRecord(
        id=row.id,
        number=row.number,
        seal=row.seal or None,
        player=list(map(str, coup.player)),
        banker=list(map(str, coup.banker)),
        winner=coup.winner,
        settled_at=row.settled_at,
        bets=_bets(caller.id, row.bets) if caller and own else [],
        shoe=row.shoe,
        shoe_number=row.shoe_number,
        table=row.table_id,
        table_name=parse_settings(row.settings).title,
        player_total=coup.player_total,
        banker_total=coup.banker_total,
        you=own,
    )


def _shoe(row: AnyRow) -> ShoeRecord:
    return ShoeRecord.model_validate(row, from_attributes=True)
