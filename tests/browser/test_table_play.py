import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import (
    EVERY_BET,
    ONE_ROUND,
    SLOW,
    button,
    cards_shown,
    expect_balance,
    expect_bets,
    join,
    own_rounds,
    spot,
    tables,
    written,
)
from tests.support.pages import PLAIN_HOST, assert_accessible, sit_down


@pytest.fixture(scope="module")
def server(serve_for_module):
    config = tables(
        main=ONE_ROUND,
        chips=SLOW | {"max_bet": 100},
        keys=ONE_ROUND,
        no_commission=ONE_ROUND | EVERY_BET | {"variant": "no_commission"},
        ez=ONE_ROUND | EVERY_BET | {"variant": "ez"},
        names=SLOW,
        ruin=SLOW | {"max_bet": 10**8, "side_bets": ["perfect_pair"]},
        shoes=SLOW,
        cut=SLOW | {"decks": 6, "cut_card": 104, "card_seconds": 0.001, "result_seconds": 0.001},
    )
    return serve_for_module(config | {"limits": {"messages_per_second": 1000}})


def test_two_players_on_plain_http_see_the_same_cards_and_are_paid(server, phone, desktop):
    address = f"http://{PLAIN_HOST}:{server.port}"
    ann, other = join(phone, address, "Ann", motion="no-preference"), join(desktop, address, "Ann")
    assert ann.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    expect(ann.get_by_role("list", name="Burned cards").get_by_role("img").first).to_be_visible()

    button(ann, "Banker").tap()
    button(other, "Player").click()
    button(other, "Tie").click()
    expect_bets(ann, banker=5)
    expect_bets(other, player=5, tie=5)
    expect(spot(ann, "player")).to_contain_text("5 from 1 player")
    expect(other.locator(".people li").filter(has_text="5 on Banker")).to_contain_text(
        re.compile(r"Ann #\w{4}")
    )

    button(ann, "Deal").tap()
    expect(button(other, "Deal")).to_contain_text("1/2")
    button(other, "Deal").click()
    for page in (ann, other):
        receipt = page.get_by_role("region", name="Your result")
        expect(receipt).to_be_visible()
        [round] = own_rounds(page)
        for hand in ("player", "banker"):
            assert cards_shown(page, hand) == round[hand]
            expect(page.locator(f".hand-{hand} .hand-total")).to_have_text(str(round[f"{hand}_total"]))
        said = page.locator(".commentary")
        expect(said).to_contain_text(re.compile(f"^{round['winner']}.*has (a natural )?\\d", re.I))
        expect_balance(page, round["you"]["balance_after"])
        expect(page.locator(".wallet-net b")).to_have_text(written(round["you"]["net"], signed=True))
        assert_accessible(page)
    itemised = {"banker": ["5", "5", "−0.25", "+4.75"], "tie": ["5", "Returned", "–", "0"]}
    expect(ann.locator(".receipt td")).to_have_text(itemised.get(round["winner"], ["5", "–", "–", "−5"]))


def test_chips_undo_double_clear_and_repeat(server, phone):
    page = join(phone, server.url, table="chips")
    button(page, "Player").tap()
    page.get_by_role("radio", name="25").check()
    button(page, "Banker").tap()
    button(page, "Double").tap()
    expect_bets(page, player=10, banker=50)
    expect_balance(page, 94_000)
    button(page, "Clear").tap()
    expect_bets(page)
    button(page, "Undo").tap()
    button(page, "Undo").tap()
    expect_bets(page, player=5, banker=25)

    page.get_by_role("radio", name="100").check()
    button(page, "Banker").tap()
    expect(page.get_by_text("the maximum on that spot is 100")).to_be_visible()
    expect_bets(page, player=5, banker=25)

    button(page, "Deal").tap()
    expect(page.locator(".rail")).to_contain_text("Round 2")
    button(page, "Repeat").tap()
    expect_bets(page, player=5, banker=25)

    net = written(own_rounds(page)[0]["you"]["net"], signed=True)
    page.reload()
    expect(page.locator(".wallet-net b")).to_have_text(net)
    button(page, "Net").tap()
    expect(page.get_by_role("dialog").get_by_role("row", name="All bets")).to_contain_text(net)


