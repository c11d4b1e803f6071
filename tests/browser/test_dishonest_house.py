"""Each way of cheating is told to the player, who can save the evidence."""

import json

import pytest
from playwright.sync_api import expect

from baccarat import verify
from baccarat.fairness.shuffle import digest
from tests.browser.dishonest import DishonestHouse
from tests.browser.witnessing import PACED, Player
from tests.support.pages import assert_accessible


@pytest.fixture
def server(serve):
    return serve(PACED, paced=True)


@pytest.fixture
def house(server):
    with DishonestHouse(server) as running:
        yield running


@pytest.fixture
def ann(server, house, phone):
    return Player(phone(f"{house.url}/tables/main"), server)


def bring(page, evidence):
    file = {"name": "evidence.json", "mimeType": "", "buffer": json.dumps(evidence).encode()}
    page.locator("input[type=file]").set_input_files(file)


def codes(evidence):
    return [finding["code"] for finding in evidence["findings"]]


def test_a_swapped_card(house, ann):
    def swap(frame):
        if frame["type"] == "card" and frame["index"] == 1 and frame["round"] == second:
            frame["card"] = frame["card"][0] + ("H" if frame["card"][1] == "S" else "S")
        return [frame]

    ann.sit().close_pledges().connect().play()
    expect(ann.mark).to_have_text("Sealed and checked")
    second = ann.opened["round"]
    house.tell = swap
    ann.play(stakes=None)
    expect(ann.alarm).to_contain_text("Round 2 · A card is not the one that was sealed")
    expect(ann.alarm).to_contain_text("The table showed the ")
    expect(ann.alarm.get_by_role("button", name="Save the evidence")).to_be_focused()
    assert_accessible(ann.page)

    ann.page.reload()
    seen = ann.save_evidence()["testimony"]["rounds"]["2"]
    assert digest(f"{seen['card_0']}:{seen['next_0']}") == seen["seal"]
    assert digest(f"{seen['card_1']}:{seen['next_1']}") != seen["next_0"]
    ann.alarm.get_by_role("button", name="Close").click()
    expect(ann.alarm).to_be_hidden()
    ann.page.reload()
    expect(ann.mark).to_have_text("Check failed")
    expect(ann.alarm).to_be_hidden()


def test_a_dropped_seed(house, ann):
    house.answer = lambda sent: [{"type": "seed_accepted", "shoe": sent["shoe"]}] if "seed" in sent else None
    ann.sit().close_pledges()
    expect(ann.mark).to_have_attribute("data-seed", "accepted")
    ann.server.end_window("seeding")
    ann.connect().play(last=True)
    expect(ann.alarm).to_contain_text("accepted your part of the shuffle, and then left it out")
    evidence = ann.save_evidence()
    [own] = evidence["testimony"]["seeds"].values()
    assert codes(evidence) == ["seed_dropped"]
    assert own["seed"] not in json.loads(evidence["audit_file"])["player_seeds"]


def test_a_faked_restart_that_asks_for_the_pledge_again(house, ann):
    first = {}

    def remember(frame):
        first.setdefault(frame["type"], frame)
        if frame["type"] == "snapshot":
            first["latest"] = frame
        return (
            [] if "pledges_closed" in first and frame["type"] not in ("pledges_closed", "pong") else [frame]
        )

    def restart(sent):
        """With the seed in hand, run the pledges again with one of the house's own."""
        if sent["type"] != "seed":
            return None
        closed = first["pledges_closed"]
        committed = first.get("shoe_committed", first["latest"])
        again = {name: committed[name] for name in ("shoe", "shoe_number", "commitment", "rules")}
        snapshot = first["latest"] | again | {"phase": "pledging", "seq": closed["seq"] + 1}
        snapshot["you"]["pledge"] = None
        return [snapshot, closed | {"seq": closed["seq"] + 2, "pledges_hash": digest("a list of its own")}]

    house.tell, house.answer = remember, restart
    ann.sit().close_pledges()
    expect(ann.alarm).to_contain_text("asked for pledges again after they had closed")
    expect(ann.alarm).to_contain_text("pledges_hash")
    assert codes(ann.save_evidence()) == ["pledge_asked_again", "changed"]
    offers = [sent["type"] for sent in house.heard if sent["type"] in ("pledge", "seed")]
    assert offers[offers.index("seed") :] == ["seed"]


