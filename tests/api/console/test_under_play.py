from concurrent.futures import ThreadPoolExecutor

from tests.support.bot import Bots
from tests.support.host import Host
from tests.support.process import wait_for


def test_two_hosts_acting_at_once_among_bots_lose_no_chip_and_no_line(serve, database_url):
    server = serve({"tables": [{"id": "main", "betting_seconds": 0.4}]}, database=database_url)
    host = Host(server)

    def evenings():
        for _ in range(8):
            host.do("POST", "/evening")
            host.do("PATCH", "/evening", ended=True)

    def grants(players):
        for player in players * 4:
            host.do("POST", f"/players/{player}/grants", amount=100)
            host.edit("main", locked=True, chat_on=False)
            host.edit("main", locked=False, chat_on=True)

    with Bots([server], count=4), ThreadPoolExecutor(2) as threads:
        wait_for(lambda: any(day["handle"] for day in host.do("GET", "/report")["items"]), "a settled bet")
        players = [player["id"] for player in host.do("GET", "/players")["items"]]
        for done in [threads.submit(evenings), threads.submit(grants, players)]:
            done.result()

    assert host.do("GET", "/books") == {"ok": True, "problems": []}
    assert len(server.get("/api/log?limit=200").json()["items"]) == 8 * 2 + 16 * 5
