import pytest
import segno
from playwright.sync_api import expect

from baccarat.live.visitor import PLAYER_COOKIE
from tests.browser.forms import dialog_of, press
from tests.browser.party import BRISK, Party
from tests.browser.table import cards_shown, overflow, written
from tests.support.host import Host
from tests.support.pages import assert_accessible

pytestmark = pytest.mark.motion

PUBLIC_URL = "http://192.168.1.20:8000"
TELEVISION = {"width": 1920, "height": 1080}
TABLES = [
    BRISK | {"id": "main", "result_seconds": 60, "side_bets": ["player_pair"]},
    BRISK | {"id": "night"},
]


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": TABLES}, flags=["--public-url", PUBLIC_URL])


@pytest.fixture(scope="module")
def host(server):
    return Host(server)


def dark_modules(qr):
    return qr.locator("path").evaluate(
        """(path) => {
          const steps = [...Array(path.ownerSVGElement.viewBox.baseVal.width - 8).keys()];
          return steps.map((y) => steps.map((x) => +path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))));
        }"""
    )


def expect_way_in(page, table, code=None):
    expect(page.get_by_role("img", name=f"{PUBLIC_URL}/tables/{table}")).to_be_in_viewport(ratio=1)
    expect(page.locator(".join-link")).to_have_text(f"192.168.1.20:8000/j/{code or table}")
    expect(page.locator(".join-link")).to_be_in_viewport(ratio=1)
    assert overflow(page) == [0, 0]


def test_it_takes_no_seat_and_shows_a_round_to_the_room(server, open_page):
    page = open_page(server.url, viewport=TELEVISION, reduced_motion="reduce")
    page.context.add_cookies([{"name": PLAYER_COOKIE, "value": server.guest("Zoe").token, "url": server.url}])
    assert page.evaluate("fetch('/api/me').then((answer) => answer.ok)")
    page.get_by_role("link", name="Big screen: main").click()
    caption = page.locator(".screen-stage-caption")
    expect(caption).to_have_text("Scan the code to take a seat")
    expect_way_in(page, "main")
    codes = [segno.make_qr(f"{PUBLIC_URL}/tables/main", error=level, boost_error=False) for level in "lmqh"]
    assert dark_modules(page.locator(".qr")) in [[list(row) for row in code.matrix] for code in codes]

    crowd = [f"Guest {number}" for number in range(9)]
    party = Party(server, "Ann", "<i>Bo</i>", *crowd)
    party.bet({"Ann": {"banker": 40, "player_pair": 5}, "<i>Bo</i>": {"banker": 60, "tie": 10}})
    party.bet({name: {"player": 1} for name in crowd})
    expect(page.locator(".screen-progress")).to_contain_text("11 playing")
    expect(page.locator(".backing-total")).to_have_text(["9", "10", "5", "100"])
    expect(page.locator(".backing-banker li")).to_have_text(["<i>Bo</i>60", "Ann40"])
    expect(page.locator(".backing-side li")).to_have_text(["AnnPlayer Pair5"])
    expect(page.locator(".backing-player li").last).to_have_text("and 2 more")
    expect(page.get_by_role("timer")).to_be_visible()
    assert_accessible(page)

    # The window closes although the screen, whose browser is signed in, never presses Deal.
    party.ask_deal()
    settled = party.settle()
    expect(caption).to_have_attribute("data-winner", settled["winner"])
    for hand in ("player", "banker"):
        assert cards_shown(page, hand) == [c["card"] for c in party.first.seen("card") if c["hand"] == hand]
    nets = {"banker": ["+57", "+38"], "player": ["−60", "−40"], "tie": ["0", "0"]}[settled["winner"]]
    expect(page.locator(".backing-banker li .number")).to_have_text(nets)
    best = sorted((party.nets(name)[settled["round"]] for name in party.guests), reverse=True)[:10]
    # The evening is one shoe old, so its standings stand for both.
    expect(page.locator(".leaders")).to_have_count(1)
    expect(page.locator(".leaders-evening .number")).to_have_text([written(net, signed=True) for net in best])
    expect(page.locator(".leaders-evening li").last).to_be_in_viewport(ratio=1)
    assert page.locator(".hands .card").first.bounding_box()["height"] >= 240
    expect_way_in(page, "main")
    assert_accessible(page)

    for width, height in [(2560, 1080), (1024, 768), (1280, 600)]:
        page.set_viewport_size({"width": width, "height": height})
        expect_way_in(page, "main")
        card = page.locator(".hands .card").first.bounding_box()
        assert card["y"] + card["height"] <= caption.bounding_box()["y"]
    page.set_viewport_size({"width": 320, "height": 568})
    assert overflow(page)[0] == 0


def test_shoe_after_shoe_leaves_nothing_behind(server, desktop):
    party = Party(server, "Ann", "Bo", table="night")
    page = desktop(f"{server.url}/tables/night/screen", reduced_motion="reduce")
    devtools = page.context.new_cdp_session(page)

    def held_after_a_shoe(rounds):
        for number in range(1, rounds + 1):
            party.play({"Bo": {"banker": 5, "tie": 1}})
            expect(page.locator(".count-rounds b")).to_have_text(str(number))
        party.change_shoe()
        expect(page.locator(".mark, .leaders-shoe li")).to_have_count(0)
        expect(page.locator(".leaders")).to_have_count(2)
        expect(page.get_by_role("timer")).to_be_visible()
        devtools.send("HeapProfiler.collectGarbage")
        return devtools.send("Memory.getDOMCounters")

    before, after = held_after_a_shoe(3), held_after_a_shoe(20)
    assert after["jsEventListeners"] <= before["jsEventListeners"]
    assert after["nodes"] - before["nodes"] < 20

    server.restart()
    party = Party(server, "Cy", table="night")
    party.play()
    expect(page.locator(".count-rounds b")).to_have_text("1")
    expect_way_in(page, "night")


