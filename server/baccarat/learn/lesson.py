"""The explainer's hands and figures."""

from collections.abc import Callable
from dataclasses import replace

from baccarat.learn.chart import chart
from baccarat.learn.pays import spot_sheets
from baccarat.learn.practice import RULES, deal_practice_shoe, show
from baccarat.learn.sheet import fresh_chances
from baccarat.odds.exact import exact_odds
from baccarat.protocol.learn import Lesson, ShownHand
from baccarat.rules.bets import CHIP, MAIN_SPOTS, TIE_PAYS, settle
from baccarat.rules.drawing import Coup

SEED = "practice"
STAKE = 100 * CHIP


def lesson() -> Lesson:
    burn, coups = deal_practice_shoe(SEED)

    def first(wanted: Callable[[Coup], bool]) -> ShownHand:
        return next(show(number, coup) for number, coup in enumerate(coups, 1) if wanted(coup))

    return Lesson(
        rules=RULES,
        seed=SEED,
        burn=[str(card) for card in burn],
        story=first(lambda coup: len(coup.player) == 3),
        natural=first(lambda coup: coup.natural),
        player_stands=first(lambda coup: len(coup.player) == 2 and len(coup.banker) == 3),
        chart=chart(),
        chances=fresh_chances(RULES.decks),
        spots=list(spot_sheets(RULES)),
        settled={coup.winner: [settle(spot, STAKE, coup, RULES) for spot in MAIN_SPOTS] for coup in coups},
        even_banker_edge=exact_odds(replace(RULES, commission_bp=0)).house_edge["banker"],
        tie_edges={pays: exact_odds(replace(RULES, tie_pays=pays)).house_edge["tie"] for pays in TIE_PAYS},
    )
