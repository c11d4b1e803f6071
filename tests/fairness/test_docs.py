import re
import subprocess
from pathlib import Path

from tests.support.audits import vector
from tests.support.process import find_program

PAGE = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")


def run_example(place):
    """Run the page's script at `place`, and return the output that the page rightly gives for it."""
    find_program("sha256sum", debian="coreutils", brew="coreutils")
    find_program("openssl", debian="openssl", brew="openssl")
    script, shown = re.findall(r"```bash\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)[place]
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout == shown
    return shown


def test_the_blind_example_prints_what_the_page_and_the_file_say():
    first = vector("audit-blind.json")["rounds"][0]
    cards = [card for pair in zip(first["player"], first["banker"], strict=True) for card in pair]
    hashes = ["seal", first["seal"], "bets", first["bets_hash"], "pledges", first["round_pledges_hash"]]
    assert run_example(1).split() == [*hashes, "cards", *cards]


def test_the_worked_example_prints_what_the_page_and_the_file_say():
    audit, shown = vector("audit.json"), run_example(0)
    for value in (audit["commitment"], *audit["pledges"], audit["seal"], audit["rounds"][0]["seal"]):
        assert value in shown
    assert " ".join(audit["burn"]) in shown
