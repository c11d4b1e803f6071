"""The file of a shoe whose cards a person entered. The browser's verifier is held to the same changes."""

import pytest

import baccarat
from tests.support.audits import VECTORS, as_file, signed_again, vector
from tests.support.server import run_cli

FILE = VECTORS / "audit-real.json"


def test_it_passes_only_where_real_cards_are_allowed():
    refused, allowed = baccarat.verify(FILE), baccarat.verify(FILE, allow_real=True)
    assert [problem.field for problem in refused.problems] == ["shoe"]
    assert (allowed.ok, allowed.shoe, allowed.checks["shuffle"]) == (True, "real", "skipped")
    assert [note.field for note in allowed.notes] == ["shoe", "voided"]
    failed, passed = run_cli("audit", FILE), run_cli("audit", FILE, "--allow-real")
    assert (failed.returncode, passed.returncode) == (1, 0)
    assert "--allow-real" in failed.stdout
    assert "A person entered them." in passed.stdout


@pytest.mark.parametrize("case", vector("tampered-real.json"), ids=lambda case: case["name"])
def test_a_change_is_found_though_the_file_is_signed_again(case):
    audit = parent = vector("audit-real.json")
    *path, last = case["path"]
    for step in path:
        parent = parent[step]
    parent[last] = case["value"]
    problems = baccarat.verify(as_file(signed_again(audit)), allow_real=True).problems
    assert (case["round"], case["field"]) in [(problem.round, problem.field) for problem in problems]


def test_a_sealed_shoes_file_cannot_pass_as_real():
    audit = vector("audit.json")
    audit["rules"]["shoe"] = "real"
    assert not baccarat.verify(as_file(signed_again(audit)), allow_real=True)
