"""A host's night from a phone, with a player on a socket."""

import pytest
from playwright.sync_api import expect

from tests.browser.forms import assert_fit_for_all, dialog_of, press
from tests.support.casino import TIMES, close_code, net_of, open_round, play
from tests.support.host import Host, first_link
from tests.support.pages import choose_language


@pytest.fixture(scope="module")
def host(serve_for_module):
    host = Host(serve_for_module({"tables": [{"id": "main", "name": "Main table"}]}))
    host.edit("main", setup=TIMES)
    return host


def manage(page, table, control):
    press(page.get_by_role("region", name=table), "Manage")
    press(dialog_of(page), control)


def confirm(page, action):
    press(dialog_of(page), action)
    expect(dialog_of(page)).to_be_hidden()


def test_the_printed_link_opens_the_console_once(server, phone, desktop):
    log = phone(f"{server.url}/log")
    expect(log.get_by_text("The host has done nothing yet.")).to_be_visible()
    link = first_link(server)
    page = desktop(link)
    expect(page.get_by_role("button", name="New table")).to_be_visible()
    assert page.url == f"{server.url}/console"
    assert_fit_for_all(page)
    page.goto(link)
    press(page, "Access", "link")
    press(page, "Open on another device")
    second_link = page.get_by_role("textbox", name="One-use link").input_value()
    press(dialog_of(page), "Close")

    other = phone(link)
    expect(other.get_by_role("alert")).to_have_text("That link has been used or has expired.")
    assert_fit_for_all(other)
    other.get_by_label("Or paste the link here").fill(second_link)
    press(other, "Open the console")
    expect(other.get_by_role("button", name="New table")).to_be_visible()
    press(page, "Close everywhere")
    press(dialog_of(page), "Close everywhere")
    for device in (page, other):
        expect(device.get_by_role("heading", name="This is for the host")).to_be_visible()


def test_a_host_opens_edits_and_closes_a_private_table(host, phone):
    server, page = host.server, phone(host.link())
    press(page, "New table")
    form = dialog_of(page)
    form.get_by_label("Name").fill(" \u3000")
    press(form, "Open the table")
    expect(form.get_by_role("alert")).to_have_text("Give the table a name.")
    form.get_by_label("Name").fill("<i>Back</i> room")
    form.get_by_label("Minimum bet").fill("2,5")
    press(form, "Open the table")
    expect(form.get_by_role("alert")).to_have_text(
        "Minimum bet: type a whole number from 1 to 1,000,000,000."
    )
    form.get_by_label("Private").check()
    form.get_by_label("Minimum bet").fill("600")
    form.get_by_label("Commission").fill("4,35")
    form.get_by_label("Lucky 6").check()
    press(form, "Open the table")
    expect(form.get_by_role("alert")).to_have_text("The minimum bet cannot be above the maximum.")
    assert_fit_for_all(page)
    form.get_by_label("Minimum bet").fill("5")
    press(form, "Open the table")
    code = page.get_by_role("textbox", name="code").input_value()
    press(dialog_of(page), "Close")
    overview = host.do("GET")
    table = overview["tables"][-1]
    typed = {"name": "<i>Back</i> room", "min_bet": 500, "commission_bp": 435, "side_bets": ["lucky_6"]}
    assert (table["code"], table["setup"]) == (code, overview["defaults"] | typed)

    host.edit(table["id"], setup=TIMES)
    socket = server.connect(server.guest("Ada"), table["id"], key=code)
    open_round(socket)
    card = page.get_by_role("region", name="<i>Back</i> room")
    expect(card).to_contain_text("Shoe 1")
    manage(page, "room", "Rules and limits")
    form.get_by_label("Tie pays").select_option("9")
    form.get_by_text("More settings").click()
    form.get_by_label("Maximum side bet").fill("50")
    assert_fit_for_all(page)
    confirm(page, "Save")
    expect(card).to_contain_text("The new rules start with the next shoe.")
    manage(page, "room", "End the shoe")
    confirm(page, "End the shoe")
    press(card, "Pause")
    expect(card).to_contain_text("Finishing the round")
    assert_fit_for_all(page)
    play(socket, {"player": 500})
    assert socket.until("shoe_revealed")["ended"] == "closed"

    manage(page, "room", "New link and code")
    press(form, "New link and code")
    new_code = page.get_by_role("textbox", name="code").input_value()
    assert new_code != code
    assert close_code(socket) == 4001
    press(dialog_of(page), "Close")
    manage(page, "room", "Close the table")
    confirm(page, "Close the table")
    expect(card.get_by_role("button", name="Reopen")).to_be_visible()

    log = phone(f"{server.url}/log?key={new_code}")
    lines = log.get_by_role("main").get_by_role("listitem").filter(has_text="<i>Back</i> room")
    said = [
        "Closed",
        "new link",
        "Paused",
        "Ended shoe 1",
        "Tie pays: 9 to 1; Maximum side bet: 50.",
        "Changed",
        "Opened",
    ]
    expect(lines).to_contain_text(said)
    assert_fit_for_all(log)
    log.goto(f"{server.url}/log")
    expect(log.get_by_role("main").get_by_role("listitem").last).to_contain_text("Main table")
    expect(lines).to_have_count(0)


