"""What the host sets for the whole server, and what a page asks about its visitor."""

from typing import Literal

from pydantic import ConfigDict, Field

from baccarat.protocol.parts import MAX_AMOUNT, Model
from baccarat.rules.bets import CHIP

MAX_ANNOUNCEMENT_CHARACTERS = 200


class Club(Model):
    """`fresh_stacks` is how many a player gets in an evening, or null for any number."""

    name: str = ""
    announcement: str = ""
    announced_at: int = 0
    starting_balance: int = 1000 * CHIP
    fresh_stacks: int | None = None
    links_in_chat: bool = True
    slow_mode_seconds: int = 0
    house_players: bool = True


class ClubSettings(Club):
    """`GET /api/console/club`. Only the host sees the blocked words."""

    blocked_words: list[str] = []

    def public(self) -> Club:
        return Club(**{name: getattr(self, name) for name in Club.model_fields})


class ClubEdit(Model):
    """The body of `PATCH /api/console/club`. What is left out stays as it is."""

    model_config = ConfigDict(strict=True, extra="forbid")

    name: str = ""
    announcement: str = Field(default="", max_length=MAX_ANNOUNCEMENT_CHARACTERS)
    starting_balance: int = Field(default=0, ge=0, le=MAX_AMOUNT, multiple_of=CHIP)
    fresh_stacks: int | None = None
    links_in_chat: bool = True
    slow_mode_seconds: int = 0
    house_players: bool = True
    blocked_words: list[str] = []


class Recovery(Model):
    """The host last made a link to `player`'s account at `made_at`.

    `may_set_password` is true for the token that came from the link, until it has set one.
    """

    player: str
    made_at: int
    may_set_password: bool


class Visitor(Model):
    """`GET /api/visitor`. `role` is set for someone who may moderate."""

    club: Club
    role: Literal["host", "moderator"] | None
    recovery: Recovery | None
