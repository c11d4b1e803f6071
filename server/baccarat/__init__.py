"""Punto banco: deal, settle, work out the odds, verify a shoe, and try a strategy.

The names in `__all__` are the public API, and every submodule is internal. NumPy and cryptography are
imported only by the functions that need them.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from baccarat import arguments as _arguments
from baccarat.bots import player as _player
from baccarat.bots.player import Played
from baccarat.errors import CheckFailed, InputError
from baccarat.fairness.verdict import Finding, Verdict
from baccarat.rules import bets as _bets
from baccarat.rules.bets import Rules, SettledBet
from baccarat.rules.cards import Card
from baccarat.rules.drawing import Coup
from baccarat.rules.shoe import Deal
from baccarat.rules.shoe import deal_all as _deal_all
from baccarat.strategy import choosing as _choosing
from baccarat.strategy import terms as _terms
from baccarat.strategy.view import View

if TYPE_CHECKING:
    from baccarat.odds.exact import Odds
    from baccarat.odds.simulation import Simulation
    from baccarat.strategy.summary import Backtest

__all__ = [
    "Backtest",
    "Card",
    "CheckFailed",
    "Coup",
    "Deal",
    "Finding",
    "InputError",
    "Odds",
    "Played",
    "Rules",
    "SettledBet",
    "Simulation",
    "Verdict",
    "View",
    "backtest",
    "deal",
    "exact_odds",
    "play",
    "read_cards",
    "settle",
    "simulate",
    "verify",
]

_DEFAULT_RULES = Rules()
_NEEDING_NUMPY = {
    "Odds": "baccarat.odds.exact",
    "Simulation": "baccarat.odds.simulation",
    "Backtest": "baccarat.strategy.summary",
}
_DEFAULT_TERMS = _terms.Terms()


def read_cards(cards: str | Iterable[str | Card]) -> list[Card]:
    """Cards from text such as `"Kh 10♠ 7"`, or from a list with one card in each item."""
    return _arguments.cards(cards)


def deal(cards: str | Iterable[str | Card]) -> Deal:
    """Play `cards` from the first, with no burn, until too few are left to finish a round."""
    return _deal_all(read_cards(cards))


def settle(coup: Coup, stakes: Mapping[str, int], rules: Rules = _DEFAULT_RULES) -> dict[str, SettledBet]:
    """What one player's stakes come to, by spot. Amounts are hundredths of a chip."""
    _arguments.check_rules(rules)
    _arguments.check_coup(coup)
    staked = _arguments.stakes(stakes, coup, rules)
    return {spot: _bets.settle(spot, stake, coup, rules) for spot, stake in staked.items()}


def exact_odds(rules: Rules = _DEFAULT_RULES, without: str | Iterable[str | Card] = ()) -> "Odds":
    """The next round's exact odds and every spot's house edge, with the cards in `without` taken out."""
    from baccarat.odds import exact

    _arguments.check_rules(rules)
    return exact.exact_odds(rules, read_cards(without))


def simulate(shoes: int, *, decks: int = _DEFAULT_RULES.decks, seed: int | None = None) -> "Simulation":
    """Deal shuffled shoes with burn and cut card. A seed repeats a run within one release."""
    from baccarat.odds import simulation

    shoes, decks = _arguments.integer("shoes", shoes), _arguments.integer("decks", decks)
    return simulation.simulate(shoes, decks, None if seed is None else _arguments.integer("seed", seed))


def verify(
    file: str | os.PathLike[str] | bytes, *, key: str | None = None, allow_real: bool = False
) -> Verdict:
    """Audit a shoe from its file's path or bytes. `key` is the server's public key or fingerprint.

    A shoe whose cards a person entered fails unless `allow_real` is True.
    """
    from baccarat.fairness.audit_file import MAX_AUDIT_BYTES
    from baccarat.fairness.verifier import verify_audit
    from baccarat.reading.files import read_file

    _arguments.check_audit_file(file, key, allow_real)
    data = file if isinstance(file, bytes) else read_file(Path(file), MAX_AUDIT_BYTES)
    return verify_audit(data, key, allow_real=allow_real)


