"""Tournaments in browsers. The cards are random, so results come from forfeits and hedged bets."""

import csv
import re
import threading

import pytest
from playwright.sync_api import expect

from tests.browser.field import Field
from tests.browser.forms import assert_fit_for_all, dialog_of, press
from tests.browser.party import BRISK, Party
from tests.browser.table import button, overflow, spot
from tests.support.dealer import NATURAL, Pad
from tests.support.host import Host
from tests.support.pages import assert_accessible, sit_down
from tests.support.process import PATIENCE_SECONDS
from tests.support.tournament import enter, order

TELEVISION = {"width": 1280, "height": 720}
BOTH_SIDES = {"player": 1000, "banker": 1000}


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": [BRISK | {"id": "main"}]}, paced=True)


@pytest.fixture(scope="module")
def host(server):
    return Host(server)


def back_both_sides(page):
    """Bet 10 on each side, which loses half a chip at most."""
    page.get_by_role("radio", name="10", exact=True).check(force=True)
    for side in BOTH_SIDES:
        spot(page, side).click()
        expect(spot(page, side)).to_have_attribute("data-bet", "accepted")


def test_a_party_goes_from_the_console_to_the_podium_and_runs_again(server, host, phone, open_page):
    console = phone(host.link())
    press(console, "Tournaments", "link")
    press(console, "New tournament")
    expect(dialog_of(console)).to_contain_text("12 players: 1 table, 1 stage, up to 10 minutes.")
    console.get_by_role("radio", name="Casino").check()
    expect(dialog_of(console)).to_contain_text("12 players: 3 tables, 2 stages (12 → 6)")
    console.get_by_role("radio", name="Party").check()
    console.get_by_role("radio", name="Your own").check()
    console.get_by_label("Chips each").fill("5")
    expect(console.locator(".host-plan .bad")).to_contain_text("minimum")
    console.locator("summary").click()
    quick = {"Time between cards": "0", "Time on the result": "0.1"}
    for label, typed in ({"Chips each": "1,000", "Time to bet": "600"} | quick).items():
        console.get_by_label(label).fill(typed)
    console.get_by_label("Hands", exact=True).fill("1")
    press(console, "Open for entry")
    link = console.get_by_role("textbox", name="Link", exact=True).input_value()
    press(console, "Close")

    tournament = host.do("GET", "/tournaments")["items"][0]
    assert link.endswith(tournament["id"]) and tournament["setup"]["shoe"] == "blind"
    screen = open_page(f"{server.url}/tournaments/{tournament['id']}/screen", viewport=TELEVISION)
    ann = phone(server.url)
    press(ann, "Enter: Baccarat Cup", "link")
    sit_down(ann, "Ann")
    Field(server, tournament, ["<b>Bo</b>", "Cy", "Di"], lambda *_: ({}, False))
    expect(ann.locator(".tournament-rules li")).to_have_count(4)
    expect(screen.get_by_role("img", name=link)).to_be_in_viewport(ratio=1)
    press(console, "Remove Di")
    for page in (ann, screen):
        expect(page.locator(".arrivals li")).to_have_text(["Cy", "<b>Bo</b>", "Ann"])
    assert_fit_for_all(console)

    press(console, "Start")
    expect(ann.locator(".contest-figures")).to_contain_text(re.compile("Hand 1 of 1.*1,000.*1/3"))
    back_both_sides(ann)
    expect(screen.get_by_role("heading", name="Last hand")).to_be_visible()
    press(ann, "What if?")
    expect(ann.locator("[data-result=banker] li[aria-current]")).to_contain_text("999.50")
    expect(ann.locator("[data-result=banker] li", has_text="Cy")).to_contain_text("1,000 ?")
    press(ann, "Close")
    button(ann, "Deal").click()

    expect(ann.locator(".own-place")).to_contain_text("You won! First of 3")
    expect(screen.locator(".podium li")).to_contain_text(["Ann", "2 tied"])
    expect(ann.locator(".chip-chart polyline")).to_have_count(3)
    expect(ann.locator(".tournament-records a")).to_have_text(["Hands", "Replay", "Audit"])
    assert_fit_for_all(ann)
    press(console, "Run it again")
    expect(ann.get_by_text("You are in")).to_be_visible()
    expect(screen.locator(".arrivals li")).to_have_count(3)


