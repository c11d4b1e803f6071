"""Playing at the table page. Its windows are long, so that only the Deal button moves a round on."""

import re

from playwright.sync_api import expect

from baccarat.rules.bets import SIDE_SPOTS
from tests.support.pages import sit_down

SLOW = {"id": "main", "betting_seconds": 120, "result_seconds": 0.3, "shuffle_seconds": 0.6}
ONE_ROUND = SLOW | {"result_seconds": 60}
EVERY_BET = {"side_bets": list(SIDE_SPOTS), "max_side_bet": 20}


def tables(**settings):
    """A config with a table for each test, since one server for a module is quicker than one for a test."""
    return {"tables": [table | {"id": id} for id, table in settings.items()]}


def button(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name}"))


def spot(page, name):
    return page.locator(f".spot[data-spot={name}]")


def join(device, address, name="Ann", table="main", motion="reduce"):
    """A page on a new device, seated while bets are open. Motion is costly to draw without a GPU."""
    page = device(f"{address}/tables/{table}", reduced_motion=motion)
    sit_down(page, name)
    expect(spot(page, "banker")).to_be_enabled()
    return page


def expect_bets(page, state="accepted", **stakes):
    """These stakes, in chips, are all that the player has on the felt."""
    for name, stake in stakes.items():
        expect(spot(page, name)).to_contain_text(re.compile(rf"your bet {stake}\b"))
        expect(spot(page, name)).to_have_attribute("data-bet", state)
    expect(page.locator(".spot[data-bet]")).to_have_count(len(stakes))


def expect_balance(page, hundredths):
    expect(page.locator(".wallet-balance b")).to_have_text(written(hundredths))


def written(hundredths, signed=False):
    text = f"{hundredths / 100:{'+' if signed and hundredths else ''},.2f}"
    return text.removesuffix(".00").replace("-", "−")


def cards_shown(page, hand):
    cards = page.locator(f".hand-{hand} [data-card]")
    return cards.evaluate_all("cards => cards.map((card) => card.dataset.card)")


def own_rounds(page):
    """The player's settled rounds as the server has them, newest first."""
    return page.evaluate("fetch('/api/me/rounds').then((answer) => answer.json())")["items"]


def overflow(page):
    """How far the page scrolls, across and down."""
    return page.evaluate(
        "({ scrollWidth, scrollHeight, clientWidth, clientHeight } = document.documentElement,"
        " [scrollWidth - clientWidth, scrollHeight - clientHeight])"
    )
