import json

import pytest

from baccarat.errors import InputError
from baccarat.fairness.verifier import verify_audit
from tests.support.audits import VECTORS
from tests.support.server import run_cli

FILE = (VECTORS / "audit.json").read_text(encoding="utf-8")
SEEN = {"code": "changed", "round": 3, "field": "seal", "says": "ab", "should": "cd"}


def evidence(audit_file=FILE, findings=(SEEN,)):
    fields = {"format": "baccarat-evidence/1", "findings": findings, "audit_file": audit_file}
    return json.dumps(fields, indent=2).encode()


def test_the_command_audits_the_file_inside_and_lists_the_findings_as_unchecked(tmp_path):
    (tmp_path / "evidence.json").write_bytes(evidence().decode().encode("utf-16"))
    done = run_cli("audit", tmp_path / "evidence.json")
    assert done.returncode == 0
    assert "passes its audit: 81 rounds" in done.stdout
    assert "round 3, Unchecked, from the browser" in done.stdout
    assert 'code "changed", field "seal", says "ab", should "cd"' in done.stdout


def test_a_changed_file_inside_fails():
    verdict = verify_audit(evidence(FILE.replace('"main"', '"side"')))
    assert [problem.field for problem in verdict.problems] == ["signature"]


@pytest.mark.parametrize(
    ("inside", "cause"),
    [
        (None, "has no audit file.*\n.*round 3, Unchecked"),
        (FILE[:500], "in the evidence's audit_file, the file is cut short"),
        ('"\ud800"', "in the evidence's audit_file, the file is not UTF-8"),
        (evidence().decode(), "its format is 'baccarat-evidence/1'"),
    ],
    ids=["missing", "cut", "surrogate", "nested"],
)
def test_evidence_without_a_readable_file_is_refused(inside, cause):
    with pytest.raises(InputError, match=cause):
        verify_audit(evidence(inside))


def test_findings_are_bounded_and_safe_to_print():
    odd = {"code": "\x1b[2J" * 999, "round": True, "says": [1], "should": 1.5}
    notes = verify_audit(evidence(findings=[7, *[odd] * 60])).notes
    assert len(notes) == 51
    assert "10 more" in notes[-1].message
    assert all(
        note.round is None and note.message.isprintable() and len(note.message) < 300 for note in notes
    )
    assert verify_audit(evidence(findings="none")).notes == ()


def test_a_server_cannot_give_out_evidence_as_a_shoes_file():
    with pytest.raises(InputError, match="not an audit file"):
        verify_audit(evidence(), shoe_id=json.loads(FILE)["shoe"])
