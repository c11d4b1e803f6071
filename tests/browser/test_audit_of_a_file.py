"""`/audit` and the one-file verifier, given files as people bring them."""

import json
import random

import pytest
from playwright.sync_api import expect
from pydantic import TypeAdapter

from baccarat.fairness.shuffle import digest, mix_seeds, shuffle
from baccarat.fairness.signing import fingerprint, sign_audit
from baccarat.rules.bets import SIDE_SPOTS, SPOTS, VARIANTS, Rules, settle
from baccarat.rules.shoe import burn_size, play_shoe
from tests.support.pages import assert_accessible, choose_language
from tests.support.process import ROOT

VECTOR = ROOT / "tests" / "vectors" / "audit.json"
VERIFIER = ROOT / "server" / "baccarat" / "api" / "static" / "verifier.html"
SIGNING_KEY = digest("signing key")


def dealt_by_python(variant, players=1):
    """A whole signed shoe in which every player backs every spot."""
    rules = Rules(6, 20, variant, 275 if variant == "classic" else 0, 9, SIDE_SPOTS)
    server_seed, chance = digest(variant), random.Random(variant)
    sealed = shuffle(server_seed, mix_seeds([]), rules.decks)
    rounds = []
    for number, (start, coup) in enumerate(play_shoe(sealed.cards, rules.cut_card), 1):
        paid = [settle(spot, 100 * chance.randint(1, 999), coup, rules) for spot in SPOTS]
        bets = [{name: getattr(bet, name) for name in bet.__slots__} for bet in paid]
        hands = {"player": list(map(str, coup.player)), "banker": list(map(str, coup.banker))}
        rounds.append(
            {"id": f"r{number}", "number": number, "seal": sealed.seals[start], "winner": coup.winner}
            | {"settled_at": number, **hands}
            | {"bets": [{"player_id": f"p{player}", **bet} for player in range(players) for bet in bets]}
        )
    head = {"shoe": "s", "table": "t", "number": 1, "ended": "cut_card", "pledges": [], "player_seeds": []}
    head |= {"rules": TypeAdapter(Rules).dump_python(rules, mode="json"), "seal": sealed.seals[0]}
    head |= {"server_seed": server_seed, "commitment": digest(server_seed)}
    head |= {"burn": list(map(str, sealed.cards[: burn_size(sealed.cards[0])]))}
    return sign_audit(head, rounds, SIGNING_KEY)


def choose(page, content, name="shoe.json"):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    expect(page.get_by_text(name, exact=True)).to_be_visible()


def expect_verdict(page, words):
    expect(page.get_by_role("heading", name=words)).to_be_visible()


@pytest.fixture
def verifier(phone, tmp_path):
    """A copy on its own, opened from disk with no network."""
    copy = tmp_path / "verifier.html"
    copy.write_bytes(VERIFIER.read_bytes())
    page = phone(offline=True)
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(copy.as_uri())
    yield page
    assert [url for url in requests if not url.startswith(("blob:", "data:"))] == [copy.as_uri()]


def test_the_verifier_passes_a_file_from_powershell_and_draws_its_shoe(verifier):
    file = json.loads(VECTOR.read_text())
    choose(verifier, json.dumps(file, indent=4, sort_keys=True).replace("\n", "\r\n").encode("utf-16"))
    expect_verdict(verifier, "This shoe checks out")
    expect(verifier.get_by_text(fingerprint(file["public_key"]))).to_be_visible()
    expect(verifier.locator(".proof-notProved")).to_contain_text("That nobody steered the order")
    expect(verifier.locator(".drawing-round")).to_have_count(81)
    expect(verifier.locator("svg.small-card")).to_have_count(416)
    expect(verifier.locator(".drawing-rounds > li").nth(80)).to_contain_text("Cut card")
    assert verifier.evaluate("document.documentElement.scrollWidth") == 390
    assert_accessible(verifier)

    choose(verifier, VECTOR.with_name("audit-blind.json").read_bytes(), "blind.json")
    expect(verifier.locator(".drawing-round")).to_have_count(85)
    expect_verdict(verifier, "This shoe checks out")
    expect(verifier.locator(".proof-notProved")).to_contain_text("chose the cards of 85 rounds")
    expect(verifier.locator("[data-code=round_seeds_missing]")).to_contain_text("Round 5")


def test_the_verifier_names_what_is_wrong_in_a_signed_file_in_both_languages(verifier):
    file = json.loads(VECTOR.read_text())
    rounds = file.pop("rounds")
    del file["signature"]
    rounds[0]["bets"][0]["returned"] = 3500
    choose(verifier, sign_audit(file, rounds, SIGNING_KEY))
    expect_verdict(verifier, "This shoe fails its audit")
    for words in ("Round 1", "returned", "3500", "3510"):
        expect(verifier.locator("[data-code=wrong_pay]")).to_contain_text(words)
    expect(verifier.locator("[data-check=signature]")).to_contain_text("Passed")
    assert_accessible(verifier)
    choose_language(verifier, "简体中文")
    expect(verifier.locator("[data-code=wrong_pay]")).to_contain_text("有一注没有按牌面赔付")


def test_the_verifier_says_why_a_file_cannot_be_read(verifier):
    text = VECTOR.read_bytes()
    for content, cause in [
        (text[:5000], "cut short"),
        (b'{"tables": []}', "not a shoe's audit file"),
        (text.replace(b"audit/1", b"audit/3"), "baccarat-audit/3, is newer"),
        (text.replace(b'"table"', b'"shoe"'), "“shoe” twice"),
    ]:
        choose(verifier, content)
        expect(verifier.locator(".verdict")).to_contain_text(cause)


def test_the_browser_pays_every_variant_and_spot_as_the_server_does(verifier):
    for variant in VARIANTS:
        choose(verifier, dealt_by_python(variant), f"{variant}.json")
        expect_verdict(verifier, "This shoe checks out")


def test_the_audit_page_takes_a_dropped_file_and_offers_the_verifier(server, desktop):
    page = desktop(f"{server.url}/audit")
    expect(page.get_by_text("Drop an audit file or an evidence file here")).to_be_visible()
    assert_accessible(page)
    dropped = page.evaluate_handle(
        "text => { const drag = new DataTransfer(); drag.items.add(new File([text], 'a')); return drag }",
        VECTOR.read_text(),
    )
    page.locator("h1").dispatch_event("drop", {"dataTransfer": dropped})
    expect_verdict(page, "This shoe checks out")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the verifier").click()
    assert download.value.path().read_bytes() == VERIFIER.read_bytes()
