"""The console's controls for players and the evening, and its view of the books."""

from typing import Annotated

from fastapi import APIRouter, Query

from baccarat.actions.announcing import announce_actions, announce_edit
from baccarat.api.callers import HostOnly, ThisNode
from baccarat.api.paging import Before, Limit
from baccarat.bus.messages import ChipsMoved, PlayerChanged
from baccarat.clock import now_ms
from baccarat.protocol.api import Page
from baccarat.protocol.console import (
    MAX_REPORT_DAYS,
    Books,
    EveningEdit,
    Grant,
    HostedPlayer,
    PlayerEdit,
    Report,
)
from baccarat.protocol.parts import Evening
from baccarat.rules.bets import CHIP
from baccarat.store.admin import books
from baccarat.store.host import evenings, player_control
from baccarat.store.queries import reports

router = APIRouter(prefix="/api/console", tags=["console"], dependencies=[HostOnly])


@router.get("/players")
async def list_players(
    node: ThisNode,
    before: Before,
    limit: Limit = 50,
    search: Annotated[str, Query(max_length=100, pattern=r"^[^\x00]*$", description="A name or a tag.")] = "",
    here: Annotated[bool, Query(description="Only those who are connected to a table.")] = False,
) -> Page[HostedPlayer]:
    return await node.store.read_long(player_control.page, search.strip(), here, before, limit)


@router.patch("/players/{id}")
async def edit_player(body: PlayerEdit, node: ThisNode, id: str) -> HostedPlayer:
    """Mute or ban a player at every table, or undo that."""
    done = await node.store.write(player_control.edit, id, body, now_ms())
    node.bus.publish(PlayerChanged(player=done.wallet.player))
    if done.podium_changed:
        await announce_edit(node, None)
    announce_actions(node, done.logged)
    return done.player


@router.post("/players/{id}/grants", status_code=201)
async def grant_chips(body: Grant, node: ThisNode, id: str) -> HostedPlayer:
    """Chips from the bank, which never count as winnings."""
    player, wallet, logged, _ = await node.store.write(player_control.grant, id, body.amount, now_ms())
    node.bus.publish(ChipsMoved(player=wallet.player, balance=wallet.balance, balance_version=wallet.version))
    announce_actions(node, logged)
    return player


@router.post("/evening", status_code=201)
async def new_evening(node: ThisNode) -> Evening:
    """Bring every player to the starting balance, and clear the evening's standings."""
    evening, logged = await node.store.write(evenings.start, node.config.starting_balance * CHIP, now_ms())
    await announce_edit(node, None, logged)
    return evening


@router.patch("/evening")
async def edit_evening(body: EveningEdit, node: ThisNode) -> Evening:
    evening, logged = await node.store.write(evenings.set_ended, body.ended, now_ms())
    if logged:
        await announce_edit(node, None, logged)
    return evening


@router.get("/report")
async def report(
    node: ThisNode,
    days: Annotated[int, Query(ge=1, le=MAX_REPORT_DAYS)] = 30,
    utc_offset_minutes: Annotated[int, Query(ge=-1440, le=1440, description="Where days begin.")] = 0,
) -> Report:
    return await node.store.read_long(reports.by_table_and_day, days, utc_offset_minutes, now_ms())


@router.get("/books")
async def check_books(node: ThisNode) -> Books:
    problems = await node.store.read_long(books.find_problems)
    return Books(ok=not problems, problems=problems)
