import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from baccarat.errors import Refused
from baccarat.store.host import host_access
from baccarat.store.people import players
from tests.support.casino import failure
from tests.support.host import Host, first_link
from tests.support.server import run_cli

# A route that is neither here nor under /api/console fails the walk, so that a new one is placed on purpose.
FOR_PLAYERS = re.compile(
    r"/(healthz|readyz|metrics)|/api/(server|guests|session|me|log|tables|rounds|shoes|learn|drill)(/.*)?"
)
WRITES_FOR_PLAYERS = re.compile(r"/api/(guests|session|me|learn|screens|roles)(/.*)?")


def test_every_route_of_the_host_refuses_a_player_and_a_stranger(casino):
    player, table = casino.guest(), casino.table(private=True)
    bot = casino.post("/api/me/tokens", player, json={"name": "Bot"}).json()["token"]
    unused_link = casino.host.link().split("#")[1]
    callers = [
        ({}, 401),
        (player.headers, 403),
        ({"Authorization": f"Bearer {bot}"}, 403),
        ({"Cookie": f"baccarat_token={player.token}"}, 403),
        ({"Cookie": f"baccarat_host={player.token}"}, 401),
        ({"Authorization": f"Bearer {unused_link}"}, 401),
    ]
    before = casino.host_log(casino.host)
    walked = 0
    for path, methods in casino.get("/openapi.json").json()["paths"].items():
        for method in methods:
            if not path.startswith("/api/console"):
                assert (FOR_PLAYERS if method == "get" else WRITES_FOR_PLAYERS).fullmatch(path), (
                    method,
                    path,
                )
            elif (method, path) != ("post", "/api/console/session"):
                walked += 1
                url = path.format(id=player.id if "/players/" in path else table["id"], line=1)
                for headers, status in callers:
                    answer = casino.request(method.upper(), url, headers=headers, json={})
                    assert answer.status_code == status, (method, path, headers)
    assert walked == 23
    assert casino.host_log(casino.host) == before
    assert casino.post("/api/console/session", json={"token": player.token}).status_code == 401


def test_the_hosts_cookie_counts_only_from_this_origin_and_seats_no_player(casino):
    cookie = {"Cookie": f"baccarat_host={casino.host.token}"}
    assert casino.get("/api/console", headers=cookie).status_code == 200
    foreign = cookie | {"Origin": "http://other.test"}
    assert casino.get("/api/console", headers=foreign).status_code == 401
    assert failure(casino.post("/api/console/evening", headers=foreign)) == (403, "foreign_origin")
    assert casino.get("/api/me", casino.host).status_code == 401


def test_of_many_who_open_one_link_at_once_only_one_gets_in(casino):
    body = {"token": casino.host.link().split("#")[1]}
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda _: casino.post("/api/console/session", json=body), range(4)))
    assert sorted(answer.status_code for answer in answers) == [201, 401, 401, 401]


def test_a_link_lasts_a_day(house):
    link, _ = house.write(host_access.new_link, house.now)
    with pytest.raises(Refused, match="expired"):
        house.write(host_access.use_link, link, house.now + 86_400_000)
    token = house.write(host_access.use_link, link, house.now + 86_399_999)
    assert house.read(players.holders, [players.hash_token(token)]) == [("host", None)]


def test_the_first_start_prints_a_link_and_the_command_makes_another(server):
    link = first_link(server)
    assert link.startswith(f"{server.url}/console#")
    host = Host(server, link)
    server.restart()
    assert server.output.count("/console#") == 1
    assert host.request("GET", "").status_code == 200

    made = run_cli("console", "--database", server.database, "--sign-out", "--json")
    assert host.request("GET", "").status_code == 401
    url = json.loads(made.stdout)["url"]
    assert url.startswith(f"{server.url}/console#")
    laptop = Host(server, url)
    phone, tablet = Host(server, laptop.link()), Host(server, laptop.link())
    tablet.do("DELETE", "/session")
    assert [one.request("GET", "").status_code for one in (laptop, phone, tablet)] == [200, 200, 401]
    laptop.do("DELETE", "/sessions")
    assert [one.request("GET", "").status_code for one in (laptop, phone)] == [401, 401]


def test_guessing_at_codes_is_limited(serve):
    server = serve({"limits": {"guests_per_minute": 1}})
    assert [server.get("/j/ABCDEFGHJK").status_code == 429 for _ in range(3)] == [False, False, True]
    assert server.get("/j/main").headers["location"] == "/tables/main"


def test_the_command_needs_a_database(sqlite_url):
    done = run_cli("console", "--database", sqlite_url)
    assert (done.returncode, done.stdout) == (2, "")
    assert "there is no baccarat database" in done.stderr
