"""A table's rules sheet."""

from collections.abc import Sequence
from functools import lru_cache

from baccarat.learn.chart import chart
from baccarat.learn.pays import spot_sheets
from baccarat.odds.exact import exact_odds
from baccarat.odds.outcomes import MOST_CARDS
from baccarat.protocol.api import TableInfo
from baccarat.protocol.learn import Chances, Sheet, Unseen
from baccarat.rules.bets import Rules
from baccarat.rules.cards import Card
from baccarat.rules.shoe import fresh_shoe


def sheet(table: TableInfo, seen: Sequence[Card]) -> Sheet:
    """`seen` is empty until a shoe has been shuffled and burned."""
    return Sheet(
        table=table.id,
        name=table.name,
        rules=table.rules,
        min_bet=table.min_bet,
        max_bet=table.max_bet,
        max_side_bet=table.max_side_bet,
        chances=fresh_chances(table.rules.decks),
        spots=list(spot_sheets(table.rules)),
        unseen=_unseen(table.rules, seen) if seen else None,
        chart=chart(),
    )


@lru_cache
def fresh_chances(decks: int) -> Chances:
    return Chances.model_validate(exact_odds(Rules(decks=decks)).chances)


def _unseen(rules: Rules, seen: Sequence[Card]) -> Unseen | None:
    # A last hand can leave too few cards for another round to have any odds.
    if len(fresh_shoe(rules.decks)) - len(seen) < MOST_CARDS:
        return None
    odds = exact_odds(rules, seen)
    return Unseen(
        cards=odds.cards,
        chances=Chances.model_validate(odds.chances),
        house_edge={spot: odds.house_edge[spot] for spot in rules.spots},
    )
