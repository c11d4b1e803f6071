"""The drawing rules as a chart."""

from functools import cache

from baccarat.protocol.learn import Chart, ChartRow
from baccarat.rules.cards import RANKS, Card
from baccarat.rules.drawing import banker_draws, is_natural, player_draws

_DIGITS = range(10)


@cache
def chart() -> Chart:
    totals = [total for total in _DIGITS if not is_natural(total)]
    return Chart(
        values={rank: Card(rank).value for rank in RANKS},
        naturals=[total for total in _DIGITS if is_natural(total)],
        player_draws=[player_draws(total) for total in totals],
        banker=[
            ChartRow(
                total=total,
                against=[banker_draws(total, third) for third in _DIGITS],
                player_stood=banker_draws(total, None),
            )
            for total in totals
        ],
    )
