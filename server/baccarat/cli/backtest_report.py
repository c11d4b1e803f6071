"""What `baccarat backtest` prints for a person: a row for each figure, and a column for each strategy."""

from collections.abc import Callable, Sequence

from baccarat.cli.options import chips
from baccarat.strategy.choosing import BuiltIn, Chosen
from baccarat.strategy.summary import CONFIDENCE, PERCENTILES, Backtest, Estimate
from baccarat.strategy.terms import Terms

Line = tuple[str, Callable[[Backtest], str]]

_GAP: Line = ("", lambda _: "")
_EDGE: Line = ("Exact house edge", lambda it: "-" if it.house_edge is None else f"{it.house_edge:.3%}")


def print_report(results: Sequence[Backtest], chosen: Sequence[Chosen], terms: Terms) -> None:
    print(f"Sessions: {results[0].sessions:,} of up to {terms.hands:,} hands   Seed: {results[0].seed}")
    print(
        f"Bankroll: {chips(terms.bankroll)}   Bets: {chips(terms.min_bet)} to {chips(terms.max_bet)}", end=""
    )
    for name, stop in (("Stop-win", terms.stop_win), ("Stop-loss", terms.stop_loss)):
        print(f"   {name}: {chips(stop)}" if stop else "", end="")
    print(f"   Variant: {terms.rules.variant}")
    if system := next((one for one in chosen if isinstance(one, BuiltIn)), None):
        print(f"A built-in bets on {system.spot}, in units of {chips(system.unit)}.")
    _print_table(
        results,
        ("Ruined", lambda it: f"{it.ruin_chance.value:.2%}"),
        ("  likely between", lambda it: _bounds(it.ruin_chance, 2)),
        ("Ended ahead", lambda it: f"{it.ahead_chance.value:.2%}"),
        ("  likely between", lambda it: _bounds(it.ahead_chance, 2)),
        _GAP,
        *_percentiles("Final bankroll", lambda it: it.final_bankroll),
        _GAP,
        *_percentiles("Deepest fall", lambda it: it.deepest_fall),
        _GAP,
        ("Hands played", lambda it: f"{it.hands:,}"),
        ("Wagered in a session", lambda it: chips(round(it.wagered / it.sessions))),
        ("Net in a session", lambda it: chips(round(it.net / it.sessions), "+")),
        ("Loss for each chip wagered", _loss),
        ("  likely between", lambda it: _bounds(it.loss_per_chip if it.sessions > 1 else None, 3)),
        _EDGE,
    )
    print(f"Amounts are chips. Bounds hold the true figure {CONFIDENCE:.0%} of the time.")
    print("A system changes how the results are spread. It does not change the house edge.")


def print_history(results: Sequence[Backtest], terms: Terms) -> None:
    print(f"One session, from a bankroll of {chips(terms.bankroll)}.")
    _print_table(
        results,
        ("Hands played", lambda it: f"{it.hands:,}"),
        ("Wagered", lambda it: chips(it.wagered)),
        ("Net", lambda it: chips(it.net, "+")),
        ("Final bankroll", lambda it: chips(terms.bankroll + it.net)),
        ("Deepest fall", lambda it: chips(it.deepest_fall[50])),
        ("Ruined", lambda it: "yes" if it.ruined else "no"),
        ("Loss for each chip wagered", _loss),
        _EDGE,
    )
    print("Amounts are chips. What a system would have done on these rounds says nothing of the next.")


def _loss(result: Backtest) -> str:
    return f"{result.loss_per_chip.value:.3%}" if result.loss_per_chip else "-"


def _bounds(estimate: Estimate | None, places: int) -> str:
    return f"{100 * estimate.low:.{places}f} and {estimate.high:.{places}%}" if estimate else "-"


def _percentiles(title: str, figures: Callable[[Backtest], dict[int, int]]) -> list[Line]:
    def line(rank: int) -> Line:
        return "  median" if rank == 50 else f"  {rank}th percentile", lambda it: chips(figures(it)[rank])

    return [(title, lambda _: ""), *map(line, PERCENTILES)]


def _print_table(results: Sequence[Backtest], *lines: Line) -> None:
    rows = [["", *(result.strategy for result in results)]]
    rows += [[label, *map(cell, results)] for label, cell in lines]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    print()
    for label, *cells in rows:
        padded = (cell.rjust(width + 3) for cell, width in zip(cells, widths, strict=True))
        print((label.ljust(first) + "".join(padded)).rstrip())
    print()
