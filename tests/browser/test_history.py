import csv
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from baccarat.rules.bets import SIDE_SPOTS
from tests.support.pages import assert_accessible
from tests.support.server import run_cli

pytestmark = pytest.mark.motion

ROUNDS = 27
NAME = "<b>Ada</b>"
TABLE = {"id": "main", "name": "Salon", "side_bets": list(SIDE_SPOTS), "betting_seconds": 600}
TIMES = {"card_seconds": 0.001, "result_seconds": 0.01}


def chips(amount):
    return f"{amount / 100:,.2f}".removesuffix(".00").replace("-", "−")


def signed(amount):
    return "+" * (amount > 0) + chips(amount)


@pytest.fixture(scope="module")
def played(serve_for_module):
    """A finished shoe in which two guests bet on every round, and a live one with no rounds yet."""
    tables = [TABLE | TIMES, {"id": "quiet"}, TABLE | TIMES | {"id": "ez", "variant": "ez"}]
    server = serve_for_module(
        {"starting_balance": 5000, "tables": tables, "limits": {"messages_per_second": 1000}}
    )
    ada, bo = server.guest(NAME), server.guest("Bo")
    stakes = [{"banker": 2500, "lucky_6": 100, "either_pair": 200}, {"player": 1000, "tie": 500}]
    with server.connect(ada) as first, server.connect(bo) as second:
        for number in range(1, ROUNDS + 1):
            for seat, staked in zip((first, second), stakes, strict=True):
                window = seat.until("betting_opened", number=number)
                assert seat.bet(window["round"], staked)["type"] == "bet_accepted"
                if number == ROUNDS:
                    seat.send("new_shoe", shoe=window["shoe"])
                seat.send("deal", round=window["round"])
        first.until("shoe_revealed")
        live = first.until("betting_opened")["shoe"]
    own = server.get("/api/me/rounds", ada).json()["items"]
    rounds = [server.get(f"/api/rounds/{item['id']}", ada).json() for item in reversed(own)]
    return SimpleNamespace(server=server, ada=ada, rounds=rounds, shoe=window["shoe"], live=live)


@pytest.fixture
def visit(played, desktop):
    """`visit(path)`: that page on a new device, as a stranger or as the first guest."""

    def open(path, device=desktop, signed_in=False, **options):
        page = device(**options)
        if signed_in:
            page.context.add_cookies(
                [{"name": "baccarat_token", "value": played.ada.token, "url": played.server.url}]
            )
        page.goto(played.server.url + path)
        return page

    return open


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def expect_cards(page, round_, count=6):
    cards = round_["cards"][:count]
    by_hand = [card["card"] for hand in ("player", "banker") for card in cards if card["hand"] == hand]
    shown = page.locator(".hands [data-card]")
    expect(shown).to_have_count(len(by_hand))
    for place, card in enumerate(by_hand):
        expect(shown.nth(place)).to_have_attribute("data-card", card)


def expect_result(page, round_):
    expect_cards(page, round_)
    expect(page.locator(".replay-says")).to_contain_text(re.compile(f"^{round_['winner'].title()} (wins|at)"))


def test_a_tables_history_lists_every_round_once_and_leads_to_replay_and_audit(played, visit, phone):
    page = visit("/tables/main/history", phone)
    links = page.locator(".round-row a")
    expect(links).to_have_count(25)
    press(page, "Older rounds")
    expect(links.nth(25)).to_be_focused()
    expect(links).to_have_text([re.compile(f"^Round {number} ·") for number in range(ROUNDS, 0, -1)])
    expect(page.get_by_role("button", name="Older rounds")).to_be_hidden()
    expect(page.locator(".shoe-list li")).to_contain_text(["In play", "players' request · 27 rounds"])
    expect(page.get_by_role("link", name="Audit: Shoe")).to_have_attribute("href", f"/shoes/{played.shoe}")
    assert_accessible(page)
    links.nth(25).evaluate("(link) => link.scrollIntoView({block: 'center'})")
    top = links.nth(25).bounding_box()["y"]
    links.nth(25).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Shoe 1 · Round 2")
    press(page, "Previous round")
    expect(page.get_by_role("heading", level=1)).to_have_text("Shoe 1 · Round 1")
    for reload in (False, True):
        if reload:
            page.go_forward()
            page.reload()
        page.go_back()
        expect(links.nth(25)).to_be_focused()
        expect(page.locator(".shoe-list li")).to_have_count(2)
        assert links.nth(25).bounding_box()["y"] == pytest.approx(top, abs=2)


