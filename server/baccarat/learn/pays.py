"""Each open spot's pays, found by asking the rules about every kind of round."""

from functools import lru_cache

from baccarat.odds.exact import deciding_coups, exact_odds
from baccarat.protocol.learn import PayCase, PayLine, SpotSheet
from baccarat.rules.bets import LOSE, PUSH, Pay, Rules, Spot, pay
from baccarat.rules.drawing import Coup


@lru_cache(maxsize=256)
def spot_sheets(rules: Rules) -> tuple[SpotSheet, ...]:
    edges = exact_odds(rules).house_edge
    return tuple(
        SpotSheet(spot=spot, pays=_pay_lines(spot, rules), house_edge=edges[spot]) for spot in rules.spots
    )


def name_case(spot: Spot, coup: Coup, paid: Pay) -> tuple[PayCase, int | None]:
    """Return the name of a round that `spot` does not lose, and its margin where that sets the pay."""
    match spot:
        case "player" | "banker" if coup.winner == "tie":
            return "tie", None
        case "banker" if paid.odds != 1:
            return "three_card_seven" if paid.odds == PUSH else "six", None
        case "perfect_pair":
            both = all(hand[0] == hand[1] for hand in (coup.player, coup.banker))
            return "both_hands" if both else "one_hand", None
        case "player_bonus" | "banker_bonus" if coup.natural:
            return "natural_tie" if coup.winner == "tie" else "natural", None
        case "player_bonus" | "banker_bonus":
            return "margin", abs(coup.player_total - coup.banker_total)
        case "lucky_6":
            return "two_cards" if len(coup.banker) == 2 else "three_cards", None
        case _:
            return "win", None


def pay_line(spot: Spot, coup: Coup, rules: Rules) -> PayLine | None:
    """Return what `spot` pays on `coup`, or None if it loses."""
    if (paid := pay(spot, coup, rules)).odds == LOSE:
        return None
    case, margin = name_case(spot, coup, paid)
    wins, to = paid.odds.numerator, paid.odds.denominator
    return PayLine(case=case, margin=margin, wins=wins, to=to, commission_bp=paid.commission_bp)


def _pay_lines(spot: Spot, rules: Rules) -> list[PayLine]:
    lines = {line for coup in deciding_coups(spot) if (line := pay_line(spot, coup, rules))}
    return sorted(lines, key=_reading_order)


def _reading_order(line: PayLine) -> tuple[bool, bool, float, int, str]:
    return (line.wins == PUSH, line.case != "win", line.wins / line.to, line.margin or 0, line.case)
