"""Proving the books. Each check looks at the rows themselves, and relies on no constraint."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, groupby, islice
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, Row, text

from baccarat.game.stored_cards import read_cards
from baccarat.rules.bets import settle
from baccarat.store.admin.draw_checks import wrong_draws
from baccarat.store.admin.tournament_checks import TOURNAMENT_CHECKS
from baccarat.store.play.shoes import RULES

MAX_PROBLEMS = 200

_IN_SCOPE = "CASE WHEN w.scope = '' THEN '' ELSE ' in ' || w.scope END AS in_scope"
_WALLETS = f"""(
    SELECT p.id, w.balance, w.net, coalesce(e.entered, 0) AS entered, coalesce(e.won, 0) AS won, {_IN_SCOPE}
    FROM wallets w JOIN players p ON p.key = w.player
    LEFT JOIN (SELECT player, scope, sum(to_player) AS entered, -sum(to_house + to_commission) AS won
               FROM ledger GROUP BY player, scope) e ON e.player = w.player AND e.scope = w.scope) totals"""

# Each message is filled from a row of its query. Amounts are hundredths of a chip.
_CHECKS = {
    "ledger entry {key} sums to {total}, not to zero": """
        SELECT key, to_player + to_stakes + to_house + to_commission + to_bank AS total FROM ledger
        WHERE to_player + to_stakes + to_house + to_commission + to_bank <> 0""",
    "ledger entry {key} moves chips to an account that a {kind} entry never touches": """
        SELECT key, kind FROM ledger WHERE CASE
            WHEN kind = 'settlement' THEN to_bank <> 0
            WHEN kind = 'forfeit' THEN to_stakes <> 0 OR to_commission <> 0 OR to_bank <> 0
            WHEN kind IN ('stake', 'refund') THEN to_house <> 0 OR to_commission <> 0 OR to_bank <> 0
            ELSE to_stakes <> 0 OR to_house <> 0 OR to_commission <> 0 END""",
    "player {id} has a balance of {balance}{in_scope}, but their entries sum to {entered}": f"""
        SELECT * FROM {_WALLETS} WHERE balance <> entered""",
    "player {id} has a negative balance{in_scope}, {balance}": f"""
        SELECT p.id, w.balance, {_IN_SCOPE} FROM wallets w JOIN players p ON p.key = w.player
        WHERE w.balance < 0""",
    "player {id} has a net result of {net}{in_scope}, but their settlements come to {won}": f"""
        SELECT * FROM {_WALLETS} WHERE net <> won""",
    "ledger entry {key} records a balance of {balance}, but the entries up to it sum to {running}": """
        SELECT * FROM (
            SELECT key, balance,
                   sum(to_player) OVER (PARTITION BY player, scope ORDER BY balance_version) AS running
            FROM ledger) e
        WHERE balance <> running""",
    "ledger entry {key} belongs to no player": """
        SELECT key FROM ledger l WHERE NOT EXISTS (SELECT 1 FROM players WHERE key = l.player)""",
    "ledger entry {key} belongs to no wallet": """
        SELECT key FROM ledger l
        WHERE NOT EXISTS (SELECT 1 FROM wallets WHERE player = l.player AND scope = l.scope)""",
    "ledger entry {key} is in a wallet that table {id} does not use": """
        SELECT l.key, t.id FROM ledger l JOIN rounds r ON r.key = l.round JOIN tables t ON t.id = r.table_id
        WHERE l.scope <> t.scope""",
    (
        "player {player} has a stake of {stake} in round {round}, which is {status}, but the ledger holds "
        "{held} on the table for it and has settled it {settlements} times"
    ): """
        SELECT p.id AS player, r.id AS round, r.status, s.stake, s.held, s.settlements FROM (
            SELECT round, player, sum(stake) AS stake, sum(held) AS held, sum(settled) AS settlements
            FROM (
                SELECT round, player, stake, 0 AS held, 0 AS settled FROM bets
                UNION ALL
                SELECT round, player, 0, to_stakes, CASE WHEN kind = 'settlement' THEN 1 ELSE 0 END
                FROM ledger WHERE round IS NOT NULL OR to_stakes <> 0) both_sides
            GROUP BY round, player) s
        LEFT JOIN rounds r ON r.key = s.round LEFT JOIN players p ON p.key = s.player
        WHERE s.held <> CASE WHEN r.status IN ('open', 'closed') THEN s.stake ELSE 0 END
           OR s.settlements <> CASE WHEN r.status = 'settled' AND s.stake > 0 THEN 1 ELSE 0 END""",
    "round {id} was never settled, though its table has gone on": """
        SELECT r.id FROM rounds r LEFT JOIN tables t ON t.id = r.table_id
        WHERE r.status IN ('open', 'closed') AND r.id <> coalesce(t.round, '')""",
    "round {id} is {status}, and only a restore may call a round off, or a dealer of real cards": """
        SELECT r.id, r.status FROM rounds r LEFT JOIN shoes s ON s.id = r.shoe
        WHERE r.status NOT IN ('open', 'closed', 'settled')
          AND NOT (r.status = 'void' AND coalesce(s.ended, '') = 'restored')
          AND NOT (r.status = 'void' AND r.void_reason IS NOT NULL
                   AND coalesce(s.rules, '') LIKE '%"real"%')""",
    "the totals of round {id} differ from the sums of its settlements": """
        SELECT r.id FROM rounds r LEFT JOIN (
            SELECT round, -sum(to_stakes) AS staked, sum(to_player) AS returned,
                   sum(to_commission) AS commission
            FROM ledger WHERE kind = 'settlement' GROUP BY round) l ON l.round = r.key
        WHERE coalesce(r.staked, 0) <> coalesce(l.staked, 0)
           OR coalesce(r.returned, 0) <> coalesce(l.returned, 0)
           OR coalesce(r.commission, 0) <> coalesce(l.commission, 0)""",
}

_SETTLEMENTS = text(
    """SELECT r.id, r.cards, s.rules, p.id AS player, b.stakes,
              l.bets, l.to_player, l.to_stakes, l.to_commission
       FROM ledger l JOIN rounds r ON r.key = l.round LEFT JOIN shoes s ON s.id = r.shoe
       JOIN bets b ON b.round = l.round AND b.player = l.player JOIN players p ON p.key = l.player
       WHERE l.kind = 'settlement' ORDER BY l.round"""
).execution_options(yield_per=2000)

_OPEN_BETS = text(
    """SELECT r.id, p.id AS player, b.stakes, b.stake
       FROM rounds r JOIN bets b ON b.round = r.key JOIN players p ON p.key = b.player
       WHERE r.status IN ('open', 'closed')"""
).execution_options(yield_per=2000)

_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, AssertionError)


def find_problems(connection: Connection) -> list[str]:
    """List what is wrong with the books, up to `MAX_PROBLEMS` things. An empty list proves them."""
    by_query = (
        message.format(**row)
        for message, query in (_CHECKS | TOURNAMENT_CHECKS).items()
        for row in connection.execute(text(f"{query} LIMIT {MAX_PROBLEMS}")).mappings().all()
    )
    return list(
        islice(
            chain(
                by_query, _wrong_open_bets(connection), _wrong_payouts(connection), wrong_draws(connection)
            ),
            MAX_PROBLEMS,
        )
    )


def _wrong_open_bets(connection: Connection) -> Iterator[str]:
    with connection.execute(_OPEN_BETS) as bets:
        for round_id, player, stakes, stake in bets:
            try:
                on_spots = sum(from_json(stakes).values())
            except _UNREADABLE:
                on_spots = "an unreadable amount"
            if on_spots != stake:
                yield f"player {player} has paid {stake} in round {round_id}, but has {on_spots} on its spots"


def _wrong_payouts(connection: Connection) -> Iterator[str]:
    with connection.execute(_SETTLEMENTS) as settlements:
        for (round_id, cards, rules), rows in groupby(settlements, lambda row: row[:3]):
            try:
                yield from _wrong_in_round(cards, rules, rows)
            except _UNREADABLE:
                yield f"round {round_id} has cards, rules or bets that cannot be read"


def _wrong_in_round(cards: str, stored_rules: str, rows: Iterator[Row[Any]]) -> Iterator[str]:
    coup, rules = read_cards(cards), RULES.validate_json(stored_rules)
    for row in rows:
        due = [settle(spot, stake, coup, rules) for spot, stake in from_json(row.stakes).items()]
        owed = [sum(getattr(bet, part) for bet in due) for part in ("stake", "returned", "commission")]
        paid = [-row.to_stakes, row.to_player, row.to_commission]
        if paid != owed:
            yield (
                f"player {row.player} was settled in round {row.id} with a stake, return and commission "
                f"of {paid}, but the cards give {owed}"
            )
        elif from_json(row.bets) != [asdict(bet) for bet in due]:
            yield f"the record of player {row.player}'s bets in round {row.id} differs from what was paid"
