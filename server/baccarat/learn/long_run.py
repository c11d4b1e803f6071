"""The explainer's last step: many shoes, closing in on the exact odds."""

from dataclasses import asdict

import numpy as np

from baccarat.learn.practice import RULES
from baccarat.odds.comparison import compare
from baccarat.odds.outcomes import WINNERS
from baccarat.odds.simulation import DEFAULT_SHOES, deal_batches
from baccarat.protocol.learn import Chances, LongRun, RunPoint, RunRow

SEED = 1
POINTS = 120


def long_run() -> LongRun:
    # The simulation uses one thread, which leaves the other cores to the tables.
    so_far = np.concatenate(list(deal_batches(DEFAULT_SHOES, RULES.decks, SEED, threads=1))).cumsum(axis=0)
    points = []
    for shoes in sorted({round(DEFAULT_SHOES ** (step / POINTS)) for step in range(POINTS + 1)}):
        wins = dict(zip(WINNERS, so_far[shoes - 1].tolist(), strict=True))
        hands = sum(wins.values())
        shares = Chances.model_validate({winner: count / hands for winner, count in wins.items()})
        points.append(RunPoint(shoes=shoes, hands=hands, shares=shares))
    return LongRun(
        rules=RULES,
        seed=SEED,
        shoes=DEFAULT_SHOES,
        hands=hands,
        rows=[RunRow(**asdict(row)) for row in compare(wins, RULES.decks)],
        points=points,
    )
