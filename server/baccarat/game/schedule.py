"""The schedule that every table shares says which move comes next, and when."""

from enum import Enum, auto

from baccarat.config import TableSettings
from baccarat.game.facts import Facts
from baccarat.game.machine import live_round
from baccarat.game.state import TableState
from baccarat.protocol.parts import Ending

# After a restart a locked round waits this long for its seeds, so that players can connect again.
SEED_MS_AFTER_RESTART = 10_000


class Move(Enum):
    """Every table makes these moves. A kind of shoe keeps its other moves in an enum of its own."""

    START_SHOE = auto()
    OPEN_BETTING = auto()
    CLOSE_BETTING = auto()
    DEAL = auto()
    SETTLE = auto()
    END_SHOE = auto()
    REST = auto()
    PAUSE = auto()
    RESUME = auto()


def next_move(state: TableState, facts: Facts, now: int) -> Move | None:
    """Return the move that is due, or None if the table waits for `state.due_at` or for new facts."""
    due = now >= state.due_at
    company = facts.company
    match state.phase:
        case "betting":
            return Move.CLOSE_BETTING if due or 0 < company.seated == company.asked_deal else None
        case "dealing":
            return (Move.SETTLE if live_round(state).coup else Move.DEAL) if due else None
        case "result" if not due:
            return None
    if ending(state, facts, now):
        return Move.END_SHOE
    if facts.table.status != "open":
        return None if state.phase == "paused" else Move.PAUSE
    if state.shoe is None and company.signed_in:
        return Move.START_SHOE
    if state.shoe is not None and (company.signed_in or company.watching):
        return Move.OPEN_BETTING
    return None if state.phase == "waiting" else Move.REST


def longest_wait(state: TableState, settings: TableSettings) -> int:
    """Return the most milliseconds that the table's settings allow before `state.due_at`."""
    terms = state.terms
    match state.phase:
        case "pledging" | "seeding":
            return terms.shuffle_ms // 2
        case "betting":
            return terms.betting_ms
        case "drawing":
            return max(terms.seed_ms, SEED_MS_AFTER_RESTART)
        case "dealing":
            return terms.squeeze_ms + terms.card_ms
        case "result":
            return terms.result_ms
    return round(settings.idle_seconds * 1000)


def ending(state: TableState, facts: Facts, now: int) -> Ending | None:
    """Return the reason to end the shoe before another round, or None if it goes on."""
    table, company = facts.table, facts.company
    if state.shoe is None:
        return None
    if state.heat is not None and table.status == "closed":
        return "closed"
    if state.round is not None and state.round.last_hand:
        return "cut_card"
    if table.status == "closed" or table.end_shoe == state.shoe.id:
        return "closed"
    if 0 < company.seated == company.asked_new_shoe:
        return "requested"
    if state.phase == "waiting" and now >= state.due_at and not (company.signed_in or company.watching):
        return "idle"
    return None
