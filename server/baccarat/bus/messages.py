"""What nodes tell each other. All of it is already in the database, or matters only for a moment.

Each `kind` is read by nodes of other versions, so it stays as it is when its class is renamed.
"""

from typing import Annotated, Literal

from pydantic import Field

from baccarat.game.state import TableState
from baccarat.protocol.parts import HostAction, Model
from baccarat.protocol.socket import BetAccepted, ChatDeleted, ChatLine, HostActed, Reaction, TableEvent


class Dealt(Model):
    """A dealer committed a step, which left its table in `state`."""

    kind: Literal["dealt"] = "dealt"
    table: str
    state: TableState
    event: TableEvent | None = None
    players_paid: int = 0
    # House players have bet, come or gone, which changes the crowd and not the state.
    house_moved: bool = False


class Edited(Model):
    """A table was made or changed. With no table, every socket at every table gets a new snapshot."""

    kind: Literal["edited"] = "edited"
    table: str | None


class SeatsChanged(Model):
    """Someone came, left, or asked for a deal or a new shoe."""

    kind: Literal["stirred"] = "stirred"
    table: str


class Seeded(Model):
    """A seed is in, which may be the last that the dealer waits for."""

    kind: Literal["seeded"] = "seeded"
    table: str


class Chatted(Model):
    """A chat line was said or deleted. `change` is the table's count of changes, this one included."""

    kind: Literal["chatted"] = "chatted"
    table: str
    change: int
    message: ChatLine | ChatDeleted


class Broadcast(Model):
    """A message is shown to everyone at one table. With no table, it is shown at every table."""

    kind: Literal["aside"] = "aside"
    table: str | None
    message: Reaction | HostActed


class BetsTaken(Model):
    """One node accepted these bets, and other nodes may hold sockets of the same players.

    Each bet is given as its table, its player's key and the answer that the player got.
    """

    kind: Literal["bets_taken"] = "bets_taken"
    bets: list[tuple[str, int, BetAccepted]]


class TournamentChanged(Model):
    """A tournament's entrants, settings or status changed. `line` is what the host's log says of it."""

    kind: Literal["tournament_changed"] = "tournament_changed"
    tournament: str
    line: HostAction | None = None


class ChipsMoved(Model):
    """Chips moved in a player's own wallet."""

    kind: Literal["chips_moved"] = "chips_moved"
    player: int
    balance: int
    balance_version: int


class PlayerChanged(Model):
    """A player's name, tokens, mute or ban changed, so their sockets are looked at again."""

    kind: Literal["player_changed"] = "player_changed"
    player: int


Message = Annotated[
    Dealt
    | Edited
    | SeatsChanged
    | Seeded
    | Chatted
    | Broadcast
    | BetsTaken
    | ChipsMoved
    | PlayerChanged
    | TournamentChanged,
    Field(discriminator="kind"),
]
