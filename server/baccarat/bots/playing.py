"""Joining, and then playing at a table or through a tournament's stages."""

import asyncio
import json
from contextlib import aclosing

from baccarat.bots.connection import Connection, Json, send
from baccarat.bots.links import Link, read_link
from baccarat.bots.player import Played, Player
from baccarat.bots.seat import Seat, is_passing
from baccarat.bots.witness import ShoeWitness
from baccarat.errors import CheckFailed, InputError, Refused
from baccarat.fairness.verifier import verify_audit
from baccarat.strategy.view import read_rules

_PAUSE_BEFORE_RESENDING_SECONDS = 0.5
# This is more than a shoe has, with room for those dealt while the request is on its way.
_HISTORY_ROUNDS = 120


async def play(url: str, player: Player, name: str, token: str | None) -> Played:
    """Play until the player is done, or raise `InputError` or `CheckFailed`."""
    if token is not None and not (token.strip().isascii() and token.strip().isprintable() and token.strip()):
        raise InputError("the token is not one from an account page")
    link = read_link(url)
    try:
        link = await _follow(link, player)
        server = Connection(link.site, link.key, player.tell)
        # A wrong link or unit is found out before an account is made for it.
        place = await server.api(link.kind, link.id)
        if link.kind == "tables":
            player.check_table(place["min_bet"], read_rules(place["rules"]).spots)
        elif not token and place["status"] != "registering":
            raise InputError("entry to this tournament has closed. An entrant comes back with their token")
        server.token = token.strip() if token else (await server.api("guests", body={"name": name}))["token"]
        me = await server.api("me")
        player.id, player.balance = me["id"], me["balance"]
        player.tell(f"Playing as {me['name']} at {place['name']}.")
        await (_play_table if link.kind == "tables" else _play_tournament)(server, link.id, player)
        # Only a tournament's table lets a bot go before it is done.
        player.leave(
            "This player has no hand to play at this tournament's table. Give the tournament's link."
        )
    except Refused as refusal:
        hint = " A private one's link needs its ?key=" if refusal.status == 404 else ""
        raise InputError(f"cannot play at {link.site}: {refusal.message}{hint}") from None
    return player.played


async def _follow(link: Link, player: Player) -> Link:
    """Return the link of the table or tournament that a short link or the lobby stands for."""
    server = Connection(link.site, None, player.tell)
    if link.kind == "j":
        link = read_link(await server.destination("j", link.id))
        if link.kind == "j":
            raise InputError("this short link leads to no table or tournament")
    elif not link.kind:
        try:
            tables = (await server.api("tables"))["items"]
        except Refused as refusal:
            if refusal.status != 404:
                raise
            raise InputError(f"{link.site} is not the link of a table, a tournament or a lobby") from None
        if not tables:
            raise InputError("this server has no public table: give a table's own link")
        link = link._replace(kind="tables", id=tables[0]["id"])
    return link


async def _play_table(server: Connection, table: str, player: Player) -> None:
    seat = Seat(player)
    async with aclosing(server.frames("tables", table)) as frames:
        async for socket, frame in frames:
            if is_passing(frame):
                await asyncio.sleep(_PAUSE_BEFORE_RESENDING_SECONDS)
            seat.hear(frame)
            await _catch_up(server, table, seat)
            for message in seat.due():
                await send(socket, message)
            while seat.ended and not seat.owes_a_seed:
                await _audit(server, seat.ended.pop(0), player)
            if seat.is_done:
                return


async def _catch_up(server: Connection, table: str, seat: Seat) -> None:
    if seat.needs_history:
        seat.hear_history((await server.api("tables", table, "rounds", limit=_HISTORY_ROUNDS))["items"])
    if seat.missed_round:
        try:
            detail = await server.api("rounds", seat.missed_round)
        except Refused as refusal:
            if refusal.status != 404:
                raise
            detail = None
        seat.hear_missed_round(detail)


async def _audit(server: Connection, shoe: ShoeWitness, player: Player) -> None:
    try:
        file = await server.fetch(server.address("api", "shoes", shoe.id, "audit"))
    except Refused as refusal:
        if shoe.is_revealed:
            raise CheckFailed(f"shoe {shoe.id} has ended, and the house gives no audit file") from refusal
        player.tell(f"Shoe {shoe.id} has no audit file, so it is not checked.")
        return
    is_real = shoe.rules.shoe == "real"
    try:
        verdict = await asyncio.to_thread(verify_audit, file, shoe.public_key, shoe.id, allow_real=is_real)
    except InputError as error:
        raise CheckFailed(f"shoe {shoe.id}: {error}") from error
    if verdict.problems:
        raise CheckFailed(f"shoe {shoe.id} fails its audit: {verdict.problems[0].describe()}")
    for number in shoe.check_file(json.loads(file), player.id):
        player.tell(
            f"A restore voided round {number} after my seed was sent: the house could have known its cards."
        )
    how = (
        "a person entered the cards" if is_real else "with my seed" if shoe.has_my_seed else "without my seed"
    )
    player.tell(f"Shoe {shoe.id} passes its audit: {verdict.rounds} rounds, {how}.")


async def _play_tournament(server: Connection, tournament: str, player: Player) -> None:
    found = await server.api("tournaments", tournament)
    player.check_table(found["setup"]["min_bet"], ("player", "banker", "tie", *found["setup"]["side_bets"]))
    if not found["you"]:
        await server.api("tournaments", tournament, "entry", body={})
        player.tell("Entered. Waiting for the start.")
    player.balance = found["stack"]
    played: set[str] = set()
    async with aclosing(server.frames("tournaments", tournament)) as frames:
        async for _, update in frames:
            if update["type"] != "tournament":
                continue
            if ending := _ending(update):
                player.balance = update["you"]["chips"] if update["you"] else player.balance
                player.leave(ending)
            elif (table := update["go_to"]) and table not in played:
                played.add(table)
                player.tell(f"Stage {update['tournament']['stage']} begins.")
                await _play_table(server, table, player)
            if player.is_done:
                return


def _ending(update: Json) -> str | None:
    status, you = update["tournament"]["status"], update["you"]
    if status == "cancelled" or not you:
        return "The tournament was cancelled." if you else "This player is not in the tournament."
    if status == "finished":
        return f"The tournament has finished: rank {you['rank']}."
    return f"Out of the tournament, in stage {you['stage']}." if you["out"] else None
