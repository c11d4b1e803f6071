"""Proving that each settled blind round has the cards and hashes that its stored seeds and bets give."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Row, text

from baccarat.fairness.draw import cards_left, draw_coup, hash_bets
from baccarat.fairness.shuffle import digest, hash_pledges
from baccarat.game.stored_cards import read_cards
from baccarat.rules.cards import Card
from baccarat.store.play.draws import stakes_in
from baccarat.store.play.shoes import RULES
from baccarat.store.queries.draws import drawn

_BLIND_SHOES = text("""SELECT id, rules FROM shoes WHERE rules LIKE '%"blind"%'""")
_ROUNDS = text(
    """SELECT r.id, r.seal, r.cards, d.round AS draw FROM rounds r LEFT JOIN draws d ON d.round = r.key
       WHERE r.shoe = :shoe AND r.status = 'settled' ORDER BY r.number"""
)


def wrong_draws(connection: Connection) -> Iterator[str]:
    for shoe, rules in connection.execute(_BLIND_SHOES).all():
        try:
            decks = RULES.validate_json(rules).decks
            dealt: list[Card] = []
            for row in connection.execute(_ROUNDS, {"shoe": shoe}).all():
                yield from _wrong_in_round(connection, row, cards_left(decks, dealt))
                dealt += read_cards(row.cards).cards
        except (ValueError, TypeError, LookupError, AttributeError):
            yield f"blind shoe {shoe} has cards, rules, seeds or bets that cannot be read"


def _wrong_in_round(connection: Connection, row: Row[Any], left: str) -> Iterator[str]:
    if row.draw is None:
        yield f"blind round {row.id} has no record of its draw"
        return
    found = drawn(connection, row.id)
    draw, seal = found.draw, digest(found.draw.round_seed)
    pledges = [*map(digest, draw.player_seeds), *draw.missing]
    if (row.seal, found.round_pledges_hash) != (seal, hash_pledges(seal, pledges)):
        yield f"the seeds of blind round {row.id} differ from those that were sealed and pledged"
    if found.bets_hash != hash_bets(stakes_in(connection, row.id)):
        yield f"the bets of blind round {row.id} differ from those that were locked"
    if found.left != left or read_cards(row.cards) != draw_coup(draw.round_seed, draw.player_seeds, left):
        yield f"the cards of blind round {row.id} do not follow from its seeds"
