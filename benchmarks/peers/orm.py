"""Bets and their settlement through SQLAlchemy's ORM, on the product's own tables and constraints."""

import json
from typing import Any

from sqlalchemy import Engine, event, select, text
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import DeclarativeBase, Mapped, Session

from baccarat.clock import now_ms
from baccarat.game.stored_cards import write_cards
from baccarat.rules.bets import CHIP, Rules, pay, settle_at
from baccarat.rules.drawing import Coup
from baccarat.store.db import schema

_NOTE_LAST_PAYOUTS = text(
    """INSERT INTO last_payouts SELECT :table, player, round FROM bets WHERE round = :round
       ON CONFLICT (table_id, player) DO UPDATE SET round = excluded.round"""
)


class Base(DeclarativeBase):
    pass


class Wallet(Base):
    __table__ = schema.wallets
    player: Mapped[int]
    scope: Mapped[str]
    balance: Mapped[int]
    balance_version: Mapped[int]
    net: Mapped[int]
    evening_net: Mapped[int]
    evening_rounds: Mapped[int]


class Round(Base):
    __table__ = schema.rounds
    key: Mapped[int]
    id: Mapped[str]
    table_id: Mapped[str]
    status: Mapped[str]
    spots: Mapped[str]
    min_bet: Mapped[int]
    max_bet: Mapped[int]
    cards: Mapped[str | None]
    settled_at: Mapped[int | None]
    staked: Mapped[int | None]
    returned: Mapped[int | None]
    commission: Mapped[int | None]


class Bet(Base):
    __table__ = schema.bets
    round: Mapped[int]
    player: Mapped[int]
    revision: Mapped[int]
    stakes: Mapped[str]
    stake: Mapped[int]


class Entry(Base):
    __table__ = schema.ledger


def make_durable(engine: Engine) -> None:
    """As durable and as checked as the product is on SQLite."""

    def prepare(driver: Any, _: object) -> None:
        driver.isolation_level = None
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "cache_size = -16384"):
            driver.cursor().execute(f"PRAGMA {pragma}")

    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", prepare)
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))


async def place(
    session: AsyncSession, key: int, round_id: str, revision: int, stakes: dict[str, int]
) -> Wallet:
    """`ValueError` if the bet is refused."""
    round_ = await session.scalar(select(Round).where(Round.id == round_id).with_for_update(read=True))
    if round_ is None or round_.status != "open":
        raise ValueError("betting_closed")
    wallet = await session.get_one(Wallet, (key, schema.OWN_SCOPE), with_for_update=True)
    bet = await session.get(Bet, (round_.key, key)) or Bet(round=round_.key, player=key, revision=0, stake=0)
    more = sum(stakes.values()) - bet.stake
    allowed = range(round_.min_bet, round_.max_bet + 1, CHIP)
    if revision <= bet.revision or more > wallet.balance:
        raise ValueError("stale, or too large")
    if any(spot not in round_.spots.split() or stake not in allowed for spot, stake in stakes.items()):
        raise ValueError("invalid_stake")
    bet.revision, bet.stakes, bet.stake = revision, json.dumps(stakes), bet.stake + more
    session.add_all([bet, _entry("stake", wallet, round_, -more, more)])
    return wallet


def settle(session: Session, round_id: str, coup: Coup, rules: Rules) -> None:
    """One query in and one flush out, with plain SQL where no object is needed."""
    round_ = session.scalars(select(Round).where(Round.id == round_id)).one()
    round_.status, round_.cards, round_.settled_at = "settled", write_cards(coup), now_ms()
    pays = {spot: pay(spot, coup, rules) for spot in rules.spots}
    own = (Wallet.player == Bet.player) & (Wallet.scope == schema.OWN_SCOPE)
    placed = select(Bet, Wallet).join(Wallet, own).where(Bet.round == round_.key)
    all_staked = all_returned = all_commission = 0
    for bet, wallet in session.execute(placed.with_for_update(of=Wallet)).all():
        paid = [settle_at(spot, stake, pays[spot]) for spot, stake in json.loads(bet.stakes).items()]
        returned, commission = sum(one.returned for one in paid), sum(one.commission for one in paid)
        wallet.net += returned - bet.stake
        wallet.evening_net += returned - bet.stake
        wallet.evening_rounds += 1
        record = json.dumps([{name: getattr(one, name) for name in one.__slots__} for one in paid])
        session.add(_entry("settlement", wallet, round_, returned, -bet.stake, commission, record))
        all_staked += bet.stake
        all_returned += returned
        all_commission += commission
    round_.staked, round_.returned, round_.commission = all_staked, all_returned, all_commission
    session.execute(_NOTE_LAST_PAYOUTS, {"table": round_.table_id, "round": round_.key})


def _entry(
    kind: str,
    wallet: Wallet,
    round_: Round,
    gain: int,
    stakes: int,
    commission: int = 0,
    bets: str | None = None,
) -> Entry:
    wallet.balance += gain
    wallet.balance_version += 1
    return Entry(
        at=now_ms(),
        kind=kind,
        player=wallet.player,
        scope=wallet.scope,
        round=round_.key,
        to_player=gain,
        to_stakes=stakes,
        to_house=-gain - stakes - commission,
        to_commission=commission,
        to_bank=0,
        balance=wallet.balance,
        balance_version=wallet.balance_version,
        bets=bets,
    )
