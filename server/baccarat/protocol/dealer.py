"""What the routes of a person who deals real cards take and answer."""

from typing import Annotated

from pydantic import ConfigDict, Field

from baccarat.protocol.parts import Model
from baccarat.rules.drawing import Hand

MAX_REASON_CHARACTERS = 200
MAX_CARDS_SENT = 100

_Card = Annotated[str, Field(pattern=r"^[A2-9TJQK][CDHS]$")]
_Cards = Annotated[list[_Card], Field(max_length=MAX_CARDS_SENT)]


class _Order(Model):
    model_config = ConfigDict(strict=True)


class Settling(_Order):
    """The body of `POST /api/dealer/rounds/{id}/settle`: all of the round's cards, in dealing order."""

    cards: _Cards


class Entering(Settling):
    """The body of `PUT /api/dealer/rounds/{id}/cards`. A correction names the list that it `replaces`."""

    replaces: _Cards | None = None


class Voiding(_Order):
    """The body of `POST /api/dealer/rounds/{id}/void`. Everyone at the table reads the `reason`."""

    reason: str = Field(max_length=MAX_REASON_CHARACTERS)


class DealersRound(Model):
    round: str


class NextCard(Model):
    """`next` is the hand that gets the next card, or null when the hands are complete."""

    next: Hand | None


class DealersTable(Model):
    """`GET /api/dealer/tables/{id}`. `key` opens a private table's socket."""

    table: str
    key: str | None
