"""A shoe's row, and the pledges and seeds that players send for it."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection

from baccarat.errors import Refused
from baccarat.fairness.shuffle import digest
from baccarat.game.pledges import Taking, judge_pledge, judge_seed
from baccarat.protocol.parts import Ending
from baccarat.protocol.socket import Pledge, Seed, ShoeCommitted
from baccarat.rules.bets import Rules
from baccarat.store.db import bulk

RULES = TypeAdapter(Rules)


class Offer(NamedTuple):
    """An offer is a pledge or a seed, with the most pledges that its shoe may take.

    `neighbours` are those who hold a place from the player's address. An accepted pledge adds to them.
    """

    table: str
    player: int
    message: Pledge | Seed
    max_pledges: int
    neighbours: set[int] | None = None


def commit_shoe(connection: Connection, table: str, committed: ShoeCommitted, server_seed: str) -> None:
    """Store a shoe as its table's latest."""
    bulk.execute(
        connection,
        """INSERT INTO shoes (id, table_id, number, rules, server_seed, commitment, started_at)
           VALUES (:id, :table, :number, :rules, :server_seed, :commitment, :now)""",
        id=committed.shoe,
        table=table,
        number=committed.shoe_number,
        rules=RULES.dump_json(committed.rules).decode(),
        server_seed=server_seed,
        commitment=committed.commitment or "",
        now=committed.now,
    )
    bulk.execute(connection, "UPDATE tables SET shoe = :id WHERE id = :table", id=committed.shoe, table=table)


def server_seed_of(connection: Connection, shoe: str) -> str:
    [[seed]] = bulk.execute(connection, "SELECT server_seed FROM shoes WHERE id = :shoe", shoe=shoe)
    return str(seed)


def final_offers(connection: Connection, shoe: str) -> dict[str, str | None]:
    """Return each pledge with its seed. No more can commit until this transaction ends."""
    bulk.execute(connection, "SELECT id FROM shoes WHERE id = :shoe", lock="FOR NO KEY UPDATE", shoe=shoe)
    return offers(connection, shoe)


def offers(connection: Connection, shoe: str) -> dict[str, str | None]:
    rows = bulk.fetch(connection, "pledge, seed", "pledges WHERE shoe = :shoe", shoe=shoe)
    return {row[0]: row[1] for row in rows}


def seeds_missing(connection: Connection, shoe: str) -> int:
    query = "SELECT count(*) FROM pledges WHERE shoe = :shoe AND seed IS NULL"
    return int(bulk.execute(connection, query, shoe=shoe)[0][0])


def close_pledges(connection: Connection, shoe: str, pledges_hash: str) -> None:
    sql = "UPDATE shoes SET pledges_hash = :pledges_hash WHERE id = :shoe"
    bulk.execute(connection, sql, shoe=shoe, pledges_hash=pledges_hash)


def close_seeds(connection: Connection, shoe: str, mix: str) -> None:
    bulk.execute(connection, "UPDATE shoes SET mix = :mix WHERE id = :shoe", shoe=shoe, mix=mix)


def end_shoe(connection: Connection, shoe: str, ended: Ending) -> None:
    bulk.execute(connection, "UPDATE shoes SET ended = :ended WHERE id = :shoe", shoe=shoe, ended=ended)


def take_offers(connection: Connection, offered: Sequence[Offer]) -> list[Refused | None]:
    """Judge pledges and seeds in order. None means accepted."""
    rows = bulk.fetch(
        connection,
        "s.table_id, s.id, s.pledges_hash, s.mix, s.rules",
        "{given} CROSS JOIN shoes s WHERE s.id = given.id",
        "id:text",
        [(shoe,) for shoe in {offer.message.shoe for offer in offered}],
        lock="ORDER BY s.id FOR NO KEY UPDATE OF s",
    )
    lists = {
        (table, shoe): _PledgeList(connection, shoe, _taking(rules, closed, mix))
        for table, shoe, closed, mix, rules in rows
    }
    answers: list[Refused | None] = []
    for table, player, message, max_pledges, neighbours in offered:
        found = lists.get((table, message.shoe))
        if found is None:
            answers.append(Refused("wrong_phase", "That is not this table's shoe."))
        elif isinstance(message, Pledge):
            neighbours = set() if neighbours is None else neighbours
            answers.append(found.pledge(player, message.pledge, max_pledges, neighbours))
        else:
            answers.append(found.seed(player, message.seed))
    bulk.run(
        connection,
        """INSERT INTO pledges (shoe, player, pledge, seed) SELECT * FROM {given} WHERE true
           ON CONFLICT (shoe, player) DO UPDATE SET seed = excluded.seed""",
        "shoe:text, player, pledge:text, seed:text",
        [row for found in lists.values() for row in found.changed],
    )
    return answers


def _taking(rules: str, pledges_hash: str | None, mix: str | None) -> Taking:
    if RULES.validate_json(rules).shoe != "sealed":
        return None
    return "pledges" if pledges_hash is None else "seeds" if mix is None else None


class _PledgeList:
    """This list holds one shoe's pledges as a batch has left them. `changed` holds the rows to write."""

    def __init__(self, connection: Connection, shoe: str, taking: Taking) -> None:
        rows = bulk.fetch(connection, "player, pledge, seed", "pledges WHERE shoe = :shoe", shoe=shoe)
        self._shoe = shoe
        self._taking = taking
        self._owners: dict[str, int] = {pledge: player for player, pledge, _ in rows}
        self._players = set(self._owners.values())
        self._seeded = {pledge for _, pledge, seed in rows if seed}
        self.changed: list[tuple[str, int, str, str | None]] = []

    def pledge(self, player: int, pledge: str, max_pledges: int, neighbours: set[int]) -> Refused | None:
        # A player is among their own neighbours if an earlier try was not committed.
        held = len(neighbours) - (player in neighbours)
        has_pledged = player in self._players
        refusal = judge_pledge(pledge, player, self._taking, self._owners, has_pledged, max_pledges, held)
        if refusal is None and not has_pledged:
            neighbours.add(player)
            self._owners[pledge] = player
            self._players.add(player)
            self.changed.append((self._shoe, player, pledge, None))
        return refusal

    def seed(self, player: int, seed: str) -> Refused | None:
        pledge = digest(seed)
        refusal = judge_seed(pledge, player, self._taking, self._owners, self._seeded)
        if refusal is None and pledge not in self._seeded:
            self._seeded.add(pledge)
            self.changed.append((self._shoe, player, pledge, seed))
        return refusal
