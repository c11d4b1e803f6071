"""A server under a path, behind a real Caddy with HTTPS."""

import json

from playwright.sync_api import expect

from tests.browser.table import SLOW, button, spot
from tests.support.caddy import Caddy
from tests.support.host import Host
from tests.support.pages import assert_accessible, sit_down
from tests.support.process import free_port
from tests.support.server import LONG_WINDOWS, run_cli

ROOT = "/club/Cards"


def test_pages_sockets_links_and_commands_stay_under_the_path(serve, phone, tmp_path):
    port = free_port()
    url = f"https://localhost:{port}{ROOT}"
    server = serve(
        {"tables": [SLOW | LONG_WINDOWS]},
        paced=True,
        flags=["--public-url", f"{url}/", "--trusted-proxy", "127.0.0.1"],
    )
    host = Host(server)
    asked = []

    def device(address, **options):
        page = phone(ignore_https_errors=True, **options)
        page.context.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        return page

    def assert_links_stay(page):
        links = page.locator("a[href]").evaluate_all(
            "links => links.map((link) => link.getAttribute('href'))"
        )
        assert links and [link for link in links if not link.startswith(f"{ROOT}/")] == []

    with Caddy(tmp_path / "caddy", port, ROOT, server.port) as caddy:
        page = device(f"{url}/tables/main")
        sit_down(page, "Ann")
        expect(page.locator(".witness-mark")).to_have_attribute("data-seed", "pledged")
        server.end_window("pledging")
        [cookie] = page.context.cookies()
        assert (cookie["path"], cookie["secure"]) == (ROOT, True)
        spot(page, "banker").click()
        expect(spot(page, "banker")).to_have_attribute("data-bet", "accepted")
        watcher = server.connect()
        host.do("DELETE", "/tables/main/shoe")
        button(page, "Deal").click()
        shoe = watcher.until("shoe_revealed")["shoe"]

        assert (page.request.get(f"{url}/metrics").status, server.get("/metrics").status_code) == (404, 200)

        page.goto(url)
        page.get_by_role("link", name="My history").first.click()
        expect(page).to_have_url(f"{url}/history")
        page.goto(f"{url}/shoes/{shoe}")
        expect(page.get_by_role("heading", name="This shoe checks out")).to_be_visible()
        assert_links_stay(page)
        page.get_by_role("link", name="Round 1:").click()
        page.reload()
        expect(page.locator(".hand-banker")).to_be_visible()
        assert_links_stay(page)

        code = host.edit(private=True)["code"]
        invite = server.get(f"{ROOT}/api/tables/main/invite?key={code}").json()
        assert (invite["url"], invite["short_url"]) == (f"{url}/tables/main?key={code}", f"{url}/j/{code}")
        page.goto(url)
        page.get_by_role("textbox").fill(code)
        page.keyboard.press("Enter")
        expect(page).to_have_url(invite["url"])

        page.goto(host.link())
        page.get_by_role("link", name="Set-up").click()
        expect(page.locator(".setup-checks [data-state=fine]")).to_have_count(4)
        wrong = ["works only on this machine", "--backup-folder"]
        expect(page.locator(".setup-checks [data-state=wrong]")).to_contain_text(wrong)
        assert_accessible(page)
        assert [address for address in asked if not address.startswith((url, "blob:", "data:"))] == []

        trusting = {"SSL_CERT_FILE": str(caddy.authority), "no_proxy": "localhost"}
        audited = run_cli("audit", f"{url}/shoes/{shoe}?key={code}", "--json", env=trusting)
        assert json.loads(audited.stdout or "{}").get("ok"), audited.stderr


def test_the_set_up_check_names_a_proxy_that_drops_sockets(serve, desktop, tmp_path):
    port = free_port()
    server = serve(flags=["--public-url", f"https://localhost:{port}", "--trusted-proxy", "127.0.0.1"])
    with Caddy(tmp_path / "caddy", port, "", server.port, ["request_header -Upgrade"]):
        page = desktop(ignore_https_errors=True)
        page.goto(Host(server).link())
        page.get_by_role("link", name="Set-up").click()
        line = page.locator(".setup-checks li", has_text="Live connections do not reach the tables")
        expect(line).to_have_attribute("data-state", "wrong")
