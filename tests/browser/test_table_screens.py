"""The table page at each size, in each language, and what it weighs."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import EVERY_BET, ONE_ROUND, SLOW, button, join, overflow, spot
from tests.support.pages import assert_accessible
from tools.client_build import STATIC

SIZES = {
    "phone": (390, 664),
    "narrow phone": (320, 640),
    "phone on its side": (667, 375),
    "laptop at 200%": (683, 384),
    "tablet": (820, 1100),
    "small laptop": (1024, 640),
    "laptop": (1366, 768),
    "television": (1920, 1080),
}
CONTROLS = "main :is(button, a, input), header :is(button, a)"
_OUT_OF_REACH = """controls => controls.filter((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  return x < 0 || x + width > innerWidth + 1 || !control.contains(hit);
}).map((control) => control.outerHTML.slice(0, 90))"""


@pytest.mark.parametrize("table", [{}, EVERY_BET | {"variant": "ez"}], ids=["classic", "every side bet"])
def test_the_whole_table_is_in_reach_without_scrolling(serve, open_page, table):
    server = serve({"tables": [ONE_ROUND | table | {"name": "A table with a rather long name"}]})
    page = join(lambda url: open_page(url, reduced_motion="reduce"), server.url)
    expect(spot(page, "banker")).to_contain_text("edge")
    button(page, "Banker").click()

    def each_size():
        for name, (width, height) in SIZES.items():
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".table-side")).to_have_count((width >= 960) + (width >= 1248))
            assert overflow(page) == [0, 0], name
            yield name

    for name in each_size():
        assert page.locator(CONTROLS).evaluate_all(_OUT_OF_REACH) == [], name
    button(page, "Deal").click()
    expect(page.get_by_role("region", name="Your result")).to_be_visible()
    for _ in each_size():
        for shown in [*page.locator(".hand .card").all(), page.locator(".wallet-net")]:
            expect(shown).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.getAnimations().filter((one) => one.playState === 'running').length") == 0


@pytest.fixture(scope="module")
def address(serve_for_module):
    return serve_for_module({"tables": [SLOW | EVERY_BET]}).url


def test_every_panel_opens_and_gives_the_focus_back(address, phone):
    page = join(phone, address)
    assert_accessible(page)
    panels = {
        "Menu": "Rules sheet",
        "Invite": "--host 0.0.0.0",
        "Open the roads": "Latest rounds",
        r"\d seated": "Standings",
        "Side bets": "house edge 7.61%",
        "Net": "You have not played",
    }
    for name, holds in panels.items():
        opener = button(page, name)
        opener.press("Enter")
        expect(page.get_by_role("dialog")).to_contain_text(holds)
        assert_accessible(page)
        button(page, "Close").press("Enter")
        expect(opener).to_be_focused()


def test_chinese_comes_from_the_browser_and_a_switch_is_remembered(address, phone):
    page = phone(f"{address}/tables/main", locale="zh-CN")
    page.get_by_role("textbox", name="你的名字").fill("小明")
    page.keyboard.press("Enter")
    expect(button(page, "庄")).to_be_enabled()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator("main")).not_to_contain_text(re.compile("[A-Za-z]{3}"))
    assert overflow(page) == [0, 0]
    button(page, "菜单").tap()
    button(page, "English").tap()
    page.reload()
    expect(button(page, "Banker")).to_be_enabled()


def test_the_page_loads_under_80_kb_of_script_and_nothing_from_elsewhere(address, desktop):
    page = join(desktop, address)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert [url for url in loaded if not url.startswith(address)] == []
    scripts = [STATIC / url.removeprefix(f"{address}/") for url in loaded if url.endswith(".js")]
    pages = [script.name.split("-")[0] for script in scripts if "Page-" in script.name]
    assert pages == ["TablePage"]
    assert sum(len(gzip.compress(script.read_bytes())) for script in scripts) < 80_000
