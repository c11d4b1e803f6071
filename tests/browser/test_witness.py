"""The witness at an honest table."""

import pytest
from playwright.sync_api import expect

from baccarat.fairness.shuffle import mix_seeds
from baccarat.fairness.signing import fingerprint
from tests.browser.witnessing import PACED, Player
from tests.support.host import Host
from tests.support.pages import assert_accessible
from tests.support.process import wait_for
from tests.support.server import run_cli

UNSTEERED = "Your own seed helped to shuffle it"


def test_a_player_seeds_checks_and_audits_a_shoe_through_a_reload_and_a_crash(serve, phone):
    server = serve(PACED, paced=True)
    ann = Player(phone(f"{server.url}/tables/main"), server)
    page = ann.page
    ann.mark.click()
    page.get_by_label("Lucky phrase").fill("八八八")
    assert_accessible(page)
    page.keyboard.press("Escape")
    second_tab = page.context.new_page()
    ann.sit()
    second_tab.goto(page.url)
    ann.close_pledges()
    expect(ann.mark).to_have_attribute("data-seed", "accepted")

    ann.connect().play()
    expect(second_tab.locator(".witness-mark")).to_have_text("Sealed and checked")
    second_tab.close()
    page.reload()
    expect(ann.mark).to_have_text("Sealed and checked")
    assert ann.device.bet(ann.opened["round"], {"tie": 100})["type"] == "bet_accepted"
    server.kill()
    expect(page.locator(".table")).not_to_have_attribute("data-connection", "open")
    server.start()
    expect(page.locator(".table")).to_have_attribute("data-connection", "open")
    ann.connect().play(stakes=None, last=True)

    expect(ann.notice).to_contain_text("Shoe 1 is audited: 2 rounds, and the cards and payouts check out.")
    expect(ann.notice).to_contain_text(UNSTEERED)
    expect(ann.notice).to_contain_text("It ended early, as the players asked.")
    expect(ann.alarm).to_be_hidden()
    ann.notice.get_by_role("link").click()
    expect(page.get_by_role("heading", name="This shoe checks out")).to_be_visible()
    for words in ("It watched 2 rounds", "Your bets in 2 rounds", "Nobody steered the order"):
        expect(page.locator(".proof-proved")).to_contain_text(words)
    file = server.get(f"/api/shoes/{ann.shoe}/audit")
    expect(page.get_by_text(fingerprint(file.json()["public_key"]))).to_be_visible()
    first_round = page.get_by_role("link", name="Round 1:")
    expect(first_round).to_have_attribute("href", f"/rounds/{file.json()['rounds'][0]['id']}")
    assert_accessible(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the audit file").click()
    assert download.value.path().read_bytes() == file.content


def test_a_crash_during_the_pledges_costs_neither_the_seed_nor_the_proof(serve, phone):
    server = serve(PACED, paced=True)
    ann = Player(phone(f"{server.url}/tables/main"), server).sit()
    expect(ann.mark).to_have_attribute("data-seed", "pledged")
    server.kill()
    server.start()
    ann.page.reload()
    ann.close_pledges()
    expect(ann.mark).to_have_attribute("data-seed", "accepted")
    ann.connect().play(last=True)
    expect(ann.notice).to_contain_text(UNSTEERED)


@pytest.mark.parametrize("way", ["by a link", "by a fresh page"])
def test_a_player_who_leaves_during_the_pledges_still_hands_in_the_seed(serve, phone, way):
    server = serve(PACED, paced=True)
    # The table is private, since the page that comes next has no key in its address.
    key = Host(server).edit(private=True)["code"]
    watcher = server.connect(key=key)
    ann = Player(phone(f"{server.url}/tables/main?key={key}"), server).sit()
    expect(ann.mark).to_have_attribute("data-seed", "pledged")
    if way == "by a link":
        ann.page.get_by_role("link", name="All tables").click()
    else:
        ann.page.goto(f"{server.url}/log")
    expect(ann.mark).to_be_hidden()
    server.end_window("pledging")
    assert watcher.until("shoe_shuffled")["mix"] != mix_seeds([])
    wait_for(lambda: ann.page.evaluate("localStorage['baccarat.witness.owed']") == "null", "the debt to end")


def test_a_returning_player_is_shown_the_idle_shoes_audit_and_a_stranger_learns_less(serve, phone, desktop):
    table = {"id": "main", "betting_seconds": 1, "idle_seconds": 0.2, "shuffle_seconds": 1200}
    server = serve({"tables": [table]}, paced=True)
    ann = Player(phone(f"{server.url}/tables/main"), server).sit().close_pledges()
    expect(ann.mark).to_have_text("Sealed and checked")
    [shoe] = server.get("/api/tables/main/shoes").json()["items"]
    stranger = desktop(f"{server.url}/shoes/{shoe['id']}")
    expect(stranger.get_by_role("heading", name="This shoe is still in play")).to_be_visible()
    assert_accessible(stranger)

    ann.page.goto(f"{server.url}/audit")
    expect(stranger.get_by_role("heading", name="This shoe checks out")).to_be_visible()
    expect(stranger.locator(".proof-proved li")).to_have_count(1)
    expect(stranger.locator(".proof-notProved")).to_contain_text("This browser did not see them dealt")
    expect(stranger.get_by_text("nobody was playing")).to_be_visible()
    ann.page.goto(f"{server.url}/tables/main")
    expect(ann.notice.get_by_role("link")).to_have_attribute("href", f"/shoes/{shoe['id']}")
    expect(ann.alarm).to_be_hidden()


def test_a_restore_is_a_warning_and_no_alarm(serve, phone, tmp_path):
    server = serve(PACED, paced=True)
    ann = Player(phone(f"{server.url}/tables/main"), server).sit().close_pledges().connect().play()
    backup = (tmp_path / "backup", "--database", server.database)
    assert run_cli("backup", *backup).returncode == 0
    ann.play().play(last=True)
    expect(ann.notice).to_contain_text("Shoe 1 is audited: 3 rounds")
    ann.close_pledges()
    expect(ann.mark).to_have_text("Sealed and checked")
    first = ann.shoe

    server.terminate()
    assert run_cli("restore", *backup, "--force").returncode == 0
    server.start()
    expect(ann.notice).to_contain_text("About shoe 2: The server has no record of this shoe")
    expect(ann.notice).to_contain_text("normal if the host has restored an earlier backup")
    expect(ann.notice.get_by_role("link")).to_have_attribute("href", "/log")
    ann.close_pledges().connect().play(last=True)
    expect(ann.notice).to_contain_text("Shoe 2 is audited: 1 round")
    ann.page.goto(f"{server.url}/shoes/{first}")
    expect(ann.page.get_by_role("heading", name="The file checks out, with a warning")).to_be_visible()
    expect(ann.page.locator("[data-code=lost_in_restore]")).to_be_visible()
