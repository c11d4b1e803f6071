"""The figures of a table's rules sheet."""

from functools import lru_cache

from baccarat.odds.exact import exact_odds
from baccarat.protocol.learn import Chances, Unseen
from baccarat.rules.bets import Rules
from baccarat.rules.cards import Card


@lru_cache(maxsize=1024)
def unseen_odds(rules: Rules, seen: tuple[Card, ...]) -> Unseen:
    odds = exact_odds(rules, seen)
    return Unseen(
        cards=odds.cards,
        chances=Chances.model_validate(odds.chances),
        house_edge={spot: odds.house_edge[spot] for spot in rules.spots},
    )


def fresh_chances(rules: Rules) -> Chances:
    return unseen_odds(rules, ()).chances
