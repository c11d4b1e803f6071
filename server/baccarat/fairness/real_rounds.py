"""Checks the rounds of a shoe of real cards: the drawing, the count of each card and the pays."""

from collections import Counter

from baccarat.fairness.fields import LIST, TEXT, Fields, Form, shown
from baccarat.fairness.rounds import ROUND_FIELDS, check_bets, check_identity, note_early_end
from baccarat.rules.bets import Rules
from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Coup, deal_coup

_CARDS = {str(card): card for card in DECK}
_REAL_ROUND_FIELDS = ROUND_FIELDS - {"seal"}
_VOIDED_FIELDS = frozenset(("id", "cards", "reason"))


def _cards(fewest: int, most: int) -> Form:
    return Form(
        f'a list of {fewest} to {most} cards, such as "TH"',
        lambda codes: (
            type(codes) is list
            and fewest <= len(codes) <= most
            and all(type(code) is str and code in _CARDS for code in codes)
        ),
    )


_HAND, _ENTERED = _cards(2, 3), _cards(0, 6)


def check_real_rounds(head: Fields, rounds: list[object], rules: Rules) -> None:
    ids: set[str] = set()
    seen: Counter[str] = Counter()
    most = rules.decks * len(DECK) // 4
    for number, values in enumerate(rounds, 1):
        if number > most:
            head.fail("cards", "rounds", f"there are {len(rounds)}; {rules.decks} decks deal {most} at most")
            break
        if not isinstance(values, dict):
            head.fail("form", "rounds", f"item {number} is {shown(values)}; it should be an object")
            continue
        round_ = Fields(values, head.record, number)
        check_identity(round_, ids, _REAL_ROUND_FIELDS)
        round_.expect("number", number, "cards", ": rounds count from 1, and none may be missing")
        if (coup := _check_drawing(round_, seen, rules.decks)) is None:
            head.record.skip("payouts")
        else:
            round_.expect("winner", coup.winner, "cards")
            check_bets(round_, coup, rules)
    _check_voided(head, ids)
    if head.values.get("ended") != "closed" and note_early_end(head, f"{len(rounds)} rounds"):
        head.expect("ended", "closed", "ending", ", since only its dealer sees a real shoe's cut card")


def _check_drawing(round_: Fields, seen: Counter[str], decks: int) -> Coup | None:
    hands = {name: round_.take(name, _HAND, "cards") for name in ("player", "banker")}
    if None in hands.values():
        return None
    for name, codes in hands.items():
        for code in codes:
            seen[code] += 1
            if seen[code] > decks:
                round_.fail(
                    "cards", name, f"{shown(code)} has come {seen[code]} times; the decks hold {decks}"
                )
    claimed = Coup(*(tuple(map(Card.from_code, codes)) for codes in hands.values()))
    # The spare cards show where the rules call for one that the file lacks.
    due = deal_coup([*claimed.cards, *DECK[:2]])
    assert due is not None
    if due == claimed:
        return due
    name, cards = ("player", due.player) if len(due.player) != len(claimed.player) else ("banker", due.banker)
    round_.fail(
        "cards", name, f"the file says {shown(hands[name])}; the drawing rules give it {len(cards)} cards"
    )
    return None


def _check_voided(head: Fields, ids: set[str]) -> None:
    voided = head.take("voided", LIST) or ()
    for place, values in enumerate(voided):
        if not isinstance(values, dict):
            head.fail("form", "voided", f"item {place + 1} is {shown(values)}; it should be an object")
            continue
        round_ = Fields(values, head.record, path=f"voided[{place}].")
        round_.check_unknown(_VOIDED_FIELDS)
        round_.take("cards", _ENTERED)
        round_.take("reason", TEXT)
        if (round_id := round_.take("id", TEXT)) in ids:
            round_.fail(
                "form", "id", f"the file says {shown(round_id)}, as for another round; it should be new"
            )
        elif round_id is not None:
            ids.add(round_id)
    if voided:
        head.note("voided", f"{len(voided)} {'round was' if len(voided) == 1 else 'rounds were'} voided.")
