"""The table page when the clock, the network, the server or the address is wrong."""

import contextlib
import re
import sqlite3

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    SLOW,
    button,
    expect_balance,
    expect_bets,
    join,
    own_rounds,
    spot,
    tables,
    written,
)
from tests.support.pages import assert_accessible, pause_clock, sit_down


@pytest.fixture(scope="module")
def server(serve_for_module):
    plain = dict.fromkeys(["clock", "dead", "away", "tabs", "other", "stall"], SLOW)
    return serve_for_module(tables(**plain, late=SLOW | {"card_seconds": 10}))


def test_the_countdown_ignores_the_devices_clock(server, phone):
    page = phone()
    page.clock.install(time=0)
    page.goto(f"{server.url}/tables/clock")
    sit_down(page, "Ann")
    timer = page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^1[01]\d$"))
    page.clock.set_system_time("2099-01-01")
    shown = int(timer.inner_text())
    snapshot = server.connect(table="clock").snapshot
    true = (snapshot["closes_at"] - snapshot["now"]) / 1000
    assert true <= shown <= 120
    expect(timer).to_have_text(re.compile(rf"^({'|'.join(str(int(true) - late) for late in range(1, 20))})$"))


def test_a_dead_socket_is_noticed_and_its_bet_is_sent_again(server, phone):
    page = phone()
    page.clock.install()
    page.goto(f"{server.url}/tables/dead")
    sit_down(page, "Ann")
    button(page, "Player").tap()
    expect_bets(page, player=5)

    server.freeze()
    button(page, "Player").tap()
    expect_bets(page, "pending", player=10)
    pause_clock(page)
    page.clock.run_for(14_000)
    expect(page.get_by_text("Reconnecting… Your bet is sent")).to_be_visible()
    page.clock.resume()
    assert_accessible(page)

    server.restart()
    expect_bets(page, player=10)
    expect_balance(page, 99_000)


def test_a_phone_that_was_away_is_told_what_became_of_its_bet(server, phone):
    page = join(phone, server.url, table="away")
    button(page, "Banker").tap()
    expect_bets(page, banker=5)
    page.reload()
    expect(page.get_by_text("Your bet stands: 5 on Banker")).to_be_visible()

    page.goto("about:blank")
    friend = server.connect(server.guest(), "away")
    while friend.snapshot["crowd"]["seated"] != 1 and friend.until("crowd")["seated"] != 1:
        pass
    friend.send("deal", round=friend.snapshot["round"])
    friend.until("betting_opened", number=2)
    page.goto(f"{server.url}/tables/away")
    expect(page.get_by_text(re.compile("While you were away. 5 on Banker. You "))).to_be_visible()
    result = own_rounds(page)[0]["you"]
    expect_balance(page, result["balance_after"])
    expect(page.locator(".wallet-net b")).to_have_text(written(result["net"], signed=True))


def test_a_bet_that_arrives_after_the_close_comes_back_with_its_reason(server, phone):
    late = []

    def delay_bets(route):
        upstream = route.connect_to_server()
        route.on_message(
            lambda text: late.append((upstream, text)) if '"bet"' in text else upstream.send(text)
        )

    page = phone()
    page.route_web_socket(re.compile("/ws/"), delay_bets)
    page.goto(f"{server.url}/tables/late")
    sit_down(page, "Ann")
    button(page, "Tie").tap()
    expect_bets(page, "pending", tie=5)
    expect_balance(page, 99_500)

    other_tab = page.context.new_page()
    other_tab.goto(page.url)
    button(other_tab, "Deal").tap()
    expect(spot(page, "tie")).to_be_disabled()
    [(upstream, bet)] = late
    upstream.send(bet)
    expect(page.get_by_text("Chips returned: betting had closed")).to_be_visible()
    expect_bets(page)
    expect_balance(page, 100_000)


def test_two_tabs_share_one_bet_and_one_balance(server, desktop):
    first = join(desktop, server.url, table="tabs")
    second, elsewhere = first.context.new_page(), first.context.new_page()
    second.goto(first.url)
    elsewhere.goto(f"{server.url}/tables/other")
    button(first, "Player").click()
    expect_bets(second, player=5)
    button(second, "Banker").click()
    button(elsewhere, "Tie").click()
    expect_bets(first, player=5, banker=5)
    for tab in (first, second, elsewhere):
        expect_balance(tab, 98_500)


def test_a_bet_waits_for_the_database(server, phone):
    page = join(phone, server.url, table="stall")
    with contextlib.closing(sqlite3.connect(server.folder / "table.db", timeout=30)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        button(page, "Banker").tap()
        expect(page.get_by_text("waiting for its database")).to_be_visible()
        expect_bets(page, "pending", banker=5)
    expect_bets(page, banker=5)
    expect(page.get_by_text("waiting for its database")).to_be_hidden()


def test_an_unknown_table_says_so(server, phone):
    page = phone(f"{server.url}/tables/nowhere")
    expect(page.get_by_role("heading", name="Nothing here")).to_be_visible()
    assert_accessible(page)
