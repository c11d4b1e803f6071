from tests.cluster.rig import Cluster
from tests.support.casino import TIMES, bet, close_code, deal, handshake_status
from tests.support.host import Host
from tests.support.process import wait_for


def test_what_is_done_on_one_node_takes_effect_on_another(tmp_path, postgres):
    with Cluster(tmp_path, postgres, size=2) as cluster:
        here, there = cluster.nodes
        for node in cluster.nodes:
            wait_for(lambda node=node: "bus_up 1.0" in node.get("/metrics").text, "the bus")
        host = Host(here)
        assert there.get("/api/console", host).status_code == 200
        key = host.do("POST", "/tables", id="vip", setup=TIMES, private=True)["code"]
        wait_for(lambda: there.get(f"/api/tables/vip?key={key}").is_success, "the new table")
        ada, bo, cy = here.guest(), here.guest(), here.guest()
        socket = there.connect(ada, "vip", key=key)

        socket.send("chat", text="rude")
        line = socket.until("chat")["id"]
        host.do("DELETE", f"/tables/vip/chat/{line}")
        socket.until("chat_deleted", id=line)
        host.do("POST", f"/players/{ada.id}/grants", amount=500)
        socket.until("balance", balance=100_500)
        assert socket.until("host_acted")["entry"]["action"] == "grant"
        assert socket.until("snapshot", evening=host.do("POST", "/evening"))["you"]["balance"] == 100_000
        bet(socket, {"banker": 100})
        host.edit("vip", status="paused")
        socket.until("snapshot", status="paused")
        deal(socket)
        ended = host.do("PATCH", "/evening", ended=True)
        assert socket.until("snapshot", evening=ended)["evening"]["podium"][0]["player"]["id"] == ada.id

        banned, signed_out = there.connect(bo), there.connect(cy)
        host.do("PATCH", f"/players/{bo.id}", banned=True)
        here.request("DELETE", "/api/me/sessions", cy)
        host.do("POST", "/tables/vip/code")
        assert [close_code(one) for one in (banned, signed_out, socket)] == [4001] * 3
        assert handshake_status(there, ada, "vip", key) == 404

        # With the bus gone, the database alone carries the news.
        cluster.nats.stop()
        socket, watcher = there.connect(ada), there.connect()
        host.do("PATCH", f"/players/{ada.id}", banned=True)
        watcher.until("snapshot", evening=host.do("POST", "/evening"))
        assert close_code(socket) == 4001
        assert host.do("GET", "/books")["ok"]
