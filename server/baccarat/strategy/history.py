"""Rounds that were really played, from score logs and audit files."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn, cast

from baccarat.errors import InputError
from baccarat.fairness.audit_file import MAX_AUDIT_BYTES, as_audit, read_json
from baccarat.fairness.evidence import open_evidence
from baccarat.fairness.verifier import verify_audit
from baccarat.odds.outcomes import outcomes
from baccarat.reading.files import MAX_LIST_BYTES, read_argument
from baccarat.reading.results import read_digit_meanings
from baccarat.reading.score_log import read_score_log
from baccarat.reading.text import decode_list
from baccarat.rules.bets import Rules
from baccarat.rules.cards import Card
from baccarat.rules.drawing import Coup, Winner
from baccarat.strategy.session import Paytable, Round
from baccarat.strategy.view import count_unseen, read_coup, read_rules

# A log does not say where its shoes end, so `coups` holds at most as many rounds as a shoe can have.
LOGGED_ROUNDS_IN_VIEW = 104


@dataclass(frozen=True, slots=True)
class AuditedShoe:
    rules: Rules
    burn: Sequence[Card]
    rounds: Sequence[Coup]


@dataclass(frozen=True, slots=True)
class LoggedShoe:
    """`remarks` tell of what the reader passed over."""

    rules: Rules
    rounds: Sequence[Winner]
    remarks: Sequence[str]


PastShoe = AuditedShoe | LoggedShoe


@dataclass(frozen=True, slots=True)
class LoggedRound:
    """This stands for a `Coup` of which only the winner is known."""

    winner: Winner

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a score log has only each round's winner, so there is no {name}")


class _NoCards(Mapping[str, int]):
    def _refuse(self, *_: object) -> NoReturn:
        raise LookupError("a score log has no cards, so unseen is not known")

    __getitem__ = __iter__ = __len__ = _refuse


def read_history(
    logs: Sequence[str], audits: Sequence[str], rules: Rules, digits: str = "", column: str | None = None
) -> list[PastShoe]:
    """Read files by name. A log is played under `rules`, and an audit file under its own."""
    if logs and audits:
        raise InputError("give score logs or audit files, not both")
    shoes: list[PastShoe] = []
    for name in (*logs, *audits):
        data = read_argument(name, MAX_LIST_BYTES if logs else MAX_AUDIT_BYTES)
        try:
            shoes.append(_read_log(data, rules, digits, column) if logs else _read_audit(data, rules))
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
    if not any(shoe.rounds for shoe in shoes):
        raise InputError(f"there are no rounds in {', '.join((*logs, *audits))}")
    return shoes


def past_rounds(shoes: Sequence[PastShoe], paytable: Paytable) -> Iterator[Round]:
    for shoe in shoes:
        yield from _logged(shoe, paytable) if isinstance(shoe, LoggedShoe) else _audited(shoe, paytable)


def _read_log(data: bytes, rules: Rules, digits: str, column: str | None) -> LoggedShoe:
    log = read_score_log(decode_list(data), read_digit_meanings(digits), column)
    return LoggedShoe(rules, log.winners, log.remarks)


def _read_audit(data: bytes, asked: Rules) -> AuditedShoe:
    if problems := verify_audit(data, allow_real=True).problems:
        raise InputError(f"the file fails its audit: {problems[0].describe()}")
    audit = as_audit(open_evidence(read_json(data))[0])
    rules = read_rules(audit["rules"])
    rules = replace(rules, side_bets=tuple(dict.fromkeys((*rules.side_bets, *asked.side_bets))))
    burn = [Card.from_code(code) for code in audit.get("burn", ())]
    return AuditedShoe(rules, burn, [read_coup(round_) for round_ in audit["rounds"]])


def _audited(shoe: AuditedShoe, paytable: Paytable) -> Iterator[Round]:
    shown = list(shoe.burn)
    for played, coup in enumerate(shoe.rounds):
        unseen = count_unseen(shoe.rules.decks, shown)
        yield shoe.rules, tuple(shoe.rounds[:played]), unseen, paytable.payers(coup, shoe.rules)
        shown += coup.cards


def _logged(shoe: LoggedShoe, paytable: Paytable) -> Iterator[Round]:
    if shoe.rules.side_bets or shoe.rules.variant != "classic":
        needs_cards = shoe.rules.side_bets[0] if shoe.rules.side_bets else f"the variant {shoe.rules.variant}"
        raise InputError(f"a score log has only winners, and {needs_cards} cannot be paid without the cards")
    examples = {coup.winner: coup for coup in outcomes().coups}
    payers = {winner: paytable.payers(coup, shoe.rules) for winner, coup in examples.items()}
    coups: tuple[Coup, ...] = ()
    for winner in shoe.rounds:
        yield shoe.rules, coups, _NoCards(), payers[winner]
        coups = (*coups[1 - LOGGED_ROUNDS_IN_VIEW :], cast(Coup, LoggedRound(winner)))