def test_a_host_looks_after_players_and_chat(host, phone):
    server, page = host.server, phone(host.link())
    bo = server.guest("Bo <b>")
    server.guest("Wolfeschlegelsteinhausenbergerdorff")
    socket = server.connect(bo)
    socket.send("chat", text="<script>rude</script>")
    manage(page, "Main table", "Chat messages")
    expect(dialog_of(page)).to_contain_text("<script>rude</script>")
    assert_fit_for_all(page)
    press(dialog_of(page), "Delete: <script>rude</script>")
    press(page, "Delete this message")
    socket.until("chat_deleted")
    expect(dialog_of(page)).to_have_count(1)
    press(dialog_of(page), "Close")
    press(page.get_by_role("region", name="Main table"), "Manage")
    page.get_by_label("Lock to new guests").click()
    expect(page.get_by_role("region", name="Main table")).to_contain_text("Locked")
    assert_fit_for_all(page)
    assert server.connect(server.guest()).snapshot["barred"] == "locked"
    host.edit("main", locked=False)
    press(dialog_of(page), "Close")

    press(page, "Players", "link")
    expect(page.get_by_role("button", name="Bo <b>")).to_contain_text("At a table")
    assert_fit_for_all(page)
    page.get_by_label("Find by name").fill("bo <")
    expect(page.get_by_role("main").get_by_role("listitem")).to_have_count(1)
    page.get_by_role("button", name="Bo <b>").click()
    page.get_by_label("Chips to give").fill("\uff12\uff15\uff10")
    press(page, "Give chips")
    assert socket.until("balance")["balance"] == 125_000
    expect(dialog_of(page)).to_contain_text("1,250 chips")
    assert_fit_for_all(page)
    page.get_by_label("Ban", exact=True).click()
    assert close_code(socket) == 4001
    assert server.get("/api/me", bo).json()["banned"]


def test_an_evening_runs_from_equal_stacks_to_a_podium_and_the_books(host, phone, desktop):
    server, page = host.server, phone(host.link())
    cy = server.guest("Cy")
    host.do("POST", f"/players/{cy.id}/grants", amount=90_000)
    press(page, "New evening")
    page.get_by_label("Put everyone back to 1,000 chips").check()
    confirm(page, "Start a new evening")
    table = host.do("POST", "/tables", setup=TIMES | {"name": "Final table"})["id"]
    socket = server.connect(cy, table)
    assert socket.snapshot["you"]["balance"] == 100_000
    net = net_of(play(socket, {"tie": 1000})) // 100
    screen = desktop(f"{server.url}/tables/{table}/screen")
    press(page, "End the evening")
    confirm(page, "Show the podium")
    expect(screen.locator(".podium")).to_contain_text(f"Cy{net:+}".replace("-", "−"))
    expect(page.get_by_role("main").get_by_role("listitem")).to_contain_text("Cy")
    press(page, "Take the podium down")
    expect(screen.locator(".podium")).to_be_hidden()

    press(page, "Books", "link")
    press(page, "Check the books")
    expect(page.get_by_role("main")).to_contain_text("The books are right.")
    figures = page.locator(".console-figures", has_text="Final table").get_by_role("definition")
    expect(figures).to_have_text(["10", str(10 + net), "0", *[f"{-net:+}".replace("-", "−")] * 2])
    assert_fit_for_all(page)
    choose_language(page, "简体中文")
    press(page, "牌桌", "link")
    assert_fit_for_all(page)
    page.context.set_offline(True)
    expect(page.get_by_text("服务器没有响应")).to_be_visible()
    press(page.get_by_role("region", name="Final table"), "暂停")
    expect(page.get_by_text("无法连接服务器")).to_be_visible()
    page.context.set_offline(False)
    expect(page.get_by_text("服务器已恢复")).to_be_visible()
    expect(page.get_by_text("无法连接服务器")).to_be_hidden()
    expect(page.get_by_text("服务器没有响应")).to_be_hidden()
