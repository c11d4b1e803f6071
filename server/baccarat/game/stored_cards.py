"""The database and a table's state keep a finished round's cards as this text."""

from baccarat.rules.cards import Card
from baccarat.rules.drawing import Coup, deal_coup


def write_cards(coup: Coup) -> str:
    return " ".join(map(str, coup.cards))


def read_cards(cards: str) -> Coup:
    """Deal a stored round again, by the rules that dealt it."""
    coup = deal_coup([Card.from_code(code) for code in cards.split()])
    if coup is None:
        raise ValueError(f"{cards!r} is not a finished round")
    return coup
