"""What each table took from players' own wallets and paid to them, day by day."""

from datetime import date, timedelta

from sqlalchemy import Connection, text

from baccarat.protocol.console import DayAtTable, Report
from baccarat.store.people.house_players import P_IS_HOUSE
from baccarat.store.play.tables import parse_settings

_DAY_MS = 86_400_000
_EPOCH = date(1970, 1, 1)

# A round's totals include house players' bets, so those are taken off again.
_DAYS = text(
    f"""SELECT totals.*, t.settings FROM (
           SELECT day, table_id, sum(counted) AS rounds, sum(staked) AS handle, sum(returned) AS payouts,
                  sum(commission) AS commission
           FROM (SELECT (settled_at + :offset) / :day AS day, table_id, 1 AS counted, staked, returned,
                        commission
                 FROM rounds WHERE settled_at >= :since AND status = 'settled'
                 UNION ALL
                 SELECT (r.settled_at + :offset) / :day, r.table_id, 0, l.to_stakes, -l.to_player,
                        -l.to_commission
                 FROM players p CROSS JOIN ledger l CROSS JOIN rounds r
                 WHERE {P_IS_HOUSE} AND l.kind = 'settlement' AND l.player = p.key AND l.scope = ''
                   AND r.key = l.round AND r.settled_at >= :since) AS settled
           GROUP BY day, table_id) AS totals
       JOIN tables t ON t.id = totals.table_id AND t.scope = '' ORDER BY totals.day DESC, t.position"""
)


def by_table_and_day(connection: Connection, days: int, utc_offset_minutes: int, now: int) -> Report:
    """Report the last `days` days, today included. A round belongs to the day on which it was settled."""
    offset = utc_offset_minutes * 60_000
    since = ((now + offset) // _DAY_MS - days + 1) * _DAY_MS - offset
    return Report(
        items=[
            DayAtTable(
                day=(_EPOCH + timedelta(row.day)).isoformat(),
                table=row.table_id,
                table_name=parse_settings(row.settings).title,
                rounds=row.rounds,
                handle=row.handle,
                payouts=row.payouts,
                commission=row.commission,
                house=row.handle - row.payouts - row.commission,
            )
            for row in connection.execute(_DAYS, {"offset": offset, "day": _DAY_MS, "since": since})
        ]
    )
