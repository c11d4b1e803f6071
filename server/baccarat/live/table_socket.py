"""`/ws/tables/{id}` and `/ws/tournaments/{id}`: who may connect, and as whom."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import parse_qs, unquote

from uvicorn.server import ServerState
from websockets.http11 import Request

from baccarat.actions.services import Services
from baccarat.errors import Refused, Unavailable, no_such
from baccarat.game.seating import Bar, bar
from baccarat.live.handlers import Handlers
from baccarat.live.hub import Hub
from baccarat.live.room import Room
from baccarat.live.socket_limits import SocketLimits
from baccarat.live.stream_viewer import StreamViewer
from baccarat.live.tournament_room import TournamentRoom
from baccarat.live.turnstile import Turnstile
from baccarat.live.visitor import PLAYER_COOKIE, Site, Visit
from baccarat.live.websocket import WebSocket
from baccarat.store.host import roles
from baccarat.store.people import players
from baccarat.store.people.players import Player

ACCESS_CHANGED = 4001

_PATH = re.compile(r"/ws/(tables|tournaments)/([^/?]+)(?:\?(.*))?")


@dataclass(frozen=True, slots=True)
class SocketContext:
    """All table sockets of a node share one of these."""

    services: Services
    hub: Hub
    site: Site
    limits: SocketLimits
    handlers: Handlers
    turnstile: Turnstile


class TableSocket(WebSocket):
    """This is the `Viewer` that a real connection has. uvicorn makes one for each handshake."""

    __slots__ = (
        "_context",
        "_counted",
        "_stream",
        "account",
        "address",
        "barred",
        "key",
        "player",
        "room",
        "table",
        "token_hash",
    )

    room: Room | TournamentRoom
    table: str

    def __init__(self, context: SocketContext, server_state: ServerState, **_: Any) -> None:
        super().__init__(server_state.connections, context.services.config.limits.messages_per_second)
        self._context = context
        self.address = ""
        self._counted = False
        self._stream: StreamViewer | None = None
        self.key: str | None = None
        self.token_hash: str | None = None
        self.account: Player | None = None
        self.player: Player | None = None
        self.barred: Bar | None = None

    def requested(self, request: Request, peer: str) -> None:
        path = _PATH.fullmatch(self._context.site.without_root(request.path))
        kind, name, query = (path[1], unquote(path[2]), parse_qs(path[3] or "")) if path else ("", "", {})
        self.key = query.get("key", [None])[0]
        link = query.get("stream", [None])[0]

        def found(room: Room | TournamentRoom | Exception | None) -> None:
            try:
                if isinstance(room, Exception):
                    raise room if isinstance(room, Refused) else Unavailable()
                if link is not None and room is not None:
                    self.token_hash = players.hash_token(link)
                    self._look_up_link(room, partial(self._link_found, request, peer, room))
                    return
                if room is None or not room.admits(self.key):
                    raise no_such("tournament" if kind == "tournaments" else "table")
                if not self.gone:
                    self._admit(request, peer, room, "watch" in query)
            except Refused as refusal:
                self.refuse(refusal)

        self._context.hub.look_up(name, kind == "tournaments", found)

    def received(self, message: bytes | None, too_fast: bool) -> None:
        self._context.handlers.receive(self, self.room, message, too_fast)

    def tell(self, frames: bytes) -> None:
        self.room.tell(self, frames)

    def eof_received(self) -> bool:
        """Close in a turn of its own, as a whole house may be leaving at once."""
        super().eof_received()
        self._context.turnstile.admit(self._transport.close)
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._context.turnstile.admit(self._depart)

    def review(self) -> None:
        if self._stream:
            self._look_up_link(self.room, self._link_reviewed)
        elif not self.room.admits(self.key):
            self.close(ACCESS_CHANGED, "This table has a new link.")
        elif self.token_hash is not None and self.account is not None:
            self._context.services.store.read.submit(players.identify, self.token_hash, self._reviewed)

    def _depart(self) -> None:
        if self._counted:
            self._context.limits.count_out(self.address)
            self.room.leave(self._stream or self)
            self._stream = None

    def _look_up_link(self, room: Room | TournamentRoom, found: Callable[[bool | Exception], None]) -> None:
        assert self.token_hash is not None
        self._context.services.store.read.submit(roles.may_stream, (self.token_hash, room.id), found)

    def _link_found(
        self, request: Request, peer: str, room: Room | TournamentRoom, watches: bool | Exception
    ) -> None:
        try:
            if isinstance(watches, Exception):
                raise Unavailable()
            if not watches:
                raise no_such("table" if isinstance(room, Room) else "tournament")
            if not self.gone:
                self._count_in(request, peer, room)
                self._context.limits.admit_watcher(self.address)
                self._stream = StreamViewer(self, room)
                room.join(self._stream)
        except Refused as refusal:
            self.refuse(refusal)

    def _link_reviewed(self, watches: bool | Exception) -> None:
        # A link that cannot be looked up is checked when its socket comes back.
        if watches is not True:
            self.close(ACCESS_CHANGED, "This link has to be checked again.")

    def _count_in(self, request: Request, peer: str, room: Room | TournamentRoom) -> Visit:
        self.room, self.table = room, room.id
        headers = {name.lower(): ",".join(request.headers.get_all(name)) for name in request.headers}
        visit = self._context.site.visit(peer, headers, self._context.services.public_key)
        if PLAYER_COOKIE in headers.get("cookie", ""):
            visit.require_own_origin()
        self._context.limits.count_in(visit.address)
        self.address, self._counted = visit.address, True
        return visit

    def _admit(self, request: Request, peer: str, room: Room | TournamentRoom, watches: bool) -> None:
        visit = self._count_in(request, peer, room)
        if visit.token is None or watches:
            self._join(None)
        else:
            self.token_hash = players.hash_token(visit.token)
            identified = partial(self._identified, visit.bearer is not None)
            self._context.services.store.read.submit(players.identify, self.token_hash, identified)

    def _identified(self, by_bearer: bool, account: Player | Exception | None) -> None:
        if isinstance(account, Exception):
            self.refuse(Unavailable())
        elif account is None and by_bearer:
            self.refuse(Refused("not_signed_in", "That token is not valid.", 401))
        else:
            self._join(account)

    def _join(self, account: Player | None) -> None:
        limits = self._context.limits
        try:
            if account is None:
                limits.admit_watcher(self.address)
            else:
                limits.admit_account(
                    account.key, self.address, len(self._context.hub.players.of(account.key))
                )
        except Refused as refusal:
            self.refuse(refusal)
        else:
            self._become(account)
            self.room.join(self)

    def _reviewed(self, account: Player | Exception | None) -> None:
        if isinstance(account, Exception):
            return
        if account is None or self._bar(account) != self.barred:
            self.close(ACCESS_CHANGED, "Your place at this table has changed.")
        elif account != self.account:
            self._become(account)
            self.room.refresh(self)

    def _become(self, account: Player | None) -> None:
        self.account = account
        self.barred = self._bar(account) if account else None
        self.player = None if self.barred else account

    def _bar(self, account: Player) -> Bar | None:
        return bar(account.banned, account.created_at, self.room.locked_at)
