"""A sealed shoe is committed, takes pledges and seeds, and is shuffled before its first round."""

from collections.abc import Iterable
from enum import Enum, auto

from baccarat.config import TableSettings
from baccarat.fairness.shuffle import SealedShoe, digest, hash_pledges
from baccarat.game import schedule
from baccarat.game.facts import Facts
from baccarat.game.machine import Step, advance, idle_at, live_shoe, stamp, with_new_shoe
from baccarat.game.state import TableState
from baccarat.protocol.socket import BurnedCard, PledgesClosed, ShoeCommitted, ShoeShuffled
from baccarat.rules.shoe import burn_size

# A phone on a slow network needs most of this to answer.
LEAST_LONE_PLEDGE_MS = 1250


class SealedMove(Enum):
    CLOSE_PLEDGES = auto()
    SHUFFLE = auto()


def next_move(state: TableState, facts: Facts, now: int) -> Enum | None:
    match state.phase:
        case "pledging":
            return SealedMove.CLOSE_PLEDGES if now >= state.due_at else None
        case "seeding":
            return SealedMove.SHUFFLE if now >= state.due_at or not facts.seeds_missing else None
    return schedule.next_move(state, facts, now)


def commit(
    state: TableState, settings: TableSettings, shoe_id: str, server_seed: str, now: int, players: int = 0
) -> Step:
    # A tournament's players are still on their way to its table when the first one arrives.
    is_alone = players == 1 and state.heat is None
    return take_pledges(with_new_shoe(state, settings, shoe_id, digest(server_seed)), now, is_alone)


def take_pledges(state: TableState, now: int, is_alone: bool = False) -> Step:
    """A lone player has nobody to wait for, so their window is announced as a shorter one."""
    shoe, window = live_shoe(state), state.terms.shuffle_ms // 2
    if is_alone:
        window = min(window, max(window // 4, LEAST_LONE_PLEDGE_MS))
    event = ShoeCommitted(
        **stamp(state, now),
        shoe=shoe.id,
        shoe_number=state.shoes_committed,
        commitment=shoe.commitment,
        rules=shoe.rules,
        closes_at=now + window,
    )
    return advance(state, event, phase="pledging", due_at=event.closes_at)


def close_pledges(state: TableState, pledges: Iterable[str], now: int) -> Step:
    shoe = live_shoe(state)
    assert shoe.commitment is not None
    closed = shoe.model_copy(update={"pledges_hash": hash_pledges(shoe.commitment, pledges)})
    return take_seeds(state.model_copy(update={"shoe": closed}), now)


def take_seeds(state: TableState, now: int) -> Step:
    shoe = live_shoe(state)
    assert shoe.pledges_hash is not None
    closes_at = now + state.terms.shuffle_ms // 2
    event = PledgesClosed(
        **stamp(state, now), shoe=shoe.id, pledges_hash=shoe.pledges_hash, closes_at=closes_at
    )
    return advance(state, event, phase="seeding", due_at=closes_at)


def burn(state: TableState, settings: TableSettings, mix: str, sealed: SealedShoe, now: int) -> Step:
    size = burn_size(sealed.cards[0])
    burned = tuple(BurnedCard(card=str(sealed.cards[at]), next=sealed.seals[at + 1]) for at in range(size))
    seal = sealed.seals[0]
    shoe = live_shoe(state).model_copy(update={"mix": mix, "seal": seal, "burn": burned, "position": size})
    event = ShoeShuffled(
        **stamp(state, now), shoe=shoe.id, mix=mix, seal=seal, burn=burned, cards_left=shoe.cards_left
    )
    return advance(state, event, shoe=shoe, phase="waiting", due_at=idle_at(settings, now))
