"""What a socket's messages do."""

import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import structlog
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from baccarat import metrics
from baccarat.bus.messages import Aside, Chatted, ChipsMoved, Stirred
from baccarat.clock import now_ms
from baccarat.errors import Refused, Unavailable
from baccarat.game.user_text import clean_text
from baccarat.live.websocket import frame_of
from baccarat.protocol import socket as messages
from baccarat.protocol.socket import Bet, BetAccepted, BetRejected, ClientMessage, Error
from baccarat.rules.bets import CHIP
from baccarat.store.people import chat, players
from baccarat.store.people.players import Player
from baccarat.store.play import bets, shoes

if TYPE_CHECKING:
    from baccarat.live.table_socket import TableSocket

_MESSAGES: TypeAdapter[ClientMessage] = TypeAdapter(ClientMessage)

log = structlog.get_logger()


def receive(socket: "TableSocket", text: bytes | None, too_fast: bool) -> None:
    try:
        message = _MESSAGES.validate_json(text or b"")
    except ValidationError as error:
        code, why = (
            ("rate_limited", _too_fast(socket).message) if too_fast else ("malformed", _fault(text, error))
        )
        socket.write(frame_of(Error(code=code, message=why, for_=_type_of(text))))
        return
    try:
        if too_fast:
            raise _too_fast(socket)
        _act(socket, message)
    except Refused as refusal:
        _fail(socket, message, refusal)


def _act(socket: "TableSocket", message: ClientMessage) -> None:
    node, room, player = socket.node, socket.room, socket.player
    table = room.table.id
    if isinstance(message, messages.Ping):
        socket.write(frame_of(messages.Pong(now=now_ms())))
        return
    if player is not None:
        node.socket_limits.count_message(player.key, socket.address, message.type)
    if isinstance(message, Bet):
        _bet(socket, message)
        return
    if player is None:
        raise Refused("not_signed_in", "Sit down first.")
    match message:
        case messages.Pledge() | messages.Seed():
            neighbours = node.pledgers.at(
                table, room.state.shoe.id if room.state.shoe else None, socket.address
            )
            offer = shoes.Offer(table, player.key, message, node.config.limits.pledges_per_shoe, neighbours)
            node.store.write.submit(shoes.take_offers, offer, partial(_offer_judged, socket, message))
        case messages.AskDeal():
            if room.state.phase != "betting" or not room.state.round or room.state.round.id != message.round:
                raise Refused("wrong_phase", "That round is not taking bets.")
            room.seating.ask_deal(player.key, message.round if message.asked else None)
        case messages.AskNewShoe():
            if room.state.shoe is None or room.state.shoe.id != message.shoe:
                raise Refused("wrong_phase", "That shoe is not in play.")
            room.seating.ask_new_shoe(player.key, message.shoe if message.asked else None)
        case messages.AskFreshStack():
            node.socket_limits.count_fresh_stack(player.key, socket.address)
            amounts = (room.terms.min_bet, node.config.starting_balance * CHIP)
            _write(
                socket,
                message,
                lambda connection: players.give_fresh_stack(connection, player.key, *amounts, now_ms()),
                lambda wallet: ChipsMoved(
                    player=player.key, balance=wallet.balance, balance_version=wallet.version
                ),
            )
        case messages.Say():
            text = clean_text(message.text, "chat line", "malformed")
            _check_may_speak(socket, player, "chat")
            _write(
                socket,
                message,
                lambda connection: chat.say(connection, table, player, text, now_ms()),
                lambda said: Chatted(table=table, change=said[0], message=said[1]),
            )
        case messages.React():
            _check_may_speak(socket, player, "reactions")
            reaction = messages.Reaction(player=player.person, emoji=message.emoji)
            node.bus.publish(Aside(table=table, message=reaction))


def _bet(socket: "TableSocket", bet: Bet) -> None:
    if socket.player is None:
        why = "Sit down before you bet."
        refusal = BetRejected(
            round=bet.round, revision=bet.revision, code="not_signed_in", message=why, you=None
        )
        socket.write(frame_of(refusal))
        return
    wager = bets.Wager(socket.room.table.id, socket.player.key, bet, now_ms())
    socket.node.store.write.submit(bets.place, wager, partial(_bet_judged, socket, wager, time.monotonic()))


def _bet_judged(
    socket: "TableSocket", wager: bets.Wager, began: float, answer: BetAccepted | BetRejected | Exception
) -> None:
    if isinstance(answer, BetAccepted):
        socket.node.hub.bet_taken(wager.table, wager.player, answer)
    elif isinstance(answer, BetRejected):
        socket.room.tell(socket, frame_of(answer))
    else:
        _fail(socket, wager.bet, answer)
    metrics.bet_latency.observe(time.monotonic() - began)


def _offer_judged(
    socket: "TableSocket", offer: messages.Pledge | messages.Seed, failure: Exception | None
) -> None:
    if failure is not None:
        _fail(socket, offer, failure)
    elif isinstance(offer, messages.Pledge):
        socket.room.tell(socket, frame_of(messages.PledgeAccepted(shoe=offer.shoe)))
    else:
        socket.room.tell(socket, frame_of(messages.SeedAccepted(shoe=offer.shoe)))
        socket.node.bus.publish(Stirred(table=socket.room.table.id))


def _write(
    socket: "TableSocket", message: ClientMessage, work: Callable[[Any], Any], news: Callable[[Any], Any]
) -> None:
    def done(answer: object) -> None:
        if isinstance(answer, Exception):
            _fail(socket, message, answer)
        else:
            socket.node.bus.publish(news(answer))

    socket.node.store.write.submit(lambda connection, _: [work(connection)], None, done)


def _check_may_speak(socket: "TableSocket", player: Player, how: str) -> None:
    if not socket.room.table.chat_on:
        raise Refused("chat_off", "The host has turned chat off at this table.")
    if player.muted:
        raise Refused("muted", "The host has muted you.")
    socket.node.rates.speak(how, socket.room.table.id, player.id, socket.address)


def _fail(socket: "TableSocket", message: ClientMessage, failure: Exception) -> None:
    if not isinstance(failure, Refused):
        log.error("message_failed", type=message.type, exc_info=failure)
        failure = Unavailable()
    which: dict[str, Any] = (
        {"round": message.round, "revision": message.revision} if isinstance(message, Bet) else {}
    )
    socket.write(frame_of(Error(code=failure.code, message=failure.message, for_=message.type, **which)))


def _too_fast(socket: "TableSocket") -> Refused:
    return Refused(
        "rate_limited",
        f"A socket may send {socket.node.config.limits.messages_per_second} messages a second.",
    )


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
