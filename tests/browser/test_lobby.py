import pytest
from playwright.sync_api import expect

from tests.browser.party import BRISK, Party
from tests.browser.table import overflow
from tests.support.host import Host
from tests.support.pages import assert_accessible, choose_language


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": [BRISK | {"id": "salon", "name": "The <b>Salon</b>"}]})


def test_with_no_config_there_are_four_tables(serve, phone):
    page = phone(serve("# Nothing is set.").url)
    expect(page.locator(".tile h3")).to_have_text(
        ["Main table", "Speed table", "Squeeze table", "Blind table"]
    )
    expect(page.locator(".tile-traits")).to_have_text(
        [
            "Classic · 15 s to bet",
            "Classic · 8 s to bet",
            "No commission · 15 s to bet · Squeeze · 4 side bets",
            "Blind shoe: not even the host knows the next card · Classic · 15 s to bet",
        ]
    )
    expect(page.get_by_text("Sit down to start a shoe")).to_have_count(4)
    page.set_viewport_size({"width": 320, "height": 568})
    assert overflow(page)[0] == 0
    assert_accessible(page)

    choose_language(page, "繁體中文")
    expect(page.get_by_text("入座即開新靴")).to_have_count(4)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hant")
    choose_language(page, "简体中文")
    expect(page.get_by_text("入座即开新靴")).to_have_count(4)
    assert overflow(page)[0] == 0
    expect(page.locator(".tile h3")).to_have_text(["主桌", "快速桌", "咪牌桌", "盲靴桌"])
    page.locator(".tile-enter").nth(2).tap()
    expect(page.get_by_role("heading", name="咪牌桌")).to_be_visible()


def test_a_tile_follows_its_table(server, desktop):
    page = desktop(server.url)
    expect(page.get_by_role("heading", name="The <b>Salon</b>")).to_be_visible()
    expect(page.locator(".tile-phase")).to_have_text("Ready")
    expect(page.locator(".tile-seated")).to_have_text("No players yet")

    party = Party(server, "Ann", "Bo", table="salon")
    winners = [party.play()["winner"] for _ in range(5)]
    expect(page.locator(".count b")).to_have_text(
        [str(winners.count(side)) for side in ("player", "banker", "tie")]
    )
    expect(page.locator(".road-big .mark-letter")).to_have_text(
        [winner[0].upper() for winner in winners if winner != "tie"]
    )
    expect(page.locator(".tile-phase")).to_have_text("Bets open")
    expect(page.locator(".tile-seated")).to_have_text("2 players")

    page.route("**/api/tables", lambda route: route.abort())
    stale = page.get_by_text("these tables may have moved on")
    expect(stale).to_be_visible()
    expect(page.locator(".tile")).to_be_visible()
    page.unroute("**/api/tables")
    expect(stale).to_be_hidden()


def test_a_wrong_code_stays_in_its_box_and_a_pasted_link_is_followed(server, desktop):
    page = desktop(server.url)
    box = page.get_by_role("textbox", name="Table code")
    box.fill("NOSUCH")
    box.press("Enter")
    expect(page.get_by_text("No table has that code")).to_be_visible()
    expect(box).to_have_value("NOSUCH")
    box.fill(f" {server.url}/j/SALON ")
    box.press("Enter")
    expect(page).to_have_url(f"{server.url}/tables/salon")


def test_a_private_table_opens_from_its_long_link_and_from_its_code_in_full_width(serve, desktop):
    server = serve()
    table = Host(server).do("POST", "/tables", id="den", private=True)
    link = f"{server.url}/tables/{table['id']}?key={table['code']}"
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in table["code"].lower())
    assert server.get(f"/j/{full_width}").headers["location"] == link.removeprefix(server.url)
    page = desktop(server.url)
    box = page.get_by_role("textbox", name="Table code")
    box.fill(f"Join us: {link}")
    box.press("Enter")
    expect(page).to_have_url(link)
