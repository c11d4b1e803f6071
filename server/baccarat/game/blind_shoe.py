"""A blind shoe has no order. Each round is locked, takes its pledgers' seeds, and is then drawn."""

from collections.abc import Iterable
from enum import Enum, auto

from baccarat.config import TableSettings
from baccarat.fairness.draw import cards_left, hash_bets, round_seed_of
from baccarat.fairness.shuffle import digest, hash_pledges
from baccarat.game import machine, schedule
from baccarat.game.facts import Facts
from baccarat.game.machine import Step, advance, idle_at, live_round, live_shoe, stamp, with_new_shoe
from baccarat.game.state import TableState
from baccarat.protocol.socket import BettingClosed, ShoeCommitted
from baccarat.rules.cards import Card


class BlindMove(Enum):
    DRAW = auto()


def next_move(state: TableState, facts: Facts, now: int) -> Enum | None:
    if state.phase == "drawing":
        return BlindMove.DRAW if now >= state.due_at or not facts.seeds_missing else None
    return schedule.next_move(state, facts, now)


def commit(state: TableState, settings: TableSettings, shoe_id: str, server_seed: str, now: int) -> Step:
    state = with_new_shoe(state, settings, shoe_id, digest(server_seed))
    shoe = live_shoe(state)
    event = ShoeCommitted(
        **stamp(state, now),
        shoe=shoe.id,
        shoe_number=state.shoes_committed,
        commitment=shoe.commitment,
        rules=shoe.rules,
        closes_at=now,
    )
    return advance(state, event, phase="waiting", due_at=idle_at(settings, now))


def open_betting(
    state: TableState, settings: TableSettings, round_id: str, server_seed: str, now: int
) -> Step:
    shoe = live_shoe(state)
    seal = digest(round_seed_of(server_seed, len(shoe.played) + 1))
    left = cards_left(shoe.rules.decks, state.seen_cards)
    return machine.open_betting(state, settings, round_id, seal, now, left)


def lock(state: TableState, bets: Iterable[tuple[str, str, int]], pledges: Iterable[str], now: int) -> Step:
    round_ = live_round(state)
    assert round_.seal is not None
    hashes = {"bets_hash": hash_bets(bets), "round_pledges_hash": hash_pledges(round_.seal, pledges)}
    locked = state.model_copy(update={"round": round_.model_copy(update=hashes)})
    return take_seeds(locked, now, state.terms.seed_ms)


def take_seeds(state: TableState, now: int, wait_ms: int) -> Step:
    round_ = live_round(state)
    event = BettingClosed(
        **stamp(state, now),
        round=round_.id,
        bets_hash=round_.bets_hash,
        round_pledges_hash=round_.round_pledges_hash,
        closes_at=now + wait_ms,
    )
    return advance(state, event, phase="drawing", due_at=event.closes_at)


def start_dealing(state: TableState, first_card: Card, now: int) -> Step:
    """The draw has no event of its own, so it shows the first card at once."""
    return machine.show_card(state.model_copy(update={"phase": "dealing"}), first_card, None, now)
