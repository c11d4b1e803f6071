"""Draws a blind shoe's rounds again from their seeds, and compares the file with them."""

from baccarat.fairness.draw import cards_left, draw_coup, hash_bets, round_seed_of
from baccarat.fairness.fields import Fields, ascending_hashes, shown
from baccarat.fairness.rounds import ROUND_FIELDS, check_bets, check_hands, check_identity, note_early_end
from baccarat.fairness.shuffle import digest, hash_pledges
from baccarat.rules.bets import Rules
from baccarat.rules.cards import DECK, Card
from baccarat.rules.drawing import Coup
from baccarat.rules.shoe import is_last_hand

_BLIND_ROUND_FIELDS = ROUND_FIELDS | {"bets_hash", "round_pledges_hash", "player_seeds", "missing"}


def check_blind_rounds(head: Fields, rounds: list[object], server_seed: str, rules: Rules) -> None:
    """A round depends on all the cards before it, so the check stops where those cannot be known."""
    ids: set[str] = set()
    dealt: list[Card] = []
    was_last_hand = in_doubt = False
    for number, values in enumerate(rounds, 1):
        if was_last_hand:
            head.fail("ending", "rounds", f"there is a round {number}; round {number - 1} was the last hand")
            return None
        if not isinstance(values, dict):
            head.fail("form", "rounds", f"item {number} is {shown(values)}; it should be an object")
            return _stop(head, number)
        round_ = Fields(values, head.record, number)
        check_identity(round_, ids, _BLIND_ROUND_FIELDS)
        round_seed = round_seed_of(server_seed, number)
        seal = digest(round_seed)
        numbered = round_.expect("number", number, "cards", ": rounds count from 1, and none may be missing")
        sealed = round_.expect("seal", seal, "shuffle")
        if not (numbered or sealed) or (seeds := _check_seeds(round_, seal)) is None:
            return _stop(head, number)
        coup = draw_coup(round_seed, seeds, cards_left(rules.decks, dealt))
        if not _has_cards(round_, coup):
            # After one round with wrong cards, another may only follow from the first.
            if in_doubt:
                return _stop(head, number)
            in_doubt = True
        check_hands(round_, coup)
        _check_bets_hash(round_, check_bets(round_, coup, rules))
        was_last_hand = is_last_hand(rules.decks * len(DECK) - len(dealt), rules.cut_card)
        dealt += coup.cards
    return _check_ending(head, len(rounds), was_last_hand)


def _stop(head: Fields, number: int) -> None:
    head.record.skip("form", "seeds", "shuffle", "cards", "payouts", "ending")
    head.note("rounds", f"The cards from round {number} on cannot be worked out, so they are not checked.")


def _has_cards(round_: Fields, coup: Coup) -> bool:
    hands = {"player": coup.player, "banker": coup.banker}
    return all(round_.values.get(name) == list(map(str, hand)) for name, hand in hands.items())


def _check_seeds(round_: Fields, seal: str) -> list[str] | None:
    seeds, missing = ascending_hashes(round_, "player_seeds"), ascending_hashes(round_, "missing")
    if seeds is None or missing is None:
        return seeds
    answered = list(map(digest, seeds))
    for pledge in sorted(set(missing).intersection(answered)):
        round_.fail("seeds", "missing", f"{shown(pledge)} is listed, but player_seeds holds its seed")
    pledges_hash = hash_pledges(seal, [*answered, *missing])
    round_.expect("round_pledges_hash", pledges_hash, "seeds", " by the seal, player_seeds and missing")
    if missing:
        round_.note(
            "missing",
            f"{len(missing)} of {len(seeds) + len(missing)} pledges got no seed, "
            f"so the house could have picked among 2^{len(missing)} deals.",
        )
    elif not seeds and round_.values.get("bets"):
        round_.note("player_seeds", "it had bets but no seed, so the house could have known its cards.")
    return seeds


def _check_bets_hash(round_: Fields, bets: list[tuple[str, str, int]] | None) -> None:
    if bets is None:
        return
    if foreign := [player_id for player_id, _, _ in bets if not player_id.isascii()]:
        round_.fail("form", "player_id", f"the file says {shown(foreign[0])}; it should be ASCII")
    else:
        round_.expect("bets_hash", hash_bets(bets), "payouts", " by the round's bets")


def _check_ending(head: Fields, played: int, was_last_hand: bool) -> None:
    if note_early_end(head, f"{played} round{'s' * (played != 1)}") and not was_last_hand:
        complaint = f'the file says "cut_card", but its rounds stop at {played}, before the last hand'
        head.fail("ending", "ended", complaint)
