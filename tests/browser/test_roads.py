import json
import re

import pytest
from playwright.sync_api import expect

from baccarat.rules.roads import Roads
from tests.browser.party import BRISK, Party
from tests.support.pages import assert_accessible
from tests.support.server import run_cli

ROUNDS = 40
MARKS = """marks => marks.map((mark) => {
  const { e, f } = mark.transform.baseVal[0].matrix;
  const look = mark.querySelector(".mark-red, .mark-blue");
  const letter = look ? (look.matches(".mark-red") ? "R" : "B") : mark.querySelector("text").textContent;
  const ties = mark.querySelector(".mark-count")?.textContent ?? mark.querySelectorAll(".mark-slash").length;
  return [(e - 10) / 20, (f - 10) / 20, letter, ...(mark.closest(".road-big") ? [Number(ties)] : [])];
})"""
NAMES = {
    "bead": "bead_plate",
    "big": "big_road",
    "eye": "big_eye_boy",
    "small": "small_road",
    "cockroach": "cockroach_pig",
}


@pytest.fixture(scope="module")
def party(serve_for_module):
    party = Party(serve_for_module({"tables": [BRISK | {"id": "main"}]}), "Ann")
    for _ in range(ROUNDS):
        party.play()
    return party


def results(party):
    return [settled["result"] for settled in party.first.seen("round_settled")]


def test_the_five_roads_are_the_terminals_and_follow_the_newest_mark(party, phone):
    page = phone(f"{party.server.url}/tables/main", viewport={"width": 320, "height": 664})
    page.get_by_role("button", name="Open the roads").tap()
    roads = page.get_by_role("dialog").locator(".roads")
    expect(roads.locator(".road-bead .mark")).to_have_count(ROUNDS)
    for _ in range(6):
        party.play()
    played = results(party)
    winners = [result["winner"] for result in played]
    expect(roads.locator(".road-bead .mark")).to_have_count(len(played))

    printed = json.loads(run_cli("roads", "-", "--json", input=" ".join(winners)).stdout)
    for road, name in NAMES.items():
        assert roads.locator(f".road-{road} .mark").evaluate_all(MARKS) == printed[name], name
        expect(roads.locator(f".road-{road} .mark-newest")).to_be_in_viewport(ratio=0.9)
    expect(roads.locator(".road-bead .mark").first).not_to_be_in_viewport()

    wins = [winners.count(side) for side in ("player", "banker", "tie")]
    extras = [sum(result[kind] for result in played) for kind in ("player_pair", "banker_pair", "natural")]
    expect(roads.locator(".count b")).to_have_text([str(count) for count in (len(played), *wins, *extras)])
    for look, count in zip(("pair.mark-player", "pair.mark-banker", "halo"), extras, strict=True):
        expect(roads.locator(f".road-bead .mark-{look}")).to_have_count(count)

    shoe = Roads()
    for winner in winners:
        shoe.add(winner)
    for hand in ("player", "banker"):
        expect(roads.locator(f".ask-{hand} svg")).to_have_accessible_name(
            "Big Eye Boy: {}, Small Road: {}, Cockroach Pig: {}".format(*shoe.ask(hand))
        )
    assert_accessible(page)


def test_a_mark_opens_its_replay_by_pointer_or_keyboard(party, desktop):
    played = results(party)
    page = desktop(f"{party.server.url}/tables/main")
    beads = page.locator(".table-left .road-bead a")
    beads.last.click()
    expect(page).to_have_url(re.compile(f"/rounds/{played[-1]['round']}$"))
    page.go_back()

    expect(page.locator(".table-left .road-bead a[tabindex='0']")).to_have_count(1)
    beads.last.focus()
    for key in ("Home", "ArrowRight", "ArrowDown"):
        page.keyboard.press(key)
    expect(beads.nth(7)).to_be_focused()
    expect(beads.nth(7)).to_have_accessible_name(re.compile("^Round 8: "))
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"/rounds/{played[7]['round']}$"))
