"""What a socket's messages do. A handler checks who is asking, calls one action and answers."""

import time
from functools import partial
from typing import Any

import structlog
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from baccarat import metrics
from baccarat.actions import draws, play
from baccarat.actions.services import Services
from baccarat.errors import Refused, Unavailable
from baccarat.live.hub import Hub
from baccarat.live.room import Room
from baccarat.live.socket_limits import SocketLimits
from baccarat.live.tournament_room import TournamentRoom
from baccarat.live.viewer import Viewer
from baccarat.live.websocket import frame_of
from baccarat.protocol import socket as messages
from baccarat.protocol.socket import Bet, BetAccepted, BetRejected, ClientMessage, Error

_MESSAGES: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)
_Offer = messages.Pledge | messages.Seed | messages.RoundPledge | messages.RoundSeed

log = structlog.get_logger()


class Handlers:
    def __init__(self, services: Services, hub: Hub, limits: SocketLimits) -> None:
        self._services = services
        self._hub = hub
        self._limits = limits
        self._too_fast = f"A socket may send {services.config.limits.messages_per_second} messages a second."

    def receive(
        self, socket: Viewer, room: Room | TournamentRoom, text: bytes | None, too_fast: bool
    ) -> None:
        """Act on one message. Whatever is wrong with it is answered on the socket, and is not raised."""
        try:
            message = _MESSAGES.validate_json(text or b"")
        except ValidationError as error:
            code, why = ("rate_limited", self._too_fast) if too_fast else ("malformed", _fault(text, error))
            socket.write(frame_of(Error(code=code, message=why, for_=_type_of(text))))
            return
        try:
            if too_fast:
                raise Refused("rate_limited", self._too_fast)
            self._act(socket, room, message)
        except Refused as refusal:
            _fail(socket, message, refusal)

    def _act(self, socket: Viewer, room: Room | TournamentRoom, message: ClientMessage) -> None:
        services, player, address = self._services, socket.player, socket.address
        if isinstance(message, messages.Ping):
            socket.write(frame_of(messages.Pong(now=services.clock())))
            return
        if isinstance(room, TournamentRoom):
            raise Refused("wrong_phase", "A tournament's socket takes only ping. Play at its tables.")
        if player is None:
            if not isinstance(message, Bet):
                raise Refused("not_signed_in", "Sit down first.")
            why = "Sit down before you bet."
            refusal = BetRejected(
                round=message.round, revision=message.revision, code="not_signed_in", message=why, you=None
            )
            socket.write(frame_of(refusal))
            return
        self._limits.count_message(player.key, address, message.type)
        state = room.state
        match message:
            case Bet():
                judged = partial(self._bet_judged, socket, player.key, message, time.monotonic())
                play.bet(services, socket.table, player.key, message, judged)
            case messages.Pledge():
                shoe, done = state.shoe.id if state.shoe else None, partial(_offer_judged, socket, message)
                play.pledge(services, socket.table, shoe, player.key, address, message, done)
            case messages.Seed():
                play.seed(
                    services, socket.table, player.key, message, partial(_offer_judged, socket, message)
                )
            case messages.RoundPledge():
                live, others = state.round.id if state.round else None, room.players_elsewhere(address)
                done = partial(_offer_judged, socket, message)
                draws.pledge(services, socket.table, live, player.key, address, others, message, done)
            case messages.RoundSeed():
                draws.seed(
                    services, socket.table, player.key, message, partial(_offer_judged, socket, message)
                )
            case messages.AskDeal():
                if state.phase != "betting" or not state.round or state.round.id != message.round:
                    raise Refused("wrong_phase", "That round is not taking bets.")
                if state.heat and state.heat.on_turn not in (None, player.key):
                    raise Refused("not_your_turn", "It is not your turn.")
                room.seating.ask_deal(player.key, message.round if message.asked else None)
            case messages.AskNewShoe() | messages.AskFreshStack() if state.heat:
                raise Refused("wrong_phase", "A tournament has no fresh stacks, and no new shoes on request.")
            case messages.AskNewShoe():
                if state.shoe is None or state.shoe.id != message.shoe:
                    raise Refused("wrong_phase", "That shoe is not in play.")
                room.seating.ask_new_shoe(player.key, message.shoe if message.asked else None)
            case messages.AskFreshStack():
                play.fresh_stack(
                    services, player.key, address, room.terms.min_bet, partial(_fail, socket, message)
                )
            case messages.Say():
                play.say(
                    services,
                    room.table,
                    room.club,
                    player,
                    address,
                    message.text,
                    partial(_fail, socket, message),
                )
            case messages.React():
                play.react(services, room.table, player, address, message)

    def _bet_judged(
        self,
        socket: Viewer,
        player: int,
        bet: Bet,
        began: float,
        answer: BetAccepted | BetRejected | Exception,
    ) -> None:
        if isinstance(answer, BetAccepted):
            self._hub.bet_taken(socket.table, player, answer)
        elif isinstance(answer, BetRejected):
            socket.tell(frame_of(answer))
        else:
            _fail(socket, bet, answer)
        metrics.bet_latency.observe(time.monotonic() - began)


def _offer_judged(socket: Viewer, offer: _Offer, failure: Exception | None) -> None:
    if failure is not None:
        _fail(socket, offer, failure)
    elif isinstance(offer, messages.Pledge):
        socket.tell(frame_of(messages.PledgeAccepted(shoe=offer.shoe)))
    elif isinstance(offer, messages.Seed):
        socket.tell(frame_of(messages.SeedAccepted(shoe=offer.shoe)))
    elif isinstance(offer, messages.RoundPledge):
        socket.tell(frame_of(messages.RoundPledgeAccepted(round=offer.round, pledge=offer.pledge)))
    else:
        socket.tell(frame_of(messages.RoundSeedAccepted(round=offer.round)))


def _fail(socket: Viewer, message: ClientMessage, failure: Exception) -> None:
    if not isinstance(failure, Refused):
        log.error("message_failed", type=message.type, exc_info=failure)
        failure = Unavailable()
    which: dict[str, Any] = (
        {"round": message.round, "revision": message.revision} if isinstance(message, Bet) else {}
    )
    if isinstance(message, messages.RoundPledge | messages.RoundSeed):
        which["round"] = message.round
    socket.write(frame_of(Error(code=failure.code, message=failure.message, for_=message.type, **which)))


def _fault(text: bytes | None, error: ValidationError) -> str:
    if text is None:
        return "Send JSON in text frames, not binary ones."
    first = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, first['loc'][1:]))}: {first['msg']}".removeprefix(": ")[:300]


def _type_of(text: bytes | None) -> str | None:
    try:
        sent = from_json(text or b"")
    except ValueError:
        return None
    kind = sent.get("type") if isinstance(sent, dict) else None
    return kind if isinstance(kind, str) else None
