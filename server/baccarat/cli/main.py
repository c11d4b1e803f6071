"""The entry point. Each subcommand is the function `command` in the module of its name."""

import sys
from importlib import import_module

import typer

from baccarat.errors import InputError

COMMANDS = (
    "serve",
    "console",
    "check",
    "backup",
    "restore",
    "audit",
    "deal",
    "roads",
    "odds",
    "simulate",
    "backtest",
    "bot",
)


def _describe() -> None:
    """A multiplayer baccarat table that anyone can host and anyone can audit. Play money only."""


def main() -> None:
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_describe)
    # Importing only the command that was asked for keeps the small ones quick to start.
    asked = [name for name in COMMANDS if sys.argv[1:2] == [name]]
    for name in asked or COMMANDS:
        app.command(name)(import_module(f"baccarat.cli.{name}").command)
    try:
        app(prog_name="baccarat")
    except InputError as error:
        print(f"baccarat: {error}", file=sys.stderr)
        sys.exit(2)
    except MemoryError:
        print("baccarat: there is not enough memory for this", file=sys.stderr)
        sys.exit(2)
