"""What the socket of a tournament's table tells of the contest there."""

from typing import Literal

from baccarat.protocol.parts import Model, Person, Stakes

MAX_ROWS_LISTED = 24

Betting = Literal["together", "turns"]


class TableStanding(Model):
    """A player's rank at one table. `goes_on` says that they would make the cut, or win, as things stand."""

    rank: int
    player: Person
    chips: int
    out: bool
    goes_on: bool


class LeaderboardRow(TableStanding):
    """`playing` says that the player may bet here. `stakes` are null while they are hidden.

    `secret` marks a secret bet, once its turn has ended.
    """

    seat: int
    playing: bool
    stakes: Stakes | None
    secret: bool
    secret_bets_left: int


class OwnRow(LeaderboardRow):
    """A player's own row has their `stakes` and `secret` at once.

    `margin` is their lead over the best player who would not go on. For one who would not go on, it is
    negative, and is the gap to the last who would. It is null if there is no such other player.
    """

    behind_leader: int
    margin: int | None


class CurrentTurn(Model):
    player: Person
    closes_at: int


class Leaderboard(Model):
    """This follows each `snapshot`, `betting_opened`, `turn`, `betting_closed` and `round_settled`.

    `rows` are the best `MAX_ROWS_LISTED`. `hand` passes `hands` in a play-off. `advance` is null in the last
    stage. `cut` is the chips of the last place that goes on. `order` has the ids of the players who bet in
    turn in this hand, from the button on. `betting` is how this table plays. `over` says that its last
    hand is settled, and `finished` follows once that result has been shown.
    """

    type: Literal["leaderboard"] = "leaderboard"
    tournament: str
    name: str
    stage: int
    stages: int
    hand: int
    hands: int
    advance: int | None
    betting: Betting
    over: bool
    finished: bool
    round: str | None
    players: int
    players_in: int
    cut: int | None
    rows: list[LeaderboardRow]
    order: list[str]
    turn: CurrentTurn | None
    you: OwnRow | None = None