def test_my_history_itemises_each_round_and_downloads(played, visit):
    page = visit("/history", signed_in=True)
    you = played.rounds[-1]["you"]
    commission = chips(you["commission"]) if you["commission"] else "–"
    expect(page.locator(".round-row").first.locator("dd")).to_have_text(
        [re.compile("1 on Lucky 6"), "28", commission, signed(you["net"]), chips(you["balance_after"])]
    )
    net = sum(round_["you"]["net"] for round_ in played.rounds)
    expect(page.locator(".history-head dd")).to_have_text([chips(500_000 + net), signed(net)])
    press(page, "Older entries")
    expect(page.locator(".issue-row")).to_contain_text(re.compile(r"Starting chips.*\+5,000"))
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [row["Entry"] for row in rows] == ["round"] * ROUNDS + ["welcome"]


def test_a_round_steps_both_ways_and_pays_only_after_its_last_card(played, visit):
    round_ = max(played.rounds[1:-1], key=lambda each: len(each["cards"]))
    page = visit(f"/rounds/{round_['id']}", signed_in=True, reduced_motion="reduce")
    expect_result(page, round_)
    expect(page.locator(".replay-yours")).to_have_text(f"Your result {signed(round_['you']['net'])}")
    bet = next(bet for bet in round_["bets"] if bet["spot"] == "banker")
    row = page.locator("tbody", has_text=NAME).get_by_role("row", name="Banker")
    expect(row.get_by_role("cell").last).to_have_text(signed(bet["returned"] - 2500))
    expect(page.locator(".replay-side-piles li")).to_contain_text(["Either Pair", "Lucky 6"])
    assert_accessible(page)

    for count in range(len(round_["cards"]), -1, -1):
        page.keyboard.press("ArrowLeft")
        expect_cards(page, round_, count)
        expect(row.get_by_role("cell")).to_have_text(["25", "", "", ""])
        expect(page.locator(".road-bead .mark")).to_have_count(round_["number"] - 1)
    expect(page.get_by_role("button", name="Step back")).to_be_disabled()
    for count in range(1, len(round_["cards"]) + 1):
        page.keyboard.press("ArrowRight")
        expect_cards(page, round_, count)

    call = next(call for card in round_["cards"] for call in card["calls"] if call["hand"] == "banker")
    page.get_by_role("link", name="See this round on the drawing chart").click()
    ruling = re.compile(f"Banker has {call['total']} and Player.*: Banker {call['action']}s")
    expect(page.locator(".explorer-ruling")).to_have_text(ruling)


def test_a_replay_says_how_its_variant_pays(played, visit):
    with played.server.connect(played.server.guest("Cy"), "ez") as seat:
        round_ = seat.place({"banker": 1000, "dragon_7": 100})["round"]
        seat.send("deal", round=round_)
        paid = seat.until("payout")["bets"]
    page = visit(f"/rounds/{round_}", reduced_motion="reduce")
    expect(page.locator(".replay-terms")).to_contain_text("returned when Banker wins with a three-card 7")
    expect(page.get_by_role("columnheader")).to_have_text(["Bet", "Stake", "Paid", "Net"])
    nets = [signed(bet["returned"] - bet["stake"]) for bet in paid]
    expect(page.locator(".replay-ledger td:last-child")).to_have_text(nets)


