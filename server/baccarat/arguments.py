"""Checks on what is passed to the public API. The code behind it trusts its callers."""

import os
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from numbers import Integral
from reprlib import Repr

from baccarat.errors import InputError
from baccarat.reading.cards import read_cards
from baccarat.rules.bets import CHIP, COMMISSIONS_BP, SIDE_SPOTS, SPOTS, TIE_PAYS, VARIANTS, Rules, Spot
from baccarat.rules.cards import Card
from baccarat.rules.drawing import Coup, deal_coup

# Python refuses to print a longer number, so no message could name it.
MAX_DIGITS = 4300

_TOO_LONG = 10**MAX_DIGITS

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class _Brief(Repr):
    def repr_int(self, x: int, level: int) -> str:
        return super().repr_int(x, level) if abs(x) < _TOO_LONG else "a number with thousands of digits"


brief = _Brief().repr


def integer(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {brief(value)}")
    if abs(int(value)) >= _TOO_LONG:
        raise InputError(f"{name} has more than the limit of {MAX_DIGITS:,} digits")
    return int(value)


def integers(**values: object) -> dict[str, int]:
    return {name: integer(name, value) for name, value in values.items()}


def check_texts(**values: object) -> None:
    for name, value in values.items():
        if not isinstance(value, str):
            raise TypeError(f"{name} must be text, not a {type(value).__name__}")


def paths(name: str, given: object) -> list[str]:
    listed = given if isinstance(given, Iterable) and not isinstance(given, str | bytes) else [given]
    found = [os.fspath(item) if isinstance(item, os.PathLike) else item for item in listed]
    if not all(isinstance(item, str) for item in found):
        raise TypeError(f"{name} must be a path or a list of paths, not {brief(given)}")
    return list(map(str, found))


def cards(given: object) -> list[Card]:
    if isinstance(given, str):
        return read_cards(given)
    if isinstance(given, bytes | bytearray | Mapping | Set) or not isinstance(given, Iterable):
        raise TypeError(f"cards must be text or a list, not {brief(given)}")
    return [_card(place, item) for place, item in enumerate(given)]


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a baccarat.Rules, not {brief(rules)}")
    integer("decks", rules.decks)
    if rules.variant not in VARIANTS:
        raise InputError(f"variant must be one of {', '.join(VARIANTS)}, not {brief(rules.variant)}")
    if integer("commission_bp", rules.commission_bp) not in COMMISSIONS_BP:
        raise InputError(f"commission_bp must be 0 to {COMMISSIONS_BP[-1]}, not {rules.commission_bp}")
    if integer("tie_pays", rules.tie_pays) not in TIE_PAYS:
        raise InputError(f"tie_pays must be {' or '.join(map(str, TIE_PAYS))}, not {rules.tie_pays}")
    side_bets: object = rules.side_bets
    if not isinstance(side_bets, tuple | list | Set):
        raise TypeError(f"side_bets must be a tuple of spots, not {brief(side_bets)}")
    for spot in side_bets:
        if spot not in SIDE_SPOTS:
            raise InputError(f"{brief(spot)} is not a side bet: they are {', '.join(SIDE_SPOTS)}")


def table_rules(rules: Rules) -> Rules:
    """Return checked rules, with the side bets as a tuple in the usual order."""
    check_rules(rules)
    integer("cut_card", rules.cut_card)
    return replace(rules, side_bets=tuple(spot for spot in SIDE_SPOTS if spot in rules.side_bets))


def check_coup(coup: object) -> None:
    if not isinstance(coup, Coup):
        raise TypeError(f"coup must be one of the rounds that deal() gives, not {brief(coup)}")
    hands = tuple(coup.player), tuple(coup.banker)
    if not all(isinstance(card, Card) for hand in hands for card in hand):
        raise TypeError("a coup's hands must hold Card objects, such as read_cards() gives")
    if min(map(len, hands)) < 2 or deal_coup(coup.cards) != Coup(*hands):
        player, banker = (" ".join(map(str, hand)) for hand in hands)
        raise InputError(f"the drawing rules never end with Player on [{player}] and Banker on [{banker}]")


def stakes(given: object, coup: Coup, rules: Rules) -> dict[Spot, int]:
    if not isinstance(given, Mapping):
        raise TypeError(f"stakes must map spots to amounts, as in {{'banker': 1000}}, not {brief(given)}")
    staked = {}
    for spot, amount in given.items():
        if spot not in SPOTS:
            raise InputError(f"{brief(spot)} is not a spot: they are {', '.join(SPOTS)}")
        if spot not in rules.spots:
            raise InputError(f"{spot} is not open: list it in Rules(side_bets=...)")
        staked[spot] = stake = integer(f"the stake on {spot}", amount)
        if stake < 0 or stake % CHIP:
            raise InputError(
                f"the stake on {spot} must be whole chips, in hundredths (1000 is 10 chips), not {stake}"
            )
    if "perfect_pair" in staked and any(map(_is_pair_without_suits, (coup.player, coup.banker))):
        raise InputError("perfect_pair cannot be settled on a pair whose suits are not given")
    return staked


def check_audit_file(file: object, key: object, allow_real: object) -> None:
    if not isinstance(file, str | os.PathLike | bytes):
        raise TypeError(f"file must be a path or the file's bytes, not {brief(file)}")
    if isinstance(file, str) and file.lstrip().startswith(("{", "http://", "https://")):
        raise InputError("text is taken as a path: pass the audit file's contents as bytes")
    if not isinstance(key, str | None):
        raise TypeError(f"key must be text in hex, not {brief(key)}")
    if not isinstance(allow_real, bool):
        raise TypeError(f"allow_real must be True or False, not {brief(allow_real)}")


def _card(place: int, item: object) -> Card:
    if isinstance(item, Card):
        return item
    if not isinstance(item, str):
        raise TypeError(f"cards[{place}] must be text or a Card, not {brief(item)}")
    try:
        (card,) = read_cards(item)
    except ValueError:
        raise InputError(f"cards[{place}] is {brief(item)}, which is not one card, such as 'Kh'") from None
    return card


def _is_pair_without_suits(hand: tuple[Card, ...]) -> bool:
    return hand[0].rank == hand[1].rank and not (hand[0].suit and hand[1].suit)
