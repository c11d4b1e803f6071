from copy import deepcopy
from functools import reduce
from operator import getitem

import pytest

from baccarat.errors import InputError
from baccarat.fairness.fields import MAX_PROBLEMS
from baccarat.fairness.verifier import verify_audit
from tests.support.audits import VECTORS, as_file, signed_again, vector

AUDIT = vector("audit.json")


def edited(audit, edits):
    for edit in edits:
        action = next(name for name in ("set", "remove", "keep", "copy") if name in edit)
        *way, last = edit[action]
        parent = reduce(getitem, way, audit)
        if action == "set":
            parent[last] = edit["to"]
        elif action == "remove":
            del parent[last]
        elif action == "keep":
            del parent[last][edit["first"] :]
        else:
            parent.insert(edit["before"], deepcopy(parent[last]))
    return audit


def places(findings):
    return [(finding.round, finding.field) for finding in findings]


def paths(value, way=()):
    children = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, child in children:
        yield (*way, key)
        yield from paths(child, (*way, key))


@pytest.mark.parametrize(("name", "rounds"), [("audit.json", 81), ("audit-side-bets.json", 83)])
def test_the_vectors_pass(name, rounds):
    verdict = verify_audit((VECTORS / name).read_bytes())
    assert (verdict.rounds, verdict.problems, verdict.notes) == (rounds, (), ())
    assert set(verdict.checks.values()) == {"passed"}


@pytest.mark.parametrize("case", vector("tampered.json")["cases"], ids=lambda case: case["name"])
def test_a_tampered_file_fails_for_its_own_reason(case):
    audit = edited(vector(case.get("file", "audit.json")), case["edits"])
    sign = case.get("signed_again", True)
    verdict = verify_audit(as_file(signed_again(audit) if sign else audit))
    if case["problem"] is None:
        assert (verdict.problems, len(verdict.notes)) == ((), case["notes"])
        return
    assert not verdict
    assert (case["problem"]["round"], case["problem"]["field"]) in places(verdict.problems)
    if sign and "fraction" not in case["name"]:
        assert verdict.checks["signature"] == "passed"


@pytest.mark.parametrize("stranger", [None, True, -1, "", [[]], {"a": []}], ids=repr)
def test_a_value_of_the_wrong_form_fails_wherever_it_stands(stranger):
    short = AUDIT | {"rounds": AUDIT["rounds"][:1], "ended": "closed"}
    for path in paths(short):
        if path[0] not in ("format", "public_key", "signature"):
            audit = signed_again(edited(deepcopy(short), [{"set": path, "to": stranger}]))
            verdict = verify_audit(as_file(audit))
            assert not verdict.ok, path
            assert verdict.checks["signature"] == "passed"


@pytest.mark.parametrize(
    ("written", "field"),
    [
        ('"returned": 3510.0', "returned"),
        ('"returned": 351e1', "returned"),
        ('"returned": 3510, "tip": [{"chips": 1.0}]', "tip"),
        ('"returned": 3510, "tip": 9007199254740992', "tip"),
        ('"returned": 1e99999999999999999999', "returned"),
    ],
)
def test_a_number_that_languages_read_differently_fails(written, field):
    data = as_file(AUDIT).replace(b'"returned": 3510', written.encode(), 1)
    assert places(verify_audit(data).problems)[0] == (1, field)


def test_a_payout_beyond_the_largest_integer_fails():
    stake = 9 * 10**15
    bet = {"stake": stake, "returned": stake * 39 // 20, "commission": stake // 20}
    audit = deepcopy(AUDIT)
    audit["rounds"][0]["bets"][0] |= bet
    assert (1, "returned") in places(verify_audit(as_file(audit)).problems)


def test_a_dropped_round_is_one_problem():
    audit = signed_again(edited(deepcopy(AUDIT), [{"remove": ["rounds", 4]}]))
    assert places(verify_audit(as_file(audit)).problems) == [(5, "number")]


def test_checks_that_were_not_made_are_not_passed():
    verdict = verify_audit(as_file(signed_again(AUDIT | {"player_seeds": []})))
    assert [verdict.checks[name] for name in ("shuffle", "cards", "payouts")] == [
        "failed",
        "skipped",
        "skipped",
    ]


def test_a_flood_of_problems_is_counted_and_hides_no_other_kind():
    audit = deepcopy(AUDIT)
    for round_ in audit["rounds"]:
        for bet in round_["bets"]:
            bet["returned"] += 1
    verdict = verify_audit(as_file(audit))
    assert places(verdict.problems[MAX_PROBLEMS:]) == [(None, "signature")]
    assert verdict.notes[0].message == "143 more problems are not listed."


def test_a_files_text_cannot_drive_a_terminal():
    audit = deepcopy(AUDIT) | {"\x1b[2J": 0.5}
    audit["rounds"][0]["winner"] = "\x1b[2J\ud800\u202e" * 1000
    problems = verify_audit(as_file(audit)).problems
    assert len(problems) == 3
    assert all(problem.message.isprintable() and len(problem.message) < 300 for problem in problems)


def test_a_known_key():
    genuine, forged = as_file(AUDIT), as_file(signed_again(AUDIT))
    for key in (AUDIT["public_key"], AUDIT["public_key"].upper(), "9de9 f419 b678 fdb8"):
        assert verify_audit(genuine, key).ok
        assert places(verify_audit(forged, key).problems) == [(None, "public_key")]
    for key in ("", "9de9", "z" * 64):
        with pytest.raises(InputError, match="64 hex characters"):
            verify_audit(genuine, key)
