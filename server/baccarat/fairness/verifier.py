"""Works a shoe out again from its seeds, and believes nothing else that its audit file says."""

import re

from baccarat.errors import InputError
from baccarat.fairness.audit_file import as_audit, read_json
from baccarat.fairness.blind_rounds import check_blind_rounds
from baccarat.fairness.evidence import open_evidence
from baccarat.fairness.fields import (
    HASH,
    LIST,
    OBJECT,
    TEXT,
    Fields,
    Form,
    Record,
    ascending_hashes,
    hexadecimal,
    one_of,
    shown,
    whole,
)
from baccarat.fairness.real_rounds import check_real_rounds
from baccarat.fairness.rounds import check_rounds
from baccarat.fairness.shuffle import SealedShoe, digest, mix_seeds, shuffle
from baccarat.fairness.signing import SEALED_FORMAT, fingerprint, is_signed, signed_form
from baccarat.fairness.verdict import Verdict
from baccarat.reading.text import quoted
from baccarat.rules.bets import (
    COMMISSIONS_BP,
    CUT_CARDS,
    DECKS,
    SIDE_SPOTS,
    TIE_PAYS,
    VARIANTS,
    Rules,
    ShoeKind,
)
from baccarat.rules.shoe import burn_size

_HEAD_FIELDS = frozenset(
    ("format", "shoe", "table", "number", "rules", "commitment", "server_seed", "pledges", "player_seeds")
) | {"seal", "burn", "rounds", "ended", "public_key", "signature"}
# These are the kinds of shoe that the second format holds.
_NAMED_KINDS = ("blind", "real")
_RULE_FORMS = {
    "decks": whole(DECKS[0], DECKS[-1]),
    "cut_card": whole(CUT_CARDS[0], CUT_CARDS[-1]),
    "variant": one_of(VARIANTS),
    "commission_bp": whole(COMMISSIONS_BP[0], COMMISSIONS_BP[-1]),
    "tie_pays": whole(TIE_PAYS[0], TIE_PAYS[-1]),
    "side_bets": Form(
        f"a list, without repeats, drawn from {', '.join(SIDE_SPOTS)}",
        lambda spots: (
            type(spots) is list
            and all(spot in SIDE_SPOTS for spot in spots)
            and len(set(spots)) == len(spots)
        ),
    ),
}


def verify_audit(
    data: bytes, key: str | None = None, shoe_id: str | None = None, *, allow_real: bool = False
) -> Verdict:
    """Check an audit file, or the one inside evidence, and that it is by `key` and for `shoe_id` if given.

    `key` is a public key or its fingerprint. `InputError` means that there was nothing to judge. A shoe
    of real cards proves nothing of its shuffle, so it fails without `allow_real`.
    """
    known_key = None if key is None else _read_key(key)
    record = Record()
    file = read_json(data)
    # A server that is asked for a shoe must give the audit file itself, and never evidence.
    if shoe_id is None:
        file, record.notes = open_evidence(file)
    head = Fields(as_audit(file), record)
    head.check_unknown(_HEAD_FIELDS)
    if head.take("shoe", TEXT) and shoe_id is not None:
        head.expect("shoe", shoe_id, "form", ", the shoe that was asked for")
    head.take("table", TEXT)
    head.take("number", whole(1))
    head.take("ended", TEXT)
    rounds = head.take("rounds", LIST)
    rules = _check_rules(head)
    kind: ShoeKind = "sealed" if head.values["format"] == SEALED_FORMAT else rules.shoe if rules else "blind"
    if kind == "sealed":
        _check_sealed(head, rounds, rules)
    elif kind == "real":
        _check_real(head, rounds, rules, allow_real)
    else:
        _check_blind(head, rounds, rules)
    public_key = _check_signature(head, known_key)
    if record.unlisted:
        head.note("rounds", f"{record.unlisted:,} more problems are not listed.")
    return Verdict(
        len(rounds or ()), tuple(record.problems), tuple(record.notes), record.checks, public_key, kind
    )


def _check_sealed(head: Fields, rounds: list[object] | None, rules: Rules | None) -> None:
    server_seed, player_seeds = _check_commitment(head), _check_seeds(head)
    shoe = None
    if rules is None or server_seed is None or player_seeds is None:
        head.record.skip("shuffle")
    else:
        shoe = _check_shuffle(head, shuffle(server_seed, mix_seeds(player_seeds), rules.decks))
    if rules is None or shoe is None or rounds is None:
        head.record.skip("form", "cards", "payouts", "ending")
    else:
        check_rounds(head, rounds, shoe, rules)


