from playwright.sync_api import expect

from tests.support.pages import assert_accessible


def test_two_systems_are_compared_on_a_phone_and_the_link_gives_the_same(server, phone):
    page = phone(f"{server.url}/learn/8")
    page.get_by_role("link", name="Try a betting system").click()
    expect(page.get_by_role("heading", name="Martingale")).to_be_visible()
    page.get_by_label("Compare with").select_option("flat")
    page.get_by_label("Chips to start").select_option("500")
    page.get_by_role("button", name="Play 2,000 sessions").click()
    expect(page.get_by_role("heading", name="Results")).to_be_focused()
    doubling = server.get("/api/lab?system=martingale&bankroll=50000").json()["results"][0]
    expect(page.get_by_role("row", name="Exact house edge")).to_have_text("Exact house edge1.06%1.06%")
    expect(page.get_by_role("img", name="Chips, hand by hand, from 500. After hand 50")).to_have_count(2)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)

    sentences = page.locator(".lab-meaning").all_inner_texts()
    ruined = float(sentences[0].split("ahead and ")[1].split("%")[0])
    assert abs(ruined - 100 * doubling["ruined"]["value"]) < 0.06
    link = page.get_by_label("Link to this result", exact=True).input_value()
    page.get_by_role("button", name="Shuffle again").click()
    expect(page).not_to_have_url(link)
    page.goto(link)
    expect(page.locator(".lab-meaning")).to_have_text(sentences)
    expect(page.get_by_label("Compare with")).to_have_value("flat")

    page.goto(f"{server.url}/lab?system=nonsense&hands=99999")
    expect(page.get_by_role("alert")).to_contain_text("cannot run")
