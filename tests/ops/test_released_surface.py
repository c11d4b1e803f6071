"""A program that was written against any release keeps working."""

import copy
import json

import pytest

from tests.ops import surface
from tests.support.example_bot import ExampleBot, close_pledges_after
from tests.support.process import wait_for
from tests.support.releases import RELEASES, each_release
from tests.support.server import LONG_WINDOWS


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": [{"id": "main", "betting_seconds": 600}]})


@pytest.fixture(scope="module")
def today(server):
    return surface.describe(server)


def test_a_checkout_names_its_version_and_has_stored_it(server):
    assert server.get("/api/server").json()["version"] in [release.name for release in RELEASES]


@each_release
def test_nothing_released_is_removed_or_narrowed(release, today):
    assert list(surface.broken(json.loads((release / "surface.json").read_bytes()), today)) == []


@pytest.mark.parametrize(
    ("name", "change", "complaint"),
    [
        ("GET /api/me 200.balance", None, "is gone"),
        ("baccarat serve --port", None, "is gone"),
        ("metric baccarat_sockets", None, "is gone"),
        ("baccarat.Coup.winner", None, "is gone"),
        ("config.tables[].variant", {"may be": ["string=classic"]}, "may no longer be string=ez"),
        ("config.tables[].max_bet", {"maximum": 10}, "has a lower maximum"),
        ("client sends chat.text", {"minLength": 2}, "has a higher minLength"),
        ("client sends chat.text", {"pattern": "^a"}, "has another pattern"),
        ("client sends ping", {"demands": ["type", "at"]}, "now demands at"),
        ("server sends pong", {"always has": ["type"]}, "may now lack now"),
        ("baccarat.settle(rules)", {"position": 3}, "has another position"),
    ],
)
def test_a_break_is_noticed_and_the_reverse_of_a_removal_is_not(today, name, change, complaint):
    changed = copy.deepcopy(today)
    if change is None:
        del changed[name]
        assert list(surface.broken(changed, today)) == []
    else:
        changed[name] |= change
    assert f"{name} {complaint}" in surface.broken(today, changed)


@each_release
def test_its_example_bot_plays_and_audits_a_shoe(release, serve, tmp_path):
    server = serve({"tables": [{"id": "main", **LONG_WINDOWS}]}, paced=True)
    ada = server.guest("Ada")
    token = {"BACCARAT_TOKEN": ada.token}
    with ExampleBot(tmp_path / "bot", release / "bot.py", server.url, "--shoes", 1, env=token) as bot:
        close_pledges_after(server, ada)
        wait_for(lambda: "bet in round" in bot.output, "the bot's bet")
        own = server.connect(ada)
        own.send("new_shoe", shoe=own.snapshot["shoe"])
        own.send("deal", round=own.snapshot["round"])
        assert bot.wait_for_exit() == 0, bot.output
    word = "verified" if release.name == "1.0.0" else "checked"
    assert f"shoe {own.snapshot['shoe']} {word}: 1 rounds, 1 bets, with my seed" in bot.output
