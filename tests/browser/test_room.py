"""What people at one table share: chat, reactions, standings, the invitation and the sounds."""

import re

import pytest
from playwright.sync_api import expect

from baccarat.protocol.socket import MAX_CHAT_CHARACTERS
from tests.browser.party import BRISK, Party
from tests.browser.table import button, overflow, spot, written
from tests.support.bot import Bots
from tests.support.host import Host
from tests.support.pages import PLAIN_HOST, assert_accessible, sit_down

pytestmark = pytest.mark.motion

# A reaction is on screen for three seconds, which a busy machine could miss.
NOTE_REACTIONS = """window.floated = new Set();
new MutationObserver(() => {
  for (const reaction of document.querySelectorAll(".floating-reaction")) floated.add(reaction.textContent);
}).observe(document, { childList: true, subtree: true });"""
NOTE_SOUNDS = """window.struck = [];
for (const source of [OscillatorNode, AudioBufferSourceNode]) {
  const { start } = source.prototype;
  source.prototype.start = function (...when) {
    struck.push(this.frequency?.value ?? "noise");
    start.apply(this, when);
  };
}"""
TICK_HERTZ = 880


@pytest.fixture(scope="module")
def server(serve_for_module):
    tables = [BRISK | {"id": name} for name in ("talk", "limits", "hosted", "ranks", "sound")]
    tables.append(BRISK | {"id": "squeeze", "squeeze_seconds": 60})
    return serve_for_module({"tables": [*tables, BRISK | {"id": "hurry", "betting_seconds": 2}]})


def seated(device, server, table, script="", **options):
    page = device(**options)
    page.add_init_script(script)
    page.goto(f"{server.url}/tables/{table}")
    sit_down(page, "Ann")
    return page


