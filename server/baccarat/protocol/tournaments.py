"""What the routes of tournaments take and answer, and the messages of `/ws/tournaments/{id}`."""

from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, ModelWrapValidatorHandler, ValidationError, model_validator

from baccarat.errors import Refused
from baccarat.protocol.api import Failure
from baccarat.protocol.club import Club
from baccarat.protocol.console import TableSetup
from baccarat.protocol.leaderboard import Betting, TableStanding
from baccarat.protocol.parts import Model, Person
from baccarat.protocol.socket import Error, Pong

MAX_ENTRANTS = 5000
MAX_STAGES = 8
MAX_HANDS = 60
MAX_SEATS_IN_TURNS = 9
MAX_PLAYOFF_HANDS = 5
MAX_ARRIVALS_LISTED = 48
MAX_LEADERS_LISTED = 12

TournamentStatus = Literal["registering", "running", "paused", "finished", "cancelled"]
# Two variants pay some wins of Banker differently: `banker_6` in no-commission, and `dragon_7` in EZ.
OutcomeName = Literal["player", "banker", "tie", "banker_6", "dragon_7"]


class Stage(Model):
    """Without `seats` there is one table. The last stage has neither `seats` nor `advance`."""

    model_config = ConfigDict(strict=True, extra="forbid")

    hands: int = Field(ge=1, le=MAX_HANDS)
    seats: int | None = Field(None, ge=2, le=MAX_ENTRANTS, exclude_if=lambda seats: seats is None)
    advance: int | None = Field(None, ge=1, le=MAX_ENTRANTS, exclude_if=lambda advance: advance is None)


class NewTournament(Model):
    """The body of `POST /api/console/tournaments`.

    Each of `stages` is a `Stage`, `betting` is `together` or `turns`, and `setup` has any fields of a
    `TableSetup`. A setting that is missing, of the wrong type or cannot work is refused as `invalid_setting`.
    """

    model_config = ConfigDict(strict=True, extra="forbid")

    name: str
    stack: int
    stages: list[dict[str, Any]]
    betting: str = "together"
    secret_bets: int = 1
    private: bool = False
    setup: dict[str, Any] = {}

    @model_validator(mode="wrap")
    @classmethod
    def _refuse_as_settings(cls, fields: object, validate: ModelWrapValidatorHandler[Self]) -> Self:
        try:
            return validate(fields)
        except ValidationError as error:
            first = error.errors()[0]
            if first["loc"] and first["loc"][0] in NewTournament.model_fields:
                raise Refused("invalid_setting", f"{first['loc'][0]}: {first['msg']}", 422) from None
            raise


class PlanRequest(NewTournament):
    """The body of `POST /api/console/tournament-plans`."""

    entrants: int = Field(ge=0, le=MAX_ENTRANTS)


class Filling(Model):
    """The body of `POST /api/console/tournaments/{id}/house-players`: the entrants that there are to be."""

    model_config = ConfigDict(strict=True, extra="forbid")

    entrants: int = Field(ge=0, le=MAX_ENTRANTS)


class TournamentEdit(Model):
    """The body of `PATCH /api/console/tournaments/{id}`. `running` starts or resumes."""

    model_config = ConfigDict(strict=True, extra="forbid")

    status: Literal["running", "paused", "cancelled"]


class StagePlan(Model):
    """`seats` is the size of the fullest table. `ms` is its length if every betting window runs out."""

    players: int
    tables: int
    seats: int
    hands: int
    ms: int


class Plan(Model):
    """What a field would play, with no ties. `refusal` is what a start would be answered with."""

    stages: list[StagePlan]
    tables: int
    minutes: int
    refusal: Failure | None


class TournamentStanding(Model):
    """An item of `GET /api/tournaments/{id}/standings`. `table` is null before the start."""

    rank: int
    player: Person
    stage: int
    table: str | None
    chips: int
    out: bool


class TournamentTable(Model):
    """`hand` is the one in play or the last one played, and 0 before the first."""

    id: str
    stage: int
    hand: int
    finished: bool


class TournamentSummary(Model):
    """`code` is a private tournament's key. `next` is the tournament that ran this one again."""

    id: str
    name: str
    status: TournamentStatus
    stack: int
    stages: list[Stage]
    betting: Betting
    secret_bets: int
    private: bool
    setup: TableSetup
    code: str | None
    created_at: int
    entrants: int
    stage: int
    plan: Plan
    next: str | None
    practice: bool


class Tournament(TournamentSummary):
    """`GET /api/tournaments/{id}`. `tables` has those of every stage begun."""

    tables: list[TournamentTable]
    you: TournamentStanding | None


class Entrant(Person):
    """An item of `GET /api/tournaments/{id}/entrants`, newest first.

    `here` means connected to the tournament's socket or to the entrant's own table.
    """

    here: bool


class TableProgress(TournamentTable):
    """An item of `GET /api/tournaments/{id}/tables`, latest stage first.

    `leaders` are its best `MAX_LEADERS_LISTED`, and `shoes` are the ids of its shoes, oldest first.
    """

    number: int
    hands: int
    players: int
    players_in: int
    leaders: list[TableStanding]
    shoes: list[str]


class ChipLine(Model):
    """`chips` starts with the stack, and has one more amount for each hand that the table has settled."""

    player: Person
    rank: int
    chips: list[int]


class ChipChart(Model):
    """`GET /api/tournaments/{id}/chart`: the best `MAX_LEADERS_LISTED` at the leader's table.

    `rounds` has the id of each settled hand.
    """

    table: str | None
    rounds: list[str]
    lines: list[ChipLine]


class OutcomeStanding(TableStanding):
    """`hidden` says that the player's stakes are not known, so their chips are shown as they are."""

    hidden: bool


class Outcome(Model):
    """The table's best `MAX_LEADERS_LISTED` after one result, with every side bet that need not win lost."""

    result: OutcomeName
    leaders: list[OutcomeStanding]
    you: OutcomeStanding | None


class Outcomes(Model):
    """`GET /api/tables/{id}/outcomes`. There are no items unless a hand is in play."""

    round: str | None
    items: list[Outcome]


class StageProgress(Model):
    """How far the stage's tables are. `hand` is that of the slowest which has not finished."""

    tables: int
    finished: int
    hand: int
    hands: int
    players_in: int


class TournamentUpdate(Model):
    """`/ws/tournaments/{id}` sends this first, and again whenever it has changed.

    `arrivals` are the newest `MAX_ARRIVALS_LISTED` entrants, until the start. `leaders` are the best
    `MAX_LEADERS_LISTED`, from then on. `watch` is a table of the latest stage for those who have none.
    `go_to` is the table at which this player has a seat in that stage, until it has finished.
    """

    type: Literal["tournament"] = "tournament"
    tournament: TournamentSummary
    club: Club
    connected: int
    arrivals: list[Entrant]
    leaders: list[TournamentStanding]
    progress: StageProgress | None
    watch: str | None
    go_to: str | None = None
    you: TournamentStanding | None = None


TournamentMessage = TournamentUpdate | Pong | Error
