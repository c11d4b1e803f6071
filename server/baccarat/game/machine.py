"""Every table shares these steps. Each takes a state, and returns the next state with its event."""

from functools import lru_cache
from typing import Any, NamedTuple

from baccarat.config import MAX_TABLES, TableSettings
from baccarat.game.state import RoundState, ShoeState, TableState, Terms
from baccarat.game.stored_cards import write_cards
from baccarat.protocol.parts import AskTheRoad, DealtCard, Ending, Result
from baccarat.protocol.socket import (
    BettingClosed,
    BettingOpened,
    CardDealt,
    RoundSettled,
    ShoeRevealed,
    TableEvent,
)
from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Coup, Turn, Winner, deal_coup
from baccarat.rules.roads import Roads
from baccarat.rules.shoe import is_last_hand

# The squeeze starts once both hands have two cards.
_FIRST_SQUEEZED_CARD = 3


class Step(NamedTuple):
    """A step is a new state and its event. Clients learn of a step with no event from a snapshot."""

    state: TableState
    event: TableEvent | None


def with_new_shoe(
    state: TableState, settings: TableSettings, shoe_id: str, commitment: str | None
) -> TableState:
    """Put a new shoe on the table. Its first step depends on its kind."""
    shoe = ShoeState(id=shoe_id, commitment=commitment, rules=settings.rules)
    changes = {"shoe": shoe, "terms": Terms.of(settings), "shoes_committed": state.shoes_committed + 1}
    return state.model_copy(update=changes)


def open_betting(
    state: TableState,
    settings: TableSettings,
    round_id: str,
    seal: str | None,
    now: int,
    left: str | None = None,
) -> Step:
    shoe = live_shoe(state)
    last_hand = shoe.rules.shoe != "real" and is_last_hand(shoe.cards_left, shoe.rules.cut_card)
    opened = RoundState(id=round_id, number=len(shoe.played) + 1, seal=seal, last_hand=last_hand, left=left)
    changes = {"round": opened, "terms": Terms.of(settings), "rounds_opened": state.rounds_opened + 1}
    return take_bets(state.model_copy(update=changes), now)


def take_bets(state: TableState, now: int) -> Step:
    """Give the open round its whole betting time, counted from now."""
    shoe, round_, terms = live_shoe(state), live_round(state), state.terms
    event = BettingOpened(
        **stamp(state, now),
        shoe=shoe.id,
        round=round_.id,
        number=round_.number,
        seal=round_.seal,
        closes_at=now + terms.betting_ms,
        last_hand=round_.last_hand,
        cards_left=shoe.cards_left,
        min_bet=terms.min_bet,
        max_bet=terms.max_bet,
        max_side_bet=terms.max_side_bet,
        betting_ms=terms.betting_ms,
        squeeze_ms=terms.squeeze_ms,
        left=round_.left,
    )
    return advance(state, event, phase="betting", due_at=event.closes_at)


def close_betting(state: TableState, now: int) -> Step:
    event = BettingClosed(**stamp(state, now), round=live_round(state).id)
    return advance(state, event, phase="dealing", due_at=now + state.terms.card_ms)


def show_card(state: TableState, card: Card, next_seal: str | None, now: int) -> Step:
    """Give a card to the hand that the drawing rules call for."""
    shoe, round_, terms = live_shoe(state), live_round(state), state.terms
    turn = _last_turn([*round_.shown, card])
    squeeze_ms = terms.squeeze_ms if turn.index >= _FIRST_SQUEEZED_CARD else 0
    shoe = shoe.model_copy(update={"position": shoe.position + 1})
    event = CardDealt(
        **stamp(state, now),
        **vars(DealtCard.of(turn)),
        round=round_.id,
        next=next_seal,
        cards_left=shoe.cards_left,
        squeeze_until=now + squeeze_ms if squeeze_ms else None,
    )
    round_ = round_.model_copy(update={"cards": (*round_.cards, event)})
    return advance(state, event, shoe=shoe, round=round_, due_at=now + squeeze_ms + terms.card_ms)


def settle(state: TableState, now: int) -> Step:
    shoe, round_id, coup = live_shoe(state), live_round(state).id, finished_coup(state)
    roads = _roads_of(tuple(winner for _, _, winner in shoe.played)).copy()
    event = RoundSettled(
        **stamp(state, now),
        round=round_id,
        winner=coup.winner,
        player_total=coup.player_total,
        banker_total=coup.banker_total,
        result=Result.added_to(roads, round_id, coup),
        ask=AskTheRoad.of(roads),
    )
    shoe = shoe.model_copy(update={"played": (*shoe.played, (round_id, write_cards(coup), coup.winner))})
    return advance(state, event, shoe=shoe, phase="result", due_at=now + state.terms.result_ms)


def end_shoe(state: TableState, server_seed: str | None, ended: Ending, now: int) -> Step:
    shoe = live_shoe(state).id
    event = ShoeRevealed(**stamp(state, now), shoe=shoe, server_seed=server_seed, ended=ended)
    return advance(state, event, phase="waiting", due_at=0, shoe=None, round=None, previous_shoe=shoe)


def rest(state: TableState, settings: TableSettings, now: int) -> Step:
    return advance(
        state, None, phase="waiting", round=None, due_at=idle_at(settings, now) if state.shoe else 0
    )


def pause(state: TableState) -> Step:
    return advance(state, None, phase="paused", round=None, due_at=0)


def has_window(state: TableState) -> bool:
    """Whether the table is waiting for players to send something by `state.due_at`."""
    return not state.between_rounds and state.phase != "dealing"


def live_shoe(state: TableState) -> ShoeState:
    assert state.shoe is not None
    return state.shoe


def live_round(state: TableState) -> RoundState:
    assert state.round is not None
    return state.round


def finished_coup(state: TableState) -> Coup:
    coup = live_round(state).coup
    assert coup is not None
    return coup


def idle_at(settings: TableSettings, now: int) -> int:
    return now + round(settings.idle_seconds * 1000)


def stamp(state: TableState, now: int) -> dict[str, Any]:
    """Return the fields that every event starts with."""
    return {"seq": state.seq + 1, "now": now}


def advance(state: TableState, event: TableEvent | None, **changes: object) -> Step:
    """Apply `changes` to the state, and count the step and its event."""
    counts = {"version": state.version + 1, "seq": event.seq if event else state.seq}
    return Step(state.model_copy(update=changes | counts), event)


@lru_cache(2 * MAX_TABLES)
def _roads_of(winners: tuple[Winner, ...]) -> Roads:
    """Each round builds on the roads of the round before. The answer is shared, and must not be changed."""
    if not winners:
        return Roads()
    roads = _roads_of(winners[:-1]).copy()
    roads.add(winners[-1])
    return roads


def _last_turn(cards: list[Card]) -> Turn:
    # A turn does not depend on later cards, so any cards will do to finish the coup.
    coup = deal_coup([*cards, *DECK[:5]])
    assert coup is not None
    return coup.turns[len(cards) - 1]
