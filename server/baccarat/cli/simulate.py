"""`baccarat simulate`"""

import json
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from baccarat.odds.comparison import compare
from baccarat.odds.simulation import DEFAULT_SHOES, Simulation, simulate
from baccarat.rules.bets import Rules

_DEFAULT = Rules()


def command(
    shoes: Annotated[int, typer.Option(help="How many shoes to deal.")] = DEFAULT_SHOES,
    decks: Annotated[int, typer.Option(help="Decks in a shoe, 1 to 8.")] = _DEFAULT.decks,
    seed: Annotated[int | None, typer.Option(help="Repeats a run. Random if left out.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    run = _with_progress_bar(shoes, decks, seed) if sys.stderr.isatty() else simulate(shoes, decks, seed)
    if as_json:
        print(json.dumps(asdict(run)))
    else:
        _report(run, decks)


def _with_progress_bar(shoes: int, decks: int, seed: int | None) -> Simulation:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Dealing", total=shoes)
        return simulate(shoes, decks, seed, progress=lambda done: bar.advance(task, done))


def _report(run: Simulation, decks: int) -> None:
    print(f"Shoes: {run.shoes:,}   Decks: {decks}   Seed: {run.seed}")
    print(f"Hands: {run.hands:,} ({run.hands / run.shoes:.2f} a shoe)\n")
    print(f"{'':6}{'Wins':>16}{'Simulated':>12}{'Exact':>11}{'Gap':>10}{'3 standard errors':>20}")
    for row in compare(run.wins, decks):
        print(
            f"{row.winner.title():6}{row.wins:16,}{row.simulated:12.4%}{row.exact:11.4%}"
            f"{100 * row.gap:+10.4f}{100 * row.allowed:20.4f}"
        )
    print("\nThe last two columns are in percentage points.")
    print(f"Each shoe is shuffled, burned, and dealt to a cut card {_DEFAULT.cut_card} cards from its end.")
    print("These shares hold for standard punto banco only, and no betting system can move them.")
