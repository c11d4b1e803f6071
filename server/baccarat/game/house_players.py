"""Who house players are, and when they move. They are told from people by their ids alone."""

import hashlib
from enum import Enum, auto
from string import ascii_lowercase, digits

from baccarat.game.facts import Facts
from baccarat.game.state import TableState

# A person's id is hexadecimal, so it never starts like this.
ID_PREFIX = "bot"
HOUSE_PLAYERS_AT_A_TABLE = 4
MAX_HOUSE_ENTRANTS = 24
# House players come back for someone who returns within this time, as after a reload or a restart.
HOUSE_WAITS_SECONDS = 15
PRACTICE_WAITS_SECONDS = 60
# A table's `house_until` has this value while someone is there with its house players.
STAYING = 0

_NAMES = "Mei Oli Ivy Raj Zoe Kai Lin Gus Ana Teo Uma Bo Eve Jin Pia Sam Yui Leo Noa Fay Wen Ari Ida Rex"
_NUMERALS = digits + ascii_lowercase
# A house player bets between these times after a window opens, or after its turn begins.
_WINDOW_MS = (1000, 6000)
_TURN_MS = (700, 1800)


class HouseMove(Enum):
    """These moves leave the table's state as it is."""

    BET = auto()
    WAIT = auto()
    STAY = auto()
    LEAVE = auto()


def is_house(player_id: str) -> bool:
    return player_id.startswith(ID_PREFIX)


def id_of(place: str, number: int) -> str:
    """Each table and each tournament has house players of its own."""
    return ID_PREFIX + _NUMERALS[number] + hashlib.sha256(place.encode()).hexdigest()[:16]


def ids_at(table: str) -> list[str]:
    return [id_of(f"table {table}", number) for number in range(HOUSE_PLAYERS_AT_A_TABLE)]


def number_of(player_id: str) -> int:
    return _NUMERALS.index(player_id[len(ID_PREFIX)])


def name_of(player_id: str) -> str:
    """The name has the mark, so that spreadsheets and other programs have it too."""
    return f"{_NAMES.split()[number_of(player_id)]} (bot)"


def bets_at(state: TableState, player_id: str) -> int:
    """Return when a house player bets in the open window. Every dealer works out the same time."""
    assert state.round is not None
    earliest, latest = _TURN_MS if state.heat and state.heat.order else _WINDOW_MS
    chance = hashlib.sha256(f"{state.round.id} {player_id}".encode()).digest()[0]
    window = state.terms.betting_ms
    delay = (earliest + (latest - earliest) * chance // 255) * min(window, 2 * latest) // (2 * latest)
    return state.due_at - window + delay


def next_move(state: TableState, facts: Facts, now: int) -> HouseMove | None:
    if state.phase == "dealing":
        # A dealer does not read its facts again between cards, so it would repeat a move for ever.
        return None
    until, anyone = facts.table.house_until, facts.house.anyone_here
    if until == STAYING and not anyone:
        return HouseMove.WAIT
    if until and now >= until:
        return HouseMove.LEAVE
    if until and anyone:
        return HouseMove.STAY
    due = state.phase == "betting" and facts.house.to_bet and facts.house.to_bet[0].at <= now
    return HouseMove.BET if due else None