def _check_blind(head: Fields, rounds: list[object] | None, rules: Rules | None) -> None:
    server_seed = _check_commitment(head)
    if rules is None or server_seed is None or rounds is None:
        head.record.skip("form", "seeds", "shuffle", "cards", "payouts", "ending")
    else:
        check_blind_rounds(head, rounds, server_seed, rules)


def _check_real(head: Fields, rounds: list[object] | None, rules: Rules | None, allowed: bool) -> None:
    head.record.skip("commitment", "seeds", "shuffle")
    unproved = "person entered these cards, so nothing is proved of the shuffle"
    if allowed:
        head.note("shoe", f"A {unproved}.")
    else:
        advice = "To check the rest, add --allow-real, or allow_real=True in Python"
        Fields(head.values, head.record, path="rules.").fail("shuffle", "shoe", f"a {unproved}. {advice}")
    if rules is None or rounds is None:
        head.record.skip("form", "cards", "payouts", "ending")
    else:
        check_real_rounds(head, rounds, rules)


def _read_key(key: str) -> str:
    plain = "".join(key.split()).lower()
    if not re.fullmatch("[0-9a-f]{16}|[0-9a-f]{64}", plain):
        raise InputError(f"the key {quoted(key)} is not 64 hex characters, or the 16 of a fingerprint")
    return plain


def _check_rules(head: Fields) -> Rules | None:
    if (values := head.take("rules", OBJECT, "rules")) is None:
        return None
    fields = Fields(values, head.record, path="rules.")
    fields.check_unknown(frozenset(_RULE_FORMS))
    rules = {name: fields.take(name, form, "rules") for name, form in _RULE_FORMS.items()}
    if head.values["format"] != SEALED_FORMAT:
        rules["shoe"] = fields.take("shoe", one_of(_NAMED_KINDS), "rules")
    elif values.get("shoe") in _NAMED_KINDS:
        fields.fail("rules", "shoe", f"the file says {shown(values['shoe'])}; its format is a sealed shoe's")
    if None in rules.values():
        return None
    if rules["variant"] != "classic":
        fields.expect("commission_bp", 0, "rules", " outside classic")
    return Rules(**{**rules, "side_bets": tuple(rules["side_bets"])})


def _check_commitment(head: Fields) -> str | None:
    server_seed: str | None = head.take("server_seed", HASH, "commitment")
    commitment = head.take("commitment", HASH, "commitment")
    if server_seed and commitment and digest(server_seed) != commitment:
        # Both the seed and the commitment are reported, since either may have been changed.
        head.expect("commitment", digest(server_seed), "commitment", ", the hash of server_seed")
        head.fail("commitment", "server_seed", f"{shown(server_seed)} is not the seed that was committed to")
    return server_seed


def _check_seeds(head: Fields) -> list[str] | None:
    pledges, seeds = ascending_hashes(head, "pledges"), ascending_hashes(head, "player_seeds")
    if pledges is None or seeds is None:
        return seeds
    pledged = set(pledges)
    for seed in seeds:
        if digest(seed) not in pledged:
            head.fail(
                "seeds", "player_seeds", f"{shown(seed)} has no pledge; pledges should hold {digest(seed)}"
            )
    if unseeded := len(pledged - set(map(digest, seeds))):
        head.note(
            "pledges",
            f"{unseeded} of {len(pledged)} pledges got no seed, "
            "so it is not proved that nobody steered the order.",
        )
    return seeds


def _check_shuffle(head: Fields, shoe: SealedShoe) -> SealedShoe | None:
    """Return None if neither the seal nor the burn fits, since every round would then differ too."""
    sealed = head.expect("seal", shoe.seals[0], "shuffle", " by the shuffle of these seeds and decks")
    burned = head.expect("burn", list(map(str, shoe.cards[: burn_size(shoe.cards[0])])), "shuffle")
    return shoe if sealed or burned else None


def _check_signature(head: Fields, known_key: str | None) -> str | None:
    public_key: str | None = head.take("public_key", HASH, "signature")
    signature = head.take("signature", hexadecimal(128), "signature")
    if public_key is None or signature is None:
        return public_key
    if known_key not in (None, public_key, fingerprint(public_key).replace(" ", "")):
        said = f"{shown(public_key)} (fingerprint {fingerprint(public_key)})"
        head.fail("signature", "public_key", f"the file says {said}; it should be the key given, {known_key}")
    try:
        message = signed_form(head.values)
    except (TypeError, ValueError):
        head.fail(
            "signature", "signature", "it cannot be checked: a number or a text has no place in the format"
        )
    else:
        if not is_signed(message, public_key, signature):
            head.fail(
                "signature", "signature", "it does not fit: the file was changed, or this key did not sign it"
            )
    return public_key