def test_a_round_plays_by_itself_and_space_pauses_it(played, desktop):
    page, round_ = desktop(), played.rounds[0]
    page.clock.install(time=0)
    page.goto(f"{played.server.url}/rounds/{round_['id']}")
    expect_result(page, round_)
    page.clock.pause_at(3600)
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    page.clock.run_for(60_000)
    expect_cards(page, round_, 0)


def test_next_and_previous_keep_the_address_and_the_focus(played, visit):
    first, second, third = played.rounds[:3]
    page = visit(f"/rounds/{first['id']}", reduced_motion="reduce")
    expect(page.get_by_role("button", name="Previous round")).to_be_disabled()
    press(page, "Next round")
    expect_result(page, second)
    page.keyboard.press("Enter")
    expect_result(page, third)
    page.keyboard.press("Shift+ArrowLeft")
    expect(page).to_have_url(re.compile(f"/rounds/{second['id']}$"))
    page.reload()
    expect_result(page, second)


def test_a_shoe_is_scrubbed_and_plays_on_into_the_next_round(played, visit):
    page = visit(f"/shoes/{played.shoe}/replay?round=5", reduced_motion="reduce")
    expect_result(page, played.rounds[4])
    slider = page.get_by_role("slider")
    slider.fill("20")
    slider.press("ArrowRight")
    expect_result(page, played.rounds[20])
    expect(page).to_have_url(re.compile(r"\?round=21$"))
    assert_accessible(page)
    slider.press("Space")
    expect(slider).to_have_value("22")
    page.locator(".road-bead a").nth(2).click()
    expect(slider).to_have_value("3")
    slider.fill(str(ROUNDS))
    expect(page.get_by_role("button", name="Step forward")).to_be_disabled()
    press(page, "Play")
    expect(slider).to_have_value("1")


def test_empty_missing_and_unreachable_pages_say_so(played, visit):
    page = visit("/history")
    expect(page.get_by_text("Sit down at a table, or sign in")).to_be_visible()
    for path, said in {
        "/tables/quiet/history": "No round has been dealt here yet.",
        f"/shoes/{played.live}/replay": "No round of this shoe has been dealt.",
        "/rounds/nothing": "Check the address.",
    }.items():
        page.goto(played.server.url + path)
        expect(page.get_by_text(said)).to_be_visible()
    # With no answer from /healthz, the page does not try again by itself.
    for lost in ("**/api/rounds/*", "**/healthz"):
        page.route(lost, lambda route: route.abort())
    page.goto(f"{played.server.url}/rounds/{played.rounds[0]['id']}")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/api/rounds/*")
    press(page, "Try again")
    expect(page.get_by_role("heading", level=1)).to_have_text("Shoe 1 · Round 1")


@pytest.mark.parametrize(
    ("locale", "heading"), [("en-US", "Shoe 1 · Round 1"), ("zh-CN", "第 1 靴 · 第 1 局")]
)
def test_every_page_fits_a_narrow_phone(played, visit, open_page, locale, heading):
    narrow = {"viewport": {"width": 320, "height": 568}, "locale": locale, "reduced_motion": "reduce"}
    page = visit("/", open_page, signed_in=True, **narrow)
    for path, ready in {
        "/history": ".round-row",
        "/tables/main/history": ".round-row",
        f"/shoes/{played.shoe}/replay": ".replay-ledger",
        f"/rounds/{played.rounds[0]['id']}": ".replay-ledger",
    }.items():
        page.goto(played.server.url + path)
        expect(page.locator(ready).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
    expect(page.get_by_role("heading", level=1)).to_have_text(heading)


def test_the_link_of_a_shoes_page_passes_the_audit_command(played):
    done = run_cli("audit", f"{played.server.url}/shoes/{played.shoe}")
    assert (done.returncode, "after 27 of its" in done.stdout) == (0, True)
    assert "still in play" in run_cli("audit", f"{played.server.url}/shoes/{played.live}").stderr
