"""The messages of `/ws/tables/{id}`."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field

from baccarat.protocol.club import Club
from baccarat.protocol.leaderboard import Leaderboard
from baccarat.protocol.parts import (
    MAX_AMOUNT,
    AskTheRoad,
    DealtCard,
    Ending,
    Evening,
    HostAction,
    Model,
    Paid,
    Person,
    Phase,
    Result,
    Stakes,
    TableStatus,
    blind_only,
    optional,
)
from baccarat.rules.bets import Rules, Spot
from baccarat.rules.drawing import Winner

MAX_CHAT_CHARACTERS = 200
MAX_CHAT_LINES = 30
MAX_PLAYERS_LISTED = 24
MAX_WINS_NAMED = 3

Hex64 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Id = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=128)]
Emoji = Literal["👏", "🔥", "😂", "😮", "😭", "🍀"]


# The table's events are numbered, and are the same for everyone.


class Event(Model):
    seq: int = 0
    now: int = 0


class ShoeCommitted(Event):
    type: Literal["shoe_committed"] = "shoe_committed"
    shoe: str
    shoe_number: int
    commitment: str | None
    rules: Rules
    closes_at: int


class PledgesClosed(Event):
    type: Literal["pledges_closed"] = "pledges_closed"
    shoe: str
    pledges_hash: str
    closes_at: int


class BurnedCard(Model):
    card: str
    next: str


class ShoeShuffled(Event):
    type: Literal["shoe_shuffled"] = "shoe_shuffled"
    shoe: str
    mix: str
    seal: str
    burn: tuple[BurnedCard, ...]
    cards_left: int


class BettingOpened(Event):
    type: Literal["betting_opened"] = "betting_opened"
    shoe: str
    round: str
    number: int
    seal: str | None
    closes_at: int
    last_hand: bool
    cards_left: int
    min_bet: int
    max_bet: int
    max_side_bet: int
    betting_ms: int
    squeeze_ms: int
    left: str | None = optional()


class TurnBegan(Event):
    """At a tournament's table that bets in turn, only `player` may bet until `closes_at`."""

    type: Literal["turn"] = "turn"
    round: str
    player: Person
    closes_at: int


class BettingClosed(Event):
    """Only a blind round has the two hashes. It takes seeds until `closes_at`."""

    type: Literal["betting_closed"] = "betting_closed"
    round: str
    bets_hash: str | None = optional()
    round_pledges_hash: str | None = optional()
    closes_at: int | None = optional()


class CardDealt(Event, DealtCard):
    """At a squeeze table the fourth card and each later one has a `squeeze_until`: nothing more is
    dealt or settled before then, and the cards so far may stay face down in a player's own view."""

    type: Literal["card"] = "card"
    round: str
    next: str | None
    cards_left: int
    squeeze_until: int | None


class RoundSettled(Event):
    type: Literal["round_settled"] = "round_settled"
    round: str
    winner: Winner
    player_total: int
    banker_total: int
    result: Result
    ask: AskTheRoad


class RoundVoided(Event):
    """The dealer of real cards called the round off. Every stake is back, and the phase is `waiting`."""

    type: Literal["round_voided"] = "round_voided"
    round: str
    reason: str


class ShoeRevealed(Event):
    """The phase is `waiting` from here until the next shoe is committed."""

    type: Literal["shoe_revealed"] = "shoe_revealed"
    shoe: str
    server_seed: str | None
    ended: Ending


TableEvent = Annotated[
    ShoeCommitted
    | PledgesClosed
    | ShoeShuffled
    | BettingOpened
    | TurnBegan
    | BettingClosed
    | CardDealt
    | RoundSettled
    | RoundVoided
    | ShoeRevealed,
    Field(discriminator="type"),
]


# These messages go to everyone at the table, and have no `seq`.


class Seat(Person):
    """`net` is what the stakes won or lost, once the round is settled."""

    stakes: Stakes
    net: int | None = optional()


