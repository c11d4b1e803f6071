"""Each kind of shoe implements this interface, through which a table gets its cards."""

from enum import Enum
from typing import Protocol

from baccarat.game.facts import Facts
from baccarat.game.machine import Step
from baccarat.game.state import TableState
from baccarat.rules.cards import Card
from baccarat.store import Connection


class Shoe(Protocol):
    """A dealer may be replaced after any move, so a shoe keeps nothing that it cannot read again."""

    def read_facts(self, connection: Connection, state: TableState, facts: Facts) -> Facts:
        """Add whatever else this shoe's schedule depends on."""

    def next_move(self, state: TableState, facts: Facts, now: int) -> Enum | None:
        """Return the move that is due. `schedule.next_move` answers for the phases that shoes share."""

    def step(
        self, connection: Connection, state: TableState, facts: Facts, move: Enum, now: int
    ) -> Step | None:
        """Make a move and write the shoe's own rows, or return None to have it made the usual way.

        `START_SHOE` and `OPEN_BETTING` have no usual way, so every shoe makes them.
        """

    def next_card(self, connection: Connection, state: TableState) -> tuple[Card, str | None]:
        """Return the card that leaves the shoe next, and the seal of the cards after it if they have one."""
