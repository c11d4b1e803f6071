"""From a link to the first bet: how many requests it takes, and the socket that a stranger opens early."""

import pytest
from playwright.sync_api import expect

from baccarat.live.visitor import PLAYER_COOKIE
from tests.browser.table import SLOW, expect_bets, spot, tables
from tests.support.host import Host
from tests.support.pages import sit_down

MOST_REQUESTS = 15
MAIN_SCRIPT = "**/assets/index-*.js"


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module(tables(**dict.fromkeys(["en-us", "zh-cn", "main", "early", "den"], SLOW)))


def sockets_of(page):
    opened = []
    page.on("websocket", lambda socket: opened.append(socket))
    return opened


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_the_first_bet_takes_few_requests(server, phone, locale):
    page = phone(locale=locale)
    asked, sockets = [], sockets_of(page)
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(f"{server.url}/tables/{locale.lower()}")
    page.locator(".name-form input").fill("Ann")
    page.keyboard.press("Enter")
    expect(spot(page, "banker")).to_be_enabled()
    expect(page.locator(".house-offer")).to_be_visible()
    expect(page.locator(".spot-pays").first).to_be_visible()
    page.evaluate("document.fonts.ready")
    assert len(sockets) == 2
    assert len(asked) + len(sockets) <= MOST_REQUESTS, asked
    spot(page, "banker").tap()
    expect(spot(page, "banker")).to_have_attribute("data-bet", "accepted")


def hold_the_script(page, url):
    """Return the main script's route, which waits, and the socket that has had its snapshot meanwhile."""
    held, sockets = [], sockets_of(page)
    page.route(MAIN_SCRIPT, lambda route: held.append(route))
    page.goto(url, wait_until="commit")
    page.wait_for_function("() => window.knock?.heard.length", polling=20)
    [route] = held
    return route, sockets


def test_the_page_takes_over_the_early_socket_with_all_that_it_has_heard(server, phone):
    bob = server.connect(server.guest("Bob"), "early")
    page = phone()
    script, sockets = hold_the_script(page, f"{server.url}/tables/early")
    bob.send(type="chat", text="Hello there")
    page.wait_for_function("() => knock.heard.some(({ data }) => data.includes('Hello there'))", polling=20)
    script.continue_()
    page.get_by_role("button", name="Chat").tap()
    expect(page.get_by_text("Hello there")).to_be_visible()
    assert len(sockets) == 1


def test_the_early_socket_has_a_private_tables_key(server, phone):
    key = Host(server).edit("den", private=True)["code"]
    page = phone()
    script, sockets = hold_the_script(page, f"{server.url}/tables/den?from=chat&key={key}")
    script.continue_()
    expect(page.locator(".name-form")).to_be_visible()
    assert len(sockets) == 1


def test_an_early_socket_that_has_closed_is_replaced(server, phone):
    page = phone()
    script, sockets = hold_the_script(page, f"{server.url}/tables/main")
    page.evaluate("knock.socket.close()")
    script.continue_()
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    assert len(sockets) == 2


def test_an_early_script_that_comes_late_opens_no_socket(server, phone):
    page, held = phone(), []
    sockets = sockets_of(page)
    page.route("**/assets/knock-*", lambda route: held.append(route))
    page.goto(f"{server.url}/tables/main", wait_until="domcontentloaded")
    expect(page.locator(".name-form")).to_be_visible()
    held[0].continue_()
    page.wait_for_load_state("load")
    sit_down(page, "Ann")
    assert len(sockets) == 2


def test_a_player_gets_no_early_socket_which_would_wake_the_table_before_they_could_pledge(server):
    cookie = {"cookie": f"{PLAYER_COOKIE}={server.guest('Zoe').token}"}
    assert "/assets/knock-" in server.get("/tables/main").text
    assert "/assets/knock-" not in server.get("/tables/main", headers=cookie).text


def test_a_browser_that_refuses_the_cookie_is_told_and_keeps_its_name(server, phone):
    page = phone(f"{server.url}/tables/main")
    made = server.post("/api/guests", json={"name": "Ann"}).json()
    page.route("**/api/guests", lambda route: route.fulfill(status=201, json=made))
    field = page.locator(".name-form input")
    field.fill("Ann")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("refuses cookies")
    expect(field).to_have_value("Ann")
    page.unroute("**/api/guests")
    sit_down(page, "Ann")
    spot(page, "banker").tap()
    expect_bets(page, banker=5)
