"""A strategy: back the side that won last, and sit out after a tie.

baccarat backtest examples/strategy.py:follow
baccarat bot http://127.0.0.1:8000/tables/main examples/strategy.py:follow
"""

from baccarat import View


def follow(view: View) -> dict[str, int]:
    side = view.coups[-1].winner if view.coups else "banker"
    return {} if side == "tie" else {side: view.min_bet}