def test_private_heats_bet_in_turn_and_whoever_is_out_watches_the_final(server, host, phone, open_page):
    stages = [{"hands": 1, "seats": 2, "advance": 1}, {"hands": 1}]
    tournament = host.do("POST", "/tournaments", **order(stages, betting="turns", private=True))
    path, key = f"{server.url}/tournaments/{tournament['id']}", f"?key={tournament['code']}"
    screen = open_page(f"{path}/screen{key}", viewport=TELEVISION)
    ann = phone()
    ann.add_init_script("window.buzzes = 0; navigator.vibrate = () => ++window.buzzes")
    ann.goto(path + key)
    sit_down(ann, "Ann")
    other_heat, final = threading.Event(), threading.Event()

    def choose(_, board):
        """Bots back both sides, but wait for the test at the other heat and at the final."""
        if "Ann" not in [row["player"]["name"] for row in board["rows"]]:
            (final if board["stage"] == 2 else other_heat).wait(PATIENCE_SECONDS * 4)
        return BOTH_SIDES, False

    Field(server, tournament, ["Bo", "Cy", "Di"], choose)
    host.do("PATCH", f"/tournaments/{tournament['id']}", status="running")
    expect(ann.locator(".commentary")).to_contain_text("Your turn")
    expect(screen.locator(".heat", has_text="Ann")).to_contain_text(re.compile("Ann. to bet"))
    expect(screen.locator(".heat")).to_have_count(2)
    assert ann.wait_for_function("() => buzzes").json_value() == 1

    # A secret bet shows in another tab and outlasts a reload. Ann then forfeits, so she misses the cut.
    back_both_sides(ann)
    other_tab = ann.context.new_page()
    other_tab.goto(ann.url)
    expect(other_tab.locator(".spot[data-bet=accepted]")).to_have_count(2)
    button(other_tab, "Secret").click()
    expect(button(ann, "Secret")).to_have_attribute("aria-pressed", "true")
    other_tab.close()
    expect(ann.locator(".spot[data-bet=accepted]")).to_have_count(2)
    expect(ann.locator(".wallet-balance b")).not_to_have_class("soft")
    ann.reload()
    expect(button(ann, "Secret")).to_have_attribute("aria-pressed", "true")
    assert_accessible(ann)
    for width, height in ((320, 568), (568, 280), (844, 390), (390, 664)):
        ann.set_viewport_size({"width": width, "height": height})
        expect(ann.locator(".contest-figures")).to_be_in_viewport(ratio=0.9)
        assert overflow(ann) == [0, 0], (width, height)
    button(ann, "Clear").click()
    button(ann, "Done").click()

    expect(ann.get_by_role("heading", name="1 of 2 tables finished")).to_be_visible()
    expect(ann.locator(".own-place")).to_contain_text("Your place: 4 of 4")
    expect(screen.locator(".heat [data-cut] + [data-out]")).to_contain_text("Ann")
    other_heat.set()
    expect(ann).to_have_url(re.compile(f"/tables/{tournament['id']}-2-1"))
    expect(ann.locator(".dock .own-place")).to_contain_text("Your place: 4 of 4")
    expect(spot(ann, "banker")).to_be_disabled()
    expect(screen.locator(".rivals [data-turn]")).to_contain_text("Betting…")
    assert_accessible(screen)
    final.set()
    # The finalists bet alike, so they share the title after a play-off.
    expect(screen.locator(".podium-step")).to_contain_text(["3 tied"])
    expect(ann.locator(".podium-step")).to_contain_text(["3 tied"])


def test_an_evening_ends_on_the_phone_of_someone_outside_the_top_ten(server, host, phone):
    host.do("POST", "/evening")
    page = phone(f"{server.url}/tables/main")
    sit_down(page, "=Ann")
    party = Party(server, *(f"Guest {number}" for number in range(11)))
    party.bet({name: {"player": 1, "banker": 1} for name in party.sockets})
    spot(page, "tie").click()
    expect(spot(page, "tie")).to_have_attribute("data-bet", "accepted")
    party.ask_deal()
    button(page, "Deal").click()
    rank = 1 if party.settle()["winner"] == "tie" else 12
    host.do("PATCH", "/evening", ended=True)
    expect(page.locator(".own-place b").first).to_have_text(str(rank))
    expect(page.locator(".podium")).to_contain_text("11 tied")
    assert_accessible(page)
    with page.expect_download() as download:
        press(page, "Download the standings (CSV)", "link")
    rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert len(rows) == 12 and (rows[rank - 1]["Rank"], rows[rank - 1]["Name"]) == (str(rank), "'=Ann")
    assert server.get("/api/evening/standings.csv").status_code == 401
    assert server.get("/api/evening/standings.csv", server.guest("Late")).status_code == 403
    press(page, "Close")
    page.reload()
    expect(spot(page, "tie")).to_be_visible()
    expect(dialog_of(page)).to_have_count(0)


