"""Who won a round, in a size that does not grow with the crowd."""

from sqlalchemy import Connection

from baccarat.protocol.socket import MAX_WINS_NAMED, Crowd, Win, Wins
from baccarat.store.db import bulk
from baccarat.store.people.players import person

_NET = "l.to_player + l.to_stakes"
_IN_ROUND = "l.kind = 'settlement' AND l.round = (SELECT key FROM rounds WHERE id = :round)"
_AHEAD = f"ledger l WHERE {_IN_ROUND} AND {_NET} > 0"


def added_to(connection: Connection, crowd: Crowd) -> Crowd:
    """Return the crowd of a settled round with its wins, and with each listed bettor's net result."""
    if not crowd.spots:
        return crowd
    totals = f"SELECT count(*), coalesce(sum({_NET}), 0) FROM {_AHEAD}"
    winners, total = bulk.execute(connection, totals, round=crowd.round)[0]
    biggest = bulk.fetch(
        connection,
        "best.net, p.key, p.id, p.name, p.colour",
        f"""(SELECT l.player, {_NET} AS net FROM {_AHEAD} ORDER BY net DESC, l.player LIMIT :most) AS best
            CROSS JOIN players p WHERE p.key = best.player""",
        round=crowd.round,
        most=MAX_WINS_NAMED,
    )
    listed = bulk.fetch(
        connection,
        f"p.id, {_NET}",
        f"""{{given}} CROSS JOIN players p CROSS JOIN ledger l
            WHERE p.id = given.id AND {_IN_ROUND} AND l.player = p.key""",
        "id:text",
        [(seat.id,) for seat in crowd.players],
        round=crowd.round,
    )
    nets = {row[0]: row[1] for row in listed}
    ranked = sorted(biggest, key=lambda row: (-row[0], row[1]))
    wins = Wins(
        players=winners,
        total=int(total),
        biggest=[Win(player=person(*who), net=net) for net, _, *who in ranked],
    )
    seats = [seat.model_copy(update={"net": nets.get(seat.id)}) for seat in crowd.players]
    return crowd.model_copy(update={"players": seats, "wins": wins})
