"""A table as a client first sees it. Only a `TableState`, which holds no secret, goes in."""

from typing import TYPE_CHECKING

from pydantic_core import to_json

from baccarat.clock import now_ms
from baccarat.game import machine
from baccarat.game.schedule import longest_wait
from baccarat.game.state import TableState
from baccarat.game.stored_cards import read_cards
from baccarat.live.websocket import frame
from baccarat.protocol.api import TableInfo
from baccarat.protocol.parts import AskTheRoad, Result
from baccarat.protocol.socket import Snapshot, You
from baccarat.rules.bets import CHIP
from baccarat.rules.roads import Roads
from baccarat.store.play.player_view import PlayerViews

if TYPE_CHECKING:
    from baccarat.live.room import Room
    from baccarat.live.table_socket import TableSocket


class Board:
    """The live shoe's roads, extended as its rounds are played."""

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


class Snapshots:
    """One moment's snapshot for many sockets. The part that they share is written once."""

    def __init__(self, room: "Room", own: PlayerViews) -> None:
        state = room.state
        self._own = own
        self._shared = _snapshot(room).model_dump_json(exclude={"barred", "you"}).encode()[:-1]
        # The database may be a step ahead of the room, or remember a round that is over.
        self._blanks: dict[str, object] = {}
        if state.round is None or state.round.id != own.round:
            self._blanks |= {"stakes": {}, "revision": 0, "asked_deal": False}
        if state.shoe is None or state.shoe.id != own.shoe:
            self._blanks |= {"pledge": None, "asked_new_shoe": False}
        in_play = state.round.id if state.round and state.phase != "result" else None
        self.paid_already = any(
            you.last_payout and you.last_payout.round == in_play for you in own.players.values()
        )

    def frame_for(self, socket: "TableSocket") -> bytes:
        you: You | None = None
        if socket.player is not None:
            you = self._own.players[socket.player.key].model_copy(update=self._blanks)
        return frame(b'%b,"barred":%b,"you":%b}' % (self._shared, to_json(socket.barred), to_json(you)))


def table_info(room: "Room") -> TableInfo:
    terms, state = room.terms, room.state
    return TableInfo(
        id=room.table.id,
        name=room.table.settings.title,
        rules=room.rules,
        min_bet=terms.min_bet,
        max_bet=terms.max_bet,
        max_side_bet=terms.max_side_bet,
        betting_ms=terms.betting_ms,
        squeeze_ms=terms.squeeze_ms,
        status=room.table.status,
        phase=state.phase,
        seated=room.crowd.seated,
        results=room.board.results(state),
    )


def _snapshot(room: "Room") -> Snapshot:
    table, state, terms = room.table, room.state, room.terms
    shoe, round_ = state.shoe, state.round
    now = now_ms()
    # The clock may have been set back since the window opened.
    closes_at = min(state.due_at, now + longest_wait(state, table.settings))
    return Snapshot(
        now=now,
        seq=state.seq,
        table=table.id,
        name=table.settings.title,
        status=table.status,
        private=table.code is not None,
        stalled=room.node.store.stalled,
        public_key=room.node.public_key,
        rules=room.rules,
        min_bet=terms.min_bet,
        max_bet=terms.max_bet,
        max_side_bet=terms.max_side_bet,
        betting_ms=terms.betting_ms,
        squeeze_ms=terms.squeeze_ms,
        starting_balance=room.node.config.starting_balance * CHIP,
        phase=state.phase,
        shoe=shoe.id if shoe else None,
        shoe_number=state.shoes_committed if shoe else None,
        previous_shoe=state.previous_shoe,
        commitment=shoe.commitment if shoe else None,
        pledges_hash=shoe.pledges_hash if shoe else None,
        mix=shoe.mix if shoe else None,
        shoe_seal=shoe.seal if shoe else None,
        burn=shoe.burn if shoe else (),
        cards_left=shoe.cards_left if shoe and shoe.mix else None,
        round=round_.id if round_ else None,
        number=round_.number if round_ else None,
        seal=round_.seal if round_ else shoe.seal if shoe and not shoe.played else None,
        closes_at=closes_at if machine.has_window(state) else None,
        last_hand=round_.last_hand if round_ else None,
        cards=round_.cards if round_ else (),
        results=room.board.results(state),
        ask=room.board.ask(state),
        crowd=room.crowd,
        chat_on=table.chat_on,
        chat=room.chat.lines,
        evening=room.evening,
    )
