"""What nodes tell each other. All of it is already in the database, or matters only for a moment."""

from typing import Annotated, Literal

from pydantic import Field

from baccarat.game.state import TableState
from baccarat.protocol.parts import Model
from baccarat.protocol.socket import BetAccepted, ChatDeleted, ChatLine, HostActed, Reaction, TableEvent


class Dealt(Model):
    kind: Literal["dealt"] = "dealt"
    table: str
    state: TableState
    event: TableEvent | None = None
    players_paid: int = 0


class Edited(Model):
    """A table was made or changed. With no table, every socket at every table gets a new snapshot."""

    kind: Literal["edited"] = "edited"
    table: str | None


class Stirred(Model):
    """Someone came, left or asked, or a seed arrived."""

    kind: Literal["stirred"] = "stirred"
    table: str


class Chatted(Model):
    """`change` is the table's count of changes, this one included."""

    kind: Literal["chatted"] = "chatted"
    table: str
    change: int
    message: ChatLine | ChatDeleted


class Aside(Model):
    """For everyone at one table, or at every table."""

    kind: Literal["aside"] = "aside"
    table: str | None
    message: Reaction | HostActed


class BetsTaken(Model):
    """Each is a table, a player's key and the answer that they were given."""

    kind: Literal["bets_taken"] = "bets_taken"
    bets: list[tuple[str, int, BetAccepted]]


class ChipsMoved(Model):
    kind: Literal["chips_moved"] = "chips_moved"
    player: int
    balance: int
    balance_version: int


class PlayerChanged(Model):
    """A player's name, tokens, mute or ban changed, so their sockets are looked at again."""

    kind: Literal["player_changed"] = "player_changed"
    player: int


News = Annotated[
    Dealt | Edited | Stirred | Chatted | Aside | BetsTaken | ChipsMoved | PlayerChanged,
    Field(discriminator="kind"),
]
