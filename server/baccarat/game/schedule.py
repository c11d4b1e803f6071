"""What a table does next, and when."""

from dataclasses import dataclass
from enum import Enum, auto

from baccarat.config import TableSettings
from baccarat.game.facts import Company, TableRecord
from baccarat.game.state import TableState
from baccarat.protocol.parts import Ending


class Move(Enum):
    COMMIT = auto()
    CLOSE_PLEDGES = auto()
    SHUFFLE = auto()
    OPEN_BETTING = auto()
    CLOSE_BETTING = auto()
    DEAL = auto()
    REVEAL = auto()
    REST = auto()
    PAUSE = auto()
    RESUME = auto()


@dataclass(frozen=True, slots=True)
class Facts:
    """What a dealer cannot know from its own state."""

    table: TableRecord
    company: Company
    seeds_missing: int


def next_move(state: TableState, facts: Facts, now: int) -> Move | None:
    """The move that is due. With None, nothing is until `state.due_at` comes or the facts change."""
    due = now >= state.due_at
    company = facts.company
    match state.phase:
        case "pledging":
            return Move.CLOSE_PLEDGES if due else None
        case "seeding":
            return Move.SHUFFLE if due or not facts.seeds_missing else None
        case "betting":
            return Move.CLOSE_BETTING if due or 0 < company.seated == company.asked_deal else None
        case "dealing":
            return Move.DEAL if due else None
        case "result" if not due:
            return None
    if ending(state, facts, now):
        return Move.REVEAL
    if facts.table.status != "open":
        return None if state.phase == "paused" else Move.PAUSE
    if state.shoe is None and company.signed_in:
        return Move.COMMIT
    if state.shoe is not None and (company.signed_in or company.watching):
        return Move.OPEN_BETTING
    return None if state.phase == "waiting" else Move.REST


def longest_wait(state: TableState, settings: TableSettings) -> int:
    """The most milliseconds that the table's settings allow before `state.due_at`."""
    terms = state.terms
    match state.phase:
        case "pledging" | "seeding":
            return terms.shuffle_ms // 2
        case "betting":
            return terms.betting_ms
        case "dealing":
            return terms.squeeze_ms + terms.card_ms
        case "result":
            return terms.result_ms
    return round(settings.idle_seconds * 1000)


def ending(state: TableState, facts: Facts, now: int) -> Ending | None:
    """Why the shoe should end before another round, if it should."""
    table, company = facts.table, facts.company
    if state.shoe is None:
        return None
    if state.round is not None and state.round.last_hand:
        return "cut_card"
    if table.status == "closed" or table.end_shoe == state.shoe.id:
        return "closed"
    if 0 < company.seated == company.asked_new_shoe:
        return "requested"
    if state.phase == "waiting" and now >= state.due_at and not (company.signed_in or company.watching):
        return "idle"
    return None