class SpotCrowd(Model):
    stake: int
    players: int


class Win(Model):
    player: Person
    net: int


class Wins(Model):
    """This many `players` came out of a round ahead, by `total` between them."""

    players: int
    total: int
    biggest: list[Win]


class Crowd(Model):
    """Who is here and what is on `round`. `players` has the `MAX_PLAYERS_LISTED` largest stakes."""

    type: Literal["crowd"] = "crowd"
    round: str | None = None
    seated: int = 0
    watching: int = 0
    players: list[Seat] = []
    spots: dict[Spot, SpotCrowd] = {}
    asked_deal: int = 0
    asked_new_shoe: int = 0
    wins: Wins | None = optional()
    # House players are at the table. They are among `players`, and are not counted in `seated`.
    house_players: bool | None = optional()


class ChatLine(Model):
    type: Literal["chat"] = "chat"
    id: str
    at: int
    player: Person
    text: str


class ChatDeleted(Model):
    type: Literal["chat_deleted"] = "chat_deleted"
    id: str


class Reaction(Model):
    type: Literal["reaction"] = "reaction"
    player: Person
    emoji: Emoji


class HostActed(Model):
    type: Literal["host_acted"] = "host_acted"
    entry: HostAction


class Stalled(Model):
    """The table is waiting for its database, or has it back."""

    type: Literal["stalled"] = "stalled"
    stalled: bool


# These messages go to one socket or one player.


class You(Model):
    player: Person
    balance: int
    balance_version: int
    stakes: Stakes
    revision: int
    pledge: str | None
    round_pledge: str | None = blind_only()
    last_payout: Paid | None
    muted: bool
    asked_deal: bool
    asked_new_shoe: bool


class Slip(Model):
    """The latest round of a real shoe that was put right. A void has a `reason`, and a correction none."""

    shoe: str
    round: str
    number: int
    reason: str | None


class Snapshot(Model):
    """All that is needed to draw the table.

    `seal` is the round's own, or the shoe's first before any round; `shoe_seal` is always the shoe's
    first. `barred` says why someone who is signed in may only watch.
    """

    type: Literal["snapshot"] = "snapshot"
    now: int
    seq: int
    table: str
    name: str
    status: TableStatus
    private: bool
    stalled: bool
    public_key: str
    rules: Rules
    min_bet: int
    max_bet: int
    max_side_bet: int
    betting_ms: int
    squeeze_ms: int
    starting_balance: int
    phase: Phase
    shoe: str | None
    shoe_number: int | None
    previous_shoe: str | None
    commitment: str | None
    pledges_hash: str | None
    mix: str | None
    shoe_seal: str | None
    burn: tuple[BurnedCard, ...]
    cards_left: int | None
    round: str | None
    number: int | None
    seal: str | None
    closes_at: int | None
    last_hand: bool | None
    left: str | None = blind_only()
    bets_hash: str | None = blind_only()
    round_pledges_hash: str | None = blind_only()
    scoreboard: Literal[True] | None = optional()
    slip: Slip | None = optional()
    cards: tuple[CardDealt, ...]
    results: tuple[Result, ...]
    ask: AskTheRoad
    crowd: Crowd
    chat_on: bool
    chat: list[ChatLine]
    evening: Evening
    club: Club
    tournament: str | None = optional()
    barred: Literal["banned", "locked"] | None = None
    you: You | None = None


class BetAccepted(Model):
    type: Literal["bet_accepted"] = "bet_accepted"
    round: str
    revision: int
    stakes: Stakes
    balance: int
    balance_version: int
    secret: Literal[True] | None = optional()


RejectionCode = Literal[
    "not_signed_in",
    "not_entered",
    "betting_closed",
    "not_your_turn",
    "no_secret_bets",
    "stale",
    "unknown_spot",
    "invalid_stake",
    "below_minimum",
    "above_maximum",
    "insufficient_funds",
]


