"""One session of any strategy, a hand at a time."""

from collections import Counter
from collections.abc import Iterable, Mapping

from baccarat.rules.bets import Pay, Rules, SettledBet, Spot, pay, settle_at
from baccarat.rules.drawing import Coup
from baccarat.strategy import faults
from baccarat.strategy.choosing import Chosen, Own
from baccarat.strategy.stakes import check_stakes
from baccarat.strategy.terms import Ending, Row, Terms
from baccarat.strategy.view import Strategy, View

_STAKES_REMEMBERED = 2048


class Payer:
    """One pay of one spot. `settled` holds stakes that have passed the checks, and what they came to."""

    __slots__ = ("pay", "settled", "spot", "wagered")

    def __init__(self, spot: Spot, paid: Pay) -> None:
        self.spot, self.pay = spot, paid
        self.settled: dict[int, SettledBet] = {}
        self.wagered = 0

    def settle(self, stake: int) -> None:
        if len(self.settled) >= _STAKES_REMEMBERED:
            self.settled.clear()
        self.settled[stake] = settle_at(self.spot, stake, self.pay)


class Paytable:
    """The payers of one run. Rounds that pay a spot alike share one."""

    def __init__(self) -> None:
        self._payers: dict[tuple[Rules, Spot, Pay], Payer] = {}

    def payers(self, coup: Coup, rules: Rules) -> dict[str, Payer]:
        pays = {spot: pay(spot, coup, rules) for spot in rules.spots}
        return {
            spot: self._payers.setdefault((rules, spot, paid), Payer(spot, paid))
            for spot, paid in pays.items()
        }

    def wagers(self) -> list[tuple[Rules, Spot, int]]:
        wagered: Counter[tuple[Rules, Spot]] = Counter()
        for (rules, spot, _), payer in self._payers.items():
            wagered[rules, spot] += payer.wagered
        return [(rules, spot, amount) for (rules, spot), amount in wagered.items() if amount]


# A round is a View's `rules`, `coups` and `unseen` from before it, and then its payers by spot.
Round = tuple[Rules, tuple[Coup, ...], Mapping[str, int] | bytes, dict[str, Payer]]


def start_session(chosen: Chosen, when: str) -> Strategy:
    try:
        return chosen.start()
    except (Exception, SystemExit) as error:
        raise faults.raised(
            when, chosen.source if isinstance(chosen, Own) else chosen.start, error
        ) from error


def play_session(chosen: Chosen, rounds: Iterable[Round], terms: Terms, number: int) -> Row:
    """Play session `number`. A strategy that raises or stakes wrongly ends the run with an `InputError`."""
    strategy = start_session(chosen, f"session {number}, before hand 1")
    min_bet, max_bet, max_side_bet, most_hands = terms.min_bet, terms.max_bet, terms.side_maximum, terms.hands
    least, greatest = terms.playing_range
    balance = peak = terms.bankroll
    hands = wagered = deepest_fall = 0
    last: dict[str, SettledBet] = {}

    def checked(answer: object) -> dict[str, int]:
        # The strategy may have changed its View, so the checks get a new one.
        honest = View(balance, min_bet, max_bet, max_side_bet, rules, coups, unseen, view.last)
        try:
            return check_stakes(answer, honest)
        except faults.BadStakes as cause:
            raise faults.refused(f"session {number}, hand {hands}", strategy, honest, answer, cause) from None

    for rules, coups, unseen, payers in rounds:
        view = View(balance, min_bet, max_bet, max_side_bet, rules, coups, unseen, last)
        try:
            answer = strategy(view)
        except (Exception, SystemExit) as error:
            raise faults.raised(f"session {number}, hand {hands + 1}", strategy, error) from error
        if answer is None:
            return Row(hands, wagered, balance, deepest_fall, Ending.left)
        hands += 1
        if type(answer) is not dict:
            answer = checked(answer)
        last = {}
        staked = returned = 0
        for spot, stake in answer.items():
            # A stake that a payer has settled before has passed the checks, so most hands skip them.
            if type(stake) is not int or spot not in payers or stake not in (payer := payers[spot]).settled:
                if (type(stake) is int and not stake) or not (stake := checked(answer).get(spot, 0)):
                    continue
                (payer := payers[spot]).settle(stake)
            bet = last[spot] = payer.settled[stake]
            payer.wagered += stake
            staked += stake
            returned += bet.returned
        if staked > balance:
            checked(answer)
        wagered += staked
        balance += returned - staked
        if balance > peak:
            peak = balance
        elif peak - balance > deepest_fall:
            deepest_fall = peak - balance
        if hands == most_hands or not least <= balance <= greatest:
            break
    return Row(hands, wagered, balance, deepest_fall, ending_of(balance, terms))


def ending_of(balance: int, terms: Terms) -> Ending:
    """Return why a session with this last balance ended, unless its strategy chose to leave."""
    least, greatest = terms.playing_range
    if balance < terms.min_bet:
        return Ending.ruined
    return Ending.stop_loss if balance < least else Ending.stop_win if balance > greatest else Ending.played
