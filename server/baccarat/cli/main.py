"""The entry point. Each subcommand is the function `command` in the module of its name."""

import io
import sys
from importlib import import_module

import typer

from baccarat.errors import InputError

COMMANDS = {
    "serve": "Run the tables.",
    "console": "Make a one-use link to the host's console. This is safe while the server runs.",
    "check": "Prove the books. This is safe while the server runs.",
    "backup": "Copy everything to one file. This is safe while the server runs.",
    "restore": "Put a backup back, into either kind of database. Stop the server first.",
    "audit": "Verify a shoe: its seeds, every card, every payout and the signature.",
    "deal": "Play a list of cards from its first card, with no burn, and explain each draw.",
    "roads": "Draw the five roads for a list of results.",
    "odds": "Count the exact odds of the next round, and every bet's house edge.",
    "simulate": "Deal shuffled shoes, with burn and cut card, and set the results beside the exact odds.",
    "backtest": "Try a betting system on shuffled shoes, or on rounds that were really played.",
    "bot": "Play a strategy at a live table or through a tournament, and check the house as it goes.",
}


def _describe() -> None:
    """A multiplayer baccarat table that anyone can host and anyone can audit. Play money only."""


def main() -> None:
    # A name in another script must not stop a command whose output is in a code page.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_describe)
    # Only the command that was asked for is imported. The rest are only listed, which needs no code.
    asked = next((word for word in sys.argv[1:] if word in COMMANDS), None)
    for name, summary in COMMANDS.items():
        command = import_module(f"baccarat.cli.{name}").command if name == asked else _describe
        app.command(name, help=summary)(command)
    try:
        app(prog_name="baccarat")
    except InputError as error:
        print(f"baccarat: {error}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("baccarat: there is not enough memory for this", file=sys.stderr)
        sys.exit(2)
