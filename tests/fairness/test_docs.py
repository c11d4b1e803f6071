import re
import subprocess
from pathlib import Path

from tests.support.audits import vector
from tests.support.process import find_program

PAGE = (Path(__file__).parents[2] / "docs" / "fairness.md").read_text(encoding="utf-8")


def test_the_worked_example_prints_what_the_page_and_the_file_say():
    find_program("sha256sum", debian="coreutils", brew="coreutils")
    find_program("openssl", debian="openssl", brew="openssl")
    script, shown = re.search(r"```bash\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL).groups()
    assert subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True).stdout == shown
    audit = vector("audit.json")
    for value in (audit["commitment"], *audit["pledges"], audit["seal"], audit["rounds"][0]["seal"]):
        assert value in shown
    assert " ".join(audit["burn"]) in shown