def test_a_round_by_keyboard_alone_is_spoken(server, desktop):
    page = desktop(f"{server.url}/tables/keys")
    expect(page.get_by_role("textbox", name="Your name")).to_be_focused()
    page.keyboard.type("Bob\n")
    expect(spot(page, "tie")).to_be_enabled()
    expect(page.get_by_role("region", name="Bets")).to_be_focused()
    expect(page.locator(".commentary")).to_contain_text("nearer to 9")
    for _ in ("Player", "Tie", "Banker"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.type("1t")
    spoken = page.locator("[aria-live]")
    expect(
        spoken.get_by_text(re.compile("Bet accepted: (5 on Banker, 1 on Tie|1 on Tie, 5 on Banker)"))
    ).to_be_attached()
    page.keyboard.press("d")
    expect(spoken.get_by_text(re.compile("You (win|lose) "))).to_be_attached()
    [round] = own_rounds(page)
    for hand in ("player", "banker"):
        cards = spoken.get_by_text(re.compile(f"^{hand.title()}: \\w+ of \\w+, total"))
        expect(cards).to_have_count(len(round[hand]))
        expect(cards.last).to_contain_text(f"total {round[f'{hand}_total']}")
    expect(spot(page, "banker")).to_be_focused()


@pytest.mark.parametrize(
    ("variant", "terms", "edge"),
    [("no_commission", "1:1, 6 pays 1:2", "1.46%"), ("ez", "1:1, 3-card 7 pushes", "1.02%")],
)
def test_every_side_bet_is_on_the_felt_with_its_pays(server, phone, variant, terms, edge):
    page = join(phone, server.url, table=variant)
    expect(spot(page, "banker")).to_contain_text(terms)
    expect(spot(page, "lucky_6")).to_contain_text("Side bet: Lucky 6, pays 12–20:1")
    expect(page.locator(".spot")).not_to_contain_text(["%"])
    button(page, "Side bets").tap()
    expect(page.get_by_role("dialog")).to_contain_text(f"Bankerhouse edge {edge}")
    button(page, "Close").tap()
    for name in ("Player", "Banker", "Tie"):
        expect(button(page, name)).to_have_count(1)

    for name in EVERY_BET["side_bets"]:
        spot(page, name).tap()
    page.get_by_role("radio", name="25").check()
    spot(page, "panda_8").tap()
    expect(page.get_by_text("the maximum on that spot is 20")).to_be_visible()
    expect_bets(page, **dict.fromkeys(EVERY_BET["side_bets"], 5))

    button(page, "Deal").tap()
    expect(page.locator(".receipt tbody tr")).to_have_count(9)
    expect_balance(page, own_rounds(page)[0]["you"]["balance_after"])
    assert_accessible(page)


def test_a_name_stays_text_and_can_be_changed_or_left_behind(server, phone):
    page = phone(f"{server.url}/tables/names")
    field = page.get_by_role("textbox", name="Your name")
    field.fill("x" * 500)
    field.press("Enter")
    expect(page.locator(".name-form").get_by_role("alert")).to_contain_text(re.compile(r"\d+"))
    assert_accessible(page)
    sit_down(page, "<b>小明</b>")
    button(page, "Banker").tap()
    expect_bets(page, banker=5)

    button(page, "Menu").tap()
    expect(page.get_by_role("heading", name="<b>小明</b>")).to_be_visible()
    button(page, "Change name").tap()
    sit_down(page, "Ming")
    button(page, "1 seated").tap()
    expect(page.locator(".people li")).to_have_text(re.compile(r"^Ming \(you\).*5 on Banker"))
    page.keyboard.press("Escape")

    button(page, "Menu").tap()
    button(page, "Leave").tap()
    expect(page.get_by_text("A bet that is down still stands")).to_be_visible()
    button(page, "Leave").tap()
    sit_down(page, "Next")
    expect_balance(page, 100_000)
    expect_bets(page)
    expect(spot(page, "banker")).to_contain_text("5 from 1 player")


def test_a_player_without_the_minimum_may_take_a_fresh_stack(server, phone):
    page = join(phone, server.url, table="ruin")
    [cookie] = page.context.cookies()
    other_tab = server.connect(table="ruin", headers={"Authorization": f"Bearer {cookie['value']}"})
    balance = 100_000
    while balance:
        other_tab.send("deal", round=other_tab.place({"perfect_pair": balance})["round"])
        balance = other_tab.until("payout")["balance"]
    net = page.locator(".wallet-net b")
    expect(net).to_have_text("−1,000")
    expect_balance(page, 0)
    button(page, "Take a fresh stack").tap()
    expect_balance(page, 100_000)
    expect(net).to_have_text("−1,000")


def test_everyone_seated_can_ask_for_a_new_shoe(server, phone):
    page = join(phone, server.url, table="shoes")
    button(page, r"\d+ cards left").tap()
    details = page.get_by_role("dialog")
    expect(details).to_contain_text("Shoe 1, of 8 decks")
    button(details, "Ask for a new shoe").tap()
    expect(button(details, "Ask for a new shoe")).to_contain_text("1/1")
    assert_accessible(page)
    page.keyboard.press("Escape")
    button(page, "Deal").tap()
    button(page, r"\d+ cards left").tap()
    expect(details).to_contain_text("Shoe 2, of 8 decks")


def test_the_cut_card_brings_the_last_hand(server, phone):
    watcher = phone(f"{server.url}/tables/cut")
    socket = server.connect(server.guest(), "cut")
    while not (opened := socket.until("betting_opened"))["last_hand"]:
        socket.send("bet", round=opened["round"], revision=1, stakes={"player": 100})
        socket.send("deal", round=opened["round"])
    expect(watcher.get_by_text("Last hand of the shoe")).to_be_visible()
    expect(watcher.get_by_text("Cut card", exact=True)).to_be_visible()
    expect(button(watcher, f"{opened['cards_left']} cards left")).to_be_visible()
    expect(spot(watcher, "player")).to_be_disabled()
    assert_accessible(watcher)
