"""A round or a shoe is open to anyone at a public table. At a private one it takes the key or a bet."""

from baccarat.errors import no_such
from baccarat.live.hub import Hub
from baccarat.store.db.executor import Store
from baccarat.store.people.players import Player
from baccarat.store.queries import history


async def require_round(
    store: Store, hub: Hub, caller: Player | None, round_id: str, key: str | None
) -> None:
    shoe_id = await store.read(history.shoe_of_round, round_id) if round_id.isalnum() else None
    if shoe_id is None or not await _if_visible(store, hub, caller, shoe_id, key):
        raise no_such("settled round")


async def require_shoe(
    store: Store, hub: Hub, caller: Player | None, shoe_id: str, key: str | None
) -> history.ShoeMark:
    if not (shoe_id.isalnum() and (shoe := await _if_visible(store, hub, caller, shoe_id, key))):
        raise no_such("shoe")
    return shoe


async def _if_visible(
    store: Store, hub: Hub, caller: Player | None, shoe_id: str, key: str | None
) -> history.ShoeMark | None:
    shoe = await store.read.gather(history.shoe_marks, shoe_id)
    room = await hub.find(shoe.table)
    if room and (room.admits(key) or (caller and await store.read(history.has_bet_in, shoe_id, caller.key))):
        return shoe
    return None
