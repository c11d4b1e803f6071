"""What the routes for players, tables and history take and answer."""

from typing import Generic, Literal, TypeVar

from pydantic import Field

from baccarat.protocol.parts import (
    AVATAR_COLOURS,
    DealtCard,
    Ending,
    Evening,
    Model,
    Person,
    Phase,
    Result,
    Standing,
    TableStatus,
    optional,
)
from baccarat.rules.bets import Rules, Spot
from baccarat.rules.drawing import Winner

MAX_PAGE = 200
MAX_KEYS = 12
MAX_STANDINGS = 10
MAX_BETTORS_NAMED = 100

Item = TypeVar("Item")


class Failure(Model):
    code: str
    message: str


class Page(Model, Generic[Item]):
    """Newest first. Pass `next` as `cursor` for the page after; it is null at the end."""

    items: list[Item]
    next: str | None


class ServerInfo(Model):
    """`GET /api/server`"""

    version: str
    public_key: str
    fingerprint: str
    starting_balance: int


class Naming(Model):
    """The body of `POST /api/guests` and `PATCH /api/me`."""

    name: str


class Colouring(Model):
    """The body of `PUT /api/me/colour`."""

    colour: int = Field(ge=0, lt=AVATAR_COLOURS, strict=True)


class Me(Person):
    """`GET /api/me`. `net` is all winnings less all losses, without grants and fresh stacks."""

    balance: int
    balance_version: int
    net: int
    login: str | None
    banned: bool


class SignedIn(Model):
    player: Me
    token: str


class TableInfo(Model):
    """`GET /api/tables/{id}`. `results` are the live shoe's."""

    id: str
    name: str
    rules: Rules
    min_bet: int
    max_bet: int
    max_side_bet: int
    betting_ms: int
    squeeze_ms: int
    status: TableStatus
    phase: Phase
    seated: int
    results: tuple[Result, ...]
    scoreboard: Literal[True] | None = optional()


class Tables(Model):
    """`GET /api/tables`"""

    items: list[TableInfo]


class Link(Model):
    """An address, and its QR code as rows of `0` and `1` with no border."""

    url: str
    qr: list[str]


class Invite(Link):
    """`GET /api/tables/{id}/invite`. `local_only` means that other devices cannot open the link."""

    short_url: str
    code: str | None
    local_only: bool


class Standings(Model):
    """`GET /api/tables/{id}/standings`: the best `MAX_STANDINGS` of this table's latest shoe, and of
    the evening at every table."""

    shoe: list[Standing]
    evening: list[Standing]
    since: Evening


class RankedStanding(Standing):
    """Equal results share a rank."""

    rank: int


class EveningPlace(Model):
    """`GET /api/evening/place`. `you` is null for someone with no settled bet in the evening."""

    players: int
    you: RankedStanding | None


class PastEvening(Model):
    """An item of `GET /api/evenings`. `best` has the first `MAX_STANDINGS` of its `players`."""

    id: str
    started_at: int
    ended_at: int
    players: int
    best: list[RankedStanding]
    you: RankedStanding | None


class RoundBet(Model):
    player_id: str
    spot: Spot
    stake: int
    returned: int
    commission: int


class OwnResult(Model):
    stake: int
    returned: int
    commission: int
    net: int
    balance_after: int


class RoundRecord(Model):
    """An item of `GET /api/tables/{id}/rounds` and `/api/me/rounds`. `you` is null without a bet."""

    id: str
    number: int
    seal: str | None
    player: list[str]
    banker: list[str]
    winner: Winner
    settled_at: int
    bets: list[RoundBet]
    shoe: str
    shoe_number: int
    table: str
    table_name: str
    player_total: int
    banker_total: int
    you: OwnResult | None


class HistoryLine(Model):
    """An item of `GET /api/me/history`: a round, or chips from the bank. `in_play` was on the tables just
    then. `balance_after + in_play` is the sum of every `change` up to this one."""

    id: str
    at: int
    kind: Literal["round", "welcome", "grant", "fresh_stack", "new_evening"]
    change: int
    balance_after: int
    in_play: int
    round: RoundRecord | None


class RoundDetail(RoundRecord):
    """`GET /api/rounds/{id}`. `players` names the `MAX_BETTORS_NAMED` largest bettors.

    Only a blind round has the fields from `left` on. `seeded_by` names as many of those whose seeds drew it.
    """

    rules: Rules
    cards: list[DealtCard]
    cards_left: int
    last_hand: bool
    players: list[Person]
    previous: str | None
    next: str | None
    left: str | None = optional()
    bets_hash: str | None = optional()
    round_pledges_hash: str | None = optional()
    round_seed: str | None = optional()
    player_seeds: list[str] | None = optional()
    missing: list[str] | None = optional()
    seeded_by: list[Person] | None = optional()


class ShoeRecord(Model):
    """An item of `GET /api/tables/{id}/shoes`."""

    id: str
    number: int
    commitment: str | None
    ended: Ending | None
    started_at: int
    rounds: int


class ShoeDetail(ShoeRecord):
    """`GET /api/shoes/{id}`. `audit_bytes` is the size of the audit file, once there is one."""

    table: str
    table_name: str
    rules: Rules
    results: tuple[Result, ...]
    audit_bytes: int | None
