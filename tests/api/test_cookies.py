"""Cookies in one jar, which like a browser's takes no notice of ports."""

import httpx
import pytest

from tests.support.casino import close_code
from tests.support.host import Host


class Browser:
    def __init__(self, client):
        self.client = client

    def ask(self, server, method, path, **body):
        return self.client.request(
            method, server.url + path, headers={"Origin": server.url}, json=body or None
        )

    def join(self, server, name):
        return self.ask(server, "POST", "/api/guests", name=name).json()

    def name_at(self, server):
        return self.ask(server, "GET", "/api/me").json().get("name")

    def open_console(self, server, host):
        link = server.post("/api/console/links", host).json()["url"].partition("#")[2]
        return self.ask(server, "POST", "/api/console/session", token=link).json()["token"]

    def is_host_at(self, server):
        return self.ask(server, "GET", "/api/console").status_code == 200


@pytest.fixture
def browser():
    with httpx.Client(trust_env=False, verify=False) as client:
        yield Browser(client)


@pytest.fixture(scope="module")
def pair(serve_for_module):
    return [(server, Host(server)) for server in (serve_for_module(), serve_for_module())]


def status_of(server, token, path="/api/me"):
    return server.get(path, headers={"Authorization": f"Bearer {token}"}).status_code


def test_a_player_stays_signed_in_at_two_servers_of_one_host_name(pair, browser):
    (one, _), (two, _) = pair
    ada = browser.join(one, "Ada")
    assert browser.ask(two, "DELETE", "/api/session").status_code == 204
    bo = browser.join(two, "Bo")
    own_name = f"baccarat_token_{two.get('/api/server').json()['public_key'][:8]}"
    assert dict(browser.client.cookies) == {"baccarat_token": ada["token"], own_name: bo["token"]}
    assert (browser.name_at(one), browser.name_at(two)) == ("Ada", "Bo")
    jar = {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.client.cookies.items())}
    assert [at.connect(headers=jar).snapshot["you"]["player"]["name"] for at in (one, two)] == ["Ada", "Bo"]

    browser.ask(two, "DELETE", "/api/session")
    assert (browser.name_at(one), browser.name_at(two)) == ("Ada", None)
    browser.join(two, "Cy")
    browser.ask(one, "DELETE", "/api/me")
    assert (browser.name_at(one), browser.name_at(two)) == (None, "Cy")


def test_a_host_keeps_two_consoles_open(pair, browser):
    (one, _), (two, _) = pair
    first, _ = (browser.open_console(server, host) for server, host in pair)
    browser.open_console(*pair[0])
    assert status_of(one, first, "/api/console") == 401
    assert (browser.is_host_at(one), browser.is_host_at(two)) == (True, True)
    browser.ask(two, "DELETE", "/api/console/session")
    assert (browser.is_host_at(one), browser.is_host_at(two)) == (True, False)


def test_a_program_with_a_jar_gets_a_new_guest_each_time_and_keeps_every_token(pair, browser):
    server, _ = pair[0]
    made = [browser.client.post(f"{server.url}/api/guests", json={"name": "Ada"}) for _ in range(2)]
    link = browser.client.post(f"{server.url}/api/me/links").json()["url"].partition("#")[2]
    made.append(browser.client.post(f"{server.url}/api/session/link", json={"token": link}))
    assert len({answer.json()["player"]["id"] for answer in made}) == 2
    for answer in made:
        assert dict(answer.cookies) == {"baccarat_token": answer.json()["token"]}
        assert status_of(server, answer.json()["token"]) == 200


def test_signing_in_as_someone_else_ends_the_old_token_and_its_sockets(pair, browser):
    server, _ = pair[0]
    bo, login = server.guest("Bo"), {"login": "bo", "password": "a long password"}
    server.request("PUT", "/api/me/login", bo, json=login)
    link = server.post("/api/me/links", bo).json()["url"].partition("#")[2]
    for path, body in (("/api/session", login), ("/api/session/link", {"token": link})):
        old = browser.join(server, "Ada")["token"]
        socket = server.connect(headers={"Cookie": f"baccarat_token={old}"})
        assert browser.ask(server, "POST", path, **dict.fromkeys(body, "mistyped")).status_code == 401
        assert status_of(server, old) == 200
        assert browser.ask(server, "POST", path, **body).status_code == 201
        assert (browser.name_at(server), status_of(server, old)) == ("Bo", 401)
        assert close_code(socket) == 4001