def say(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.keyboard.press("Enter")


def test_chat_is_text_and_a_muted_player_stays_muted(server, phone):
    party = Party(server, "Bo", "Cy", table="talk")
    page = seated(phone, server, "talk", NOTE_REACTIONS, viewport={"width": 320, "height": 568})
    markup = "<img src=x onerror=alert(1)> " + "w" * 120
    party.say("Bo", markup)
    page.get_by_role("button", name="Chat, 1 unread").tap()
    lines = page.locator(".chat-line p")
    say(page, "你好 👋")
    assert party.first.until("chat")["text"] == "你好 👋"
    expect(lines).to_have_text([markup, "你好 👋"])
    page.get_by_role("button", name="Good luck").tap()
    assert party.first.until("reaction")["emoji"] == "🍀"
    assert page.get_by_role("log").evaluate("log => log.scrollWidth - log.clientWidth") == 0

    page.get_by_role("button", name="Mute Bo").tap()
    expect(lines).to_have_text(["你好 👋"])
    assert_accessible(page)
    page.reload()
    button(page, "Chat").tap()
    party.sockets["Bo"].send("react", emoji="😂")
    party.say("Bo", "Unheard")
    party.sockets["Cy"].send("react", emoji="🔥")
    party.say("Cy", "Heard")
    expect(lines).to_have_text(["你好 👋", "Heard"])
    page.wait_for_function("() => floated.size")
    assert page.evaluate("[...floated]") == ["🔥Cy"]
    page.get_by_role("button", name="Unmute Bo").tap()
    expect(lines).to_have_text([markup, "你好 👋", "Unheard", "Heard"])


def test_a_line_that_is_too_long_or_too_soon_is_kept(server, desktop):
    page = desktop(f"{server.url}/tables/limits")
    expect(page.get_by_text("Sit down to join the chat.")).to_be_visible()
    sit_down(page, "Ann")
    box, problem = page.get_by_role("textbox", name="Message"), page.locator(".chat-problem")
    say(page, "🍀" * (MAX_CHAT_CHARACTERS + 1))
    expect(problem).to_have_text("A message can have at most 200 characters.")
    expect(box).to_have_value("🍀" * (MAX_CHAT_CHARACTERS + 1))
    say(page, "🍀" * MAX_CHAT_CHARACTERS)
    expect(page.locator(".chat-line p")).to_have_text(["🍀" * MAX_CHAT_CHARACTERS])

    box.evaluate(
        """(box) => [1, 2, 3, 4, 5, 6].forEach((number) => {
          box.value = `Line ${number}`;
          box.dispatchEvent(new Event("input"));
          box.form.requestSubmit();
        })"""
    )
    expect(problem).to_contain_text("Too fast")
    expect(box).to_have_value("Line 6")


def test_the_host_deletes_a_line_mutes_a_player_and_turns_chat_off(server, desktop):
    host, party = Host(server), Party(server, "Bo", table="hosted")
    page = seated(desktop, server, "hosted")
    lines = page.locator(".chat-line p")
    rude = party.say("Bo", "Rude")
    say(page, "Kind")
    ann = party.first.until("chat", text="Kind")["player"]
    expect(lines).to_have_text(["Rude", "Kind"])
    host.do("DELETE", f"/tables/hosted/chat/{rude['id']}")
    expect(lines).to_have_text(["Kind"])
    host.do("PATCH", f"/players/{ann['id']}", muted=True)
    expect(page.locator(".chat-silent")).to_have_text("The host has muted you.")
    host.edit("hosted", chat_on=False)
    expect(page.locator(".chat-silent")).to_have_text("The host has turned chat off.")
    expect(page.locator(".chat-notice")).to_contain_text(["Deleted a message by", "Muted", "Turned chat off"])
    assert_accessible(page)


def test_others_talk_waits_until_the_squeezed_cards_are_turned(server, desktop):
    party = Party(server, "Bo", table="squeeze")
    page = seated(desktop, server, "squeeze", NOTE_REACTIONS)
    expect(page.locator(".people li")).to_have_count(2)
    party.ask_deal()
    button(page, "Deal").click()
    expect(button(page, "Turn over")).to_have_count(4)
    party.first.send("react", emoji="😭")
    party.say("Bo", "A natural!")
    say(page, "No spoilers")
    expect(page.locator(".chat-line p")).to_have_text(["No spoilers"])
    assert page.evaluate("floated.size") == 0
    page.get_by_role("button", name="Turn", exact=True).click()
    expect(page.locator(".chat-line p")).to_have_text(["A natural!", "No spoilers"])
    page.wait_for_function("() => floated.has('😭Bo')")


def test_a_new_shoe_clears_its_standings_and_not_the_evenings(server, phone):
    party = Party(server, "Di", "Ed", table="ranks")
    page = phone(f"{server.url}/tables/ranks")
    page.get_by_role("button", name="2 seated").tap()
    standings = page.locator(".standings")
    expect(standings).to_contain_text("No bets have been settled yet.")

    def totals():
        nets = sorted(((sum(party.nets(name).values()), name) for name in party.guests), key=lambda n: -n[0])
        return [re.compile(re.escape(name + written(net, signed=True)) + "$") for net, name in nets]

    while party.play({"Di": {"player": 100}, "Ed": {"banker": 30}})["winner"] == "tie":
        pass
    expect(standings.get_by_role("listitem")).to_have_text(totals())
    assert_accessible(page)
    party.change_shoe()
    expect(standings).to_contain_text("No bets have been settled yet.")
    page.get_by_role("button", name="The evening").tap()
    expect(standings.get_by_role("listitem").filter(has_text=re.compile("Di|Ed"))).to_have_text(totals())


def test_the_invitation_is_copied_on_plain_http_and_warns_on_loopback(server, phone):
    address = f"http://{PLAIN_HOST}:{server.port}"
    page = phone(f"{address}/tables/talk", viewport={"width": 320, "height": 568})
    button(page, "Invite").tap()
    expect(page.get_by_role("img", name=f"QR code for {address}/tables/talk")).to_be_visible()
    expect(page.get_by_text("Only this computer")).to_be_hidden()
    page.get_by_role("button", name="Copy: Short link").tap()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert overflow(page)[0] == 0
    assert_accessible(page)

    page.goto(server.url)
    page.get_by_role("textbox", name="Table code").press("ControlOrMeta+V")
    expect(page.get_by_role("textbox", name="Table code")).to_have_value(f"{address}/j/talk")
    page.keyboard.press("Enter")
    button(page, "Invite").tap()
    expect(page.get_by_text("Only this computer can open this link.")).to_be_visible()


def test_chips_and_cards_sound_until_muted_which_is_remembered(server, desktop):
    page = seated(desktop, server, "sound", NOTE_SOUNDS)
    switch, beads = page.get_by_role("switch", name="Sound"), page.locator(".table-left .road-bead .mark")

    def bet():
        spot(page, "banker").click()
        expect(spot(page, "banker")).to_have_attribute("data-bet", "accepted")

    bet()
    page.wait_for_function("() => struck.splice(0).length")
    button(page, "Deal").click()
    expect(beads).to_have_count(1)
    assert page.evaluate("struck").count("noise") >= 4

    switch.click()
    page.reload()
    expect(switch).not_to_be_checked()
    bet()
    button(page, "Deal").click()
    expect(beads).to_have_count(2)
    assert page.evaluate("struck") == []

    page.goto(f"{server.url}/tables/hurry")
    switch.click()
    with Bots([server], count=1, tables=["hurry"]):
        page.wait_for_function("(hertz) => struck.includes(hertz)", arg=TICK_HERTZ)
