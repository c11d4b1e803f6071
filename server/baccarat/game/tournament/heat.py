"""The part of a table's state that belongs to its tournament. It does not grow with the players."""

from baccarat.protocol.leaderboard import Betting
from baccarat.protocol.parts import Model


class Heat(Model):
    """`hand` is the latest to be opened, and `played` counts those that are settled.

    A heat is `over` once its last hand is settled, and `finished` once its last shoe is revealed too.
    `order` has the players who bet in turn in this hand, `turn` is an index into it, and `first_seat` is the
    seat of the first of them. `button` is the seat that led the last settled hand. `waiting_since` is when
    the window or the turn began, and is None for a turn that has still to be announced.
    """

    tournament: str
    name: str
    stage: int
    stages: int
    hands: int
    advance: int | None
    betting: Betting
    secret_bets: int
    hand: int = 0
    played: int = 0
    over: bool = False
    finished: bool = False
    button: int = -1
    first_seat: int = -1
    order: tuple[int, ...] = ()
    turn: int = 0
    waiting_since: int | None = None
    resumed: bool = False

    @property
    def on_turn(self) -> int | None:
        return self.order[self.turn] if self.order else None

    @property
    def turns_to_come(self) -> int:
        return max(len(self.order) - self.turn - 1, 0)
