"""A shoe to learn on: a default table's, shuffled from a seed that anyone may know."""

from baccarat.fairness.shuffle import digest, mix_seeds, shuffle
from baccarat.protocol.learn import ShownHand
from baccarat.protocol.parts import DealtCard
from baccarat.rules.bets import Rules
from baccarat.rules.cards import Card
from baccarat.rules.drawing import Coup
from baccarat.rules.shoe import burn_size, play_shoe

RULES = Rules()


def deal_practice_shoe(seed: str) -> tuple[tuple[Card, ...], list[Coup]]:
    """Return the burn, and every round to the cut card."""
    cards = shuffle(digest(seed), mix_seeds([]), RULES.decks).cards
    return cards[: burn_size(cards[0])], [coup for _, coup in play_shoe(cards, RULES.cut_card)]


def show(number: int, coup: Coup) -> ShownHand:
    return ShownHand(
        number=number,
        cards=[DealtCard.of(turn) for turn in coup.turns],
        calls=coup.calls,
        player_total=coup.player_total,
        banker_total=coup.banker_total,
        winner=coup.winner,
    )
