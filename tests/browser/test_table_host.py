"""The table page when the host steps in."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    ONE_ROUND,
    SLOW,
    button,
    expect_balance,
    expect_bets,
    join,
    own_rounds,
    spot,
    tables,
)
from tests.support.host import Host
from tests.support.pages import assert_accessible, sit_down


@pytest.fixture(scope="module")
def host(serve_for_module):
    slow = dict.fromkeys(["bans", "locks", "pauses", "hides"], SLOW)
    return Host(serve_for_module(tables(**slow, warns=ONE_ROUND)))


def test_a_muted_player_still_bets_and_a_banned_one_watches(host, phone):
    page = join(phone, host.server.url, table="bans")
    player = "/players/" + page.evaluate("fetch('/api/me').then((answer) => answer.json())")["id"]
    host.do("PATCH", player, muted=True)
    button(page, "Chat").tap()
    expect(page.get_by_role("dialog")).to_contain_text("The host has muted you")
    expect(page.get_by_role("textbox")).to_have_count(0)
    page.keyboard.press("Escape")
    button(page, "Banker").tap()
    expect_bets(page, banker=5)

    host.do("PATCH", player, banned=True)
    expect(page.get_by_text("The host has barred you from playing")).to_be_visible()
    expect(spot(page, "banker")).to_be_disabled()
    expect(page.get_by_role("timer")).to_be_visible()
    button(page, "Chat").tap()
    expect(page.locator(".chat-silent")).to_contain_text("The host has barred you")
    page.keyboard.press("Escape")
    host.do("PATCH", player, banned=False)
    expect_bets(page, banker=5)
    expect_balance(page, 99_500)


def test_a_lock_keeps_out_only_newcomers_until_it_is_lifted(host, phone):
    regular = join(phone, host.server.url, table="locks")
    host.edit("locks", locked=True)
    newcomer = phone(regular.url)
    sit_down(newcomer, "Bob")
    expect(newcomer.get_by_text("locked this table to newcomers")).to_be_visible()
    button(regular, "Tie").tap()
    expect_bets(regular, tie=5)
    host.edit("locks", locked=False)
    button(newcomer, "Player").tap()
    expect_bets(newcomer, player=5)


def test_a_pause_or_a_close_waits_for_the_round_in_play(host, phone):
    page = join(phone, host.server.url, table="pauses")
    for status, warning, said in [
        ("paused", "Pausing after this round", "The host has paused this table"),
        ("closed", "Closing after this round", "This table is closed"),
    ]:
        button(page, "Banker").tap()
        expect_bets(page, banker=5)
        host.edit("pauses", status=status)
        expect(page.get_by_text(warning)).to_be_visible()
        button(page, "Deal").tap()
        expect(page.locator(".commentary")).to_have_text(said)
        expect(page.get_by_role("link", name="See the tables")).to_be_visible()
        expect(spot(page, "banker")).to_be_disabled()
        expect_bets(page)
        expect_balance(page, own_rounds(page)[0]["you"]["balance_after"])
        assert_accessible(page)
        host.edit("pauses", status="open")
    expect(spot(page, "banker")).to_be_enabled()


def test_the_warning_of_a_pause_leaves_a_phones_totals_in_view(host, phone):
    page = join(phone, host.server.url, table="warns")
    button(page, "Banker").tap()
    expect_bets(page, banker=5)
    host.edit("warns", status="paused")
    expect(page.get_by_text("Pausing after this round")).to_be_visible()
    button(page, "Deal").tap()
    expect(page.locator(".table")).to_have_attribute("data-phase", "result")
    expect(page.get_by_text("Pausing after this round")).to_be_hidden()


def test_a_table_made_private_says_so_and_keeps_the_bet_for_the_new_link(host, phone):
    page = join(phone, host.server.url, table="hides")
    button(page, "Player").tap()
    expect_bets(page, player=5)
    code = host.edit("hides", private=True)["code"]
    expect(page.get_by_role("heading", name="This table has a new link")).to_be_visible()
    assert_accessible(page)
    page.goto(f"{page.url}?key={code}")
    expect_bets(page, player=5)
    expect(spot(page, "player")).to_contain_text("pays 1:1")
