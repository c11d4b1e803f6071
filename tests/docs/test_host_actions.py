"""Each action of the host's log has a sentence in the client, and is listed on the console's page."""

from typing import get_args

import pytest

from baccarat.store.host.host_log import Action
from tests.support.process import ROOT


@pytest.mark.parametrize(
    ("file", "form"), [("client/src/locales/en/hostAction.ts", "\n  {}:"), ("docs/console.md", "`{}`")]
)
def test_each_action_is_named(file, form):
    text = (ROOT / file).read_text(encoding="utf-8")
    assert [action for action in get_args(Action) if form.format(action) not in text] == []
