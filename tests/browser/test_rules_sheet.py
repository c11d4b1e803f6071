import re

import pytest
from playwright.sync_api import expect

from baccarat.rules.bets import SIDE_SPOTS
from tests.support.pages import assert_accessible

TABLE = {
    "id": "salon",
    "name": "The <b>Salon</b>",
    "decks": 6,
    "variant": "no_commission",
    "tie_pays": 9,
    "side_bets": list(SIDE_SPOTS),
    "min_bet": 5,
    "max_bet": 2000,
}


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": [TABLE]})


def test_the_sheet_is_the_tables_own_and_follows_its_shoe(server, phone):
    page = phone(f"{server.url}/tables/salon/rules")
    expect(page.get_by_role("heading", name="Rules of The <b>Salon</b>")).to_be_visible()
    expect(page.get_by_role("definition")).to_contain_text(["No commission", "6", "5–2,000 chips"])
    banker = page.locator(".sheet-bets tbody tr").nth(1)
    pays = ["1 to 1", "With a total of 6: 1 to 2", "Tie: stake returned"]
    expect(banker.get_by_role("listitem")).to_have_text(pays)
    expect(banker).to_contain_text("1.45%")
    expect(page.get_by_text("No shoe is in play")).to_be_visible()

    server.connect(server.guest(), "salon")
    expect(page.get_by_role("row", name=re.compile(r"The \d+ unseen cards"))).to_be_visible()
    expect(page.get_by_role("columnheader", name="Edge now")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(page)


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_the_fullest_sheet_prints_on_one_page(server, desktop, locale):
    page = desktop(f"{server.url}/tables/salon/rules", locale=locale)
    expect(page.locator(".sheet-bets tbody tr")).to_have_count(12)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_an_unknown_table_has_no_sheet(server, desktop):
    page = desktop(f"{server.url}/tables/nowhere/rules")
    expect(page.get_by_role("link", name="See the tables")).to_be_visible()
