"""What `baccarat check` proves of tournaments. Each message is filled from a row of its query."""

from baccarat.game.tournament.places import STILL_IN

_PLACES = "places l JOIN tables t ON t.id = l.table_id JOIN players p ON p.key = l.player"

TOURNAMENT_CHECKS = {
    "player {id} has {seats} seats in stage {stage} of tournament {tournament}": f"""
        SELECT p.id, l.tournament, l.stage, count(*) AS seats FROM {_PLACES}
        GROUP BY p.id, l.tournament, l.stage HAVING count(*) > 1""",
    "player {id} is ranked on {chips} at table {table_id}, but has {held} in their wallet and at stake": f"""
        SELECT * FROM (
            SELECT p.id, l.table_id, l.chips, coalesce(w.balance, 0) + coalesce(b.stake, 0) AS held
            FROM {_PLACES} LEFT JOIN wallets w ON w.player = l.player AND w.scope = t.scope
            LEFT JOIN rounds r ON r.id = t.round AND r.status IN ('open', 'closed')
            LEFT JOIN bets b ON b.round = r.key AND b.player = l.player) ranked
        WHERE chips <> held""",
    "the players of stage {stage} of tournament {tournament} were not each given one equal stack": """
        SELECT h.tournament, h.stage
        FROM (SELECT DISTINCT tournament, stage, scope FROM heats JOIN tables ON id = table_id) h
        JOIN ledger e ON e.scope = h.scope AND e.round IS NULL GROUP BY h.tournament, h.stage
        HAVING min(e.to_player) <> max(e.to_player) OR count(*) <> count(DISTINCT e.player)
            OR count(*) <> (SELECT count(*) FROM places
                            WHERE tournament = h.tournament AND stage = h.stage)""",
    "ledger entry {key} is a forfeit that no hand of a tournament called for": """
        SELECT e.key FROM ledger e LEFT JOIN rounds r ON r.key = e.round
        LEFT JOIN places l ON l.table_id = r.table_id AND l.player = e.player
        LEFT JOIN bets b ON b.round = e.round AND b.player = e.player
        WHERE e.kind = 'forfeit' AND (l.player IS NULL OR r.status <> 'settled' OR coalesce(b.stake, 0) > 0
                                      OR e.to_house <> r.min_bet)""",
    "player {id} was in for {due} hands at table {table_id}, but has bet or forfeited on {paid}": f"""
        SELECT * FROM (
            SELECT p.id, l.table_id, coalesce(e.paid, 0) AS paid,
                   CASE WHEN l.lasted <> {STILL_IN} THEN l.lasted ELSE coalesce(d.hands, 0) END AS due
            FROM {_PLACES}
            LEFT JOIN (SELECT table_id, count(*) AS hands FROM rounds WHERE status = 'settled'
                       GROUP BY table_id) d ON d.table_id = l.table_id
            LEFT JOIN (SELECT player, scope, count(*) AS paid FROM ledger
                       WHERE kind IN ('settlement', 'forfeit') AND scope <> ''
                       GROUP BY player, scope) e ON e.player = l.player AND e.scope = t.scope
            WHERE l.playing OR l.missed_cut OR l.lasted <> {STILL_IN}) counted
        WHERE paid <> due""",
}