def backtest(
    strategy: str | Callable[..., Any],
    *,
    spot: str = _choosing.DEFAULT_SPOT,
    unit: int = _choosing.DEFAULT_UNIT,
    bankroll: int = _DEFAULT_TERMS.bankroll,
    min_bet: int = _DEFAULT_TERMS.min_bet,
    max_bet: int = _DEFAULT_TERMS.max_bet,
    max_side_bet: int | None = None,
    hands: int | None = None,
    sessions: int = _terms.DEFAULT_SESSIONS,
    stop_win: int | None = None,
    stop_loss: int | None = None,
    seed: int | None = None,
    variant: _bets.Variant = _DEFAULT_RULES.variant,
    side_bets: tuple[_bets.SideSpot, ...] = (),
    decks: int = _DEFAULT_RULES.decks,
    cut_card: int = _DEFAULT_RULES.cut_card,
    commission_bp: int = _DEFAULT_RULES.commission_bp,
    tie_pays: int = _DEFAULT_RULES.tie_pays,
    log: _arguments.Paths = (),
    audit: _arguments.Paths = (),
    digits: str = "",
    column: str | None = None,
    csv: str | os.PathLike[str] | None = None,
) -> "Backtest":
    """Play sessions of a strategy, as `baccarat backtest` does. Amounts are hundredths of a chip.

    A strategy that raises, or stakes what a table would refuse, ends the run with an `InputError`.
    """
    from baccarat.strategy import backtests
    from baccarat.strategy.history import read_history

    rules = _arguments.table_rules(Rules(decks, cut_card, variant, commission_bp, tie_pays, side_bets))
    logs, audits = _arguments.paths("log", log), _arguments.paths("audit", audit)
    past = read_history(logs, audits, rules, digits, column) if logs or audits else None
    if hands is None:
        hands = sum(len(shoe.rounds) for shoe in past) if past else _DEFAULT_TERMS.hands
    numbers = _arguments.integers(bankroll=bankroll, min_bet=min_bet, max_bet=max_bet, hands=hands)
    optional = {"max_side_bet": max_side_bet, "stop_win": stop_win, "stop_loss": stop_loss}
    numbers |= _arguments.integers(**{name: value for name, value in optional.items() if value is not None})
    terms = _terms.Terms(rules, **numbers)
    chosen = _choosing.choose(strategy, spot, _arguments.integer("unit", unit))
    sessions = _arguments.integer("sessions", sessions)
    seed = backtests.new_seed() if seed is None else _arguments.integer("seed", seed)
    sheet = None if csv is None else Path(csv)
    with backtests.session_sheet(sheet, terms.bankroll, logs + audits, [strategy]) as write:
        if past:
            run = backtests.run_over_history(chosen, terms, past)
        else:
            run = backtests.run_backtest(chosen, terms, sessions, seed)
        write(run)
    return run.result


async def play(
    url: str,
    strategy: str | Callable[..., Any],
    *,
    spot: str = _choosing.DEFAULT_SPOT,
    unit: int = _choosing.DEFAULT_UNIT,
    name: str = _player.DEFAULT_NAME,
    token: str | None = None,
    rounds: int | None = None,
) -> Played:
    """Play at the link of a table or a tournament, as `baccarat bot` does, and log what it would print.

    It raises `CheckFailed` if the house is caught out, and `InputError` if it cannot go on playing.
    """
    import logging

    from baccarat.bots import playing

    _arguments.check_texts(url=url, name=name, token=token or "")
    chosen = _choosing.choose(strategy, spot, _arguments.integer("unit", unit))
    most_rounds = None if rounds is None else _arguments.integer("rounds", rounds)
    player = _player.Player(chosen, most_rounds, logging.getLogger("baccarat.bot").info)
    return await playing.play(url, player, name, token)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _NEEDING_NUMPY:
            raise AttributeError(f"module 'baccarat' has no attribute {name!r}")
        return getattr(import_module(_NEEDING_NUMPY[name]), name)

    def __dir__() -> list[str]:
        return list(__all__)
