import json
from pathlib import Path

from tests.support.server import run_cli


def test_rounds_and_an_unfinished_hand_as_json():
    done = run_cli("deal", "-", "--json", input="2 K 3 4 K\n9♠ 10h k 0\n2 2 2 2")
    assert json.loads(done.stdout) == {
        "rounds": [
            {
                "player": ["2", "3", "K"],
                "banker": ["K", "4"],
                "player_total": 5,
                "banker_total": 4,
                "winner": "player",
            },
            {
                "player": ["9S", "K"],
                "banker": ["TH", "T"],
                "player_total": 9,
                "banker_total": 0,
                "winner": "player",
            },
        ],
        "left": ["2", "2", "2", "2"],
    }


def test_the_manuals_example():
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")
    told = run_cli("deal", "-", input="2 K 3 3 K 9").stdout.strip()
    assert f'$ echo "2 K 3 3 K 9" | baccarat deal -\n{told}\n```' in page


def test_a_natural_a_stand_and_a_tie_are_explained():
    told = run_cli("deal", "-", input="8 K K K  6 5 K K A  7").stdout
    assert "Player has a natural 8: nobody draws." in told
    assert "Banker has 5 and Player stood: Banker draws A, which makes 6.\n  A tie at 6." in told
    assert told.endswith("to finish a round: 7\n")


def test_bad_input_exits_with_2_and_prints_no_rounds(tmp_path):
    (tmp_path / "cards.txt").write_text("8 8 K K\nZ")
    for name, cause in (("cards.txt", "line 2: 'Z'"), ("missing.txt", "cannot read"), ("", "cannot read")):
        done = run_cli("deal", tmp_path / name, "--json")
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr
