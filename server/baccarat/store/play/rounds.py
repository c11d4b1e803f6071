"""A round's row from open to settled, as its dealer writes it."""

from functools import cache

from pydantic_core import from_json, to_json
from sqlalchemy import Connection, select

from baccarat.game.stored_cards import write_cards
from baccarat.protocol.socket import BettingOpened
from baccarat.rules.bets import Rules, pay, settle_at
from baccarat.rules.drawing import Coup
from baccarat.store.db import bulk
from baccarat.store.db.schema import rounds
from baccarat.store.money.ledger import Entries, lock_wallets


def open_round(
    connection: Connection, table: str, opened: BettingOpened, position: int, rules: Rules
) -> None:
    """Store a round as its table's latest."""
    bulk.execute(
        connection,
        """INSERT INTO rounds (id, table_id, shoe, number, position, seal, status, spots,
                               min_bet, max_bet, max_side_bet)
           VALUES (:id, :table, :shoe, :number, :position, :seal, 'open', :spots,
                   :min_bet, :max_bet, :max_side_bet)""",
        id=opened.round,
        table=table,
        shoe=opened.shoe,
        number=opened.number,
        position=position,
        seal=opened.seal or "",
        spots=" ".join(rules.spots),
        min_bet=opened.min_bet,
        max_bet=opened.max_bet,
        max_side_bet=opened.max_side_bet,
    )
    bulk.execute(connection, "UPDATE tables SET round = :id WHERE id = :table", id=opened.round, table=table)


def table_of(connection: Connection, round_id: str) -> str | None:
    return connection.execute(select(rounds.c.table_id).where(rounds.c.id == round_id)).scalar()


def outcome(connection: Connection, round_id: str) -> tuple[str, str]:
    """Return a round's status and its stored cards."""
    row = connection.execute(select(rounds.c.status, rounds.c.cards).where(rounds.c.id == round_id)).one()
    return row.status, row.cards or ""


def close_round(connection: Connection, round_id: str) -> None:
    bulk.execute(connection, "UPDATE rounds SET status = 'closed' WHERE id = :id", id=round_id)


def settle_round(connection: Connection, round_id: str, coup: Coup, rules: Rules, now: int) -> int:
    """Pay every bet of a closed round. Returns how many players had one."""
    key, table, scope = bulk.execute(
        connection,
        """UPDATE rounds SET status = 'settled', cards = :cards, settled_at = :now,
                             staked = 0, returned = 0, commission = 0
           WHERE id = :id RETURNING key, table_id, (SELECT scope FROM tables t WHERE t.id = table_id)""",
        id=round_id,
        cards=write_cards(coup),
        now=now,
    )[0]
    placed = bulk.fetch(connection, "player, stakes", "bets WHERE round = :round AND stake > 0", round=key)
    if not placed:
        return 0
    pays = {spot: pay(spot, coup, rules) for spot in rules.spots}

    @cache
    def worth(stakes: str) -> tuple[int, int, int, str]:
        bets = [settle_at(spot, stake, pays[spot]) for spot, stake in from_json(stakes).items()]
        return (
            sum(bet.stake for bet in bets),
            sum(bet.returned for bet in bets),
            sum(bet.commission for bet in bets),
            to_json(bets).decode(),
        )

    wallets = lock_wallets(connection, (player for player, _ in placed), scope)
    entries = Entries("settlement", now)
    paid = [worth(stakes) for _, stakes in placed]
    for (player, _), amounts in zip(placed, paid, strict=True):
        entries.settle(wallets[player], key, *amounts)
    entries.post(connection)
    bulk.execute(
        connection,
        """INSERT INTO last_payouts (table_id, player, round)
           SELECT :table, player, round FROM bets WHERE round = :key AND stake > 0
           ON CONFLICT (table_id, player) DO UPDATE SET round = excluded.round""",
        table=table,
        key=key,
    )
    staked, returned, commission, _ = zip(*paid, strict=True)
    bulk.execute(
        connection,
        "UPDATE rounds SET staked = :staked, returned = :returned, commission = :commission WHERE key = :key",
        key=key,
        staked=sum(staked),
        returned=sum(returned),
        commission=sum(commission),
    )
    return len(placed)
