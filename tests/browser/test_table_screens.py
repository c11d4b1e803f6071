"""The table page at each size, in each language, and what it weighs."""

import gzip
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import EVERY_BET, ONE_ROUND, SLOW, button, join, overflow, spot, tables
from tests.support.pages import assert_accessible, choose_language
from tools.client_build import CLIENT, STATIC

SIZES = {
    "phone": (390, 664),
    "narrow phone": (320, 568),
    "phone on its side": (667, 375),
    "phone on its side, with bars": (568, 280),
    "laptop at 200%": (683, 384),
    "tablet": (820, 1100),
    "small laptop": (1024, 640),
    "laptop": (1366, 768),
    "television": (1920, 1080),
}
CONTROLS = ":is(main, header) :is(button, a, input):visible"
_OUT_OF_REACH = """controls => controls.filter((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const hit = document.elementFromPoint(x + width / 2, y + height / 2);
  return x < 0 || x + width > innerWidth + 1 || !control.contains(hit);
}).map((control) => control.outerHTML.slice(0, 90))"""
_UNREADABLE = """all => all.filter((shown) => {
  const { left, top, right, bottom, width } = shown.getBoundingClientRect();
  const cut = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  return cut || width < 44 || shown.scrollWidth > shown.clientWidth;
}).map((shown) => shown.outerHTML.slice(0, 90))"""
# The props stand at an angle, so the boxes of their words overlap though the words do not.
_WORDS = """[...document.querySelectorAll(".table *")].filter((one) =>
  [...one.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())
  && one.checkVisibility({ opacityProperty: true, visibilityProperty: true })
  && !one.closest("svg, .spoken, .table-prop") && getComputedStyle(one).clipPath === "none")"""
_TINY = (
    f"{_WORDS}.filter((one) => parseFloat(getComputedStyle(one).fontSize) < 11).map((one) => one.outerHTML)"
)
_COLLIDING = f"""{_WORDS}.flatMap((one, place, all) => all.slice(0, place).filter((other) => {{
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > 4 && down > 4 && !other.contains(one);
}}).map((other) => [one.textContent, other.textContent]))"""


@pytest.fixture(scope="module")
def address(serve_for_module):
    named = ONE_ROUND | {"name": "A table with a rather long name"}
    crowded = named | EVERY_BET | {"variant": "ez"}
    return serve_for_module(tables(main=SLOW | EVERY_BET, classic=named, crowded=crowded)).url


@pytest.mark.parametrize("table", ["classic", "crowded"])
def test_the_whole_table_is_in_reach_without_scrolling(address, open_page, table):
    page = join(open_page, address, table=table)
    expect(spot(page, "banker")).to_contain_text("pays")
    button(page, "Banker").click()

    def each_size():
        for name, (width, height) in SIZES.items():
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(".table-side")).to_have_count((width >= 960) + (width >= 1248))
            assert overflow(page) == [0, 0], name
            yield name

    places = {}
    for name in each_size():
        assert page.locator(CONTROLS).evaluate_all(_OUT_OF_REACH) == [], name
        assert page.evaluate(_COLLIDING) == [], name
        if name.endswith("bars"):
            assert page.evaluate(_TINY) == []
        roads = page.locator(".table-strip:visible, .table-left")
        expect(roads).to_have_count(
            0 if (table, name) == ("crowded", "narrow phone") or "bars" in name else 1
        )
        places[name] = spot(page, "banker").bounding_box()
    button(page, "Deal").click()
    expect(page.get_by_role("region", name="Your result")).to_be_visible()
    for name in each_size():
        assert spot(page, "banker").bounding_box() == places[name], name
        if name.endswith("bars"):
            assert page.evaluate(_COLLIDING) + page.evaluate(_TINY) == []
        assert page.locator(".hand .card, .receipt h2, .wallet b").evaluate_all(_UNREADABLE) == [], name
    assert page.evaluate("document.getAnimations().filter((one) => one.playState === 'running').length") == 0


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
    # The ranks of the burned cards are capitals in any language.
    expect(page.locator("main")).not_to_contain_text(re.compile("[A-Za-z][a-z]"))
    assert overflow(page) == [0, 0]
    button(page, "菜单").tap()
    choose_language(page, "English")
    page.reload()
    expect(button(page, "Banker")).to_be_enabled()


def test_the_page_loads_under_80_kb_of_script_and_nothing_from_elsewhere(address, desktop):
    page = join(desktop, address)
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.name)")
    assert [url for url in loaded if not url.startswith(address)] == []
    scripts = [STATIC / url.removeprefix(f"{address}/") for url in loaded if url.endswith(".js")]
    assert [script.name for script in scripts if "Page-" in script.name] == []
    assert sum(len(gzip.compress(script.read_bytes())) for script in scripts) < 80_000


def test_the_build_carries_the_licence_of_every_package_and_font_in_it():
    notices = (STATIC / "licences.txt").read_text(encoding="utf-8")
    for package in json.loads((CLIENT / "package.json").read_bytes())["dependencies"]:
        assert f"# {package} " in notices
        assert (CLIENT / "node_modules" / package / "LICENSE").read_text(encoding="utf-8").strip() in notices
