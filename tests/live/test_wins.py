"""What the crowd is told of avatars and of a round's wins."""

from baccarat.protocol.socket import MAX_PLAYERS_LISTED, MAX_WINS_NAMED
from tests.support.casino import net_of, open_round

TABLE = {"id": "main", "betting_seconds": 300, "card_seconds": 0.01, "result_seconds": 60}
CONFIG = {"tables": [TABLE], "limits": {"guests_per_minute": 1000}}


def crowd_when(socket, holds):
    while not holds(crowd := socket.until("crowd")):
        pass
    return crowd


def test_a_colour_and_the_biggest_wins_reach_the_crowd(serve, database_url):
    server = serve(CONFIG, database=database_url)
    guests = [server.guest(f"Guest {number}") for number in range(MAX_PLAYERS_LISTED + 6)]
    sockets = [server.connect(guest) for guest in guests]
    round = open_round(sockets[0])
    # Whichever way the round goes, a third of the crowd is ahead.
    for number, socket in enumerate(sockets):
        stakes = {("player", "banker", "tie")[number % 3]: 100 * (number + 1)}
        assert socket.bet(round, stakes)["type"] == "bet_accepted"

    for wrong in (12, -1, "3", None):
        refused = server.request("PUT", "/api/me/colour", guests[-1], json={"colour": wrong})
        assert (refused.status_code, refused.json()["message"][:7]) == (422, "colour:")
    assert server.request("PUT", "/api/me/colour", guests[-1], json={"colour": 0}).json()["colour"] == 0
    assert sockets[-1].until("snapshot")["you"]["player"]["colour"] == 0
    before = crowd_when(sockets[0], lambda crowd: any("colour" in seat for seat in crowd["players"]))
    assert [seat.get("colour") for seat in before["players"][:2]] == [0, None]

    for socket in sockets:
        socket.send("deal", round=round)
    nets = {f"Guest {number}": net_of(socket.until("payout")) for number, socket in enumerate(sockets)}
    assert [crowd for crowd in sockets[0].seen("crowd") if "wins" in crowd] == []
    crowd = crowd_when(sockets[0], lambda crowd: "wins" in crowd)
    ahead = sorted(((net, name) for name, net in nets.items() if net > 0), reverse=True)
    assert (crowd["wins"]["players"], crowd["wins"]["total"]) == (10, sum(net for net, _ in ahead))
    assert [(win["net"], win["player"]["name"]) for win in crowd["wins"]["biggest"]] == ahead[:MAX_WINS_NAMED]
    assert len(crowd["players"]) == MAX_PLAYERS_LISTED
    assert [seat["net"] for seat in crowd["players"]] == [nets[seat["name"]] for seat in crowd["players"]]
