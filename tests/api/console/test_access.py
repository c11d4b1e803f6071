import json
from concurrent.futures import ThreadPoolExecutor

from baccarat.store.host import host_access
from baccarat.store.people import players
from tests.support.casino import failure
from tests.support.host import Host, first_link
from tests.support.server import run_cli


def test_the_hosts_cookie_counts_only_from_this_origin_and_seats_no_player(casino):
    cookie = {"Cookie": f"baccarat_host={casino.host.token}"}
    assert casino.get("/api/console", headers=cookie).status_code == 200
    foreign = cookie | {"Origin": "http://other.test"}
    assert casino.get("/api/console", headers=foreign).status_code == 401
    assert failure(casino.post("/api/console/evening", headers=foreign)) == (403, "foreign_origin")
    assert casino.get("/api/me", casino.host).status_code == 401
    assert casino.post("/api/console/session", json={"token": casino.guest().token}).status_code == 401


def test_of_many_who_open_one_link_at_once_only_one_gets_in(casino):
    body = {"token": casino.host.link().split("#")[1]}
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(lambda _: casino.post("/api/console/session", json=body), range(4)))
    assert sorted(answer.status_code for answer in answers) == [201, 401, 401, 401]


def test_a_link_lasts_a_day(house):
    link, _ = house.write(host_access.new_link, house.now)
    assert house.write(host_access.use_link, link, house.now + 86_400_000) is None
    token = house.write(host_access.use_link, link, house.now + 86_399_999)
    assert house.read(players.holders, [players.hash_token(token)]) == [("host", None, None)]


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