def test_a_private_party_ends_on_the_podium(server, host, open_page):
    setup = {"betting_ms": 300_000, "card_ms": 10, "result_ms": 50, "shuffle_ms": 400}
    code = host.do("POST", "/tables", id="den", private=True, setup=setup)["code"]
    host.do("POST", "/evening")
    page = open_page(f"{server.url}/tables/den/screen?key={code}", viewport=TELEVISION, locale="zh-CN")
    page.emulate_media(reduced_motion="reduce")
    party = Party(server, "Di", "Ed", "Flo", "Gus", table="den", key=code)
    stakes = {"Di": {"player": 30}, "Ed": {"player": 10}, "Flo": {"banker": 20}, "Gus": {"banker": 40}}
    while (winner := party.play(stakes)["winner"]) == "tie":
        pass
    best = ["Di+30", "Ed+10", "Flo−20"] if winner == "player" else ["Gus+38", "Flo+19", "Ed−10"]
    expect(page.locator(".leaders-evening li")).to_contain_text(best)

    host.do("PATCH", "/evening", ended=True)
    expect(page.get_by_role("heading", name="今晚的赢家")).to_be_visible()
    expect(page.locator(".podium li")).to_contain_text(best)
    expect_way_in(page, "den", code)
    assert_accessible(page)
    host.do("POST", "/evening")
    expect(page.get_by_role("timer")).to_be_visible()
    expect(page.locator(".leaders-evening")).to_contain_text("还没有已结算的投注。")

    stranger = open_page(f"{server.url}/tables/den/screen", locale="zh-CN")
    expect(stranger.get_by_role("heading", name="找不到页面")).to_be_visible()


def test_a_paired_screen_follows_new_codes_and_a_tie_shares_the_podium(server, host, open_page, phone):
    setup = {"name": "Attic", "betting_ms": 300_000, "card_ms": 10, "result_ms": 50, "shuffle_ms": 400}
    host.do("POST", "/tables", id="attic", setup=setup)
    host.do("POST", "/evening")
    page = open_page(f"{server.url}/tables/attic/screen", viewport=TELEVISION, reduced_motion="reduce")
    expect_way_in(page, "attic")
    console = phone(host.link().replace(PUBLIC_URL, server.url))
    press(console.get_by_role("region", name="Attic"), "Manage")
    press(dialog_of(console), "Pair a big screen")
    link = console.get_by_role("textbox", name="Or open this link").input_value()

    code = host.edit("attic", private=True)["code"]
    console.get_by_label("Code on the screen").fill(page.locator(".pairing-code").inner_text().lower())
    assert_accessible(page)
    console.get_by_role("button", name="Pair", exact=True).click()
    expect_way_in(page, "attic", code)
    assert_accessible(console)
    linked = open_page(link.replace(PUBLIC_URL, server.url), viewport=TELEVISION)
    stranger = phone(f"{server.url}/tables/attic/screen?key={code}")
    expect(stranger.locator(".join-link")).to_contain_text(code)
    code = host.do("POST", "/tables/attic/code")["code"]
    for screen in (page, linked):
        expect_way_in(screen, "attic", code)
    assert "#" not in linked.url
    expect(stranger.locator(".pairing-code")).to_be_visible()
    linked.close()
    stranger.close()

    # The standings move with another table's rounds while this one is closed.
    host.edit("attic", status="closed")
    expect(page.locator(".join")).to_have_text("This table is closed")
    host.do("POST", "/tables", id="cellar", setup=setup)
    names = [f"Guest {letter}" for letter in "ABCDEFGHJKMN"]
    party = Party(server, *names, table="cellar")
    party.play()
    expect(page.locator(".leaders-evening li")).to_have_count(5)
    host.do("PATCH", "/evening", ended=True)
    winners = page.locator('.podium [data-place="1"] .person')
    expect(winners).to_have_text(names)
    host.do("PATCH", f"/players/{party.guests[names[0]].id}", banned=True)
    expect(winners).to_have_text(names[1:])
    expect(page.locator(".leaders .person")).to_have_text(names[1:11])
    expect(page.locator(".podium-step")).to_be_in_viewport(ratio=1)
    expect(page.locator(".podium h2")).to_be_in_viewport(ratio=1)
    host.do("POST", "/evening")


def test_a_page_that_could_not_reach_the_server_mends_itself(server, desktop):
    page = desktop(server.url)
    expect(page.get_by_role("link", name="Big screen: main")).to_be_visible()
    # The first outage takes a page's script with it, and the second only its answer.
    for lost in ("**/*", "**/{api/log*,healthz}"):
        page.route(lost, lambda request: request.abort())
        if lost == "**/*":
            page.evaluate("history.pushState(null, '', '/log'); dispatchEvent(new Event('popstate'))")
        else:
            page.reload()
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
        page.unroute(lost)
        expect(page.get_by_text("Everything that the host and moderators do")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)
