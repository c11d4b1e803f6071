"""Settled rounds, shoes and their audit files."""

import asyncio
import gzip
import io
from collections.abc import AsyncIterator, Callable
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import StreamingResponse

from baccarat.actions.services import Services
from baccarat.api import spreadsheet
from baccarat.api.access import require_round, require_shoe
from baccarat.api.callers import (
    Caller,
    Key,
    NoBadToken,
    SharedUrl,
    SignedInPlayer,
    TheHub,
    TheServices,
    ThisRoom,
)
from baccarat.api.paging import Before, Cursor, Limit, numbers_in
from baccarat.api.shared_work import SharedWork
from baccarat.errors import Refused
from baccarat.protocol.api import (
    MAX_KEYS,
    MAX_PAGE,
    HistoryLine,
    Page,
    RoundDetail,
    RoundRecord,
    ShoeDetail,
    ShoeRecord,
)
from baccarat.store import Connection
from baccarat.store.queries import audits, history

_CHUNK_BYTES = 256 * 1024

router = APIRouter(prefix="/api", tags=["history"])

_audit_files: SharedWork[audits.AuditFile] = SharedWork(keep_seconds=10)
# Every browser at a table asks for its shoe at the moment of the reveal.
_revealed_shoes: SharedWork[str] = SharedWork(keep_seconds=10)


@router.get("/tables/{id}/rounds")
async def table_rounds(
    services: TheServices, room: ThisRoom, caller: Caller, before: Before, limit: Limit = 50
) -> Page[RoundRecord]:
    return await services.store.read_long(history.table_rounds, room.table.id, caller, before, limit)


@router.get("/tables/{id}/shoes", dependencies=[NoBadToken])
async def table_shoes(
    services: TheServices, room: ThisRoom, before: Before, limit: Limit = 50
) -> Page[ShoeRecord]:
    return await services.store.read_long(history.table_shoes, room.table.id, before, limit)


@router.get("/me/rounds")
async def own_rounds(
    services: TheServices, player: SignedInPlayer, before: Before, limit: Limit = 50
) -> Page[RoundRecord]:
    return await services.store.read_long(history.own_rounds, player, before, limit)


@router.get("/me/history")
async def own_history(
    services: TheServices, player: SignedInPlayer, cursor: Cursor = None, limit: Limit = 50
) -> Page[HistoryLine]:
    place = history.Place(*numbers_in(cursor, 2)) if cursor else None
    return await services.store.read_long(history.own_lines, player, place, limit)


async def _sheet(
    hub: TheHub,
    base: SharedUrl,
    player: SignedInPlayer,
    key: Annotated[
        list[str] | None,
        Query(max_length=MAX_KEYS, description="Private tables' keys, for the links to their replays."),
    ] = None,
) -> spreadsheet.Sheet:
    # Only keys that the player gives are written, since the host may have changed one to shut them out.
    private = [room for room in hub.rooms.values() if room.table.code]
    keys = {room.table.id: given for given in key or () for room in private if room.admits(given)}
    return spreadsheet.Sheet(player.name, base, keys)


OwnSheet = Annotated[spreadsheet.Sheet, Depends(_sheet)]


@router.get("/me/rounds.csv", **spreadsheet.ROUTE)
async def own_rounds_csv(services: TheServices, player: SignedInPlayer, sheet: OwnSheet) -> Response:
    def read_page(connection: Connection, cursor: str | None) -> tuple[bytes, str | None]:
        page = history.own_rounds(connection, player, int(cursor) if cursor else None, MAX_PAGE)
        return sheet.rounds(page.items), page.next

    return await _download(services, "rounds", spreadsheet.ROUNDS_HEADING, read_page)


@router.get("/me/history.csv", **spreadsheet.ROUTE)
async def own_history_csv(services: TheServices, player: SignedInPlayer, sheet: OwnSheet) -> Response:
    def read_page(connection: Connection, cursor: str | None) -> tuple[bytes, str | None]:
        page = history.own_lines(connection, player, history.Place.of(cursor) if cursor else None, MAX_PAGE)
        return sheet.history(page.items), page.next

    return await _download(services, "history", spreadsheet.HISTORY_HEADING, read_page)


async def _download(
    services: Services,
    name: str,
    heading: bytes,
    read_page: Callable[[Connection, str | None], tuple[bytes, str | None]],
) -> Response:
    # Read before the answer starts, so that a database which is away gives a 503 and not half a file.
    first, following = await services.store.read_long(read_page, None)

    async def pages(cursor: str | None) -> AsyncIterator[bytes]:
        yield heading + first
        while cursor is not None:
            rows, cursor = await services.store.read_long(read_page, cursor)
            yield rows

    return StreamingResponse(pages(following), headers=spreadsheet.saved_as(name))


@router.get("/rounds/{id}", response_model=RoundDetail)
async def settled_round(
    services: TheServices, hub: TheHub, caller: Caller, id: str, key: Key = None
) -> Response:
    await require_round(services.store, hub, caller, id, key)
    # A full house's round has many thousands of bets, so it is written out away from the event loop.
    body = await services.store.read_long(
        lambda connection: history.round_detail(connection, id, caller).model_dump_json()
    )
    return Response(body, media_type="application/json")


@router.get("/shoes/{id}", response_model=ShoeDetail)
async def shoe(services: TheServices, hub: TheHub, caller: Caller, id: str, key: Key = None) -> Response:
    revealed = (await require_shoe(services.store, hub, caller, id, key)).revealed

    async def describe(audit_bytes: int | None) -> str:
        return (await services.store.read_long(history.shoe_detail, id, audit_bytes)).model_dump_json()

    async def describe_revealed() -> str:
        return await describe(
            await services.store.read(audits.size_of, id) or (await _audit_file(services, id)).size
        )

    body = await (_revealed_shoes.get(id, describe_revealed) if revealed else describe(None))
    return Response(body, media_type="application/json")


@router.get("/shoes/{id}/audit")
async def audit_file(
    request: Request, services: TheServices, hub: TheHub, caller: Caller, id: str, key: Key = None
) -> Response:
    """The signed audit file, or 409 until the shoe is revealed."""
    if not (await require_shoe(services.store, hub, caller, id, key)).revealed:
        raise Refused("not_revealed", "This shoe is still in play. Its audit file comes when it ends.", 409)
    file = await _audit_file(services, id)
    headers = {"vary": "accept-encoding"}
    source: io.BufferedIOBase = io.BytesIO(file.gzipped)
    if "gzip" in request.headers.get("accept-encoding", ""):
        headers |= {"content-encoding": "gzip", "content-length": str(len(file.gzipped))}
    else:
        source = gzip.GzipFile(fileobj=source)
        headers |= {"content-length": str(file.size)}

    async def chunks() -> AsyncIterator[bytes]:
        while chunk := source.read(_CHUNK_BYTES):
            yield chunk
            await asyncio.sleep(0)

    return StreamingResponse(chunks(), media_type="application/json", headers=headers)


async def _audit_file(services: Services, shoe_id: str) -> audits.AuditFile:
    async def load_or_build() -> audits.AuditFile:
        file = await services.store.read_long(audits.load, shoe_id)
        if file is None:
            file = await services.store.run_long(audits.build, shoe_id, services.signing_key)
            await services.store.write(audits.keep, shoe_id, file)
        return file

    return await _audit_files.get(shoe_id, load_or_build)
