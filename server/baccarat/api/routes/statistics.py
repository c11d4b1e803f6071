"""A player's own statistics."""

from fastapi import APIRouter

from baccarat.api.callers import SignedInPlayer, TheServices
from baccarat.api.shared_work import SharedWork
from baccarat.game.statistics import Tally
from baccarat.protocol.statistics import Statistics
from baccarat.store.queries import statistics

MAX_TALLIES_KEPT = 200

router = APIRouter(prefix="/api", tags=["history"])

# The ledger never changes, so a player's tally needs only the rounds since they last asked.
_tallies: dict[str, Tally] = {}
_adding: SharedWork[Statistics] = SharedWork(keep_seconds=0)


@router.get("/me/statistics")
async def own_statistics(services: TheServices, player: SignedInPlayer) -> Statistics:
    async def add_up() -> Statistics:
        # The tally is taken out while it changes, so one that fails halfway is not kept.
        tally = _tallies.pop(player.id, None) or Tally()
        while await services.store.read_long(statistics.add_rounds, player.key, tally):
            pass
        _tallies[player.id] = tally
        if len(_tallies) > MAX_TALLIES_KEPT:
            del _tallies[next(iter(_tallies))]
        return tally.statistics()

    return await _adding.get(player.id, add_up)