def test_an_underpaid_bet(house, ann):
    def underpay(frame):
        if frame["type"] == "payout":
            max(frame["bets"], key=lambda bet: bet["returned"])["returned"] -= 1
            frame["balance"] -= 1
        return [frame]

    house.tell = underpay
    ann.sit().close_pledges().connect().play()
    expect(ann.alarm).to_contain_text("Your bet was not paid what the cards say")
    [found] = ann.save_evidence()["findings"]
    assert (found["round"], found["field"], int(found["should"]) - int(found["says"])) == (1, "returned", 1)
    expect(ann.alarm).to_contain_text(f"It says {int(found['says']) / 100:.2f} chips, and should say")
    ann.play()
    expect(ann.alarm).to_contain_text("Round 2 · Your bet was not paid")


def test_a_file_rewritten_afterwards_and_too_large_to_fetch_unasked(house, ann, desktop):
    fetched = []

    def forget_a_bet(file):
        fetched.append(file["rounds"][0]["bets"].pop())

    house.doctor = forget_a_bet
    house.describe = lambda shoe: shoe.update(audit_bytes=2_000_001)
    ann.sit().close_pledges().connect().play(last=True)
    expect(ann.notice).to_contain_text("fetched only if you ask")
    assert fetched == []
    ann.notice.get_by_role("button", name="Audit it (2.0 MB)").click()
    expect(ann.alarm).to_contain_text("The audit file differs from what this browser saw")
    evidence = ann.save_evidence()
    assert codes(evidence) == ["rewritten"]
    assert verify(evidence["audit_file"].encode()).ok, "only a witness could have known"

    ann.alarm.get_by_role("link", name="See the audit").click()
    ann.page.get_by_role("button", name="Download and audit").click()
    expect(ann.page.get_by_role("heading", name="This shoe fails its audit")).to_be_visible()
    expect(ann.page.locator("[data-result=bad]")).to_have_attribute("data-check", "witness")

    stranger = desktop(f"{house.url}/audit")
    bring(stranger, evidence)
    expect(stranger.get_by_role("heading", name="The file checks out, with a warning")).to_be_visible()
    expect(stranger.locator("[data-claims]")).to_contain_text(
        "The audit file differs from what this browser saw"
    )
    assert_accessible(stranger)


def test_a_shuffle_thrown_away_for_a_shoe_with_a_lower_number(house, ann):
    def discard(frame):
        if frame["type"] == "shoe_revealed":
            return [frame | {"type": "unheard_of"}]
        return [frame | {"shoe_number": 0} if frame["type"] == "shoe_committed" else frame]

    ann.sit().close_pledges().connect()
    expect(ann.mark).to_have_text("Sealed and checked")
    house.tell = discard
    house.describe = lambda shoe: shoe.update(ended=None)
    ann.play(last=True)
    evidence = ann.save_evidence()
    assert codes(evidence) == ["shoe_unrevealed"]

    house.tell = lambda frame: [frame]
    house.describe = lambda shoe: None
    ann.page.reload()
    expect(ann.notice).to_contain_text("Shoe 1 is audited: 1 round")

    ann.page.goto(f"{house.url}/audit")
    bring(ann.page, evidence | {"audit_file": None})
    expect(ann.page.get_by_role("heading", name="This evidence has no audit file")).to_be_visible()
    expect(ann.page.locator("[data-claims]")).to_contain_text("without revealing this shoe")


def test_a_shoe_dealt_on_after_its_audit(house, ann):
    heard = {}

    def deal_on(frame):
        heard.setdefault(frame["type"], frame)
        return [] if "shoe_revealed" in heard and frame["type"] not in ("shoe_revealed", "pong") else [frame]

    ann.sit().close_pledges().connect()
    expect(ann.mark).to_have_text("Sealed and checked")
    first, house.tell = ann.opened, deal_on
    ann.play(last=True)
    expect(ann.notice).to_contain_text("the cards and payouts check out")
    seal = ann.device.seen("card")[-1]["next"]
    more = {"type": "betting_opened", "round": "more", "number": 2, "seal": seal}
    house.answer = lambda sent: [first | more | {"seq": heard["shoe_revealed"]["seq"] + 1}]
    expect(ann.alarm).to_contain_text("A round that this browser saw is missing from the audit file")
