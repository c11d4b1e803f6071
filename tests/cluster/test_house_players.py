from tests.support.server import LONG_WINDOWS, run_cli


def test_they_are_called_on_one_node_bet_on_another_and_outlive_it(start_cluster):
    table = LONG_WINDOWS | {"id": "main", "shoe": "blind"}
    cluster = start_cluster({"tables": [table]}, size=2)
    owner = cluster.dealer()
    (other,) = cluster.others(owner)
    ada = other.guest("Ada")
    socket = other.connect(ada)
    round = socket.place({"banker": 1000})["round"]
    assert other.request("PUT", "/api/tables/main/house-players", ada).status_code == 204
    while not any(seat.get("bot") and seat["stakes"] for seat in socket.until("crowd")["players"]):
        pass
    owner.kill()
    socket.until("betting_opened", round=round)
    socket.send("deal", round=round)
    socket.until("round_settled")
    bettors = [bet["player_id"] for bet in other.get(f"/api/rounds/{round}").json()["bets"]]
    assert len(bettors) == len(set(bettors)) == 5
    assert run_cli("check", "--database", other.database).returncode == 0
