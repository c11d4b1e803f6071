"""Compares a file's rounds with the shoe that its seeds give: cards, winners, payouts and the end."""

from baccarat.fairness.fields import LIST, MAX_INTEGER, TEXT, Fields, Form, one_of, shown, whole
from baccarat.fairness.shuffle import SealedShoe
from baccarat.rules.bets import CHIP, Rules, pay, settle_at
from baccarat.rules.drawing import Coup
from baccarat.rules.shoe import play_shoe

ROUND_FIELDS = frozenset(("id", "number", "seal", "player", "banker", "winner", "settled_at", "bets"))
_BET_FIELDS = frozenset(("player_id", "spot", "stake", "returned", "commission"))
_TIME = whole(0)
_STAKE = Form(
    f"whole chips: a multiple of {CHIP} from {CHIP} up to 2^53 - 1",
    lambda value: type(value) is int and 0 < value <= MAX_INTEGER and value % CHIP == 0,
)
_ENDINGS = {
    "closed": "the host ended it, or play at a tournament's table was over",
    "requested": "everyone seated asked for a new shoe",
    "idle": "nobody came to the table",
    "restored": "the server was restored from a backup, so later rounds may be lost",
}


def check_rounds(head: Fields, rounds: list[object], shoe: SealedShoe, rules: Rules) -> None:
    dealt = list(play_shoe(shoe.cards, rules.cut_card))
    numbers_by_seal = {shoe.seals[position]: number for number, (position, _) in enumerate(dealt, 1)}
    ids: set[str] = set()
    number = 0
    for place, values in enumerate(rounds, 1):
        number += 1
        if not isinstance(values, dict):
            head.fail("form", "rounds", f"item {place} is {shown(values)}; it should be an object")
            continue
        round_ = Fields(values, head.record, number)
        claimed, seal = values.get("number"), values.get("seal")
        elsewhere = isinstance(seal, str) and numbers_by_seal.get(seal, number) == claimed != number
        if elsewhere:
            # The count goes on from a misplaced round, so that the rounds after it are not reported too.
            round_.expect("number", number, "cards", ": a round is missing, repeated or out of order")
            round_.round = number = numbers_by_seal[values["seal"]]
        elif number > len(dealt):
            head.fail("ending", "rounds", f"there is a round {number}; round {len(dealt)} was the last hand")
            break
        else:
            round_.expect("number", number, "cards")
        position, coup = dealt[number - 1]
        check_identity(round_, ids, ROUND_FIELDS)
        round_.expect("seal", shoe.seals[position], "cards")
        check_hands(round_, coup)
        check_bets(round_, coup, rules)
        if place > 2 * len(dealt):
            head.fail("ending", "rounds", f"there are {len(rounds)}; the shoe has only {len(dealt)}")
            break
    _check_ending(head, number, len(dealt))


def check_identity(round_: Fields, ids: set[str], known: frozenset[str]) -> None:
    round_.check_unknown(known)
    round_.take("settled_at", _TIME)
    if (round_id := round_.take("id", TEXT)) in ids:
        round_.fail(
            "form", "id", f"the file says {shown(round_id)}, as for an earlier round; it should be new"
        )
    elif round_id is not None:
        ids.add(round_id)


def check_hands(round_: Fields, coup: Coup) -> None:
    round_.expect("player", list(map(str, coup.player)), "cards")
    round_.expect("banker", list(map(str, coup.banker)), "cards")
    round_.expect("winner", coup.winner, "cards")


def check_bets(round_: Fields, coup: Coup, rules: Rules) -> list[tuple[str, str, int]] | None:
    """Return each bet's player, spot and stake, or None if any cannot be read."""
    pays = {spot: pay(spot, coup, rules) for spot in rules.spots}
    open_spot = one_of(pays.keys())
    seen = set()
    listed, read = round_.take("bets", LIST), []
    for place, values in enumerate(listed or ()):
        if not isinstance(values, dict):
            round_.fail("form", "bets", f"item {place + 1} is {shown(values)}; it should be an object")
            continue
        bet = Fields(values, round_.record, round_.round, f"bets[{place}].")
        bet.check_unknown(_BET_FIELDS)
        player_id = bet.take("player_id", TEXT)
        spot = bet.take("spot", open_spot, "payouts")
        stake = bet.take("stake", _STAKE, "payouts")
        if player_id is None or spot is None or stake is None:
            bet.record.skip("payouts")
            continue
        if (player_id, spot) in seen:
            round_.fail("payouts", "bets", f"{shown(player_id)} is listed twice on {spot}; it should be once")
        seen.add((player_id, spot))
        read.append((player_id, spot, stake))
        due = settle_at(spot, stake, pays[spot])
        reason = f" for a stake of {stake} on {spot}"
        if bet.expect("returned", due.returned, "payouts", reason) and due.returned > MAX_INTEGER:
            bet.take("returned", whole(0))
        bet.expect("commission", due.commission, "payouts", reason)
    return read if listed is not None and len(read) == len(listed) else None


def note_early_end(head: Fields, played: str) -> bool:
    """Note a shoe that ended early, after `played`. Return whether it claims to have reached the cut card."""
    ended = head.values.get("ended")
    if not TEXT.fits(ended):
        head.record.skip("ending")
    elif ended != "cut_card":
        cause = _ENDINGS.get(str(ended), "a reason that this version does not know")
        head.note("ended", f"The shoe ended early, after {played}, as {shown(ended)}: {cause}.")
    return ended == "cut_card"


def _check_ending(head: Fields, played: int, last_hand: int) -> None:
    if note_early_end(head, f"{played} of its {last_hand} rounds") and played < last_hand:
        head.fail(
            "ending",
            "ended",
            f'the file says "cut_card", but its rounds stop at {played}; the last hand is round {last_hand}',
        )
