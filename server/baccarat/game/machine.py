"""Each step of a table's life: a state and the time go in, and the next state and its events come out."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from baccarat.config import TableSettings
from baccarat.fairness.shuffle import SealedShoe, digest, hash_pledges
from baccarat.game.state import RoundState, ShoeState, TableState, Terms
from baccarat.game.stored_cards import write_cards
from baccarat.protocol.parts import AskTheRoad, DealtCard, Ending, Result
from baccarat.protocol.socket import (
    BettingClosed,
    BettingOpened,
    BurnedCard,
    CardDealt,
    PledgesClosed,
    RoundSettled,
    ShoeCommitted,
    ShoeRevealed,
    ShoeShuffled,
    TableEvent,
)
from baccarat.rules.drawing import Coup, deal_coup
from baccarat.rules.roads import Roads
from baccarat.rules.shoe import burn_size, is_last_hand

# The squeeze starts once both hands have two cards.
_FIRST_SQUEEZED_CARD = 3


class Step(NamedTuple):
    """A step with no event is one that clients learn of from a snapshot."""

    state: TableState
    event: TableEvent | None


def commit(state: TableState, settings: TableSettings, shoe_id: str, server_seed: str, now: int) -> Step:
    shoe = ShoeState(id=shoe_id, commitment=digest(server_seed), rules=settings.rules)
    changes = {"shoe": shoe, "terms": Terms.of(settings), "shoes_committed": state.shoes_committed + 1}
    return _take_pledges(state.model_copy(update=changes), now)


def close_pledges(state: TableState, pledges: Iterable[str], now: int) -> Step:
    shoe = live_shoe(state)
    closed = shoe.model_copy(update={"pledges_hash": hash_pledges(shoe.commitment, pledges)})
    return _take_seeds(state.model_copy(update={"shoe": closed}), now)


def burn(state: TableState, settings: TableSettings, mix: str, sealed: SealedShoe, now: int) -> Step:
    size = burn_size(sealed.cards[0])
    burned = tuple(BurnedCard(card=str(sealed.cards[at]), next=sealed.seals[at + 1]) for at in range(size))
    seal = sealed.seals[0]
    shoe = live_shoe(state).model_copy(update={"mix": mix, "seal": seal, "burn": burned, "position": size})
    event = ShoeShuffled(
        **_stamp(state, now), shoe=shoe.id, mix=mix, seal=seal, burn=burned, cards_left=shoe.cards_left
    )
    return _step(state, event, shoe=shoe, phase="waiting", due_at=_idle_at(settings, now))


def open_betting(
    state: TableState, settings: TableSettings, round_id: str, sealed: SealedShoe, now: int
) -> Step:
    shoe = live_shoe(state)
    opened = RoundState(
        id=round_id,
        number=len(shoe.played) + 1,
        seal=sealed.seals[shoe.position],
        last_hand=is_last_hand(shoe.cards_left, shoe.rules.cut_card),
    )
    changes = {"round": opened, "terms": Terms.of(settings), "rounds_opened": state.rounds_opened + 1}
    return _take_bets(state.model_copy(update=changes), now)


def close_betting(state: TableState, now: int) -> Step:
    event = BettingClosed(**_stamp(state, now), round=live_round(state).id)
    return _step(state, event, phase="dealing", due_at=now + state.terms.card_ms)


def coup_in_play(state: TableState, sealed: SealedShoe) -> Coup:
    coup = deal_coup(sealed.cards, live_shoe(state).position - len(live_round(state).cards))
    assert coup is not None, "the cut card leaves enough for a last hand"
    return coup


def deal(state: TableState, sealed: SealedShoe, now: int) -> Step:
    """Show the round's next card, or its result once every card is down."""
    shoe, round_, terms = live_shoe(state), live_round(state), state.terms
    coup = coup_in_play(state, sealed)
    if len(round_.cards) == len(coup.cards):
        return _settle(state, coup, now)
    turn = coup.turns[len(round_.cards)]
    squeeze_ms = terms.squeeze_ms if turn.index >= _FIRST_SQUEEZED_CARD else 0
    shoe = shoe.model_copy(update={"position": shoe.position + 1})
    card = CardDealt(
        **_stamp(state, now),
        **dict(DealtCard.of(turn)),
        round=round_.id,
        next=sealed.seals[shoe.position],
        cards_left=shoe.cards_left,
        squeeze_until=now + squeeze_ms if squeeze_ms else None,
    )
    round_ = round_.model_copy(update={"cards": (*round_.cards, card)})
    return _step(state, card, shoe=shoe, round=round_, due_at=now + squeeze_ms + terms.card_ms)


