"""The explainer, the drill and a table's rules sheet.

The figures are worked out on one thread of their own, where NumPy is also first imported, so that
neither start-up nor a table waits for them.
"""

import secrets
from functools import cache
from typing import Annotated

from fastapi import APIRouter, Query

from baccarat.api.callers import TheServices, ThisRoom, ThisVisit
from baccarat.api.shared_work import SharedWork
from baccarat.fair_pool import FairPool
from baccarat.learn.chart import chart
from baccarat.protocol.api import TableInfo
from baccarat.protocol.learn import Chart, Drill, DrillMode, Lesson, LongRun, Sheet
from baccarat.rules.cards import Card

DRILLS_PER_MINUTE = 120
Seed = Annotated[str | None, Query(pattern=r"^[A-Za-z0-9_-]{1,64}$", description="Random if left out.")]

router = APIRouter(prefix="/api", tags=["learn"])

_thread = FairPool(1, "learn")
_sheets: SharedWork[Sheet] = SharedWork(keep_seconds=5)


@router.get("/learn")
async def explainer() -> Lesson:
    return await _thread.run(_lesson)


@router.get("/learn/chart")
async def drawing_chart() -> Chart:
    return chart()


@router.get("/learn/long-run")
async def simulated_shoes() -> LongRun:
    """Dealt once, when first asked for."""
    return await _thread.run(_long_run)


@router.get("/drill")
async def dealers_drill(
    services: TheServices, visit: ThisVisit, seed: Seed = None, mode: DrillMode = "shoe"
) -> Drill:
    services.rates.per_minute("drills", DRILLS_PER_MINUTE, visit.address)
    return await _thread.run(lambda: _drill(seed or secrets.token_hex(4), mode))


@router.get("/tables/{id}/sheet")
async def rules_sheet(room: ThisRoom) -> Sheet:
    async def work() -> Sheet:
        table, seen = room.info(), room.state.seen_cards
        return await _thread.run(lambda: _sheet(table, seen))

    return await _sheets.get((room, room.changes, room.state.version), work)


@cache
def _lesson() -> Lesson:
    from baccarat.learn.lesson import lesson

    return lesson()


@cache
def _long_run() -> LongRun:
    from baccarat.learn.long_run import long_run

    return long_run()


def _drill(seed: str, mode: DrillMode) -> Drill:
    from baccarat.learn.drill import drill

    return drill(seed, mode)


def _sheet(table: TableInfo, seen: list[Card]) -> Sheet:
    from baccarat.learn.sheet import sheet

    return sheet(table, seen)
