"""Judging the pledges and seeds that players send for a round of a blind shoe."""

from collections.abc import Iterable
from typing import NamedTuple

from baccarat.errors import Refused
from baccarat.fairness.shuffle import digest
from baccarat.game.pledges import Taking, has_share

MAX_SEEDS_MISSING = 2


class Pledger(NamedTuple):
    """`missed` counts the rounds of this shoe in which the player's seed was missing.

    `neighbours` hold places from the player's address, and an accepted pledge adds to them.
    `others` is how many players are at the table from other addresses.
    """

    key: int
    has_stake: bool
    missed: int
    neighbours: set[int]
    others: int


class RoundPledges:
    """One round's pledges and seeds. A method that returns None has accepted what it was given.

    `changed` holds the players whose pledge or seed is not as it was at first.
    """

    def __init__(self, taking: Taking, rows: Iterable[tuple[int, str, str | None]]) -> None:
        self._taking = taking
        self.pledges: dict[int, str] = {}
        self.seeds: dict[int, str] = {}
        self.changed: set[int] = set()
        for player, pledge, seed in rows:
            self.pledges[player] = pledge
            if seed is not None:
                self.seeds[player] = seed
        self._taken = set(self.pledges.values())

    @property
    def has_every_seed(self) -> bool:
        return len(self.seeds) == len(self.pledges)

    def pledge(self, player: Pledger, pledge: str | None, max_pledges: int) -> Refused | None:
        """Take a pledge, or with None withdraw one. A pledge that stands may be sent again at any time."""
        if pledge is not None and self.pledges.get(player.key) == pledge:
            return None
        if self._taking != "pledges":
            return Refused("wrong_phase", "The pledges for this round have closed.")
        if pledge is None:
            if player.key in self.pledges:
                self._taken.remove(self.pledges.pop(player.key))
                self.changed.add(player.key)
            return None
        if refusal := self._judge(player, pledge, max_pledges):
            return refusal
        self.pledges[player.key] = pledge
        self._taken.add(pledge)
        self.changed.add(player.key)
        player.neighbours.add(player.key)
        return None

    def seed(self, player: int, seed: str) -> Refused | None:
        if self.seeds.get(player) == seed:
            return None
        if self._taking != "seeds":
            return Refused("wrong_phase", "This round is not taking seeds.")
        if self.pledges.get(player) != digest(seed):
            return Refused("no_such_pledge", "That seed matches no pledge of yours for this round.")
        self.seeds[player] = seed
        self.changed.add(player)
        return None

    def _judge(self, player: Pledger, pledge: str, max_pledges: int) -> Refused | None:
        if not player.has_stake:
            return Refused("no_stake", "Only a player with a stake on this round may pledge.")
        if player.key in self.pledges or pledge in self._taken:
            return Refused("already_pledged", "Each account makes one pledge, and no two may be alike.")
        if player.missed >= MAX_SEEDS_MISSING:
            why = f"Your seed was missing in {MAX_SEEDS_MISSING} rounds. You can pledge in the next shoe."
            return Refused("pledges_full", why)
        if (free := max_pledges - len(self.pledges)) <= 0:
            return Refused("pledges_full", f"This round already has its {max_pledges} pledges.")
        held = len(self.pledges.keys() & player.neighbours)
        # An address may go beyond its share while a place stays free for everyone else who has none.
        without_a_place = player.others - (len(self.pledges) - held)
        if not has_share(held, free) and free <= without_a_place:
            return Refused("pledges_full", "The places left in this round are kept for other addresses.")
        return None
