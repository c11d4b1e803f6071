"""The rounds that a player's own wallet was paid for, read into a tally."""

from functools import lru_cache

from pydantic import TypeAdapter
from sqlalchemy import Connection

from baccarat.game.statistics import Tally
from baccarat.rules.bets import SettledBet, Spot
from baccarat.store.db import bulk
from baccarat.store.play.shoes import RULES

ROUNDS_AT_ONCE = 10_000

_BETS = TypeAdapter(list[SettledBet])


def add_rounds(connection: Connection, player: int, tally: Tally) -> bool:
    """Add the next of the player's rounds to `tally`. Return whether there may be more."""
    rows = bulk.fetch(
        connection,
        "l.balance_version, l.at, l.balance, l.bets, (SELECT shoe FROM rounds r WHERE r.key = l.round)",
        """(SELECT balance_version, at, balance, bets, round FROM ledger
            WHERE kind = 'settlement' AND player = :player AND scope = '' AND balance_version > :after
            ORDER BY balance_version LIMIT :most) AS l""",
        player=player,
        after=tally.version,
        most=ROUNDS_AT_ONCE,
    )
    shoes = bulk.fetch(
        connection,
        "s.id, s.rules",
        "{given} CROSS JOIN shoes s WHERE s.id = given.id",
        "id:text",
        list({(row[4],) for row in rows}),
    )
    edges = {shoe: _house_edges(rules) for shoe, rules in shoes}
    bets = {text: _BETS.validate_json(text) for text in {row[3] for row in rows}}
    for version, at, balance, text, shoe in sorted(rows, key=lambda row: row[0]):
        tally.add(version, at, balance, bets[text], edges[shoe])
    return len(rows) == ROUNDS_AT_ONCE


@lru_cache(maxsize=256)
def _house_edges(rules: str) -> dict[Spot, float]:
    # NumPy is first imported here, so that start-up does not wait for it.
    from baccarat.learn.pays import spot_sheets

    return {sheet.spot: sheet.house_edge for sheet in spot_sheets(RULES.validate_json(rules))}
