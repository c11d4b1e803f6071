import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible

pytestmark = pytest.mark.motion


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module()


def cards_shown(page):
    return page.locator(".hands [data-card]").evaluate_all("cards => cards.map((card) => card.dataset.card)")


def by_hand(cards):
    return [card["card"] for hand in ("player", "banker") for card in cards if card["hand"] == hand]


def lit_cell(page):
    """The headings of the lit cell's row and column, and what it says."""
    return page.locator(".chart-banker td[aria-current]").evaluate(
        """cell => [
          cell.parentElement.cells[0].textContent,
          cell.closest("table").rows[0].cells[cell.cellIndex].lastChild.textContent,
          cell.querySelector(".spoken").textContent,
        ]"""
    )


def expect_step(page, number):
    expect(page.locator("[aria-current=step]")).to_have_text(str(number))


def test_each_step_shows_its_real_hand_and_fits_a_phone(server, phone):
    lesson = server.get("/api/learn").json()
    story = lesson["story"]["cards"]
    hands = [
        story[:4],
        story[:4],
        lesson["natural"]["cards"],
        story[:5],
        lesson["player_stands"]["cards"],
        story,
    ]
    page = phone(f"{server.url}/learn", reduced_motion="reduce")
    for number, cards in enumerate([*hands, [], []], 1):
        expect_step(page, number)
        expect(page.locator(".learn-stage")).to_be_visible()
        assert cards_shown(page) == by_hand(cards)
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        expect(page.get_by_role("button", name="Autoplay")).to_be_in_viewport(ratio=1)
        assert_accessible(page)
        if number < 8:
            page.get_by_role("button", name="Next").tap()
            expect(page).to_have_url(f"{server.url}/learn/{number + 1}")


def test_steps_quote_the_servers_rules_and_figures(server, desktop):
    page = desktop(f"{server.url}/learn/2")
    main = page.get_by_role("main")
    expect(main).to_contain_text("Player: 7 + 5 = 12, which counts 2")
    page.get_by_role("link", name="Step 4").click()
    expect(main).to_contain_text("one more card on 0 to 5, and stands on 6 or 7")
    page.get_by_role("link", name="Step 6").click()
    expect(main).to_contain_text("Banker wins, 8 to 6")
    assert lit_cell(page) == ["5", "4", "Draws"]
    page.get_by_role("link", name="Step 7").click()
    banker = page.get_by_role("row", name=re.compile("^Banker")).get_by_role("cell")
    expect(banker).to_have_text(["−100", "+95", "Returned", "1.06%"])
    expect(main).to_contain_text("9 to 1 cuts its house edge from 14.36% to 4.84%")
    page.get_by_role("link", name="Step 8").click()
    run = server.get("/api/learn/long-run").json()
    tie = page.get_by_role("row", name=re.compile("^Tie")).get_by_role("cell")
    gap = f"{100 * run['rows'][2]['gap']:+.3f}".replace("-", "−")
    expect(tie).to_have_text([f"{run['rows'][2]['simulated']:.3%}", "9.516%", gap, "±0.044"])
    expect(main).to_contain_text(f"50,000 shoes, {run['hands']:,} hands")
    expect(page.locator(".plot polyline")).to_have_count(3)


