"""House players in a browser: at a table, in a practice tournament, and in the console."""

from playwright.sync_api import expect

from tests.browser.forms import dialog_of, press
from tests.browser.table import ONE_ROUND, button, expect_bets, join, overflow, spot
from tests.support.host import Host
from tests.support.pages import assert_accessible, choose_language
from tests.support.tournament import order


def test_a_lone_visitor_gets_company_and_practises_until_the_host_says_no(serve, phone, tmp_path):
    server = serve({"tables": [ONE_ROUND]})
    host, page = Host(server), join(phone, server.url)
    offer = button(page, "Add house players")
    expect(offer).to_be_visible()
    page.screenshot(path=tmp_path / "alone.png")
    assert_accessible(page)
    offer.tap()
    expect(page.locator(".seat bdi", has_text="(bot)")).to_have_count(4)
    expect(page.locator(".seat-stake").first).to_be_visible()
    spot(page, "banker").tap()
    expect_bets(page, banker=5)
    page.screenshot(path=tmp_path / "company.png")
    assert overflow(page) == [0, 0]
    button(page, "Deal").tap()
    expect(page.locator(".seat-stake, .seat-net")).to_have_count(5)

    page.goto(server.url)
    button(page, "Practise").scroll_into_view_if_needed()
    page.screenshot(path=tmp_path / "lobby.png")
    button(page, "Practise").tap()
    expect(button(page, "Done")).to_be_enabled(timeout=30_000)
    expect(page.locator(".contest")).to_contain_text("(bot)")
    page.screenshot(path=tmp_path / "practice.png")
    assert overflow(page) == [0, 0]
    page.goto(server.url)
    choose_language(page, "简体中文")
    expect(page.locator(".lobby-private h3")).to_have_text("练习赛")

    host.do("POST", "/tournaments", **order())
    console = phone(host.link())
    press(console, "Tournaments", "link")
    press(console, "Add house players")
    dialog_of(console).get_by_role("button", name="Add", exact=True).click()
    expect(console.locator(".host-entrants li", has_text="(bot)")).to_have_count(6)
    console.screenshot(path=tmp_path / "console.png")
    press(console, "Club", "link")
    console.get_by_label("Allow house players").uncheck()
    press(console, "Save")
    expect(console.get_by_text("Saved.")).to_be_visible()
    page.goto(server.url)
    expect(page.locator(".lobby-tables").first).to_be_visible()
    expect(button(page, "Practise")).to_have_count(0)
    assert host.do("GET", "/books")["problems"] == []
