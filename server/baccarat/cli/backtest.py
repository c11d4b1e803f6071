"""`baccarat backtest`"""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from baccarat.cli.backtest_report import print_history, print_report
from baccarat.cli.options import SpotOption, UnitOption, in_hundredths
from baccarat.errors import InputError
from baccarat.rules.bets import CHIP, COMMISSIONS_BP, SIDE_SPOTS, TIE_PAYS, Rules, Variant
from baccarat.strategy.backtests import Progress, new_seed, run_backtest, run_over_history, session_sheet
from baccarat.strategy.choosing import DEFAULT_SPOT, DEFAULT_UNIT, choose
from baccarat.strategy.history import LoggedShoe, read_history
from baccarat.strategy.systems import SYSTEMS
from baccarat.strategy.terms import DEFAULT_SESSIONS, Terms

_DEFAULT = Terms()
_TABLE, _PAST = "The table", "Rounds that were really played"


def command(
    strategies: Annotated[
        list[str],
        typer.Argument(
            metavar="STRATEGY...",
            help=f"file.py:name, or one of {', '.join(SYSTEMS)}. Several play the same shoes.",
        ),
    ],
    spot: SpotOption = DEFAULT_SPOT,
    unit: UnitOption = DEFAULT_UNIT // CHIP,
    bankroll: Annotated[float, typer.Option(help="Chips at the start of a session.")] = _DEFAULT.bankroll
    // CHIP,
    hands: Annotated[
        int | None, typer.Option(help=f"Hands in a session: {_DEFAULT.hands}, or all that the files hold.")
    ] = None,
    sessions: Annotated[int, typer.Option(help="How many sessions to play.")] = DEFAULT_SESSIONS,
    stop_win: Annotated[float | None, typer.Option(help="Leave when this many chips ahead.")] = None,
    stop_loss: Annotated[float | None, typer.Option(help="Leave when this many chips behind.")] = None,
    seed: Annotated[int | None, typer.Option(help="Repeats a run. Random if left out.")] = None,
    min_bet: Annotated[int, typer.Option(help="In chips.", rich_help_panel=_TABLE)] = _DEFAULT.min_bet
    // CHIP,
    max_bet: Annotated[int, typer.Option(help="In chips.", rich_help_panel=_TABLE)] = _DEFAULT.max_bet
    // CHIP,
    max_side_bet: Annotated[
        int | None, typer.Option(help="In chips. --max-bet if left out.", rich_help_panel=_TABLE)
    ] = None,
    variant: Annotated[
        Variant, typer.Option(help="How Banker is paid.", rich_help_panel=_TABLE)
    ] = _DEFAULT.rules.variant,
    side_bets: Annotated[
        list[str] | None,
        typer.Option(
            "--side-bets",
            "--side-bet",
            metavar="SPOTS",
            help="Side bets to open for your own strategy, such as lucky_6,player_pair.",
            rich_help_panel=_TABLE,
        ),
    ] = None,
    decks: Annotated[int, typer.Option(help="6 to 8.", rich_help_panel=_TABLE)] = _DEFAULT.rules.decks,
    cut_card: Annotated[
        int, typer.Option(help="Cards behind the cut card.", rich_help_panel=_TABLE)
    ] = _DEFAULT.rules.cut_card,
    commission_bp: Annotated[
        int, typer.Option(help="500 is 5%.", min=0, max=COMMISSIONS_BP[-1], rich_help_panel=_TABLE)
    ] = _DEFAULT.rules.commission_bp,
    tie_pays: Annotated[
        int, typer.Option(help="To 1.", min=TIE_PAYS[0], max=TIE_PAYS[-1], rich_help_panel=_TABLE)
    ] = _DEFAULT.rules.tie_pays,
    log: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Play a score log. May be given again.", rich_help_panel=_PAST),
    ] = None,
    audit: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Play an audit file. May be given again.", rich_help_panel=_PAST),
    ] = None,
    digits: Annotated[
        str, typer.Option(metavar="MAP", help="What a log's digits mean: 1=B,2=P,3=T.", rich_help_panel=_PAST)
    ] = "",
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="A log's column of results.", rich_help_panel=_PAST)
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each session.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    opened = [name.strip() for names in side_bets or () for name in names.split(",")]
    if unknown := [name for name in opened if name not in SIDE_SPOTS]:
        raise InputError(f"{unknown[0]!r} is not a side bet: they are {', '.join(SIDE_SPOTS)}")
    rules = Rules(
        decks, cut_card, variant, commission_bp, tie_pays, tuple(it for it in SIDE_SPOTS if it in opened)
    )
    past = read_history(log or (), audit or (), rules, digits, column) if log or audit else None
    for remark in (it for shoe in past or () if isinstance(shoe, LoggedShoe) for it in shoe.remarks):
        typer.echo(f"baccarat: {remark}", err=True)
    if hands is None:
        hands = sum(len(shoe.rounds) for shoe in past) if past else _DEFAULT.hands
    terms = Terms(
        rules,
        bankroll=in_hundredths("--bankroll", bankroll),
        min_bet=min_bet * CHIP,
        max_bet=max_bet * CHIP,
        max_side_bet=None if max_side_bet is None else max_side_bet * CHIP,
        hands=hands,
        stop_win=None if stop_win is None else in_hundredths("--stop-win", stop_win),
        stop_loss=None if stop_loss is None else in_hundredths("--stop-loss", stop_loss),
    )
    seed = new_seed() if seed is None else seed
    results = []
    # What a strategy prints must not spoil the JSON.
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        chosen = [choose(name, spot, unit * CHIP) for name in strategies]
        with (
            session_sheet(csv, terms.bankroll, [*(log or ()), *(audit or ())], strategies) as write,
            _progress(sessions * len(chosen)) as progress,
        ):
            for one in chosen:
                if past:
                    run = run_over_history(one, terms, past)
                else:
                    run = run_backtest(one, terms, sessions, seed, progress=progress)
                write(run)
                results.append(run.result)
    if as_json:
        found = [asdict(result) for result in results]
        print(json.dumps(found[0] if len(found) == 1 else {"strategies": found}))
    elif past:
        print_history(results, terms)
    else:
        print_report(results, chosen, terms)


@contextmanager
def _progress(sessions: int) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Playing", total=sessions)
        yield lambda done: bar.advance(task, done)
