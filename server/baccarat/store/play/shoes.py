"""A shoe's row, and the pledges and seeds that players send for it."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection, func, insert, select, update

from baccarat.errors import Refused
from baccarat.fairness.shuffle import digest
from baccarat.game.pledges import Taking, judge_pledge, judge_seed
from baccarat.protocol.parts import Ending
from baccarat.protocol.socket import Pledge, Seed, ShoeCommitted
from baccarat.rules.bets import Rules
from baccarat.store.db import bulk
from baccarat.store.db.schema import pledges, shoes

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
    connection.execute(
        insert(shoes),
        {
            "id": committed.shoe,
            "table_id": table,
            "number": committed.shoe_number,
            "rules": RULES.dump_json(committed.rules).decode(),
            "server_seed": server_seed,
            "commitment": committed.commitment or "",
            "started_at": committed.now,
        },
    )


def server_seed_of(connection: Connection, shoe: str) -> str:
    seed: str = connection.execute(select(shoes.c.server_seed).where(shoes.c.id == shoe)).scalar_one()
    return seed


def final_offers(connection: Connection, shoe: str) -> dict[str, str | None]:
    """Return each pledge with its seed. No more can commit until this transaction ends."""
    connection.execute(select(shoes.c.id).where(shoes.c.id == shoe).with_for_update(key_share=True))
    return offers(connection, shoe)


def offers(connection: Connection, shoe: str) -> dict[str, str | None]:
    rows = bulk.fetch(connection, "pledge, seed", "pledges WHERE shoe = :shoe", shoe=shoe)
    return {row[0]: row[1] for row in rows}


def seeds_missing(connection: Connection, shoe: str) -> int:
    query = select(func.count()).where(pledges.c.shoe == shoe, pledges.c.seed.is_(None))
    return connection.execute(query).scalar_one()


def close_pledges(connection: Connection, shoe: str, pledges_hash: str) -> None:
    connection.execute(update(shoes).where(shoes.c.id == shoe).values(pledges_hash=pledges_hash))


def close_seeds(connection: Connection, shoe: str, mix: str) -> None:
    connection.execute(update(shoes).where(shoes.c.id == shoe).values(mix=mix))


def end_shoe(connection: Connection, shoe: str, ended: Ending) -> None:
    connection.execute(update(shoes).where(shoes.c.id == shoe).values(ended=ended))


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
