from playwright.sync_api import expect

from tests.browser.forms import dialog_of, press
from tests.browser.party import BRISK, Party
from tests.support.casino import bet, open_round
from tests.support.dealer import REAL
from tests.support.host import Host
from tests.support.pages import assert_accessible
from tests.support.tournament import enter, order

OBS = {"width": 1920, "height": 1080}


def test_a_host_streams_a_private_table_and_takes_the_link_back(serve, phone, open_page, tmp_path):
    main = BRISK | {"id": "main", "name": "Attic", "result_seconds": 60}
    server = serve({"tables": [main, REAL | {"id": "real"}, BRISK | {"id": "blind", "shoe": "blind"}]})
    host = Host(server)
    code = host.edit(private=True)["code"]
    console = phone(host.link())
    press(console.get_by_role("region", name="Attic"), "Manage")
    press(dialog_of(console), "Stream links")
    press(console, "Make a link")
    overlay_url = console.get_by_role("textbox", name="Overlay for OBS").input_value()
    console.screenshot(path=tmp_path / "console.png")

    # This browser knows the key, which must stay out of the stream's address.
    view = open_page(f"{server.url}/tables/main/screen?key={code}", viewport=OBS)
    expect(view.locator(".join-link")).to_contain_text(code)
    view.goto(overlay_url.replace("/overlay#", "#"))
    overlay = open_page(overlay_url, viewport=OBS)
    expect(view.locator(".screen-stage-caption")).to_have_text("Waiting for players")

    Party(server, "Ann", "Bo", key=code).play({"Ann": {"banker": 40}})
    new_code = host.do("POST", "/tables/main/code")["code"]
    overlay.reload()
    for name, page in {"view": view, "overlay": overlay}.items():
        expect(page.locator(".screen-stage-caption[data-winner]")).to_be_visible()
        expect(page.locator(".leaders-evening")).to_contain_text("Ann")
        page.screenshot(path=tmp_path / f"{name}.png", omit_background=True)
        expect(page.locator(".qr")).to_have_count(0)
        assert not any(secret in page.content() + page.url for secret in (code, new_code))
    backgrounds = """[document.documentElement, document.body, document.querySelector("main")]
      .map((box) => getComputedStyle(box).backgroundColor)"""
    assert overlay.evaluate(backgrounds) == ["rgba(0, 0, 0, 0)"] * 3
    assert_accessible(view)
    host.do("PATCH", "/evening", ended=True)
    expect(overlay.locator(".podium ol")).to_be_in_viewport(ratio=1)
    host.do("PATCH", "/evening", ended=False)

    host.do("DELETE", f"/roles/{host.do('GET', '/roles')['items'][0]['id']}")
    for page in (view, overlay):
        expect(page.get_by_text("This link was taken back")).to_be_visible()
        expect(page.locator(".screen-stage")).to_have_count(0)

    for table in ("real", "blind"):
        view.goto(host.do("POST", "/roles", role="stream", table=table)["url"])
        expect(view.locator(".screen-stage")).to_be_visible()
        view.screenshot(path=tmp_path / f"{table}.png")


def test_a_host_streams_a_private_tournament_from_its_arrivals_to_its_next_run(
    serve, phone, open_page, tmp_path
):
    server = serve()
    host = Host(server)
    stages = [{"hands": 1, "seats": 2, "advance": 1}, {"hands": 1}]
    cup = host.do("POST", "/tournaments", **order(stages, private=True))
    route, code = f"/tournaments/{cup['id']}", cup["code"]
    guests = {guest.id: guest for guest in map(server.guest, ("Ann", "Bo", "Cy", "Di"))}
    for guest in guests.values():
        enter(server, cup, guest)
    console = phone(host.link())
    press(console, "Tournaments", "link")
    press(console, "Stream links")
    press(console, "Make a link")
    overlay_url = console.get_by_role("textbox", name="Overlay for OBS").input_value()
    view = open_page(overlay_url.replace("/overlay#", "#"), viewport=OBS)
    overlay = open_page(overlay_url, viewport=OBS)
    waiting = phone(f"{server.url}{route}?key={code}")
    host.do("PATCH", "/club", announcement=f"Pizza is here for {code}")
    expect(waiting.locator(".announcement")).to_contain_text(f"Pizza is here for {code}")
    waiting.screenshot(path=tmp_path / "waiting.png")
    waiting.close()

    def shows(moment, in_view, in_overlay):
        expect(view.locator(".announcement")).to_contain_text("Pizza is here for **********")
        for name, page, (selector, count) in (("view", view, in_view), ("overlay", overlay, in_overlay)):
            expect(page.locator(selector)).to_have_count(count)
            expect(page.locator(".qr")).to_have_count(0)
            assert code not in page.content() + page.url
            page.screenshot(
                path=tmp_path / f"{moment}-{name}.png", omit_background=True, animations="disabled"
            )

    def play(stage):
        """At each table one player backs both sides, and so beats the other, who forfeits."""
        for table in server.get(f"/api{route}/tables?stage={stage}&key={code}").json()["items"]:
            seated = [
                server.connect(guests[one["player"]["id"]], table["id"], key=code) for one in table["leaders"]
            ]
            bet(seated[0], {"player": 1000, "banker": 1000})
            for socket in seated:
                socket.send("deal", round=open_round(socket))

    shows("arrivals", (".arrivals li", 4), (".arrivals li", 4))
    host.do("PATCH", route, status="running")
    shows("heats", (".heat-felt", 2), (".ranking li", 4))
    play(1)
    shows("final", (".screen-side .ranking li", 2), (".ranking li", 2))
    play(2)
    shows("end", (".podium", 1), (".podium", 1))
    expect(overlay.locator(".podium ol")).to_be_in_viewport(ratio=1)
    host.do("POST", f"{route}/again")
    overlay.goto("about:blank")
    overlay.goto(overlay_url)
    shows("again", (".arrivals li", 4), (".arrivals li", 4))

    host.do("DELETE", f"/roles/{host.do('GET', '/roles')['items'][0]['id']}")
    for page in (view, overlay):
        expect(page.get_by_text("This link was taken back")).to_be_visible()
