"""What a viewer may see of a table. It is made from a `TableState`, which holds no secret."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from baccarat.game import machine
from baccarat.game.codes import opens
from baccarat.game.facts import TableRecord
from baccarat.game.schedule import longest_wait
from baccarat.game.state import TableState, Terms
from baccarat.game.stored_cards import read_cards
from baccarat.protocol.api import TableInfo
from baccarat.protocol.club import Club
from baccarat.protocol.parts import LEFT_OUT, AskTheRoad, Evening, Result
from baccarat.protocol.socket import ChatLine, Crowd, Snapshot, You
from baccarat.rules.bets import Rules
from baccarat.rules.roads import Roads


class ServerFacts(NamedTuple):
    public_key: str
    club: Club
    stalled: bool


class PlayerViews(NamedTuple):
    """Each player's own part of a snapshot. Stakes and pledges are for the stored `round` and `shoe`."""

    shoe: str | None
    round: str | None
    players: dict[int, You]


class Board:
    """The board holds the live shoe's roads, and extends them as rounds are played."""

    def __init__(self) -> None:
        self._shoe: str | None = None
        self._roads = Roads()
        self._results: tuple[Result, ...] = ()

    def results(self, state: TableState) -> tuple[Result, ...]:
        shoe, played = (state.shoe.id, state.shoe.played) if state.shoe else (None, ())
        if shoe != self._shoe:
            self._shoe, self._roads, self._results = shoe, Roads(), ()
        for round_id, cards, _ in played[len(self._results) :]:
            self._results += (Result.added_to(self._roads, round_id, read_cards(cards)),)
        return self._results

    def ask(self, state: TableState) -> AskTheRoad:
        self.results(state)
        return AskTheRoad.of(self._roads)


class TableView:
    """One table as its viewers know it."""

    def __init__(self, table: TableRecord, evening: Evening) -> None:
        self.table = table
        self.evening = evening
        self.state = TableState.model_validate_json(table.state)
        self.crowd = Crowd()
        self._board = Board()

    @property
    def terms(self) -> Terms:
        """These are the limits and times of the round in play, or else of the next."""
        return self.state.terms if self.state.round else Terms.of(self.table.settings)

    @property
    def rules(self) -> Rules:
        return self.state.shoe.rules if self.state.shoe else self.table.settings.rules

    @property
    def scoreboard(self) -> Literal[True] | None:
        return True if self.table.settings.scoreboard and self.rules.shoe == "real" else None

    def admits(self, key: str | None) -> bool:
        return opens(self.table.code, key)

    def info(self) -> TableInfo:
        terms, state = self.terms, self.state
        return TableInfo(
            id=self.table.id,
            name=self.table.settings.title,
            rules=self.rules,
            min_bet=terms.min_bet,
            max_bet=terms.max_bet,
            max_side_bet=terms.max_side_bet,
            betting_ms=terms.betting_ms,
            squeeze_ms=terms.squeeze_ms,
            status=self.table.status,
            phase=state.phase,
            seated=self.crowd.seated,
            results=self._board.results(state),
            scoreboard=self.scoreboard,
        )

    def snapshot(self, now: int, chat: list[ChatLine], server: ServerFacts) -> Snapshot:
        """Return what every viewer sees alike. `barred` and `you` are left empty."""
        table, state, terms = self.table, self.state, self.terms
        shoe, round_ = state.shoe, state.round
        # The clock may have been set back since the window opened.
        closes_at = min(state.due_at, now + longest_wait(state, table.settings))
        if state.heat and state.phase == "betting":
            # The window lasts for every turn that is to come, and for one that has not been announced.
            closes_at += (state.heat.turns_to_come + (state.heat.waiting_since is None)) * terms.betting_ms
        return Snapshot(
            now=now,
            seq=state.seq,
            table=table.id,
            name=table.settings.title,
            status=table.status,
            private=table.code is not None,
            stalled=server.stalled,
            public_key=server.public_key,
            rules=self.rules,
            min_bet=terms.min_bet,
            max_bet=terms.max_bet,
            max_side_bet=terms.max_side_bet,
            betting_ms=terms.betting_ms,
            squeeze_ms=terms.squeeze_ms,
            starting_balance=server.club.starting_balance,
            phase=state.phase,
            shoe=shoe.id if shoe else None,
            shoe_number=state.shoes_committed if shoe else None,
            previous_shoe=state.previous_shoe,
            commitment=shoe.commitment if shoe else None,
            pledges_hash=shoe.pledges_hash if shoe else None,
            mix=shoe.mix if shoe else None,
            shoe_seal=shoe.seal if shoe else None,
            burn=shoe.burn if shoe else (),
            cards_left=shoe.cards_left if shoe and (shoe.mix or shoe.rules.shoe != "sealed") else None,
            round=round_.id if round_ else None,
            number=round_.number if round_ else None,
            seal=round_.seal if round_ else shoe.seal if shoe and not shoe.played else None,
            closes_at=closes_at if machine.has_window(state) else None,
            last_hand=round_.last_hand if round_ else None,
            scoreboard=self.scoreboard,
            slip=shoe.slip if shoe else None,
            left=self._if_blind(round_.left if round_ else None),
            bets_hash=self._if_blind(round_.bets_hash if round_ else None),
            round_pledges_hash=self._if_blind(round_.round_pledges_hash if round_ else None),
            cards=round_.cards if round_ else (),
            results=self._board.results(state),
            ask=self._board.ask(state),
            crowd=self.crowd,
            chat_on=table.chat_on,
            chat=chat,
            evening=self.evening,
            tournament=state.heat.tournament if state.heat else None,
            club=server.club,
        )

    def own_parts(self, stored: PlayerViews) -> dict[int, You]:
        """Return each player's `you`, without what belongs to another round or shoe than the one shown."""
        # The database may be a step ahead of this view, or remember a round that is over.
        state = self.state
        blanks: dict[str, object] = {}
        if state.round is None or state.round.id != stored.round:
            blanks |= {"stakes": {}, "revision": 0, "asked_deal": False, "round_pledge": self._if_blind(None)}
        if state.shoe is None or state.shoe.id != stored.shoe:
            blanks |= {"pledge": None, "asked_new_shoe": False}
        return {key: you.model_copy(update=blanks) if blanks else you for key, you in stored.players.items()}

    def _if_blind(self, value: str | None) -> str | None:
        return value if self.rules.shoe == "blind" else LEFT_OUT

    def paid_early(self, players: Iterable[You]) -> bool:
        """Say whether any of `players` has a payout for a round whose result is not yet shown."""
        in_play = self.state.round.id if self.state.round and self.state.phase != "result" else None
        return any(you.last_payout and you.last_payout.round == in_play for you in players)
