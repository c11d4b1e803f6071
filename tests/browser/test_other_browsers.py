"""A short round in Firefox and in WebKit, and the big screen in a Chromium as old as a television's."""

import pytest

from tests.browser.engines import Firefox, OldChromium, WebKit
from tests.browser.party import BRISK, Party
from tests.browser.table import ONE_ROUND, tables, written
from tests.support.process import wait_for

_BOXES = """Object.fromEntries(%r.map((part) => {
  const { x, y, width, height } = document.querySelector(part)?.getBoundingClientRect() ?? {};
  return [part, [x, y, width, height]];
}))"""
SCREEN_PARTS = [
    *(
        ".screen",
        ".screen-rail",
        ".screen-stage",
        ".backers",
        ".roads",
        ".roads-bead",
        ".road-big",
        ".qr",
        ".leaders",
    ),
    *(f".hand-{hand} .hand-place-{place}" for hand in ("player", "banker") for place in (0, 1)),
    *(f".hand-{hand} .hand-total" for hand in ("player", "banker")),
]
READY = """document.querySelectorAll(".screen-stage-caption[data-winner], .qr").length === 2
  && document.querySelector(".leaders:last-child").textContent.includes("Bo")
  && document.fonts.status === "loaded"
  && document.getAnimations().every((one) => one.playState !== "running")"""


@pytest.fixture(scope="module")
def server(serve_for_module):
    television = BRISK | {"result_seconds": 60}
    # With a longer id, the digits of the port decide whether the screen's link takes a second line.
    return serve_for_module(tables(firefox=ONE_ROUND, webkit=ONE_ROUND, tv=television))


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_newcomer_plays_a_round(server, engine, tmp_path):
    table = engine.__name__.lower()
    with engine(tmp_path) as page:
        page.goto(f"{server.url}/tables/{table}")
        page.evaluate(
            "void (window.faults = [], onerror = onunhandledrejection = (e) => faults.push(`${e}`))"
        )
        page.click(".name-form input")
        page.type("Ann\n")
        page.until("!!document.querySelector('.dock-seated')")
        page.click(".spot[data-spot=banker][aria-disabled=false]")
        page.until("!!document.querySelector('.spot[data-spot=banker][data-bet=accepted]')")
        page.click(".dock-deal")
        page.until("!!document.querySelector('.receipt')")

        [played] = server.get(f"/api/tables/{table}/rounds").json()["items"]
        assert page.texts(".hand-total") == [str(played["player_total"]), str(played["banker_total"])]
        page.evaluate("void fetch('/api/me').then((answer) => answer.json()).then((me) => (window.me = me))")
        balance = written(page.until("window.me")["balance"])
        page.until(f"document.querySelector('.wallet-balance b').textContent === '{balance}'")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.evaluate("[...document.querySelectorAll('.old-browser')].every((e) => !e.offsetHeight)")
        assert page.evaluate("faults") == []


def test_a_television_draws_the_big_screen_as_a_new_browser_does(server, open_page, tmp_path):
    url = f"{server.url}/tables/tv/screen"
    with OldChromium(tmp_path) as old:
        assert not old.evaluate("CSS.supports('selector(:is(a))') || 'at' in []")
        old.goto(server.url)
        old.until("document.querySelectorAll('.tile').length === 3")
        assert not old.evaluate("document.body.innerText.includes('too old')")

        old.goto(url)
        old.until("!!document.querySelector('.qr')")
        settled = Party(server, "Ann", "Bo", table="tv").play({"Bo": {"banker": 25}})
        new = open_page(url, viewport={"width": 1280, "height": 720})
        old.until(READY)
        wait_for(lambda: new.evaluate(READY), "the new browser's screen")
        assert old.texts(".hand-total") == [str(settled["player_total"]), str(settled["banker_total"])]
        drawn = old.evaluate(_BOXES % SCREEN_PARTS)
        assert drawn == {
            part: pytest.approx(box, abs=6) for part, box in new.evaluate(_BOXES % SCREEN_PARTS).items()
        }
        assert old.errors == []

        old.goto(f"{server.url}/tables/tv")
        old.until("document.body?.innerText.includes('too old for this page')")
