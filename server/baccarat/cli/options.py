"""Options that several commands share, and amounts as people type and read them."""

from decimal import Decimal
from typing import Annotated

import typer

from baccarat.errors import InputError
from baccarat.rules.bets import CHIP

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        envvar="BACCARAT_DATABASE",
        metavar="URL",
        help="sqlite:///file.db or postgresql://user:password@host/name; by default in your data folder.",
    ),
]
SpotOption = Annotated[str, typer.Option("--spot", metavar="SPOT", help="Where a built-in bets.")]
UnitOption = Annotated[int, typer.Option("--unit", help="The chips in a built-in's one unit.")]


def in_hundredths(flag: str, chips: float) -> int:
    amount = Decimal(str(chips)) * CHIP
    if not amount.is_finite() or amount != int(amount):
        raise InputError(f"{flag} is chips, to two decimal places at most, not {chips}")
    return int(amount)


def chips(hundredths: int, sign: str = "") -> str:
    return f"{hundredths / CHIP:{sign},.2f}".removesuffix(".00")
