"""The other people at a table, the roads on the felt, a player's statistics, and a link's preview."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.party import BRISK, Party
from tests.browser.table import button, expect_bets, join, overflow, spot, tables, written
from tests.support.host import Host
from tests.support.pages import assert_accessible

CONFIG = tables(crowd=BRISK, alone=BRISK, named=BRISK | {"name": 'A "<b>" & co', "max_bet": 2500})


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module(CONFIG | {"limits": {"guests_per_minute": 1000}})


@pytest.fixture(scope="module")
def host(server):
    return Host(server)


def test_a_crowd_is_seated_and_its_chips_and_wins_are_shown(server, host, phone):
    names = [f"Guest {number}" for number in range(15)]
    party = Party(server, *names, table="crowd")
    host.edit("crowd", setup={"result_ms": 60_000})
    first = party.play()
    sides = ("player", "banker", "tie")
    party.bet({name: {sides[number % 3]: number + 1} for number, name in enumerate(names)})
    page = join(phone, server.url, table="crowd")
    for side in sides:
        expect(page.locator(f".pile[data-on={side}]")).to_have_count(5)
    expect(page.locator(".seat-more")).to_have_text("+11")
    assert set(page.locator(".seat bdi").all_inner_texts()) == {"You", *names[-4:]}
    expect(button(page, "Deal")).to_have_count(0)

    roads = page.locator(".felt-roads")
    roads.locator(".road-big a").tap()
    expect(roads.get_by_role("status")).to_contain_text("Round 1: ")
    expect(roads.get_by_role("link", name="Replay", exact=True)).to_have_attribute(
        "href", f"/rounds/{first['round']}"
    )
    assert roads.locator(".road-big .mark").bounding_box()["width"] >= 22
    assert overflow(page) == [0, 0]
    assert_accessible(page)

    button(page, "Menu").tap()
    button(page, "Change colour").tap()
    for colour, shade in (("Teal", "rgb(63, 193, 189)"), ("Red", "rgb(232, 105, 95)")):
        button(page.get_by_role("dialog"), colour).tap()
        expect(page.locator(".seat-taken[data-own] .avatar")).to_have_css("background-color", shade)
    assert_accessible(page)
    button(page, "Close").tap()

    tappable = page.locator(".spot, .spots-legend, .seats, .table-strip")
    boxes = "all => all.map((one) => one.getBoundingClientRect().toJSON())"
    before = tappable.evaluate_all(boxes)
    party.ask_deal()
    button(page, "Deal").tap()
    winner = party.settle()["winner"]
    best = {"player": (12, 9, 6), "banker": (13, 10, 7), "tie": (14, 11, 8)}[winner]
    expect(page.locator(".wins .person")).to_have_text([names[number] for number in best])
    expect(page.locator(".wins")).to_contain_text(
        written(party.nets(names[best[0]])[party.first.seen("round_settled")[-1]["round"]], True)
    )
    expect(page.locator(f".pile[data-on={winner}][data-fate=won]")).to_have_count(5)
    expect(page.locator(".pile[data-fate=lost]")).to_have_count(0 if winner == "tie" else 10)
    expect(roads).to_be_hidden()
    assert tappable.evaluate_all(boxes) == before
    assert_accessible(page)


@pytest.mark.motion
def test_an_idle_window_animates_nothing_and_statistics_follow_the_play(server, phone):
    page = join(phone, server.url, table="alone", motion="no-preference")
    for number in (1, 2):
        spot(page, "banker").tap()
        expect_bets(page, banker=5)
        button(page, "Deal").tap()
        expect(page.locator(".felt-roads[data-shown] .road-bead .mark")).to_have_count(number)
    page.evaluate("Promise.allSettled(document.getAnimations().map((one) => one.finished))")
    timer = page.get_by_role("timer")
    expect(timer).not_to_have_text(timer.inner_text())
    assert page.evaluate("document.getAnimations().length") == 0

    net = page.evaluate("fetch('/api/me').then((answer) => answer.json())")["net"]
    button(page, "Menu").tap()
    page.get_by_role("link", name="My statistics").tap()
    expect(page.locator(".history-head dd")).to_contain_text(["2", "10", written(net, signed=True)])
    expect(page.get_by_role("row", name="Banker")).to_contain_text("−0.11")
    chart = page.get_by_role("slider", name="Balance over time")
    chart.press("Home")
    expect(chart).to_have_attribute("aria-valuetext", "At the start: Balance 1,000")
    assert overflow(page)[0] == 0
    assert_accessible(page)


def test_a_link_has_a_title_and_a_picture_and_a_private_one_tells_nothing(server, host):
    page = server.get("/tables/named").text
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))
    assert tags["title"] == "A &quot;&lt;b&gt;&quot; &amp; co · Baccarat"
    assert tags["description"].startswith("Bets 1 to 2,500. ")
    assert "<b>" not in page
    assert Image.open(io.BytesIO(server.get(tags["image"].removeprefix(server.url)).content)).size == (
        1200,
        630,
    )

    key = host.edit("named", private=True)["code"]
    private = server.get(f"/tables/named?key={key}")
    without_knock = re.sub(r'<script [^>]*"/assets/knock-[\w-]+\.js"></script>', "", private.text)
    assert (private.status_code, without_knock) == (200, server.get("/").text)


def test_the_manifest_and_its_icons_are_served(server):
    links = dict(re.findall(r'<link rel="([\w-]+)" href="([^"]+)"', server.get("/tables/alone").text))
    answer = server.get(links["manifest"])
    assert answer.headers["content-type"] == "application/manifest+json"
    icons = {f"/{icon['src']}": icon["sizes"] for icon in answer.json()["icons"]}
    for path, size in (icons | {links["apple-touch-icon"]: "180x180"}).items():
        assert "{}x{}".format(*Image.open(io.BytesIO(server.get(path).content)).size) == size
