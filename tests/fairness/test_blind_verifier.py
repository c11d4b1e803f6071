from copy import deepcopy

import pytest

from baccarat.fairness.shuffle import digest, hash_pledges
from baccarat.fairness.verifier import verify_audit
from tests.fairness.test_verifier import edited, paths, places
from tests.support.audits import VECTORS, as_file, signed_again, vector

AUDIT = vector("audit-blind.json")
FIRST = AUDIT["rounds"][0]
SEEDS = FIRST["player_seeds"]
OTHER = "f" * 64


def judged(*edits):
    return verify_audit(as_file(signed_again(edited(deepcopy(AUDIT), edits))))


def first(**fields):
    return [{"set": ["rounds", 0, name], "to": value} for name, value in fields.items()]


def pledges_hash(seeds, missing=()):
    return hash_pledges(FIRST["seal"], [*map(digest, seeds), *missing])


def test_the_vector_passes_with_a_note_for_each_unproved_round():
    verdict = verify_audit((VECTORS / "audit-blind.json").read_bytes())
    assert (verdict.ok, verdict.rounds, verdict.shoe) == (True, 85, "blind")
    assert places(verdict.notes) == [(2, "player_seeds"), (5, "missing")]
    assert set(verdict.checks.values()) == {"passed"}


TAMPERED = {
    "a seal": (first(seal=OTHER), (1, "seal")),
    "a card": (first(player=["6D", "9S", "5H"]), (1, "player")),
    "a winner": (first(winner="tie"), (1, "winner")),
    "a bet taken out": ([{"remove": ["rounds", 0, "bets", 0]}], (1, "bets_hash")),
    "a losing stake raised": ([{"set": ["rounds", 0, "bets", 0, "stake"], "to": 9900}], (1, "bets_hash")),
    "a bet given away": ([{"set": ["rounds", 0, "bets", 0, "player_id"], "to": "p9"}], (1, "bets_hash")),
    "an id beyond ASCII": ([{"set": ["rounds", 0, "bets", 0, "player_id"], "to": "pé"}], (1, "player_id")),
    "a payout": ([{"set": ["rounds", 0, "bets", 1, "returned"], "to": 3000}], (1, "returned")),
    "a seed dropped": (first(player_seeds=SEEDS[1:]), (1, "round_pledges_hash")),
    "a seed added after the lock": (first(player_seeds=[*SEEDS, OTHER]), (1, "round_pledges_hash")),
    "a seed called missing": (first(player_seeds=SEEDS[1:], missing=[digest(SEEDS[0])]), (1, "player")),
    "seeds out of order": (first(player_seeds=SEEDS[::-1]), (1, "player_seeds")),
    "a pledge that is both answered and missing": (
        first(missing=[digest(SEEDS[0])], round_pledges_hash=pledges_hash(SEEDS, [digest(SEEDS[0])])),
        (1, "missing"),
    ),
    "a missing pledge twice": (
        first(missing=[OTHER, OTHER], round_pledges_hash=pledges_hash(SEEDS, [OTHER, OTHER])),
        (1, "missing"),
    ),
    "a missing pledge hidden": ([{"set": ["rounds", 4, "missing"], "to": []}], (5, "round_pledges_hash")),
    "a round taken out": ([{"remove": ["rounds", 9]}], (10, "number")),
    "a round after the last hand": ([{"copy": ["rounds", 84], "before": 85}], (None, "rounds")),
    "no last hand": ([{"keep": ["rounds"], "first": 84}], (None, "ended")),
    "no kind of shoe": ([{"remove": ["rules", "shoe"]}], (None, "shoe")),
    "the sealed kind": ([{"set": ["rules", "shoe"], "to": "sealed"}], (None, "shoe")),
}


@pytest.mark.parametrize("name", TAMPERED)
def test_a_tampered_file_fails_in_that_round_alone(name):
    edits, place = TAMPERED[name]
    verdict = judged(*edits)
    assert place in places(verdict.problems)
    assert {problem.round for problem in verdict.problems} == {place[0]}
    assert verdict.checks["signature"] == "passed"


def test_rounds_that_could_not_be_checked_are_not_passed():
    verdict = judged({"remove": ["rounds", 9]})
    assert (verdict.checks["payouts"], verdict.checks["ending"]) == ("skipped", "skipped")


def test_an_early_end_is_only_noted():
    verdict = judged({"keep": ["rounds"], "first": 0}, {"set": ["ended"], "to": "idle"})
    assert (verdict.ok, places(verdict.notes)) == (True, [(None, "ended")])


def test_a_sealed_file_cannot_pass_for_a_blind_one():
    sealed = edited(vector("audit.json"), [{"set": ["rules", "shoe"], "to": "blind"}])
    for format in ("baccarat-audit/1", "baccarat-audit/2"):
        assert not verify_audit(as_file(signed_again(sealed | {"format": format})))


@pytest.mark.parametrize("stranger", [None, True, -1, "", [[]], {"a": []}], ids=repr)
def test_a_value_of_the_wrong_form_fails_wherever_it_stands(stranger):
    short = AUDIT | {"rounds": AUDIT["rounds"][:1], "ended": "closed"}
    for path in paths(short):
        if path[0] not in ("format", "public_key", "signature"):
            audit = signed_again(edited(deepcopy(short), [{"set": path, "to": stranger}]))
            assert not verify_audit(as_file(audit)), path
