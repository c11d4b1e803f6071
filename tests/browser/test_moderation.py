"""A club's night: the host in the console, a moderator at the table, and a member who is locked out."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import assert_fit_for_all, dialog_of, double_click, press
from tests.browser.party import BRISK, Party
from tests.browser.table import button, expect_bets, join, spot
from tests.support.casino import TIMES, bet, open_round, play
from tests.support.host import Host
from tests.support.pages import assert_accessible, sit_down
from tests.support.tournament import enter, order


@pytest.fixture(scope="module")
def host(serve_for_module):
    host = Host(serve_for_module({"tables": [{"id": "main", "name": "Main table"}]}))
    host.edit("main", setup=TIMES)
    return host


def test_a_moderator_cleans_the_room_from_the_table(host, phone, desktop):
    server, console = host.server, phone(host.link())
    socket = server.connect(server.guest("Insult"))
    play(socket, {"tie": 100})
    press(console, "Access", "link")
    console.get_by_label("Who or what is it for?").fill("Mo")
    press(console, "Make a link")
    page = desktop(console.get_by_role("textbox", name="One-use link").input_value())
    press(dialog_of(console), "Close")
    press(page, "Moderate on this device")
    expect(page.get_by_role("button", name="Insult")).to_be_visible()
    assert_fit_for_all(page)

    screen = desktop(f"{server.url}/tables/main/screen")
    page.goto(f"{server.url}/tables/main")
    for text in ("first", "second"):
        socket.send("chat", text=text)
    lines = page.locator(".chat-line")
    press(lines.filter(has_text="first"), "Moderate Insult")
    expect(dialog_of(page)).to_contain_text("cannot be brought back")
    assert_accessible(page)
    press(page, "Delete this message")
    expect(lines).to_have_count(1)
    expect(page.locator(".chat-notice")).to_contain_text("Moderator Deleted a message by")
    expect(screen.locator("body")).to_contain_text("Insult")
    press(page.locator(".people"), "Moderate Insult")
    page.get_by_label("Name", exact=True).fill("Guest 7")
    press(page, "Rename")
    for shown in (page, screen):
        expect(shown.locator("body")).to_contain_text("Guest 7")
        expect(shown.locator("body")).not_to_contain_text("Insult")
    press(dialog_of(page), "Close")

    press(console, "Take back: Mo")
    press(dialog_of(console), "Take back")
    expect(dialog_of(console)).to_be_hidden()
    expect(page.get_by_role("button", name="Moderate")).to_have_count(0)
    socket.close()


def test_a_host_runs_the_club_and_lets_a_member_back_in(host, phone, desktop):
    server, console = host.server, phone(host.link())
    press(console, "Club", "link")
    console.get_by_label("The club's name").fill("The Natural Nine")
    console.get_by_label("Starting stack").fill("2,000")
    console.get_by_label("Blocked words").fill("rat\ntoad")
    press(console, "Save")
    expect(console.get_by_role("banner")).to_contain_text("The Natural Nine")
    console.get_by_label("A line for every table").fill(
        "Last shoe at eleven. Thank you all for coming tonight!"
    )
    press(console, "Announce")
    assert_fit_for_all(console)

    page = phone(f"{server.url}/tables/main")
    page.get_by_role("textbox", name="name").fill("R4t")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The host does not allow a word in that name.")).to_be_visible()
    sit_down(page, "Ada")
    expect(page.locator(".announcement")).to_contain_text("Last shoe at eleven.")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    press(page.locator(".announcement"), "Close")
    expect(page.locator(".announcement")).to_be_hidden()
    login = {"login": "ada", "password": "forgotten one"}
    assert page.request.put(f"{server.url}/api/me/login", data=login).ok

    press(console, "Players", "link")
    console.get_by_role("button", name="Ada").click()
    double_click(console.get_by_role("button", name="Give chips"))
    expect(dialog_of(console).get_by_role("listitem")).to_have_count(1)
    expect(page.locator(".wallet-balance")).to_contain_text("2,500")
    assert_fit_for_all(console)
    press(console, "Take back 500")
    press(console, "Take back")
    expect(page.locator(".wallet-balance")).to_contain_text("2,000")

    press(console, "Recovery link")
    press(console, "Make the link")
    found = phone(console.get_by_role("textbox", name="One-use link").input_value())
    expect(found.get_by_role("main")).to_contain_text("as the player it was made for")
    found.get_by_role("main").locator("[type=submit]").click()
    press(found, "Understood")
    page.reload()
    expect(dialog_of(page)).to_contain_text("The host made a recovery link for your account")
    for label in ("New password", "Type it again"):
        found.get_by_label(label, exact=True).fill("remembered one")
    press(found, "Set a new password")
    expect(found.get_by_role("button", name="Set a new password")).to_be_hidden()
    assert server.post("/api/session", json=login | {"password": "remembered one"}).status_code == 201

    play(server.connect(server.guest("Bo"), host.do("POST", "/tables", setup=TIMES)["id"]), {"tie": 100})
    console.goto(f"{server.url}/console")
    press(console, "New evening")
    press(console, "Start a new evening")
    press(console, "Past evenings", "link")
    expect(console.locator(".evenings")).to_contain_text("Bo")
    assert_fit_for_all(console)
    press(console, "Host's log", "link")
    expect(console.locator(".log")).to_contain_text("Started a new evening. Everyone keeps their chips.")


def test_a_line_that_is_already_gone_counts_as_deleted(host, desktop):
    table = host.do("POST", "/tables", setup=TIMES)["id"]
    page = desktop(host.link())
    expect(page.get_by_role("button", name="New table")).to_be_visible()
    page.goto(f"{host.server.url}/tables/{table}")
    with host.server.connect(host.server.guest("Cy"), table) as socket:
        socket.send("chat", text="rude")
        press(page.locator(".chat-line"), "Moderate Cy")
        host.do("DELETE", f"/tables/{table}/chat/{socket.until('chat')['id']}")
    press(page, "Delete this message")
    expect(dialog_of(page)).to_be_hidden()


def test_a_players_own_place_follows_the_podium_through_a_ban(serve, phone):
    host = Host(serve({"tables": [BRISK | {"id": "main"}]}))
    page = join(phone, host.server.url)
    party = Party(host.server, "Cheat")
    spot(page, "tie").tap()
    expect_bets(page, tie=5)
    button(page, "Deal").tap()
    party.play()
    host.do("PATCH", "/evening", ended=True)
    expect(page.locator(".own-place")).to_contain_text("of 2")
    host.do("PATCH", f"/players/{party.guests['Cheat'].id}", banned=True)
    expect(page.locator(".own-place")).to_contain_text("First of 1")


def test_a_rename_reaches_all_of_a_tournaments_results(host, phone):
    server, cup = host.server, host.do("POST", "/tournaments", **order([{"hands": 1}]))
    guests = [server.guest(name) for name in ("Slur", "Di")]
    for guest in guests:
        enter(server, cup, guest)
    host.do("PATCH", f"/tournaments/{cup['id']}", status="running")
    sockets = [server.connect(guest, f"{cup['id']}-1-1") for guest in guests]
    bet(sockets[0], {"player": 1000, "banker": 1000})
    for socket in sockets:
        socket.send("deal", round=open_round(socket))
    page = phone(f"{server.url}/tournaments/{cup['id']}")
    for heading in ("Chips, hand by hand", "Standings"):
        expect(page.locator(".panel", has_text=heading).first).to_contain_text("Slur")
    host.do("PATCH", f"/players/{guests[0].id}", name="Guest 8")
    expect(page.locator(".podium")).to_contain_text("Guest 8")
    expect(page.get_by_role("main")).not_to_contain_text("Slur")
