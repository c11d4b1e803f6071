"""One blind round on a real server, which is killed in each of the round's six steps."""

import baccarat
from baccarat.fairness.shuffle import digest
from tests.support.bank import book_problems

SEEDS = ["1" * 64, "2" * 64]
WAITS = dict.fromkeys(("betting_seconds", "seed_seconds", "card_seconds", "result_seconds"), 600)


def test_a_kill_in_each_step_loses_nothing_and_draws_once(serve, database_url):
    server = serve({"tables": [{"id": "main", "shoe": "blind", **WAITS}]}, database=database_url, paced=True)
    guests = [server.guest("Ann"), server.guest("Bob")]
    ann = server.connect(guests[0])
    opened = ann.until("betting_opened")
    round = opened["round"]

    def kill_and_return(phase, **held):
        server.kill()
        server.start()
        sockets = [server.connect(guest) for guest in guests]
        held |= {"phase": phase, "round": round, "seal": opened["seal"], "left": opened["left"]}
        for socket in sockets:
            assert {key: socket.snapshot[key] for key in held} == held
        return sockets

    def send_seed(socket, seed):
        socket.send("round_seed", round=round, seed=seed)
        assert socket.until("round_seed_accepted", "error")["type"] == "round_seed_accepted"

    # Open.
    for socket, seed in zip(kill_and_return("betting"), SEEDS, strict=True):
        assert socket.bet(round, {"banker": 1000})["type"] == "bet_accepted"
        socket.send("round_pledge", round=round, pledge=digest(seed))
        socket.until("round_pledge_accepted")

    # Pledge.
    ann, bob = kill_and_return("betting", bets_hash=None)
    assert [socket.snapshot["you"]["round_pledge"] for socket in (ann, bob)] == list(map(digest, SEEDS))
    server.end_window("betting")
    closed = ann.until("betting_closed")
    lock = {key: closed[key] for key in ("bets_hash", "round_pledges_hash")}

    # Lock.
    ann, bob = kill_and_return("drawing", **lock)
    assert bob.bet(round, {"player": 1000}, 2)["code"] == "betting_closed"
    send_seed(ann, SEEDS[0])

    # Seed. Ann's is on disk, so she need not send it again.
    ann, bob = kill_and_return("drawing", **lock)
    send_seed(bob, SEEDS[1])
    first_card = ann.until("card")

    # Draw.
    ann, bob = kill_and_return("dealing", cards=[first_card], **lock)
    send_seed(ann, SEEDS[0])
    while not ann.seen("round_settled"):
        server.end_window("dealing")
        ann.until("card", "round_settled")
    payout, draw = ann.until("payout"), ann.until("draw")
    assert (draw["player_seeds"], draw["missing"]) == (SEEDS, [])

    # Show.
    cards = [first_card, *ann.seen("card")]
    ann, bob = kill_and_return("result", cards=cards, **lock)
    assert bob.until("draw") == draw
    assert {socket.snapshot["you"]["balance"] for socket in (ann, bob)} == {payout["balance"]}

    for socket in (ann, bob):
        socket.send("new_shoe", shoe=opened["shoe"])
    ann.until("crowd", asked_new_shoe=2)
    server.end_window("result")
    ann.until("shoe_revealed")
    file = server.get(f"/api/shoes/{opened['shoe']}/audit").raise_for_status()
    assert baccarat.verify(file.content).ok
    (audited,) = file.json()["rounds"]
    assert {key: audited[key] for key in lock} == lock
    for hand in ("player", "banker"):
        assert audited[hand] == [card["card"] for card in cards if card["hand"] == hand]
    assert book_problems(server) == []
