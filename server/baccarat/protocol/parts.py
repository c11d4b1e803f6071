"""Shapes that both the socket and the routes use. Amounts are hundredths of a chip, times Unix ms."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from baccarat.rules.bets import SettledBet, Spot
from baccarat.rules.drawing import Call, Coup, Hand, Turn, Winner
from baccarat.rules.roads import Ask, Marks, Roads

Phase = Literal["waiting", "pledging", "seeding", "betting", "drawing", "dealing", "result", "paused"]
Ending = Literal["cut_card", "closed", "requested", "idle", "restored"]
TableStatus = Literal["open", "paused", "closed"]
# The host gives the other roles by links. A dealer's and a stream's are for one table.
GivenRole = Literal["moderator", "dealer", "stream"]
Role = Literal["host", "moderator", "dealer", "stream"]
Stakes = dict[Spot, int]

MAX_AMOUNT = 2**53 - 1
# A `blind_only` field with this value is not sent.
LEFT_OUT = ""
AVATAR_COLOURS = 12


class Model(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        serialize_by_alias=True,
        validate_by_name=True,
        json_schema_serialization_defaults_required=True,
    )


def optional() -> Any:
    """Declare a field whose key is left out while it is None."""
    return Field(default=None, exclude_if=lambda value: value is None)


def blind_only() -> Any:
    """Declare a text that may be null at a blind table. Its key is left out until it is given a value."""
    return Field(default=LEFT_OUT, exclude_if=lambda value: value == LEFT_OUT)


class Person(Model):
    """Someone as others see them. `tag` tells namesakes apart. A deleted player's name is empty.

    `colour` is the one that they chose for their avatar. `bot` marks a house player.
    """

    id: str
    name: str
    tag: str
    colour: int | None = optional()
    bot: bool | None = optional()


class DealtCard(Model):
    """`reason` is the call that drew this card, and `calls` are those that follow from it."""

    index: int
    hand: Hand
    card: str
    total: int
    reason: Call | None
    calls: tuple[Call, ...]

    @classmethod
    def of(cls, turn: Turn) -> "DealtCard":
        return cls(
            index=turn.index,
            hand=turn.hand,
            card=str(turn.card),
            total=turn.total,
            reason=turn.reason,
            calls=turn.calls,
        )


class Result(Model):
    """A settled round as the roads show it."""

    round: str
    number: int
    winner: Winner
    player_total: int
    banker_total: int
    player_pair: bool
    banker_pair: bool
    natural: bool
    marks: Marks

    @classmethod
    def added_to(cls, roads: Roads, round_id: str, coup: Coup) -> "Result":
        """Mark a shoe's next round on its roads."""
        marks = roads.add(coup.winner)
        return cls(
            round=round_id,
            number=roads.results,
            winner=coup.winner,
            player_total=coup.player_total,
            banker_total=coup.banker_total,
            player_pair=coup.player_pair,
            banker_pair=coup.banker_pair,
            natural=coup.natural,
            marks=marks,
        )


class AskTheRoad(Model):
    """The marks that each side's win would add to Big Eye Boy, Small Road and Cockroach Pig."""

    player: Ask
    banker: Ask

    @classmethod
    def of(cls, roads: Roads) -> "AskTheRoad":
        return cls(player=roads.ask("player"), banker=roads.ask("banker"))


class Paid(Model):
    round: str
    bets: list[SettledBet]
    balance: int
    balance_version: int


class Standing(Model):
    player: Person
    net: int
    rounds: int


class Evening(Model):
    """`podium` is empty until the host ends the evening."""

    started_at: int
    ended_at: int | None = None
    podium: list[Standing] = []


class HostAction(Model):
    """A line of the host's public log. `table` and `player` are what it was done to."""

    id: str
    at: int
    action: str
    role: Role = "host"
    table: str | None
    table_name: str | None
    player: Person | None
    details: dict[str, str | int | float | bool | list[str] | None]
