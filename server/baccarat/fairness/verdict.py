"""What a verifier found."""

from dataclasses import dataclass
from typing import Any, Literal

from baccarat.rules.bets import ShoeKind

Check = Literal["form", "rules", "commitment", "seeds", "shuffle", "cards", "payouts", "ending", "signature"]
Outcome = Literal["passed", "failed", "skipped"]


@dataclass(frozen=True, slots=True)
class Finding:
    """`round` is the round's number, or None for the shoe as a whole. `field` is the innermost key."""

    round: int | None
    field: str
    message: str

    def describe(self) -> str:
        return self.message if self.round is None else f"round {self.round}, {self.message}"


@dataclass(frozen=True, slots=True)
class Verdict:
    """Problems fail a shoe, and notes do not. A check is skipped when an earlier problem prevents it."""

    rounds: int
    problems: tuple[Finding, ...]
    notes: tuple[Finding, ...]
    checks: dict[Check, Outcome]
    public_key: str | None
    shoe: ShoeKind = "sealed"

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        """A verdict with problems is false, so that `if verify(file):` cannot pass a bad shoe."""
        return self.ok

    def __setstate__(self, state: list[Any]) -> None:
        """A pickle made by version 1.0.0 has no `shoe`, and takes the default."""
        Verdict.__init__(self, *state)
