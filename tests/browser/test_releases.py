"""A browser and a PostgreSQL database, as each release left them in the middle of a round."""

import gzip
import json

import psycopg
from playwright.sync_api import expect

from tests.browser.table import expect_balance
from tests.support.casino import open_round
from tests.support.pages import choose_language
from tests.support.releases import each_release
from tests.support.server import run_cli
from tests.support.table_socket import Guest


@each_release
def test_a_player_comes_back_to_their_chips_language_and_proof(release, serve, postgres_url, phone):
    with psycopg.connect(postgres_url) as connection:
        connection.execute(gzip.decompress((release / "postgres.sql.gz").read_bytes()))
    server = serve({"tables": [{"id": "main", "betting_seconds": 600}]}, database=postgres_url)
    stored = json.loads((release / "browser.json").read_bytes())
    stored["origins"][0]["origin"] = server.url
    stored["cookies"] = [cookie | {"expires": -1} for cookie in stored["cookies"]]
    ann = Guest("", "Ann", stored["cookies"][0]["value"])
    device = server.connect(ann)
    page = phone(f"{server.url}/tables/main", storage_state=stored)

    opened = device.snapshot if device.snapshot["phase"] == "betting" else device.until("betting_opened")
    assert opened["number"] == 3
    played = server.get("/api/me/rounds", ann).json()["items"]
    # Version 1.0.0 had no blind shoe.
    tables = ["main", "main"] if release.name == "1.0.0" else ["main", "main", "second"]
    assert [round["table"] for round in played] == tables
    assert [[bet["spot"] for bet in round["bets"]] for round in played] == [["banker"]] * len(tables)
    net = sum(bet["returned"] - bet["stake"] for round in played for bet in round["bets"])
    expect_balance(page, 100_000 + net)
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    expect(page.locator(".witness-mark")).to_have_attribute("data-seed", "accepted")
    page.locator(".witness-mark").click()
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value("八八八")

    device.send("new_shoe", shoe=opened["shoe"])
    device.send("deal", round=opened["round"])
    device.until("shoe_revealed")
    page.goto(f"{server.url}/shoes/{opened['shoe']}")
    choose_language(page, "English")
    for words in ("Your bets in 2 rounds", "Nobody steered the order"):
        expect(page.locator(".proof-proved")).to_contain_text(words)
    if "second" in tables:
        blind = server.connect(ann, "second")
        round = open_round(blind)
        blind.send("new_shoe", shoe=played[-1]["shoe"])
        blind.send("deal", round=round)
        blind.until("shoe_revealed")
        page.goto(f"{server.url}/shoes/{played[-1]['shoe']}")
        expect(page.locator(".proof-counts li[data-proof=proved] .number")).to_have_text("1")
    assert run_cli("check", "--database", postgres_url).returncode == 0
