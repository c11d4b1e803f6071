"""Sockets that come or go at the worst moment."""

import socket

from websockets.client import ClientProtocol
from websockets.uri import parse_uri


def test_a_stopping_server_does_not_take_the_last_player_left_for_everyone(serve):
    server = serve({"tables": [{"id": "main", "betting_seconds": 600, "shuffle_seconds": 0}]})
    ada = server.guest()
    patient = server.connect(server.guest())
    round = patient.until("betting_opened")["round"]
    # This client never answers the server's goodbye, so it outlasts the other.
    with socket.create_connection(("127.0.0.1", server.port)) as eager:
        client = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/tables/main"))
        handshake = client.connect()
        handshake.headers.update(ada.headers)
        client.send_request(handshake)
        eager.sendall(b"".join(client.data_to_send()))
        while not client.events_received():
            client.receive_data(eager.recv(65536))
        client.send_text(b'{"type": "deal", "round": "%b"}' % round.encode())
        eager.sendall(b"".join(client.data_to_send()))
        patient.until("crowd", seated=2, asked_deal=1)
        server.terminate()
    server.restart()

    snapshot = server.connect(ada).snapshot
    assert (snapshot["phase"], snapshot["round"]) == ("betting", round)


def test_a_first_snapshot_never_holds_the_payout_of_a_round_still_in_play(serve):
    instant = {"betting_seconds": 600, "card_seconds": 0, "result_seconds": 0, "shuffle_seconds": 0}
    server = serve({"limits": {"messages_per_second": 1000}, "tables": [{"id": "main", **instant}]})
    ada = server.guest()
    player = server.connect(ada)
    for _ in range(60):
        round = player.place({"tie": 100})["round"]
        player.send("deal", round=round)
        player.until("card", index=2)
        with server.connect(ada) as joiner:
            paid = joiner.snapshot["you"]["last_payout"]
            assert joiner.snapshot["phase"] != "dealing" or paid is None or paid["round"] != round
        player.until("payout")