def test_keys_move_and_space_toggles_autoplay(server, desktop):
    page = desktop()
    page.clock.install()
    page.goto(f"{server.url}/learn")
    autoplay = page.get_by_role("button", name="Autoplay")
    expect(page.locator(".learn-stage")).to_be_visible()
    for key, number in [("ArrowLeft", 1), ("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2)]:
        page.keyboard.press(key)
        expect_step(page, number)
    page.go_back()
    expect_step(page, 3)

    page.get_by_role("button", name="Next").click()
    expect_step(page, 4)
    page.keyboard.press("Space")
    expect(autoplay).to_have_attribute("aria-pressed", "true")
    for number in (5, 6):
        page.clock.fast_forward(30_000)
        expect_step(page, number)
    page.keyboard.press("Space")
    expect(autoplay).to_have_attribute("aria-pressed", "false")
    page.clock.fast_forward(30_000)
    expect_step(page, 6)

    page.keyboard.press("Space")
    expect(autoplay).to_have_attribute("aria-pressed", "true")
    for number in (7, 8):
        page.clock.fast_forward(30_000)
        expect_step(page, number)
    expect(autoplay).to_have_attribute("aria-pressed", "false")


def test_the_explainer_recovers_from_a_failure_and_speaks_chinese(server, phone):
    page = phone(locale="zh-CN")
    page.route("**/api/learn", lambda route: route.abort(), times=1)
    # The page would otherwise find the server back, and try again before the tap.
    page.route("**/healthz", lambda route: route.abort())
    page.goto(f"{server.url}/learn/3")
    page.get_by_role("button", name="重试").tap()
    expect(page.get_by_role("main")).to_contain_text("前两张牌合计 8 或 9 点")
    page.goto(f"{server.url}/learn/9")
    expect(page.get_by_role("heading", name="找不到页面")).to_be_visible()


def test_a_link_lights_its_cell_of_the_chart(server, phone):
    page = phone(f"{server.url}/learn/chart?banker=4&third=6")
    ruling = page.locator(".explorer-ruling")
    expect(ruling).to_have_text("Banker has 4 and Player's third card is 6: Banker draws")
    assert lit_cell(page) == ["4", "6", "Draws"]
    assert_accessible(page)

    page.locator("a[href$='banker=3&third=8']").tap()
    expect(ruling).to_contain_text("is 8: Banker stands")
    assert lit_cell(page) == ["3", "8", "Stands"]
    page.get_by_role("combobox", name="Player's third card").select_option("none")
    expect(page).to_have_url(re.compile("banker=3&third=none$"))
    assert lit_cell(page) == ["3", "None", "Draws"]

    for query, says in [("banker=9", "natural 9"), ("banker=4&third=10", "names no cell")]:
        page.goto(f"{server.url}/learn/chart?{query}")
        expect(ruling).to_contain_text(says)
        expect(page.locator("td[aria-current]")).to_have_count(0)


def answer_keys(deal):
    """The number key for each right answer."""
    return [
        *("1" if ruling["draws"] else "2" for ruling in deal["rulings"]),
        str(1 + ["player", "tie", "banker"].index(deal["winner"])),
        str(1 + deal["net_choices"].index(deal["net"])),
    ]


def test_the_drill_explains_each_mistake(server, phone):
    deal = server.get("/api/drill?seed=felt").json()["deals"][0]
    assert by_hand(deal["cards"]) == ["7S", "3H", "7C", "9C", "AC", "6D"]
    page = phone()
    page.clock.install()
    page.goto(f"{server.url}/drill?seed=felt")
    verdict = page.locator(".drill-verdict")

    def press(name):
        page.clock.fast_forward(1000)
        page.get_by_role("button", name=name, exact=True).tap()

    expect(page.get_by_role("heading", name="Does Player draw?")).to_be_visible()
    assert cards_shown(page) == by_hand(deal["cards"][:4])
    expect(page.locator(".hand-total").first).to_be_hidden()
    assert_accessible(page)
    press("Stand")
    expect(verdict).to_have_text("Not quite. Player has 0 and draws")
    expect(page.locator(".chart-strip [aria-current]")).to_have_text("0")
    press("Go on")
    press("Stand")
    expect(verdict).to_contain_text("Banker has 0 and Player's third card is 7: Banker draws")
    assert lit_cell(page) == ["0", "7", "Draws"]
    assert cards_shown(page) == by_hand(deal["cards"][:5])
    assert_accessible(page)
    press("Go on")
    press("Player")
    expect(verdict).to_have_text("Right. Player wins, 7 to 6")
    press("Return it")
    expect(verdict).to_contain_text("Not quite.")
    expect(page.locator(".payout")).to_be_visible()
    expect(page.locator(".drill-score")).to_contain_text("1 of 4 right")
    press("Next deal")
    expect(page.locator(".drill-score")).to_contain_text("Deal 2 of")


def test_the_drill_takes_a_double_tap_as_one_answer_and_keeps_its_score(server, phone):
    page = phone(f"{server.url}/drill?seed=felt")
    score = page.locator(".drill-score")
    page.get_by_role("button", name="Draw", exact=True).dblclick()
    expect(score).to_contain_text("1 of 1 right")
    page.reload()
    expect(score).to_contain_text("1 of 1 right")
    page.locator(".drill-more a[href='/learn/chart']").tap()
    page.locator("a[href='/drill']").tap()
    expect(score).to_contain_text("1 of 1 right")
    page.get_by_role("link", name="Link to this shoe").tap()
    expect(page).to_have_url(re.compile("seed=felt"))
    expect(page.get_by_role("heading", name="Does Banker draw?")).to_be_visible()
    page.get_by_role("button", name="New shoe").tap()
    expect(score).not_to_contain_text("right")


def test_a_whole_shoe_can_be_called_from_the_keyboard(server, desktop):
    deals = server.get("/api/drill?seed=felt").json()["deals"]
    page = desktop(f"{server.url}/drill?seed=felt", reduced_motion="reduce")
    expect(page.get_by_role("heading", name="Does Player draw?")).to_be_visible()
    page.keyboard.type("".join("".join(answer_keys(deal)) + "\n" for deal in deals))
    expect(page.get_by_role("heading", name=f"{4 * len(deals)} of {4 * len(deals)} right")).to_be_visible()
    page.get_by_role("button", name="New shoe").click()
    expect(page.locator(".drill-score")).to_contain_text("Deal 1 of")
    expect(page.get_by_role("link", name="Link to this shoe")).not_to_have_attribute(
        "href", "/drill?seed=felt"
    )