class BetRejected(Model):
    type: Literal["bet_rejected"] = "bet_rejected"
    round: str
    revision: int
    code: RejectionCode
    message: str
    you: You | None


class Payout(Paid):
    type: Literal["payout"] = "payout"


class BalanceChanged(Model):
    """Chips moved somewhere else: at another table, or by a grant or a fresh stack."""

    type: Literal["balance"] = "balance"
    balance: int
    balance_version: int


class PledgeAccepted(Model):
    type: Literal["pledge_accepted"] = "pledge_accepted"
    shoe: str


class SeedAccepted(Model):
    type: Literal["seed_accepted"] = "seed_accepted"
    shoe: str


class RoundPledgeAccepted(Model):
    type: Literal["round_pledge_accepted"] = "round_pledge_accepted"
    round: str
    pledge: str | None


class RoundSeedAccepted(Model):
    type: Literal["round_seed_accepted"] = "round_seed_accepted"
    round: str


class Draw(Model):
    """What drew a blind round's cards. `missing` holds the pledges that got no seed."""

    type: Literal["draw"] = "draw"
    round: str
    round_seed: str
    player_seeds: list[str]
    missing: list[str]


class Pong(Model):
    type: Literal["pong"] = "pong"
    now: int


class Error(Model):
    """Besides the codes of a bet, pledge or seed: those of chat and of a fresh stack."""

    type: Literal["error"] = "error"
    code: str
    message: str
    for_: str | None = Field(serialization_alias="for")
    round: str | None = None
    revision: int | None = None


ServerMessage = (
    TableEvent
    | Snapshot
    | Crowd
    | Leaderboard
    | ChatLine
    | ChatDeleted
    | Reaction
    | HostActed
    | Stalled
    | BetAccepted
    | BetRejected
    | Payout
    | BalanceChanged
    | PledgeAccepted
    | SeedAccepted
    | RoundPledgeAccepted
    | RoundSeedAccepted
    | Draw
    | Pong
    | Error
)


# A client sends these messages.


class Request(Model):
    model_config = ConfigDict(strict=True)


class Bet(Request):
    """The player's whole stake for the round. `stakes` is judged later, in the contract's order."""

    type: Literal["bet"]
    round: Id
    revision: int = Field(ge=-MAX_AMOUNT, le=MAX_AMOUNT)
    stakes: dict[str, Any]
    secret: bool = False


class Pledge(Request):
    type: Literal["pledge"]
    shoe: Id
    pledge: Hex64


class Seed(Request):
    type: Literal["seed"]
    shoe: Id
    seed: Hex64


class RoundPledge(Request):
    """A pledge for one round of a blind shoe. A null `pledge` withdraws it."""

    type: Literal["round_pledge"]
    round: Id
    pledge: Hex64 | None


class RoundSeed(Request):
    type: Literal["round_seed"]
    round: Id
    seed: Hex64


class Ping(Request):
    type: Literal["ping"]


class AskDeal(Request):
    """Close this round's window once everyone seated has asked. `asked: false` takes it back."""

    type: Literal["deal"]
    round: Id
    asked: bool = True


class AskNewShoe(Request):
    """End this shoe after the round in play once everyone seated has asked."""

    type: Literal["new_shoe"]
    shoe: Id
    asked: bool = True


class AskFreshStack(Request):
    """Answered with `balance`, for a player who cannot meet the minimum and has no chips down."""

    type: Literal["fresh_stack"]


class Say(Request):
    type: Literal["chat"]
    text: str = Field(min_length=1, max_length=MAX_CHAT_CHARACTERS)


class React(Request):
    type: Literal["react"]
    emoji: Emoji


ClientMessage = Annotated[
    Bet | Pledge | Seed | RoundPledge | RoundSeed | Ping | AskDeal | AskNewShoe | AskFreshStack | Say | React,
    Field(discriminator="type"),
]
