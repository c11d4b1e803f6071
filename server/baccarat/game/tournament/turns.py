"""What a tournament changes in a table's schedule and steps, whatever its kind of shoe."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto

from baccarat.game.facts import Company, Facts
from baccarat.game.machine import Step, advance, live_round, live_shoe, stamp
from baccarat.game.state import TableState
from baccarat.game.tournament.heat import Heat
from baccarat.game.tournament.places import Place, in_turn_order
from baccarat.protocol.parts import Person
from baccarat.protocol.socket import BettingOpened, TurnBegan

# At a blind table, the last turn lasts this long at least, so that every browser can pledge.
PLEDGE_WAIT_MS = 1000
# At the first hand, and after a restart, a window lasts this long at least if a player is not connected.
ARRIVAL_WAIT_MS = 3000
# A turn that is announced within this time of the last one's end counts from that end.
ON_TIME_MS = 250


class HeatMove(Enum):
    NEXT_TURN = auto()
    FINISH = auto()


def heat_of(state: TableState) -> Heat:
    assert state.heat is not None
    return state.heat


def with_heat(state: TableState, **changes: object) -> TableState:
    return state.model_copy(update={"heat": heat_of(state).model_copy(update=changes)})


def with_company(state: TableState, facts: Facts, playing: int, present: int, asked: int) -> Facts:
    """Make a table deal on by itself until its heat is over, and heed `deal` only from those who may bet.

    `playing` counts those who may, `present` those of them who are connected, and `asked` those who sent it.
    """
    heat, least_ms = heat_of(state), 0
    if state.phase == "betting":
        if not heat.order:
            least_ms = ARRIVAL_WAIT_MS if present < playing and (heat.hand == 1 or heat.resumed) else 0
        elif not heat.turns_to_come and live_shoe(state).rules.shoe == "blind":
            least_ms = PLEDGE_WAIT_MS
    company = Company(watching=0, signed_in=1, seated=present, asked_deal=asked, asked_new_shoe=0)
    table = replace(facts.table, status="closed") if heat.over else facts.table
    return replace(
        facts, table=table, company=company, deal_from=least_ms and (heat.waiting_since or 0) + least_ms
    )


def next_move(
    state: TableState, facts: Facts, now: int, shoe_move: Callable[[TableState, Facts, int], Enum | None]
) -> Enum | None:
    heat, company = heat_of(state), facts.company
    if heat.finished:
        return None
    if state.shoe is None and facts.table.status == "closed":
        return HeatMove.FINISH
    if state.phase == "betting":
        if heat.waiting_since is None:
            return HeatMove.NEXT_TURN
        if heat.turns_to_come:
            return HeatMove.NEXT_TURN if now >= state.due_at or company.asked_deal else None
        if now < facts.deal_from:
            facts = replace(facts, company=company._replace(asked_deal=0))
    return shoe_move(state, facts, now)


def open_hand(state: TableState, places: Sequence[Place]) -> TableState:
    heat = heat_of(state)
    order = in_turn_order(places, heat.button) if heat.betting == "turns" else []
    return with_heat(
        state,
        hand=heat.played + 1,
        order=tuple(place.player for place in order),
        first_seat=order[0].seat if order else -1,
        turn=0,
    )


def open_window(state: TableState, opened: BettingOpened, resumed: bool) -> Step:
    """Adapt a window that has just been opened. In turns it closes after every turn that is left."""
    heat = heat_of(state)
    if not heat.order:
        return Step(with_heat(state, waiting_since=opened.now, resumed=resumed), opened)
    latest = opened.closes_at + heat.turns_to_come * state.terms.betting_ms
    state = with_heat(state, waiting_since=None).model_copy(update={"due_at": opened.now})
    return Step(state, opened.model_copy(update={"closes_at": latest}))


def coming_turn(heat: Heat) -> int:
    return heat.turn if heat.waiting_since is None else heat.turn + 1


def begin_turn(state: TableState, player: Person, now: int) -> Step:
    # The moments between turns would otherwise add up, and carry the last past the announced close.
    began = state.due_at if 0 <= now - state.due_at <= min(ON_TIME_MS, state.terms.betting_ms // 2) else now
    closes_at = began + state.terms.betting_ms
    event = TurnBegan(**stamp(state, began), round=live_round(state).id, player=player, closes_at=closes_at)
    state = with_heat(state, turn=coming_turn(heat_of(state)), waiting_since=began)
    return advance(state, event, due_at=closes_at)


def hand_settled(state: TableState, over: bool) -> TableState:
    heat = heat_of(state)
    return with_heat(state, played=heat.hand, button=heat.first_seat, over=over)


def finish(state: TableState) -> Step:
    return advance(with_heat(state, finished=True), None, phase="paused", round=None, due_at=0)
