"""The folders in which `scripts/store_release.py` keeps each release's data."""

import pytest

from tests.support.process import ROOT

RELEASES = sorted((ROOT / "tests" / "ops" / "releases").iterdir())

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
