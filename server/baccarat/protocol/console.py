"""What the routes of the host's console take and answer."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field

from baccarat.protocol.parts import MAX_AMOUNT, Evening, Model, Person, Phase, TableStatus
from baccarat.protocol.socket import ChatLine, Id
from baccarat.rules.bets import CHIP, ShoeKind, SideSpot, Variant

MAX_GRANT = 1_000_000_000 * CHIP
MAX_REPORT_DAYS = 3660

_Whole = Annotated[int, Field(ge=0, le=MAX_AMOUNT)]
_Chips = Annotated[int, Field(ge=0, le=MAX_AMOUNT, multiple_of=CHIP)]


class _StrictModel(Model):
    """A misspelt field is refused, since ignoring it would leave a host believing that it took effect."""

    model_config = ConfigDict(strict=True, extra="forbid")


class TableSetup(_StrictModel):
    """A table's section of the config file, in the API's units."""

    name: str
    shoe: ShoeKind
    scoreboard: bool
    decks: _Whole
    cut_card: _Whole
    variant: Variant
    commission_bp: _Whole
    tie_pays: _Whole
    side_bets: list[SideSpot]
    min_bet: _Chips
    max_bet: _Chips
    max_side_bet: _Chips | None
    betting_ms: _Whole
    card_ms: _Whole
    result_ms: _Whole
    shuffle_ms: _Whole
    seed_ms: _Whole
    squeeze_ms: _Whole
    idle_ms: _Whole


class NewTable(_StrictModel):
    """The body of `POST /api/console/tables`. `setup` has any fields of a `TableSetup`."""

    id: Id | None = None
    setup: dict[str, Any] = {}
    private: bool = False


class TableEdit(_StrictModel):
    """The body of `PATCH /api/console/tables/{id}`. What is left out stays as it is."""

    setup: dict[str, Any] = {}
    status: TableStatus | None = None
    private: bool | None = None
    chat_on: bool | None = None
    locked: bool | None = None


class MissedSeeds(Model):
    """A player whose seed was `missing` in rounds of the live blind shoe. If `barred`, they cannot pledge."""

    player: Person
    missing: int
    barred: bool


class HostedTable(Model):
    """`code` is a private table's key. `rules_waiting` means that the live shoe has older rules."""

    id: str
    setup: TableSetup
    status: TableStatus
    code: str | None
    chat_on: bool
    locked: bool
    phase: Phase
    seated: int
    shoe_number: int | None
    shoe_ending: bool
    rules_waiting: bool
    missed_seeds: list[MissedSeeds] = []


class Overview(Model):
    """`GET /api/console`. `defaults` is the setup of a new table."""

    tables: list[HostedTable]
    evening: Evening
    starting_balance: int
    defaults: TableSetup


class HostSession(Model):
    token: str


class TableChat(Model):
    """`GET /api/console/tables/{id}/chat`, oldest first."""

    items: list[ChatLine]


class ScreenLink(Model):
    """`GET /api/console/tables/{id}/screens`. A big screen opened at `url` follows every new code."""

    url: str


class ScreenCode(_StrictModel):
    """The body of `POST /api/console/tables/{id}/screens`: the code that a screen shows."""

    code: str = Field(max_length=100)


class ScreenSecrets(_StrictModel):
    """The body of `POST /api/screens`. The screen makes up `own`, and `given` follows the `#` of its link."""

    table: str = Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")
    own: str = Field(pattern=r"^[0-9a-f]{32}$")
    given: str = Field(default="", pattern=r"^[0-9a-f]{0,32}$")


class ScreenAccess(Model):
    """`key` is a private table's, if the screen is `admitted`. The host admits it by typing `code`."""

    admitted: bool
    key: str | None
    code: str


class ModeratedPlayer(Person):
    """An item of `GET /api/moderation/players`. `here` means connected to a table."""

    here: bool
    muted: bool
    banned: bool


class HostedPlayer(ModeratedPlayer):
    """An item of `GET /api/console/players`."""

    balance: int
    evening_net: int
    created_at: int


class PlayerEdit(_StrictModel):
    """The body of `PATCH /api/console/players/{id}`."""

    muted: bool | None = None
    banned: bool | None = None
    name: str | None = None


class Grant(_StrictModel):
    """The body of `POST /api/console/players/{id}/grants`."""

    amount: int = Field(ge=CHIP, le=MAX_GRANT, multiple_of=CHIP)


class GrantMade(Model):
    """`id` is that of the grant's line in the log. `taken_back` is the amount, once it has been."""

    id: str
    at: int
    amount: int
    taken_back: int | None


class NewEvening(_StrictModel):
    """The body of `POST /api/console/evening`, which may be left out."""

    keep_balances: bool = False


class EveningEdit(_StrictModel):
    """The body of `PATCH /api/console/evening`. `false` takes the podium down, and the evening goes on."""

    ended: bool


class DayAtTable(Model):
    """`handle` is all stakes, `payouts` all that went back to players, and `house` what is left of the
    handle after payouts and commission."""

    day: str
    table: str
    table_name: str
    rounds: int
    handle: int
    payouts: int
    commission: int
    house: int


class Report(Model):
    """`GET /api/console/report`, latest day first."""

    items: list[DayAtTable]


class Books(Model):
    """`GET /api/console/books`, as `baccarat check --json` prints it."""

    ok: bool
    problems: list[str]
