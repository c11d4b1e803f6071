"""What only a player may see at a table: the `you` of a snapshot, and their payouts."""

from collections.abc import Iterable

from pydantic_core import from_json
from sqlalchemy import Connection

from baccarat.game.viewing import PlayerViews
from baccarat.protocol.parts import LEFT_OUT, Paid
from baccarat.protocol.socket import You
from baccarat.store.db import bulk
from baccarat.store.people.players import person


def at_table(connection: Connection, table: str, players: Iterable[int]) -> PlayerViews:
    latest_shoe, latest_round, scope, round_key, status, draw = bulk.execute(
        connection,
        """SELECT t.shoe, t.round, t.scope, r.key, r.status, d.round
           FROM tables t LEFT JOIN rounds r ON r.id = t.round LEFT JOIN draws d ON d.round = r.key
           WHERE t.id = :table""",
        table=table,
    )[0]
    rows = bulk.fetch(
        connection,
        """p.key, p.id, p.name, p.colour, p.muted, coalesce(w.balance, 0), coalesce(w.balance_version, 0),
           b.revision, b.stakes, g.pledge, rp.pledge,
           EXISTS (SELECT 1 FROM seats s WHERE s.table_id = :table AND s.player = p.key
                   AND s.asked_deal = :round),
           EXISTS (SELECT 1 FROM seats s WHERE s.table_id = :table AND s.player = p.key
                   AND s.asked_new_shoe = :shoe),
           r.id, l.bets, l.balance, l.balance_version""",
        """{given} CROSS JOIN players p
           LEFT JOIN wallets w ON w.player = p.key AND w.scope = :scope
           LEFT JOIN bets b ON b.round = :round_key AND b.player = p.key
           LEFT JOIN pledges g ON g.shoe = :shoe AND g.player = p.key
           LEFT JOIN round_pledges rp ON rp.round = :round_key AND rp.player = p.key
           LEFT JOIN last_payouts paid ON paid.table_id = :table AND paid.player = p.key
           LEFT JOIN ledger l ON l.kind = 'settlement' AND l.round = paid.round AND l.player = p.key
           LEFT JOIN rounds r ON r.key = l.round
           WHERE p.key = given.player""",
        "player",
        [(player,) for player in set(players)],
        table=table,
        scope=scope,
        shoe=latest_shoe,
        round=latest_round,
        round_key=round_key,
    )
    unsettled = status in ("open", "closed")
    found = {}
    for key, player_id, name, colour, muted, *rest in rows:
        balance, version, revision, stakes, pledge, round_pledge, deal, shoe, *paid = rest
        found[key] = You(
            player=person(player_id, name, colour),
            balance=balance,
            balance_version=version,
            stakes=from_json(stakes) if stakes and unsettled else {},
            revision=revision or 0,
            pledge=pledge,
            round_pledge=LEFT_OUT if draw is None else round_pledge,
            last_payout=paid[0]
            and Paid(round=paid[0], bets=from_json(paid[1]), balance=paid[2], balance_version=paid[3]),
            muted=muted,
            asked_deal=deal,
            asked_new_shoe=shoe,
        )
    return PlayerViews(latest_shoe, latest_round, found)


def payouts(connection: Connection, round_id: str) -> bulk.Rows:
    """Return each paid player's key, their bets as JSON, and their wallet's balance and version."""
    return bulk.fetch(
        connection,
        "player, bets, balance, balance_version",
        "ledger WHERE kind = 'settlement' AND round = (SELECT key FROM rounds WHERE id = :round)",
        round=round_id,
    )
