"""Judging the pledges and seeds that players send for a shoe. An answer of None means accepted."""

from collections.abc import Container, Mapping
from typing import Literal

from baccarat.errors import Refused
from baccarat.shares import has_room

# An address may take this many places even if they are the last, so that one room can fill a short list.
MIN_PLEDGES_AN_ADDRESS = 16

# A shoe takes pledges, then seeds, and then neither.
Taking = Literal["pledges", "seeds", None]


def has_share(held: int, free: int) -> bool:
    """Return whether an address that holds `held` places has a right to one of the `free` ones."""
    return held < MIN_PLEDGES_AN_ADDRESS or has_room(held, free)


def judge_pledge(
    pledge: str,
    player: int,
    taking: Taking,
    owners: Mapping[str, int],
    has_pledged: bool,
    max_pledges: int,
    held_by_address: int,
) -> Refused | None:
    """`owners` gives the player of each pledge so far. `held_by_address` counts other players' places."""
    if owners.get(pledge) == player:
        return None
    if taking != "pledges":
        return Refused("wrong_phase", "The pledges for this shoe have closed.")
    if has_pledged or pledge in owners:
        return Refused("already_pledged", "Each account makes one pledge, and no two may be alike.")
    if len(owners) >= max_pledges:
        return Refused("pledges_full", f"This shoe already has its {max_pledges} pledges.")
    if not has_share(held_by_address, max_pledges - len(owners)):
        return Refused("pledges_full", "The places left in this shoe are kept for other addresses.")
    return None


def judge_seed(
    pledge: str, player: int, taking: Taking, owners: Mapping[str, int], seeded: Container[str]
) -> Refused | None:
    """`pledge` is the hash of the seed, and `seeded` holds the pledges whose seeds have arrived."""
    is_own = owners.get(pledge) == player
    if is_own and pledge in seeded:
        return None
    if taking != "seeds":
        return Refused("wrong_phase", "This shoe is not taking seeds.")
    if not is_own:
        return Refused("no_such_pledge", "That seed matches no pledge of yours for this shoe.")
    return None
