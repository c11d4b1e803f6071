"""A real shoe is in a person's hands. They enter its cards, and until a round is settled may put it right."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto

from baccarat.config import TableSettings
from baccarat.errors import Refused
from baccarat.game import machine, schedule
from baccarat.game.facts import Facts
from baccarat.game.machine import Step, advance, live_round, live_shoe, stamp
from baccarat.game.schedule import Move
from baccarat.game.state import TableState
from baccarat.protocol.socket import RoundVoided, ShoeCommitted, Slip
from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Hand, deal_coup

_MOST_CARDS_IN_A_ROUND = 6


class RealMove(Enum):
    CORRECT = auto()
    VOID = auto()


def is_real(state: TableState, settings: TableSettings) -> bool:
    """Whether a person deals the live shoe or, between shoes, the next."""
    return (state.shoe.rules.shoe if state.shoe else settings.shoe) == "real"


def in_play(state: TableState) -> str | None:
    """Return the id of the round that is neither settled nor voided."""
    return None if state.between_rounds else live_round(state).id


def next_move(state: TableState, facts: Facts, now: int) -> Move | None:
    """Return the move that is due without the person: betting closes on time, and the host is obeyed."""
    if state.phase == "betting":
        return schedule.next_move(state, facts, now)
    if state.phase == "dealing" or (state.phase == "result" and now < state.due_at):
        return None
    if host_ends_shoe(state, facts):
        return Move.END_SHOE
    if facts.table.status != "open":
        return None if state.phase == "paused" else Move.PAUSE
    return Move.REST if state.phase == "paused" else None


def host_ends_shoe(state: TableState, facts: Facts) -> bool:
    table = facts.table
    return state.shoe is not None and (table.status == "closed" or table.end_shoe == state.shoe.id)


def next_hand(cards: Sequence[Card]) -> Hand | None:
    """Return the hand that the drawing rules give the next card to, or None if they call for no more."""
    if deal_coup(cards) is not None:
        return None
    # Whose turn it is does not depend on the card, so any cards will do to finish the coup.
    coup = deal_coup([*cards, *DECK[:_MOST_CARDS_IN_A_ROUND]])
    assert coup is not None
    return coup.turns[len(cards)].hand


def moves_to_enter(state: TableState, cards: list[Card], replaces: list[Card] | None) -> list[Enum]:
    """Return the moves that make `cards` stand in the round in play, or raise `Refused`."""
    if state.phase != "dealing":
        raise Refused("betting_open", "Close the bets before you enter a card.", 409)
    standing = live_round(state).shown
    check_entering(standing, cards, replaces)
    decks, counts = live_shoe(state).rules.decks, Counter([*state.seen_cards, *cards])
    if (card := next((card for card in cards if counts[card] > decks), None)) is not None:
        raise Refused("impossible_card", f"{decks} decks hold only {decks} of {card}.", 409)
    extends = cards[: len(standing)] == standing
    return [Move.DEAL] * (len(cards) - len(standing)) if extends else [RealMove.CORRECT]


def check_entering(standing: list[Card], cards: list[Card], replaces: list[Card] | None) -> None:
    """Raise `Refused` if `cards` ignore the list that stands, or go on after the hands are complete."""
    if standing not in (cards[: len(standing)], replaces):
        raise stale(standing)
    if (coup := deal_coup(cards)) is not None and len(coup.cards) < len(cards):
        raise Refused("not_called_for", f"The hands are complete after {len(coup.cards)} cards.", 409)


def check_settling(state: TableState, cards: list[Card]) -> None:
    """Raise `Refused` unless `cards` are those that stand in the round in play, and finish it."""
    round_ = live_round(state)
    if cards != round_.shown:
        raise stale(round_.shown)
    if round_.coup is None:
        raise Refused("unfinished", "The drawing rules call for another card.", 409)


def stale(standing: Sequence[Card]) -> Refused:
    return Refused("stale", f"The cards that stand are: {' '.join(map(str, standing)) or 'none'}.", 409)


def start(state: TableState, settings: TableSettings, shoe_id: str, now: int) -> Step:
    state = machine.with_new_shoe(state, settings, shoe_id, None)
    event = ShoeCommitted(
        **stamp(state, now),
        shoe=shoe_id,
        shoe_number=state.shoes_committed,
        commitment=None,
        rules=settings.rules,
        closes_at=now,
    )
    return advance(state, event, phase="waiting", due_at=0)


def open_betting(state: TableState, settings: TableSettings, round_id: str, now: int) -> Step:
    """A real card is face up by the time that it is entered, so nobody squeezes it on a screen."""
    unsqueezed = settings.model_copy(update={"squeeze_seconds": 0})
    return machine.open_betting(state, unsqueezed, round_id, None, now)


def correct(state: TableState, cards: Sequence[Card], now: int) -> Step:
    """Put `cards` in the place of the round's. There is no event, so every socket gets a snapshot."""
    dealt = _cards_returned(state, None)
    for card in cards:
        # These cards are never announced, so they keep the number of the table's latest event.
        dealt = machine.show_card(dealt.model_copy(update={"seq": state.seq - 1}), card, None, now).state
    return advance(state, None, shoe=dealt.shoe, round=dealt.round)


def void(state: TableState, reason: str, now: int) -> Step:
    event = RoundVoided(**stamp(state, now), round=live_round(state).id, reason=reason)
    shoe = _cards_returned(state, reason).shoe
    return advance(state, event, shoe=shoe, round=None, phase="waiting", due_at=0)


def _cards_returned(state: TableState, reason: str | None) -> TableState:
    """Count the round's cards as never dealt, and note the slip."""
    shoe, round_ = live_shoe(state), live_round(state)
    slip = Slip(shoe=shoe.id, round=round_.id, number=round_.number, reason=reason)
    shoe = shoe.model_copy(update={"position": shoe.position - len(round_.cards), "slip": slip})
    return state.model_copy(update={"shoe": shoe, "round": round_.model_copy(update={"cards": ()})})
