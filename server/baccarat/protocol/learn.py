"""What the routes of the explainer, the drill and the rules sheet answer.

Chances, shares and house edges are fractions of one, so 0.0106 is 1.06%.
"""

from typing import Literal

from baccarat.protocol.parts import DealtCard, Model
from baccarat.rules.bets import Rules, SettledBet, Spot, Variant
from baccarat.rules.drawing import Call, Hand, Winner

DrillMode = Literal["shoe", "hard", "payouts"]
PayCase = Literal[
    "win",
    "tie",
    "six",
    "three_card_seven",
    "two_cards",
    "three_cards",
    "one_hand",
    "both_hands",
    "natural",
    "margin",
    "natural_tie",
]


class Chances(Model):
    banker: float
    player: float
    tie: float


class PayLine(Model):
    """One way for a spot not to lose. It pays `wins` to `to`, and `wins: 0` returns the stake.

    `case` is `win` for a spot's ordinary win, and `margin` is set only in the case of that name.
    """

    case: PayCase
    margin: int | None
    wins: int
    to: int
    commission_bp: int


class SpotSheet(Model):
    """`pays` has the usual win first and returned stakes last. `house_edge` is for a fresh shoe."""

    spot: Spot
    pays: list[PayLine]
    house_edge: float


class Unseen(Model):
    """Exact odds for the cards that neither the burn nor a settled round has shown."""

    cards: int
    chances: Chances
    house_edge: dict[Spot, float]


class ChartRow(Model):
    """Whether Banker draws on `total`: against each value of Player's third card, and with none."""

    total: int
    against: list[bool]
    player_stood: bool


class Chart(Model):
    """`GET /api/learn/chart`: the drawing rules. `player_draws` is indexed by Player's total."""

    values: dict[str, int]
    naturals: list[int]
    player_draws: list[bool]
    banker: list[ChartRow]


class Sheet(Model):
    """`GET /api/tables/{id}/sheet`. `spots` are the open ones, and `unseen` is null between shoes."""

    table: str
    name: str
    rules: Rules
    min_bet: int
    max_bet: int
    max_side_bet: int
    chances: Chances
    spots: list[SpotSheet]
    unseen: Unseen | None
    chart: Chart


class ShownHand(Model):
    """A round of a practice shoe. `number` counts from 1."""

    number: int
    cards: list[DealtCard]
    calls: tuple[Call, ...]
    player_total: int
    banker_total: int
    winner: Winner


class Lesson(Model):
    """`GET /api/learn`: three hands of one shoe, and the figures that the explainer quotes.

    `settled` is the same stake on each main spot, for each winner. `even_banker_edge` is what Banker's
    edge would be without commission, and `tie_edges` is keyed by what Tie pays.
    """

    rules: Rules
    seed: str
    burn: list[str]
    story: ShownHand
    natural: ShownHand
    player_stands: ShownHand
    chart: Chart
    chances: Chances
    spots: list[SpotSheet]
    settled: dict[Winner, list[SettledBet]]
    even_banker_edge: float
    tie_edges: dict[int, float]


class RunRow(Model):
    """`gap` is simulated less exact, and `allowed` is three standard errors."""

    winner: Winner
    wins: int
    simulated: float
    exact: float
    gap: float
    allowed: float


class RunPoint(Model):
    shoes: int
    hands: int
    shares: Chances


class LongRun(Model):
    """`GET /api/learn/long-run`. `points` are the shares so far, at growing numbers of shoes."""

    rules: Rules
    seed: int
    shoes: int
    hands: int
    rows: list[RunRow]
    points: list[RunPoint]


class Ruling(Model):
    """Whether `hand` takes a third card, and the call that says so."""

    hand: Hand
    draws: bool
    because: Call


class DrillDeal(ShownHand):
    """`net` is what `bet` wins or loses, and is one of `net_choices`. `pays` is null if it loses."""

    rulings: list[Ruling]
    variant: Variant
    bet: SettledBet
    pays: PayLine | None
    net: int
    net_choices: list[int]


class Drill(Model):
    """`GET /api/drill?seed=&mode=`. The same seed and mode give the same deals.

    `shoe` is one shoe in order, `hard` has only deals in which Banker's draw depends on Player's third card,
    and `payouts` has side bets and the other variants.
    """

    seed: str
    mode: DrillMode
    rules: Rules
    spots: list[SpotSheet]
    chart: Chart
    deals: list[DrillDeal]
