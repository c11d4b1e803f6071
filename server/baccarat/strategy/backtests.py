"""A backtest: sessions of one strategy, on shuffled shoes or on rounds that were really played."""

import csv
import secrets
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import NamedTuple

import numpy as np

from baccarat.errors import InputError
from baccarat.odds.simulation import MAX_THREADS, cores
from baccarat.rules.bets import CHIP, SIDE_SPOTS, Rules
from baccarat.strategy.choosing import BuiltIn, Chosen
from baccarat.strategy.fast_sessions import Watcher, play_sessions
from baccarat.strategy.fast_systems import Numbers
from baccarat.strategy.history import PastShoe, past_rounds
from baccarat.strategy.rounds import Rounds
from baccarat.strategy.session import Paytable, play_session
from baccarat.strategy.shoes import Shoes
from baccarat.strategy.summary import Backtest, summarise, total
from baccarat.strategy.terms import MAX_SESSIONS, Ending, Row, Terms, check_chips, check_range

# A progress function is told how many more sessions are done, in fractions too, and on any thread.
Progress = Callable[[float], object]

_SESSIONS_AT_ONCE = 8192
# A step of the fast built-ins costs about as much as this many hands of a plain one.
_FEWEST_FAST_SESSIONS = 16


class Run(NamedTuple):
    """`rows` has a row for each field of a `Row`, and a column for each session."""

    result: Backtest
    rows: Numbers


def new_seed() -> int:
    return secrets.randbits(48)


def run_backtest(
    chosen: Chosen,
    terms: Terms,
    sessions: int,
    seed: int,
    *,
    progress: Progress = lambda _: None,
    threads: int | None = None,
    watch: Watcher | None = None,
) -> Run:
    """Play sessions on the shoes of `seed`. `watch` follows a built-in's sessions hand by hand."""
    check_range("the number of sessions", sessions, 1, MAX_SESSIONS)
    if seed < 0:
        raise InputError(f"a seed is a whole number from 0 up, not {seed}")
    terms = replace(terms, rules=_rules_for(chosen, terms.rules, terms))
    rows = np.empty((len(Row._fields), sessions), np.int64)
    if isinstance(chosen, BuiltIn) and (watch or sessions >= _FEWEST_FAST_SESSIONS):
        threads = threads or min(cores(), MAX_THREADS)
        with closing(_fast_blocks(chosen, terms, sessions, seed, threads, progress, watch)) as blocks:
            for block, figures in blocks:
                rows[:, block.start : block.stop] = np.vstack([figures, _endings(figures[2], terms)])
        wagers = [(terms.rules, chosen.spot, total(rows[1]))]
    else:
        paytable = Paytable()
        rounds = Rounds(Shoes(seed, terms.rules), terms.hands, paytable)
        for session in range(sessions):
            rows[:, session] = play_session(chosen, rounds.of_session(session), terms, session + 1)
            progress(1)
        wagers = paytable.wagers()
    return Run(summarise(chosen.name, seed, terms.bankroll, rows, wagers), rows)


def run_over_history(chosen: Chosen, terms: Terms, shoes: Sequence[PastShoe]) -> Run:
    """Play one session through `shoes`, in their order."""
    paytable = Paytable()
    shoes = [replace(shoe, rules=_rules_for(chosen, shoe.rules, terms)) for shoe in shoes]
    rows = np.array([play_session(chosen, past_rounds(shoes, paytable), terms, 1)], np.int64).T
    return Run(summarise(chosen.name, None, terms.bankroll, rows, paytable.wagers()), rows)


@contextmanager
def session_sheet(
    path: Path | None, bankroll: int, files: Sequence[str], strategies: Sequence[object]
) -> Iterator[Callable[[Run], None]]:
    """Give a function that writes a run's sessions as CSV, in chips.

    A bad path fails before the run, and an older file is kept until there is a run to write.
    """
    if path is None:
        yield lambda _: None
        return
    inputs = [*files, *(one.rpartition(":")[0] for one in strategies if isinstance(one, str))]
    if any(path.resolve() == Path(name).resolve() for name in inputs if name):
        raise InputError(f"{path} is read by this run, so the CSV file needs another name")

    is_begun = False

    def write(run: Run) -> None:
        nonlocal is_begun
        if not is_begun:
            is_begun = True
            if path.is_file():
                file.truncate(0)
            sheet.writerow(
                ["strategy", "session", "hands", "wagered", "net", "final_bankroll", "deepest_fall", "ending"]
            )
        # A spreadsheet would take a name that starts with one of these signs for a formula.
        name = "'" * run.result.strategy.startswith(("=", "+", "-", "@")) + run.result.strategy
        for session, row in enumerate(run.rows.T, 1):
            hands, wagered, balance, fall, ending = row.tolist()
            amounts = map(_chips, (wagered, balance - bankroll, balance, fall))
            sheet.writerow([name, session, hands, *amounts, Ending(ending).name])

    try:
        with path.open("a", encoding="utf-8", newline="") as file:
            sheet = csv.writer(file)
            yield write
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error


def _chips(hundredths: int) -> str:
    whole, part = divmod(abs(hundredths), CHIP)
    return f"{'-' * (hundredths < 0)}{whole}.{part:02}"


def _rules_for(chosen: Chosen, rules: Rules, terms: Terms) -> Rules:
    """Return the rules as a table would state them, with a built-in's spot open. Check a built-in's unit."""
    if rules.variant != "classic":
        rules = replace(rules, commission_bp=0)
    if not isinstance(chosen, BuiltIn):
        return rules
    check_chips("the unit, to meet the minimum bet,", chosen.unit, least=terms.min_bet)
    return replace(rules, side_bets=tuple(it for it in SIDE_SPOTS if it in (*rules.side_bets, chosen.spot)))


def _fast_blocks(
    system: BuiltIn,
    terms: Terms,
    sessions: int,
    seed: int,
    threads: int,
    progress: Progress,
    watch: Watcher | None,
) -> Generator[tuple[range, Numbers], None, None]:
    """Yield blocks of sessions in order. NumPy lets go of the interpreter's lock, so threads help."""
    shoes, abandoned = Shoes(seed, terms.rules), Event()

    def play(block: range) -> Numbers:
        steps = 0

        def step(playing: Numbers, hands: Numbers, balances: Numbers) -> None:
            nonlocal steps
            # Without this check, Ctrl+C would have to wait for a long block to end.
            if abandoned.is_set():
                raise CancelledError
            if watch:
                watch(playing, hands, balances)
            if steps < terms.hands:
                steps += 1
                progress(len(block) / terms.hands)

        figures = play_sessions(system, shoes, terms, block, step)
        progress(len(block) * (1 - steps / terms.hands))
        return figures

    count = -(-sessions // _SESSIONS_AT_ONCE)
    waiting: deque[tuple[range, Future[Numbers]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        try:
            for number in range(count):
                block = range(number * sessions // count, (number + 1) * sessions // count)
                waiting.append((block, pool.submit(play, block)))
                while len(waiting) > (2 * threads if number < count - 1 else 0):
                    block, figures = waiting.popleft()
                    yield block, figures.result()
        finally:
            abandoned.set()


def _endings(balances: Numbers, terms: Terms) -> Numbers:
    least, greatest = terms.playing_range
    causes = [balances < terms.min_bet, balances < least, balances > greatest]
    return np.select(causes, [Ending.ruined, Ending.stop_loss, Ending.stop_win], Ending.played)
