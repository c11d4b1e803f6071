"""One address's share of a limited number of places, such as a shoe's pledges."""

# One address may hold this many places for each that it leaves free, which is three quarters of them all.
MAX_HELD_FOR_EACH_FREE = 3


def has_room(held: int, free: int) -> bool:
    """Return whether an address that holds `held` places may take one of the `free` ones."""
    return held < MAX_HELD_FOR_EACH_FREE * free
