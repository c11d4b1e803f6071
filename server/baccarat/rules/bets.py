"""The spots, and what each pays. Amounts are hundredths of a chip."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, assert_never, get_args

from baccarat.rules.drawing import Coup, Hand

CHIP = 100

Variant = Literal["classic", "no_commission", "ez"]
ShoeKind = Literal["sealed", "blind", "real"]
MainSpot = Literal["player", "banker", "tie"]
SideSpot = Literal[
    "player_pair",
    "banker_pair",
    "either_pair",
    "perfect_pair",
    "player_bonus",
    "banker_bonus",
    "lucky_6",
    "dragon_7",
    "panda_8",
]
Spot = Literal[MainSpot, SideSpot]

VARIANTS: tuple[Variant, ...] = get_args(Variant)
SHOE_KINDS: tuple[ShoeKind, ...] = get_args(ShoeKind)
MAIN_SPOTS: tuple[MainSpot, ...] = get_args(MainSpot)
SIDE_SPOTS: tuple[SideSpot, ...] = get_args(SideSpot)
SPOTS: tuple[Spot, ...] = get_args(Spot)

DECKS = range(6, 9)
CUT_CARDS = range(12, 105)
COMMISSIONS_BP = range(2501)
TIE_PAYS = (8, 9)

LOSE, PUSH = -1, 0
_BONUS_BY_MARGIN = {9: 30, 8: 10, 7: 6, 6: 4, 5: 2, 4: 1}


@dataclass(frozen=True, slots=True)
class Rules:
    """What is frozen for the length of a shoe. `commission_bp` counts only in `classic`."""

    decks: int = 8
    cut_card: int = 14
    variant: Variant = "classic"
    commission_bp: int = 500
    tie_pays: int = 8
    side_bets: tuple[SideSpot, ...] = ()
    # Messages and files name the kind only if it is not sealed. Pydantic reads this metadata.
    shoe: ShoeKind = field(default="sealed", repr=False, metadata={"exclude_if": "sealed".__eq__})

    @property
    def spots(self) -> tuple[Spot, ...]:
        return (*MAIN_SPOTS, *self.side_bets)

    def __setstate__(self, state: list[Any]) -> None:
        """A pickle made by version 1.0.0 has no `shoe`, and takes the default."""
        Rules.__init__(self, *state)


@dataclass(frozen=True, slots=True)
class Pay:
    """What a spot pays on one round: `odds` to 1 (`LOSE`, `PUSH` or a win), less commission."""

    odds: Fraction | int
    commission_bp: int = 0


@dataclass(frozen=True, slots=True)
class SettledBet:
    """`returned` includes the stake, and has had the commission taken."""

    spot: Spot
    stake: int
    returned: int
    commission: int


def pay(spot: Spot, coup: Coup, rules: Rules) -> Pay:
    """What `spot` pays on `coup`, whatever the stake."""
    commissioned = spot == "banker" == coup.winner and rules.variant == "classic"
    return Pay(_odds(spot, coup, rules), rules.commission_bp if commissioned else 0)


def settle_at(spot: Spot, stake: int, paid: Pay) -> SettledBet:
    """Settle a player's whole stake on one spot, at a pay that is already known."""
    commission = stake * paid.commission_bp // 10_000
    won = stake * paid.odds.numerator // paid.odds.denominator
    return SettledBet(spot, stake, stake + won - commission, commission)


def settle(spot: Spot, stake: int, coup: Coup, rules: Rules) -> SettledBet:
    """Settle a player's whole stake on one spot."""
    return settle_at(spot, stake, pay(spot, coup, rules))


def _odds(spot: Spot, coup: Coup, rules: Rules) -> Fraction | int:
    match spot:
        case "player":
            return {"player": 1, "tie": PUSH, "banker": LOSE}[coup.winner]
        case "banker":
            return _banker_odds(coup, rules.variant)
        case "tie":
            return rules.tie_pays if coup.winner == "tie" else LOSE
        case "player_pair":
            return 11 if coup.player_pair else LOSE
        case "banker_pair":
            return 11 if coup.banker_pair else LOSE
        case "either_pair":
            return 5 if coup.player_pair or coup.banker_pair else LOSE
        case "perfect_pair":
            return (LOSE, 25, 200)[sum(hand[0] == hand[1] for hand in (coup.player, coup.banker))]
        case "player_bonus":
            return _bonus_odds("player", coup)
        case "banker_bonus":
            return _bonus_odds("banker", coup)
        case "lucky_6":
            return (12 if len(coup.banker) == 2 else 20) if _banker_wins_with(6, coup) else LOSE
        case "dragon_7":
            return 40 if _is_dragon_7(coup) else LOSE
        case "panda_8":
            panda = coup.winner == "player" and coup.player_total == 8 and len(coup.player) == 3
            return 25 if panda else LOSE
        case _:
            assert_never(spot)


def _banker_odds(coup: Coup, variant: Variant) -> Fraction | int:
    if coup.winner != "banker":
        return PUSH if coup.winner == "tie" else LOSE
    if variant == "no_commission" and coup.banker_total == 6:
        return Fraction(1, 2)
    if variant == "ez" and _is_dragon_7(coup):
        return PUSH
    return 1


def _bonus_odds(hand: Hand, coup: Coup) -> int:
    if coup.natural:
        return 1 if coup.winner == hand else PUSH if coup.winner == "tie" else LOSE
    if coup.winner != hand:
        return LOSE
    return _BONUS_BY_MARGIN.get(abs(coup.player_total - coup.banker_total), LOSE)


def _banker_wins_with(total: int, coup: Coup) -> bool:
    return coup.winner == "banker" and coup.banker_total == total


def _is_dragon_7(coup: Coup) -> bool:
    return _banker_wins_with(7, coup) and len(coup.banker) == 3
