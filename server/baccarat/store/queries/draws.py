"""What drew a blind round, and whose seeds have been missing."""

from typing import Any, NamedTuple

from sqlalchemy import Connection

from baccarat.fairness.draw import round_seed_of
from baccarat.game.round_pledges import MAX_SEEDS_MISSING
from baccarat.protocol.api import MAX_BETTORS_NAMED
from baccarat.protocol.console import MissedSeeds
from baccarat.protocol.socket import Draw
from baccarat.store.db import bulk
from baccarat.store.people.players import person

MAX_MISSED_LISTED = 50


class Drawn(NamedTuple):
    """`pledgers` holds the key of each player who pledged."""

    draw: Draw
    pledgers: list[int]
    left: str
    bets_hash: str
    round_pledges_hash: str

    @property
    def audit_fields(self) -> dict[str, Any]:
        return {
            "bets_hash": self.bets_hash,
            "round_pledges_hash": self.round_pledges_hash,
            "player_seeds": self.draw.player_seeds,
            "missing": self.draw.missing,
        }


def drawn(connection: Connection, round_id: str) -> Drawn:
    """Return a settled blind round's draw. Any other round raises, since its seed may be secret."""
    key, number, server_seed, *locked = bulk.execute(
        connection,
        """SELECT r.key, r.number, s.server_seed, d.cards_left, d.bets_hash, d.pledges_hash
           FROM rounds r JOIN draws d ON d.round = r.key JOIN shoes s ON s.id = r.shoe
           WHERE r.id = :round AND r.status = 'settled'""",
        round=round_id,
    )[0]
    offers = bulk.fetch(connection, "player, pledge, seed", "round_pledges WHERE round = :key", key=key)
    draw = Draw(
        round=round_id,
        round_seed=round_seed_of(server_seed, number),
        player_seeds=sorted(seed for _, _, seed in offers if seed),
        missing=sorted(pledge for _, pledge, seed in offers if not seed),
    )
    return Drawn(draw, [offer[0] for offer in offers], *locked)


def detail_fields(connection: Connection, round_id: str, round_key: int) -> dict[str, Any]:
    """Return the fields that a blind round adds to a `RoundDetail`."""
    found = drawn(connection, round_id)
    seeders = bulk.execute(
        connection,
        """SELECT p.id, p.name, p.colour FROM round_pledges g JOIN players p ON p.key = g.player
           WHERE g.round = :key AND g.seed IS NOT NULL ORDER BY g.player LIMIT :most""",
        key=round_key,
        most=MAX_BETTORS_NAMED,
    )
    seeded_by = [person(*seeder) for seeder in seeders]
    return found.audit_fields | {
        "left": found.left,
        "round_seed": found.draw.round_seed,
        "seeded_by": seeded_by,
    }


def missed_in_live_shoes(connection: Connection) -> dict[str, list[MissedSeeds]]:
    """For each table, list the players whose seeds its live shoe has missed, most often first."""
    rows = bulk.execute(
        connection,
        """SELECT * FROM (
               SELECT t.id AS table_id, p.id, p.name, p.colour, m.rounds,
                      row_number() OVER (PARTITION BY t.id ORDER BY m.rounds DESC, m.player) AS place
               FROM tables t CROSS JOIN shoes s CROSS JOIN missed_seeds m CROSS JOIN players p
               WHERE s.id = t.shoe AND s.ended IS NULL AND m.shoe = s.id AND p.key = m.player) AS ranked
           WHERE place <= :most ORDER BY place""",
        most=MAX_MISSED_LISTED,
    )
    missed: dict[str, list[MissedSeeds]] = {}
    for table, player_id, name, colour, rounds, _ in rows:
        line = MissedSeeds(
            player=person(player_id, name, colour), missing=rounds, barred=rounds >= MAX_SEEDS_MISSING
        )
        missed.setdefault(table, []).append(line)
    return missed
