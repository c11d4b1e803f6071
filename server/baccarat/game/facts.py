"""What the database says of a table besides its state: the host's settings, and who is there."""

from dataclasses import dataclass
from typing import NamedTuple

from baccarat.config import TableSettings
from baccarat.protocol.parts import TableStatus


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


class Company(NamedTuple):
    """Counts of people. The asks are those of seated players, for the table's latest round and shoe."""

    watching: int
    signed_in: int
    seated: int
    asked_deal: int
    asked_new_shoe: int
