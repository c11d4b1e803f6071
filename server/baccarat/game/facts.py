"""These records hold what the database knows of a table besides its state."""

from dataclasses import dataclass
from typing import NamedTuple

from baccarat.config import TableSettings
from baccarat.protocol.parts import TableStatus
from baccarat.rules.cards import Card


@dataclass(frozen=True, slots=True)
class TableRecord:
    """`code` is a private table's key. A locked table seats only those who joined before `locked_at`."""

    id: str
    position: int
    settings: TableSettings
    status: TableStatus
    code: str | None
    chat_on: bool
    locked_at: int | None
    end_shoe: str | None
    changes: int
    state: str
    scope: str = ""
    house_until: int | None = None


class Company(NamedTuple):
    """A company counts a table's people, and the seated ones who asked to deal or for a new shoe."""

    watching: int
    signed_in: int
    seated: int
    asked_deal: int
    asked_new_shoe: int


NOBODY = Company(0, 0, 0, 0, 0)


class HouseBettor(NamedTuple):
    at: int
    key: int
    id: str


class HouseFacts(NamedTuple):
    """`to_bet` has the house players who may bet and have not, soonest first."""

    anyone_here: bool = False
    to_bet: tuple[HouseBettor, ...] = ()


NO_HOUSE = HouseFacts()


@dataclass(frozen=True, slots=True)
class Facts:
    """A dealer reads these facts before it chooses a move. The shoe fills in those that have defaults."""

    table: TableRecord
    company: Company
    seeds_missing: int = 0
    house: HouseFacts = NO_HOUSE
    # At a tournament's table, `deal` does not close a window before this time.
    deal_from: int = 0
    # A person who deals real cards gives these with their move.
    entered: tuple[Card, ...] = ()
    void_reason: str = ""
