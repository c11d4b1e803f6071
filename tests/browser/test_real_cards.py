"""A person deals a whole shoe through the pad, slips and all, while a guest and the big screen watch."""

import re

from playwright.sync_api import expect

import baccarat
from baccarat.fairness.shuffle import digest, shuffle
from baccarat.rules.shoe import play_shoe
from tests.browser.forms import dialog_of, press
from tests.browser.table import button, expect_balance, expect_bets, overflow, spot
from tests.support.dealer import REAL, SIX_CARDS
from tests.support.host import Host
from tests.support.pages import assert_accessible, sit_down


def tap(pad, *cards):
    """Enter each card in two taps."""
    for rank, suit in cards:
        pad.locator(".pad-key", has_text=re.compile(f"^{rank.replace('T', '10')}$")).first.tap()
        pad.locator(f".pad-suit-{suit}").tap()


def at_step(pad, step):
    pad.wait_for_selector(f".pad[data-step={step}][aria-busy=false]:not(:has(dialog))")


def press_enter(pad, step):
    at_step(pad, step)
    pad.keyboard.press("Enter")


def test_a_whole_shoe_through_the_pad(serve, phone, desktop):
    server = serve({"tables": [REAL | {"decks": 6, "name": "Casino night", "side_bets": ["player_pair"]}]})
    host = Host(server)
    key = host.edit(private=True)["code"]
    link = host.do("POST", "/roles", role="dealer", table="main")
    pad = phone(link["url"])
    call = pad.locator(".pad-call")
    guest = phone(f"{server.url}/tables/main?key={key}")
    screen = desktop(f"{server.url}/tables/main/screen?key={key}")
    sit_down(guest, "Ann")
    expect(guest.locator(".commentary")).to_have_text("Waiting for the dealer")
    expect(guest.locator(".shoe-line")).to_contain_text("Dealt by a person")
    expect(guest.locator(".witness-mark")).to_have_count(0)

    # The first round is voided, and the stake goes back.
    button(pad, "Open bets").tap()
    spot(guest, "tie").tap()
    expect_bets(guest, tie=5)
    expect(call).to_contain_text("Chips on the table: 5")
    button(pad, "No more bets").press("Enter")
    at_step(pad, "enter")
    tap(pad, "2C", "3D")
    button(pad, "Void").tap()
    assert_accessible(pad)
    button(pad, "Misdeal").tap()
    expect(guest.locator(".commentary")).to_contain_text(re.compile("Round voided.*Misdeal"))
    expect(screen.locator(".screen-stage-caption")).to_contain_text("Misdeal")
    expect_balance(guest, 100_000)

    # In the second, a wrong card makes a natural. A card's answer is then lost, and the battery dies.
    press_enter(pad, "open")
    spot(guest, "banker").tap()
    expect_bets(guest, banker=5)
    press_enter(pad, "close")
    tap(pad, *SIX_CARDS[:3], "9S")
    expect(call).to_contain_text("Banker has a natural 9")
    button(pad, "Correct the 9 of spades").tap()
    tap(pad, SIX_CARDS[3])
    expect(call).to_have_text("Player draws: a total of 2")
    expect(guest.locator(".shoe-line")).to_contain_text("A card was corrected")
    expect(screen.locator(".screen-rail")).to_contain_text("A card was corrected")
    pad.route("**/cards*", lambda route: (route.fetch(), route.abort()), times=1)
    with pad.expect_response("**/cards*"):
        tap(pad, SIX_CARDS[4])
    at_step(pad, "enter")
    pad.reload()
    expect(call).to_have_text("Banker draws: 4 against a 6")
    expect(guest.locator(".hands [data-card]")).to_have_count(5)
    assert overflow(pad) == overflow(guest) == [0, 0]
    assert_accessible(pad)
    pad.locator(".pad-key", has_text="5").tap()
    pad.locator(".pad-suit-D").dblclick()
    expect(call).to_contain_text("Banker wins, 9 to 8")
    expect_balance(guest, 99_500)
    assert_accessible(pad)
    press_enter(pad, "confirm")
    expect_balance(guest, 100_475)
    expect(guest.locator(".witness-mark, dialog")).to_have_count(0)
    guest.goto("about:blank")
    screen.close()

    # The keyboard deals the rest of the shoe.
    cards = list(shuffle(digest("a real shoe"), digest(""), 6).cards)
    for used in SIX_CARDS:
        cards.remove(baccarat.Card.from_code(used))
    coups = [coup for _, coup in play_shoe(cards, 14)]
    for coup in coups:
        press_enter(pad, "open")
        press_enter(pad, "close")
        at_step(pad, "enter")
        pad.keyboard.type("".join(map(str, coup.cards)).lower())
        press_enter(pad, "confirm")
    at_step(pad, "open")
    button(pad, "End shoe").tap()
    pad.locator("dialog").get_by_role("button", name="End shoe").press("Enter")
    expect(call).to_have_text("Shuffle a new shoe")

    shoe = server.get(f"/api/tables/main/shoes?key={key}").json()["items"][0]["id"]
    file = server.get(f"/api/shoes/{shoe}/audit?key={key}")
    assert baccarat.verify(file.content, allow_real=True).problems == ()
    assert [one["banker"] for one in file.json()["rounds"][1:]] == [list(map(str, c.banker)) for c in coups]
    assert [(one["cards"], one["reason"]) for one in file.json()["voided"]] == [(["2C", "3D"], "Misdeal")]
    assert host.do("GET", "/books")["ok"]

    guest.goto(f"{server.url}/shoes/{shoe}?key={key}")
    expect(guest.locator(".verdict h2")).to_have_text("A person entered these cards")
    expect(guest.locator(".verdict")).to_have_attribute("data-verdict", "plain")
    press(guest, "The table's history", "link")
    expect(guest.locator(".shoe-list")).to_contain_text("Ended · ")

    host.do("DELETE", f"/roles/{link['id']}")
    button(pad, "Open bets").press("Enter")
    expect(pad.get_by_text("This pad opens by a link from the host")).to_be_visible()