def test_a_player_withdraws_finds_the_way_back_and_plays_out_a_pause_and_a_cancel(server, host, phone):
    made = host.do("POST", "/tournaments", **order([{"hands": 9}], {"shoe": "blind"}, private=True))
    route, key = f"/tournaments/{made['id']}", f"?key={made['code']}"
    ann = phone(server.url + route + key)
    sit_down(ann, "Ann")
    press(ann, "Withdraw")
    expect(ann.locator(".arrivals li")).to_have_count(0)
    button(ann, "Enter as").click()
    expect(ann.get_by_text("You are in")).to_be_visible()
    host.do("POST", f"{route}/house-players", entrants=6)
    ann.goto(server.url)
    expect(ann.locator(f".tournament-row a[href='{route}{key}']")).to_be_visible()
    host.do("PATCH", route, status="running")
    ann.locator(f".tournament-row a[href='{route}{key}']").click()

    back_both_sides(ann)
    assert (
        ann.locator(".rivals bdi").evaluate_all("all => all.map((n) => n.scrollWidth - n.clientWidth)")
        == [0] * 6
    )
    host.do("PATCH", route, status="paused")
    button(ann, "Deal").click()
    expect(ann.locator(".stage-sign")).to_have_text("Paused", ignore_case=True)
    host.do("PATCH", route, status="running")
    expect(ann.locator(".contest-figures")).to_contain_text("Hand 2 of 9")
    host.do("PATCH", route, status="cancelled")
    back_both_sides(ann)
    button(ann, "Deal").click()
    expect(ann.get_by_text("The host has cancelled this tournament")).to_be_visible()
    last = server.get(f"/api{route}/chart{key}").json()["rounds"][1]
    assert len(server.get(f"/api/rounds/{last}{key}").json()["player_seeds"]) == 1


def test_with_real_cards_the_pad_has_the_turn_and_the_room_hears_of_slips(server, host, phone, open_page):
    made = host.do("POST", "/tournaments", **order([{"hands": 1}], {"shoe": "real"}, betting="turns"))
    route, ann = f"/tournaments/{made['id']}", server.guest("Ann")
    for guest in (ann, server.guest("Bo")):
        enter(server, made, guest)
    table = host.do("PATCH", route, status="running")["tables"][0]["id"]
    call = phone(host.do("POST", "/roles", role="dealer", table=table)["url"]).locator(".pad-call")
    screen, pad = open_page(f"{server.url}{route}/screen", viewport=TELEVISION), Pad(server, host, table)
    host.do("PATCH", "/club", announcement="Pizza is here")
    expect(screen.locator(".announcement")).to_contain_text("Pizza is here")
    host.do("PATCH", "/club", announcement="")
    round = pad.open()
    expect(call).to_contain_text(re.compile("(Ann|Bo). to bet"))
    pad.void(round)
    expect(screen.locator(".screen-stage-caption")).to_contain_text("Misdeal")
    host.do("PATCH", f"/players/{ann.id}", banned=True)
    pad.finish(pad.open(), NATURAL)
    expect(call).to_have_text("This table has finished")
    expect(screen.locator(".podium li").first).to_contain_text("Bo")


def test_the_pad_offers_no_more_bets_while_the_last_result_is_shown(server, host, phone):
    setup = {"shoe": "real", "result_ms": 60_000}
    made = host.do("POST", "/tournaments", **order([{"hands": 2, "advance": 1}, {"hands": 1}], setup))
    for name in ("Ann", "Bo"):
        enter(server, made, server.guest(name))
    table = host.do("PATCH", f"/tournaments/{made['id']}", status="running")["tables"][0]["id"]
    page = phone(host.do("POST", "/roles", role="dealer", table=table)["url"])
    pad = Pad(server, host, table)
    for step, offers in (("open", 1), ("stopped", 0)):
        pad.finish(pad.open(), NATURAL)
        expect(page.locator(".pad")).to_have_attribute("data-step", step)
        expect(page.locator(".pad-call")).to_contain_text("Player wins")
        expect(page.get_by_role("button", name="Open bets")).to_have_count(offers)


def test_the_host_is_not_blamed_for_a_shoe_that_ends_with_its_tournament(server, host, phone):
    made = host.do("POST", "/tournaments", **order([{"hands": 1}], {"shoe": "blind"}))
    route = f"/tournaments/{made['id']}"
    ann = phone(server.url + route)
    sit_down(ann, "Ann")
    Field(server, made, ["Bo"], lambda *_: ({}, False))
    table = host.do("PATCH", route, status="running")["tables"][0]["id"]
    expect(spot(ann, "banker")).to_be_enabled()
    # A page that hears nothing of the tournament stays at its finished table, where the notice is.
    ann.route_web_socket(f"**/ws{route}", lambda _: None)
    ann.goto(f"{server.url}/tables/{table}")
    back_both_sides(ann)
    button(ann, "Deal").click()
    expect(ann.locator(".witness-notice")).to_contain_text("check out. It ended before the cut card.")
    ann.goto(f"{server.url}/tables/{table}/history")
    expect(ann.locator(".shoe-list")).to_contain_text("Ended · 1 round")
    press(ann, "Audit: Shoe 1", "link")
    expect(ann.get_by_text("or play at a tournament's table was over")).to_be_visible()
