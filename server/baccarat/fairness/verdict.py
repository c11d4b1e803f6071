"""What a verifier found."""

from dataclasses import dataclass
from typing import Literal

Check = Literal["form", "rules", "commitment", "seeds", "shuffle", "cards", "payouts", "ending", "signature"]
Outcome = Literal["passed", "failed", "skipped"]


@dataclass(frozen=True, slots=True)
class Finding:
    """`round` is the round's number, or None for the shoe as a whole. `field` is the innermost key."""

    round: int | None
    field: str
    message: str


@dataclass(frozen=True, slots=True)
class Verdict:
    """Problems fail a shoe, and notes do not. A check is skipped when a problem leaves it no footing."""

    rounds: int
    problems: tuple[Finding, ...]
    notes: tuple[Finding, ...]
    checks: dict[Check, Outcome]
    public_key: str | None

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        """So that `if verify(file):` cannot pass a bad shoe."""
        return self.ok