def reveal(state: TableState, server_seed: str, ended: Ending, now: int) -> Step:
    shoe = live_shoe(state).id
    event = ShoeRevealed(**_stamp(state, now), shoe=shoe, server_seed=server_seed, ended=ended)
    return _step(state, event, phase="waiting", due_at=0, shoe=None, round=None, previous_shoe=shoe)


def rest(state: TableState, settings: TableSettings, now: int) -> Step:
    return _step(
        state, None, phase="waiting", round=None, due_at=_idle_at(settings, now) if state.shoe else 0
    )


def pause(state: TableState) -> Step:
    return _step(state, None, phase="paused", round=None, due_at=0)


def has_window(state: TableState) -> bool:
    return state.phase in _WINDOWS


def resume(state: TableState, now: int) -> Step:
    """Start an open window again in full, since players may have been cut off from it."""
    return _WINDOWS[state.phase](state, now)


def live_shoe(state: TableState) -> ShoeState:
    assert state.shoe is not None
    return state.shoe


def live_round(state: TableState) -> RoundState:
    assert state.round is not None
    return state.round


def _take_pledges(state: TableState, now: int) -> Step:
    shoe = live_shoe(state)
    event = ShoeCommitted(
        **_stamp(state, now),
        shoe=shoe.id,
        shoe_number=state.shoes_committed,
        commitment=shoe.commitment,
        rules=shoe.rules,
        closes_at=now + state.terms.shuffle_ms // 2,
    )
    return _step(state, event, phase="pledging", due_at=event.closes_at)


def _take_seeds(state: TableState, now: int) -> Step:
    shoe = live_shoe(state)
    assert shoe.pledges_hash is not None
    closes_at = now + state.terms.shuffle_ms // 2
    event = PledgesClosed(
        **_stamp(state, now), shoe=shoe.id, pledges_hash=shoe.pledges_hash, closes_at=closes_at
    )
    return _step(state, event, phase="seeding", due_at=closes_at)


def _take_bets(state: TableState, now: int) -> Step:
    shoe, round_, terms = live_shoe(state), live_round(state), state.terms
    event = BettingOpened(
        **_stamp(state, now),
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
    )
    return _step(state, event, phase="betting", due_at=event.closes_at)


_WINDOWS = {"pledging": _take_pledges, "seeding": _take_seeds, "betting": _take_bets}


def _settle(state: TableState, coup: Coup, now: int) -> Step:
    shoe, round_id = live_shoe(state), live_round(state).id
    roads = Roads()
    for _, _, winner in shoe.played:
        roads.add(winner)
    event = RoundSettled(
        **_stamp(state, now),
        round=round_id,
        winner=coup.winner,
        player_total=coup.player_total,
        banker_total=coup.banker_total,
        result=Result.added_to(roads, round_id, coup),
        ask=AskTheRoad.of(roads),
    )
    shoe = shoe.model_copy(update={"played": (*shoe.played, (round_id, write_cards(coup), coup.winner))})
    return _step(state, event, shoe=shoe, phase="result", due_at=now + state.terms.result_ms)


def _idle_at(settings: TableSettings, now: int) -> int:
    return now + round(settings.idle_seconds * 1000)


def _stamp(state: TableState, now: int) -> dict[str, Any]:
    return {"seq": state.seq + 1, "now": now}


def _step(state: TableState, event: TableEvent | None, **changes: object) -> Step:
    counts = {"version": state.version + 1, "seq": event.seq if event else state.seq}
    return Step(state.model_copy(update=changes | counts), event)
