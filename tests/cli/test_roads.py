import json

import pytest

from baccarat.cli.roads import command
from tests.support.audits import vector
from tests.support.server import run_cli


@pytest.mark.parametrize("case", vector("roads.json"), ids=lambda case: case["name"])
def test_the_vectors(case, tmp_path, capsys):
    (tmp_path / "log").write_text(case["results"])
    command(str(tmp_path / "log"), as_json=True)
    assert json.loads(capsys.readouterr().out) == case["roads"]


def test_a_heading_is_reported_beside_the_json():
    done = run_cli("roads", "-", "--json", "--digits", "1=B,2=P", input="Winner\n1\n2\n")
    assert json.loads(done.stdout)["bead_plate"] == [[0, 0, "B"], [0, 1, "P"]]
    assert "line 1 is taken as a heading" in done.stderr


def test_the_drawing_turns_a_long_streak_and_fits_the_terminal():
    drawn = run_cli("roads", "-", input="TTBBBBBBBP" + "BP" * 30, env={"COLUMNS": "30"}).stdout
    rows = drawn.partition("Big Road\n")[2].splitlines()[:6]
    assert [row.split()[:2] for row in rows] == [["B2", "P"], *[["B", "."]] * 4, ["B", "B"]]
    assert {len(row) for row in rows} == {30}
    assert "Banker 37, Player 31, Tie 2" in drawn


@pytest.mark.parametrize("flags", [(), ("--json",)])
@pytest.mark.parametrize(
    ("name", "text", "remark"),
    [("roads", "Round,Winner\n", "no results"), ("roads", "", "no results"), ("deal", "", "no cards")],
)
def test_a_file_with_nothing_in_it_succeeds_and_says_so(name, text, remark, flags):
    done = run_cli(name, "-", *flags, input=text)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (0, f"baccarat: the file has {remark}")
    assert not flags or not any(json.loads(done.stdout).values())
