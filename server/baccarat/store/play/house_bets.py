"""What a dealer reads for its house players."""

from collections.abc import Sequence

from pydantic_core import from_json
from sqlalchemy import Connection

from baccarat.rules.bets import SettledBet
from baccarat.store.db import bulk
from baccarat.store.people.house_players import P_IS_HOUSE

_HAS_NOT_BET = """NOT EXISTS (SELECT 1 FROM bets b
    WHERE b.round = (SELECT key FROM rounds WHERE id = :round) AND b.player = p.key)"""


def yet_to_bet(connection: Connection, ids: Sequence[str], round_id: str) -> bulk.Rows:
    """Return the key and id of each of these players who has no bet in a round."""
    source = f"{{given}} CROSS JOIN players p WHERE p.id = given.id AND {_HAS_NOT_BET}"
    return bulk.fetch(connection, "p.key, p.id", source, "id:text", [(one,) for one in ids], round=round_id)


def yet_to_bet_in_heat(connection: Connection, table: str, round_id: str, only: int | None) -> bulk.Rows:
    return bulk.fetch(
        connection,
        "p.key, p.id",
        f"""places l CROSS JOIN players p WHERE l.table_id = :table AND l.playing AND :only IN (0, l.player)
            AND p.key = l.player AND {P_IS_HOUSE} AND {_HAS_NOT_BET}""",
        table=table,
        round=round_id,
        only=only or 0,
    )


def settled_in(connection: Connection, shoe: str, player: int) -> dict[str, dict[str, SettledBet]]:
    """Return a player's settled bets in a shoe, by round and spot."""
    rows = bulk.fetch(
        connection,
        "r.id, l.bets",
        """rounds r CROSS JOIN ledger l
           WHERE r.shoe = :shoe AND l.kind = 'settlement' AND l.round = r.key AND l.player = :player""",
        shoe=shoe,
        player=player,
    )
    return {round_id: {bet["spot"]: SettledBet(**bet) for bet in from_json(bets)} for round_id, bets in rows}
