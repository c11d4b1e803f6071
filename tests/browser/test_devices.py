"""Keyboards, input methods and displays as players have them."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import SLOW, expect_bets, join, spot, tables
from tests.support.pages import PLAIN_HOST, sit_down
from tests.support.process import wait_for

# A headless browser has no display to keep on, so its locks are counted instead.
_COUNT_LOCKS = """window.locks = 0;
if (navigator.wakeLock) navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });"""
_SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module(tables(main=SLOW, awake=SLOW))


def test_shortcuts_work_on_azerty_and_on_a_cyrillic_layout(server, desktop):
    page = join(desktop, server.url)
    keyboard = page.context.new_cdp_session(page)
    for key, code in [('"', "Digit3"), ("и", "KeyB")]:
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    expect_bets(page, banker=25)


def test_a_name_is_composed_and_refused_in_chinese(server, phone):
    page = phone(f"{server.url}/tables/main", locale="zh-CN")
    field = page.get_by_role("textbox", name="你的名字")
    field.fill("名" * 41)
    field.press("Enter")
    expect(page.get_by_text("名字最多 40 个字符。")).to_be_visible()

    field.fill("")
    method = page.context.new_cdp_session(page)
    method.send("Input.imeSetComposition", {"text": "xiaoming", "selectionStart": 8, "selectionEnd": 8})
    # This Enter chooses the characters, and must not send the letters that spell them.
    method.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    method.send("Input.insertText", {"text": "小明"})
    field.press("Enter")
    expect(field).to_be_hidden()
    assert page.evaluate("fetch('/api/me').then((answer) => answer.json())")["name"] == "小明"


def test_a_seated_player_keeps_the_display_on_where_the_browser_allows_it(server, phone):
    page = phone()
    page.add_init_script(_COUNT_LOCKS)

    def expect_locks(count):
        wait_for(lambda: page.evaluate("locks") == count, f"{count} wake locks")

    page.goto(f"{server.url}/tables/awake")
    sit_down(page, "Ann")
    expect_locks(1)
    page.evaluate(_SET_HIDDEN, True)
    expect_locks(0)
    page.evaluate(_SET_HIDDEN, False)
    expect_locks(1)
    page.get_by_role("link", name="All tables").tap()
    expect_locks(0)

    page.goto(f"http://{PLAIN_HOST}:{server.port}/tables/awake")
    sit_down(page, "Bo")
    expect(spot(page, "banker")).to_be_enabled()
    assert page.evaluate("'wakeLock' in navigator") is False
