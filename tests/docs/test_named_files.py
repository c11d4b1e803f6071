"""The pages that guide a contributor name only files, and names in them, that exist."""

import re

import pytest

from tests.support.process import ROOT

PACKAGE = ROOT / "server" / "baccarat"
PATH = r"[\w./-]+(?:/|\.(?:py|tsx?|css|json|toml))"


def missing(text):
    def find(path):
        """A path begins at the top or in the package. A bare file name may be anywhere in the package."""
        places = [ROOT / path, PACKAGE / path] if "/" in path else [ROOT / path, *PACKAGE.rglob(path)]
        return next((place for place in places if place.exists()), None)

    lost = [path for path in re.findall(rf"`({PATH})`", text) if not find(path)]
    for name, path in re.findall(rf"`(\w+)`\s+in\s+`({PATH})`", text):
        if (file := find(path)) and not re.search(rf"\b{name}\b", file.read_text(encoding="utf-8")):
            lost.append(f"{name} in {path}")
    return lost


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/tour.md", "docs/architecture.md"])
def test_what_a_page_names_exists(page):
    assert missing((ROOT / page).read_text(encoding="utf-8")) == []


def test_a_wrong_file_or_name_is_noticed():
    text = "`rules/gone.py`, `nowhere/`, `pay` in `rules/bets.py` and `shuffle` in\n`rules/bets.py`"
    assert missing(text) == ["rules/gone.py", "nowhere/", "shuffle in rules/bets.py"]
