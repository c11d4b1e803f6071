import pytest
from playwright.sync_api import expect

from tests.browser.table import ONE_ROUND, button, cards_shown, expect_balance, join, own_rounds, tables
from tests.support.pages import assert_accessible


@pytest.fixture(scope="module")
def server(serve_for_module):
    long, short = ONE_ROUND | {"squeeze_seconds": 60}, ONE_ROUND | {"squeeze_seconds": 0.5}
    return serve_for_module(tables(main=long, off=long, short=short))


def test_nothing_is_given_away_until_the_cards_are_peeled(server, phone):
    page = join(phone, server.url)
    button(page, "Banker").tap()
    button(page, "Deal").tap()
    face_down = button(page, "Turn over")
    expect(face_down).to_have_count(4)
    spoiler = server.connect(server.guest())
    dealt = spoiler.snapshot["cards"]
    spoiler.send("chat", text="I know who has won")
    spoiler.until("chat")
    expect(button(page, "2 seated")).to_be_visible()
    assert_accessible(page)

    def hidden_from_eye_and_ear():
        assert cards_shown(page, "player") == cards_shown(page, "banker") == []
        expect(page.locator(".hand-total")).to_have_text(["", ""])
        expect(page.locator(".stage [aria-live] p")).to_have_count(0)
        expect(page.locator(".commentary")).to_have_text("Drag a card's edge to squeeze it")
        expect_balance(page, 99_500)
        expect(button(page, "Chat")).to_have_accessible_name("Chat")

    hidden_from_eye_and_ear()
    box = face_down.first.bounding_box()
    x, foot = box["x"] + box["width"] / 2, box["y"] + box["height"] - 5
    finger = page.context.new_cdp_session(page)

    def peel(share):
        for kind, y in [
            ("touchStart", foot),
            ("touchMove", foot - 20),
            ("touchMove", foot - share * box["height"]),
        ]:
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        expect(page.locator(".squeeze[data-edge=bottom] .squeeze-flap")).to_be_visible()
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        expect(page.locator(".squeeze-flap")).to_have_count(0)

    peel(0.4)
    hidden_from_eye_and_ear()
    peel(1.2)
    assert cards_shown(page, "player") == [dealt[0]["card"]]

    face_down.last.press("Enter")
    expect(face_down).to_have_count(2)
    expect(face_down.first).to_be_focused()
    expect(page.locator(".hand-total")).to_have_text([str(dealt[0]["total"]), ""])
    page.get_by_role("button", name="Turn", exact=True).tap()
    expect(page.locator(".hand-total")).to_have_text([str(card["total"]) for card in dealt[2:]])
    expect(page.locator(".commentary")).to_contain_text(" has ")
    expect(button(page, "Chat")).to_have_accessible_name("Chat, 1 unread")


def test_the_squeeze_can_be_turned_off_for_good(server, phone):
    page = join(phone, server.url, table="off")
    button(page, "Menu").tap()
    page.get_by_role("checkbox", name="Squeeze the cards").uncheck()
    page.reload()
    button(page, "Deal").tap()
    expect(page.locator(".hand [data-card]")).to_have_count(4)


def test_cards_that_nobody_turns_turn_by_themselves(server, phone):
    page = join(phone, server.url, table="short")
    button(page, "Player").tap()
    button(page, "Deal").tap()
    expect(page.get_by_role("region", name="Your result")).to_be_visible()
    [round] = own_rounds(page)
    assert [cards_shown(page, hand) for hand in ("player", "banker")] == [round["player"], round["banker"]]
