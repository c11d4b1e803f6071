"""The table page says only what is so: offline, in a new tab, translated, and under a double tap."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    EVERY_BET,
    SLOW,
    button,
    expect_balance,
    expect_bets,
    join,
    overflow,
    own_rounds,
    spot,
    tables,
)
from tests.support.pages import assert_accessible, pause_clock, sit_down
from tests.support.process import wait_for

# Chrome's page translation puts a pair of <font> elements in the place of each run of text, as it appears.
# This imitation marks its text with « and », and does not even spare what has `translate="no"`.
TRANSLATE = """() => {
  const translate = () => {
    document.body.normalize();
    for (const element of document.querySelectorAll("body :not(font, svg *)")) {
      for (const text of [...element.childNodes].filter((node) => node instanceof Text && node.data.trim())) {
        const font = document.createElement("font");
        font.appendChild(document.createElement("font")).append(`«${text.data}»`);
        text.replaceWith(font);
      }
    }
  };
  translate();
  setInterval(translate, 50);
}"""


@pytest.fixture(scope="module")
def server(serve_for_module):
    plain = dict.fromkeys(["clear", "translated", "taps"], SLOW)
    return serve_for_module(
        tables(**plain, tab=SLOW | EVERY_BET, high=SLOW | {"min_bet": 2000, "max_bet": 9000})
    )


def deal_without_the_player(server, table):
    friend = server.connect(server.guest(), table)
    while friend.snapshot["crowd"]["seated"] != 1 and friend.until("crowd")["seated"] != 1:
        pass
    friend.send("deal", round=friend.snapshot["round"])
    friend.until("betting_opened", number=2)


def test_a_clear_and_a_chat_line_on_a_dead_socket_are_not_shown_as_done(server, desktop):
    routes, dead = [], []

    def relay(route):
        upstream = route.connect_to_server()
        routes.append((route, upstream))
        route.on_message(lambda text: None if (route, upstream) in dead else upstream.send(text))
        upstream.on_close(lambda *_: None)

    page = desktop()
    page.clock.install()
    page.route_web_socket(re.compile("/ws/"), relay)
    page.goto(f"{server.url}/tables/clear")
    sit_down(page, "Ann")
    button(page, "Banker").click()
    expect_bets(page, banker=5)

    # With its clock stopped, the page cannot give the socket up before the test does.
    pause_clock(page)
    dead.extend(routes)
    button(page, "Clear").click()
    expect_bets(page, "pending", banker=5)
    expect_balance(page, 99_500)
    box, problem = page.get_by_role("textbox", name="Message"), page.locator(".chat-problem")
    box.fill("Anyone there?")
    box.press("Enter")
    page.clock.run_for(2500)
    expect(problem).to_contain_text("has not answered")
    expect(box).to_have_value("Anyone there?")

    dead[-1][1].close()
    # Playwright passes the close on only while it is being called.
    page.evaluate("0")
    deal_without_the_player(server, "clear")
    dead[-1][0].close()
    page.clock.resume()
    expect(page.get_by_text("before your change arrived. Your bet was played: 5 on Banker")).to_be_visible()
    expect(page.get_by_text("Chips returned")).to_have_count(0)
    expect_balance(page, own_rounds(page)[0]["you"]["balance_after"])
    expect(problem).to_contain_text("That was not sent")
    box.press("Enter")
    expect(page.locator(".chat-line p")).to_have_text(["Anyone there?"])
    expect(box).to_have_value("")


def test_a_new_tab_tells_of_the_missed_round_once_and_covers_nothing(server, phone):
    first = join(phone, server.url, table="tab")
    button(first, "Banker").tap()
    expect_bets(first, banker=5)
    device, url = first.context, first.url
    first.close()
    deal_without_the_player(server, "tab")

    page = device.new_page()
    page.goto(url)
    away = page.get_by_text(re.compile("While you were away. 5 on Banker. You "))
    expect(away).to_be_visible()
    assert_accessible(page)

    later = device.new_page()
    later.goto(url)
    expect(spot(later, "banker")).to_be_enabled()
    expect(later.get_by_text("While you were away")).to_have_count(0)
    for width, height in [(320, 568), (568, 320), (1440, 900), (390, 664)]:
        for tab in (later, page):
            tab.set_viewport_size({"width": width, "height": height})
        wait_for(lambda: overflow(page) == overflow(later), f"no added scrolling at {width} by {height}")
        above, notice = page.locator(".commentary").bounding_box(), away.bounding_box()
        assert notice["y"] >= above["y"] + above["height"] - 1
    spot(page, "tie").tap()
    expect(away).to_have_count(0)


def test_a_translated_page_goes_on(server, desktop):
    page = join(desktop, server.url, table="translated")
    page.evaluate(TRANSLATE)
    name = page.locator(".spot[data-spot=tie] .spot-name > font").element_handle()
    timer = page.get_by_role("timer")
    expect(timer).not_to_contain_text(timer.inner_text().strip("«»"))
    expect(timer).to_have_text(re.compile(r"^«\d+»$"))

    for stake in (5, 10):
        spot(page, "tie").click()
        expect(page.locator(".wallet-balance b")).to_have_text(f"«{1000 - stake}»")
        expect(spot(page, "tie").locator(".spot-stake > .spoken")).to_have_text(f"«, your bet {stake} »")
    assert name.evaluate("font => font.isConnected"), "What has not changed keeps its translation"
    page.locator(".dock-deal").click()
    expect(page.locator(".commentary")).to_have_text("«Place your bets»")


def test_a_double_tap_is_one_action(server, phone):
    page = phone()
    page.clock.install()
    page.goto(f"{server.url}/tables/taps")
    sit_down(page, "Ann")
    friend = server.connect(server.guest(), "taps")
    expect(button(page, "Deal")).to_contain_text("0/2")
    page.evaluate("window.inHaste = true")

    def double_tap(control):
        box = control.bounding_box()
        pause_clock(page)
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.clock.resume()

    double_tap(button(page, "Banker"))
    expect_bets(page, banker=10)
    double_tap(button(page, "Deal"))
    friend.until("crowd", asked_deal=1)
    expect(button(page, "Deal")).to_have_attribute("aria-pressed", "true")
    double_tap(button(page, "Deal"))
    expect(button(page, "Deal")).to_have_attribute("aria-pressed", "false")
    double_tap(button(page, "Menu"))
    expect(page.get_by_role("dialog")).to_be_visible()


def test_no_fresh_stack_is_offered_where_it_would_not_meet_the_minimum(server, phone):
    page = join(phone, server.url, table="high")
    expect(page.locator(".dock-broke")).to_contain_text("The minimum of 2,000 is more than a fresh stack")
    expect(button(page, "Take a fresh stack")).to_have_count(0)
    page.locator(".dock-broke").get_by_role("link", name="All tables").tap()
    expect(page).to_have_url(f"{server.url}/")