def test_a_trainee_keeps_a_scoreboard(server, phone):
    console = phone(Host(server).link())
    press(console, "New table")
    dialog_of(console).get_by_label("Name", exact=True).fill("Board")
    dialog_of(console).locator("[name=shoe]").select_option("real")
    dialog_of(console).get_by_label("Scoreboard alone").check()
    dialog_of(console).locator("[type=submit]").press("Enter")
    expect(console.locator("dialog .qr")).to_be_visible()
    console.keyboard.press("Escape")
    console.get_by_role("region", name="Board").get_by_role("button", name="Manage").press("Enter")
    button(console, "Dealer's pad").press("Enter")
    dialog_of(console).locator("[type=submit]").press("Enter")
    pad = phone(console.get_by_role("textbox", name="One-use link").input_value())
    guest, call = phone(f"{server.url}/tables/board"), pad.locator(".pad-call")
    button(pad, "Menu").tap()
    pad.get_by_label("Hide the hint").check()
    pad.keyboard.press("Escape")
    expect(pad.locator("dialog")).to_have_count(0)
    pad.keyboard.type("9c7dksqh")
    at_step(pad, "enter")
    expect(call).to_have_text("What comes next? Tap to see")
    expect(pad.locator(".pad-hand b")).to_have_text(["", ""])
    tap(pad, "2C")
    expect(call).to_contain_text("The rules call for no more cards.")
    button(pad, "What comes next").tap()
    expect(call).to_contain_text("Player wins, 9 to 7")
    button(pad, "Confirm").tap()
    expect(guest.locator(".commentary")).to_contain_text("Player wins, 9 to 7")
    expect(guest.locator(".scoreboard-roads .roads")).to_be_visible()
    expect(guest.locator(".spot")).to_have_count(0)
    assert overflow(guest) == [0, 0]
    assert_accessible(guest)
    button(guest, "Chat").tap()
    expect(guest.locator(".chat-silent")).to_have_text("You are watching, and can only read the chat.")
    expect(console.locator(".console-table", has_text="Board").last).to_contain_text("Classic · Scoreboard")


def test_a_timed_run_of_hard_calls_keeps_its_best_score(server, phone):
    page = phone()
    page.clock.install()
    page.goto(f"{server.url}/drill")
    page.get_by_role("link", name="Hard third cards").tap()
    expect(page.get_by_role("heading", name="Does Banker draw?")).to_be_visible()
    with page.expect_response("**/api/drill*") as asked:
        button(page, "Timed run").press("Enter")
    for points, deal in enumerate(asked.value.json()["deals"][:2], 1):
        expect(page.locator(".hands [data-card]").first).to_have_attribute(
            "data-card", deal["cards"][0]["card"]
        )
        page.get_by_role("button", name="Draw" if deal["rulings"][1]["draws"] else "Stand").press("Enter")
        expect(page.locator(".drill-score")).to_contain_text(f"{points} point")
    assert_accessible(page)
    page.clock.fast_forward(60_000)
    expect(page.get_by_text("A new best!")).to_be_visible()
    button(page, "Practise without the clock").press("Enter")
    page.reload()
    expect(button(page, "Timed run")).to_contain_text("Best: 2")
