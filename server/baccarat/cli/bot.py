"""`baccarat bot`"""

import asyncio
import json
import sys
from contextlib import redirect_stdout, suppress
from dataclasses import asdict
from typing import Annotated

import typer

from baccarat.bots.player import DEFAULT_NAME, Player
from baccarat.bots.playing import play
from baccarat.cli.options import SpotOption, UnitOption, chips
from baccarat.errors import CheckFailed
from baccarat.rules.bets import CHIP
from baccarat.strategy.choosing import DEFAULT_SPOT, DEFAULT_UNIT, choose
from baccarat.strategy.systems import SYSTEMS


def command(
    url: Annotated[str, typer.Argument(metavar="URL", help="The link of a table or a tournament.")],
    strategy: Annotated[
        str, typer.Argument(metavar="STRATEGY", help=f"file.py:name, or one of {', '.join(SYSTEMS)}.")
    ],
    spot: SpotOption = DEFAULT_SPOT,
    unit: UnitOption = DEFAULT_UNIT // CHIP,
    name: Annotated[str, typer.Option(help="The name of the new guest who plays.")] = DEFAULT_NAME,
    token: Annotated[
        str | None,
        typer.Option(envvar="BACCARAT_TOKEN", help="Play as you: a bot token from your account page."),
    ] = None,
    rounds: Annotated[int | None, typer.Option(help="Stop after betting in this many rounds.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    # Neither the commentary nor what a strategy prints may spoil the JSON.
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        player = Player(choose(strategy, spot, unit * CHIP), rounds, _tell)
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(play(url, player, name, token))
        except CheckFailed as failure:
            typer.secho(f"baccarat: the house FAILED a check: {_printable(str(failure))}", fg="red", err=True)
            raise typer.Exit(1) from None
    played = player.played
    if as_json:
        print(json.dumps(asdict(played)))
    else:
        net, balance = chips(played.net, "+"), chips(played.balance)
        print(f"Bets settled: {played.rounds:,}   Net: {net}   Balance: {balance}")


def _tell(line: str) -> None:
    typer.echo(_printable(line))


def _printable(line: str) -> str:
    """A server chooses some of these words, and must not get to steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in line)
