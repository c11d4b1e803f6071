"""A private table's pages, reached by links that have its key and by links that lack it."""

import re
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.casino import TIMES, open_round, play
from tests.support.host import Host
from tests.support.pages import assert_accessible


@pytest.fixture(scope="module")
def den(serve_for_module):
    """A private table whose first shoe had one round, and was ended by the host."""
    server = serve_for_module()
    host, ada = Host(server), server.guest("Ada")
    key = host.do("POST", "/tables", id="den", setup=TIMES | {"name": "The Den"}, private=True)["code"]
    with server.connect(ada, "den", key=key) as socket:
        open_round(socket)
        host.do("DELETE", "/tables/den/shoe")
        round_ = play(socket, {"player": 100})["round"]
        shoe = socket.until("shoe_revealed")["shoe"]
    return SimpleNamespace(server=server, host=host, ada=ada, key=key, round=round_, shoe=shoe)


def test_every_link_from_every_page_has_the_key(den, desktop):
    page = desktop()
    for path, ready in {
        "/tables/den": ".road-bead",
        "/tables/den/rules": "main a.button-primary",
        "/tables/den/history": ".round-row",
        f"/rounds/{den.round}": ".road-bead a",
        f"/shoes/{den.shoe}/replay": ".road-bead a",
        f"/shoes/{den.shoe}": ".drawing-round",
        "/log": ".log a",
    }.items():
        page.goto(f"{den.server.url}{path}?key={den.key}")
        expect(page.locator(ready).first).to_be_attached()
        if path == "/tables/den":
            page.get_by_role("button", name="Menu").click()
            expect(page.locator(".menu")).to_be_visible()
        links = page.locator("a[href]").evaluate_all("(all) => all.map((a) => a.getAttribute('href'))")
        private = {link for link in links if re.match(r"(/api)?/(tables|rounds|shoes|log)\b", link)}
        assert private, path
        for link in private:
            assert f"key={den.key}" in urlsplit(link).query, (path, link)
            assert den.server.get(link).status_code == 200, (path, link)


def test_the_host_audits_a_private_shoe_from_the_log(den, desktop):
    page = desktop(den.host.link())
    expect(page.get_by_role("heading", name="The Den")).to_be_visible()
    page.locator("footer a[href='/log']").click()
    page.get_by_role("link", name="Audit this shoe").click()
    expect(page.locator(".drawing-round")).to_have_count(1)
    page.get_by_role("link", name="The Den").click()
    expect(page.get_by_role("button", name="Sit down")).to_be_visible()


def test_a_browser_that_has_been_there_finds_its_way_back_until_the_link_changes(den, phone):
    url, keyed = den.server.url, re.compile(rf"\?key={den.key}$")
    page = phone(f"{url}/shoes/{den.shoe}")
    expect(page.get_by_text("Check the address.")).to_be_visible()
    with page.expect_response("**/sheet?key=*"):
        page.goto(f"{url}/tables/den?key={den.key}")
    page.get_by_role("link", name="All tables").click()
    back = page.get_by_role("link", name="Return: The Den")
    expect(back).to_be_visible()
    assert_accessible(page)
    back.click()
    expect(page.get_by_role("button", name="Sit down")).to_be_visible()
    for path in (f"/shoes/{den.shoe}", f"/rounds/{den.round}", "/tables/den/history"):
        page.goto(url + path)
        expect(page).to_have_url(keyed)

    page.context.add_cookies([{"name": "baccarat_token", "value": den.ada.token, "url": url}])
    page.goto(f"{url}/history")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert f"/rounds/{den.round}?key={den.key}" in download.value.path().read_text("utf-8-sig")
    page.locator(".round-row a").click()
    page.get_by_role("link", name="History", exact=True).click()
    expect(page.get_by_role("heading", name="The Den: history")).to_be_visible()

    den.host.do("POST", "/tables/den/code")
    page.goto(url)
    expect(page.get_by_text("Its link has changed.")).to_be_visible()
    page.get_by_role("button", name="Forget").click()
    expect(page.get_by_text("Your private tables")).to_be_hidden()
    assert page.evaluate("localStorage['baccarat.privateTables']") == "[]"
