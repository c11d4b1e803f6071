"""The lab. It runs only built-in systems, one request at a time, on a thread of its own."""

from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query

from baccarat.api.callers import TheServices, ThisVisit
from baccarat.fair_pool import FairPool
from baccarat.protocol import lab
from baccarat.protocol.lab import Lab, SystemName
from baccarat.rules.bets import CHIP, Spot

LAB_RUNS_PER_MINUTE = 40

router = APIRouter(prefix="/api", tags=["learn"])

_thread = FairPool(1, "lab")


@router.get("/lab")
async def try_systems(
    services: TheServices,
    visit: ThisVisit,
    system: Annotated[list[SystemName], Query(min_length=1, max_length=lab.MAX_LAB_SYSTEMS)],
    spot: Spot = "banker",
    bankroll: Annotated[int, Query(ge=lab.MIN_LAB_CHIPS * CHIP, le=lab.MAX_LAB_CHIPS * CHIP)] = 1000 * CHIP,
    hands: Annotated[int, Query(ge=1, le=lab.MAX_LAB_HANDS)] = 200,
    seed: Annotated[int, Query(ge=0, le=lab.MAX_LAB_SEED)] = 1,
) -> Lab:
    """Give `system` twice to compare two on the same shoes. The same query gives the same answer."""
    services.rates.per_minute("runs of the lab", LAB_RUNS_PER_MINUTE, visit.address)
    return await _thread.run(lambda: _run(tuple(system), spot, bankroll, hands, seed))


@lru_cache(maxsize=32)
def _run(systems: tuple[SystemName, ...], spot: Spot, bankroll: int, hands: int, seed: int) -> Lab:
    # NumPy is first imported here, so that neither start-up nor a table waits for it.
    from baccarat.learn.lab import lab

    return lab(systems, spot, bankroll, hands, seed)
