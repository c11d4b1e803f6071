"""A blind round's row, and the pledges and seeds that players send for it."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection

from baccarat.errors import Refused
from baccarat.game.pledges import Taking
from baccarat.game.round_pledges import Pledger, RoundPledges
from baccarat.protocol.socket import BettingClosed, BettingOpened, RoundPledge, RoundSeed
from baccarat.store.db import bulk

_KEY = "(SELECT key FROM rounds WHERE id = :round)"
_NOT_BLIND = Refused("wrong_phase", "That is not a round of a blind shoe at this table.")


class PledgeOffer(NamedTuple):
    """`neighbours` and `others` are as in a `Pledger`."""

    table: str
    player: int
    message: RoundPledge
    max_pledges: int
    neighbours: set[int]
    others: int


class SeedOffer(NamedTuple):
    table: str
    player: int
    message: RoundSeed


class _Round(NamedTuple):
    key: int
    pledges: RoundPledges


def open_draw(connection: Connection, opened: BettingOpened) -> None:
    bulk.execute(
        connection,
        f"INSERT INTO draws (round, cards_left) VALUES ({_KEY}, :left)",
        round=opened.round,
        left=opened.left,
    )


def stakes_in(connection: Connection, round_id: str) -> list[tuple[str, str, int]]:
    """Return each bet as its player's id, its spot and its stake."""
    rows = bulk.fetch(
        connection,
        "p.id, b.stakes",
        f"bets b CROSS JOIN players p WHERE b.round = {_KEY} AND b.stake > 0 AND p.key = b.player",
        round=round_id,
    )
    read = cache(from_json)
    return [(player, spot, stake) for player, stakes in rows for spot, stake in read(stakes).items()]


def final_offers(connection: Connection, round_id: str) -> dict[str, str | None]:
    """Return each pledge with its seed. No more can commit until this transaction ends."""
    bulk.fetch(connection, "round", f"draws WHERE round = {_KEY}", lock="FOR NO KEY UPDATE", round=round_id)
    rows = bulk.fetch(connection, "pledge, seed", f"round_pledges WHERE round = {_KEY}", round=round_id)
    return {row[0]: row[1] for row in rows}


def seeds_missing(connection: Connection, round_id: str) -> int:
    query = f"SELECT count(*) FROM round_pledges WHERE round = {_KEY} AND seed IS NULL"
    return int(bulk.execute(connection, query, round=round_id)[0][0])


def close_pledges(connection: Connection, closed: BettingClosed) -> None:
    bulk.execute(
        connection,
        f"UPDATE draws SET bets_hash = :bets_hash, pledges_hash = :pledges_hash WHERE round = {_KEY}",
        round=closed.round,
        bets_hash=closed.bets_hash,
        pledges_hash=closed.round_pledges_hash,
    )


def excuse_pledges(connection: Connection, round_id: str) -> None:
    """A restart may have cut off the pledgers so far, so a missing seed is not held against them."""
    final_offers(connection, round_id)
    bulk.execute(connection, f"UPDATE round_pledges SET excused = true WHERE round = {_KEY}", round=round_id)


def close_seeds(connection: Connection, shoe: str, round_id: str, mix: str) -> None:
    bulk.execute(connection, f"UPDATE draws SET mix = :mix WHERE round = {_KEY}", round=round_id, mix=mix)
    bulk.execute(
        connection,
        f"""INSERT INTO missed_seeds (shoe, player, rounds)
            SELECT :shoe, player, 1 FROM round_pledges WHERE round = {_KEY} AND seed IS NULL AND NOT excused
            ON CONFLICT (shoe, player) DO UPDATE SET rounds = missed_seeds.rounds + 1""",
        shoe=shoe,
        round=round_id,
    )


def take_pledges(connection: Connection, offers: Sequence[PledgeOffer]) -> list[Refused | None]:
    """Judge pledges and withdrawals in order. None means accepted."""
    rounds = _lock_rounds(connection, offers)
    asked = [(offer, rounds.get((offer.table, offer.message.round))) for offer in offers]
    rows = bulk.fetch(
        connection,
        "b.round, b.player, coalesce(m.rounds, 0)",
        """{given} CROSS JOIN bets b CROSS JOIN rounds r
           LEFT JOIN missed_seeds m ON m.shoe = r.shoe AND m.player = b.player
           WHERE b.round = given.round AND b.player = given.player AND b.stake > 0 AND r.key = b.round""",
        "round, player",
        list({(round_.key, offer.player) for offer, round_ in asked if round_}),
    )
    missed_by_bettor = {(key, player): missed for key, player, missed in rows}
    answers: list[Refused | None] = []
    for offer, round_ in asked:
        if round_ is None:
            answers.append(_NOT_BLIND)
            continue
        missed = missed_by_bettor.get((round_.key, offer.player))
        pledger = Pledger(offer.player, missed is not None, missed or 0, offer.neighbours, offer.others)
        answers.append(round_.pledges.pledge(pledger, offer.message.pledge, offer.max_pledges))
    changed = [
        (key, player, held.pledges.get(player)) for key, held in rounds.values() for player in held.changed
    ]
    # The old rows go first, since a pledge that one player withdrew may now be another's.
    bulk.run(
        connection,
        "DELETE FROM round_pledges WHERE (round, player) IN (SELECT * FROM {given})",
        "round, player",
        [row[:2] for row in changed],
    )
    bulk.run(
        connection,
        "INSERT INTO round_pledges (round, player, pledge, excused) SELECT given.*, false FROM {given}",
        "round, player, pledge:text",
        [row for row in changed if row[2] is not None],
    )
    return answers


def take_seeds(connection: Connection, offers: Sequence[SeedOffer]) -> list[Refused | bool]:
    """Judge seeds in order. An accepted seed's answer says whether its round has every seed."""
    rounds = _lock_rounds(connection, offers)
    answers: list[Refused | bool] = []
    for table, player, message in offers:
        if (round_ := rounds.get((table, message.round))) is None:
            answers.append(_NOT_BLIND)
        else:
            answers.append(round_.pledges.seed(player, message.seed) or round_.pledges.has_every_seed)
    bulk.run(
        connection,
        """INSERT INTO round_pledges (round, player, pledge, seed, excused)
           SELECT given.*, false FROM {given} WHERE true
           ON CONFLICT (round, player) DO UPDATE SET seed = excluded.seed""",
        "round, player, pledge:text, seed:text",
        [
            (key, player, held.pledges[player], held.seeds[player])
            for key, held in rounds.values()
            for player in held.changed
        ],
    )
    return answers


def _lock_rounds(
    connection: Connection, offers: Iterable[PledgeOffer | SeedOffer]
) -> dict[tuple[str, str], _Round]:
    # The lock makes the dealer's next step wait for this commit, or this wait for that step.
    rows = bulk.fetch(
        connection,
        "r.table_id, r.id, r.key, d.pledges_hash, d.mix",
        """{given} CROSS JOIN rounds r CROSS JOIN draws d
           WHERE r.id = given.id AND d.round = r.key AND r.status <> 'void'""",
        "id:text",
        [(round_id,) for round_id in {offer.message.round for offer in offers}],
        lock="ORDER BY d.round FOR NO KEY UPDATE OF d",
    )
    rounds = {}
    for table, round_id, key, pledges_hash, mix in rows:
        taking: Taking = "pledges" if pledges_hash is None else "seeds" if mix is None else None
        held = bulk.fetch(connection, "player, pledge, seed", "round_pledges WHERE round = :key", key=key)
        rounds[table, round_id] = _Round(
            key, RoundPledges(taking, ((row[0], row[1], row[2]) for row in held))
        )
    return rounds
