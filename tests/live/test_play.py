"""A table as a program sees it, from the first shoe to its audit."""

import hashlib
import itertools
import json
import secrets

import pytest

from baccarat.rules.bets import Rules, settle
from baccarat.rules.cards import Card
from baccarat.rules.drawing import deal_coup
from tests.support.process import wait_for
from tests.support.server import run_cli

INSTANT = {"betting_seconds": 0.005, "card_seconds": 0, "result_seconds": 0}
# A window that only the Deal button closes, so that a test is never late for it.
ON_DEMAND = {"betting_seconds": 600, "shuffle_seconds": 0}


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def table(**settings):
    return {"tables": [{"id": "main", **settings}]}


def test_a_whole_shoe_is_sealed_numbered_and_audits(serve, database_url):
    server = serve(
        table(**INSTANT, decks=6, cut_card=104, shuffle_seconds=1200), database=database_url, paced=True
    )
    socket = server.connect(server.guest())
    committed = socket.until("shoe_committed")
    shoe, seed = committed["shoe"], secrets.token_hex(32)
    socket.send("pledge", shoe=shoe, pledge=sha256(seed))
    socket.until("pledge_accepted")
    server.end_window("pledging")
    assert socket.until("pledges_closed")["pledges_hash"] == sha256(
        f"{committed['commitment']}:{sha256(seed)}"
    )
    socket.send("seed", shoe=shoe, seed=seed)
    shuffled = socket.until("shoe_shuffled")
    revealed = socket.until("shoe_revealed")

    assert shuffled["mix"] == sha256(f"mix:{seed}")
    assert sha256(revealed["server_seed"]) == committed["commitment"]
    seal = shuffled["seal"]
    for card in shuffled["burn"] + socket.seen("card"):
        assert sha256(f"{card['card']}:{card['next']}") == seal
        seal = card["next"]
    numbered = [frame["seq"] for frame in socket.frames if "seq" in frame]
    assert numbered == list(range(len(numbered)))
    opened = socket.seen("betting_opened")
    assert [event["last_hand"] for event in opened] == [False] * (len(opened) - 1) + [True]
    assert opened[-1]["cards_left"] <= 104 < opened[-2]["cards_left"]

    file = server.get(f"/api/shoes/{shoe}/audit").json()
    assert (file["ended"], file["player_seeds"]) == ("cut_card", [seed])
    verdict = run_cli(
        "audit", f"{server.url}/api/shoes/{shoe}/audit", "--key", socket.snapshot["public_key"], "--json"
    )
    assert (
        json.loads(verdict.stdout).items()
        >= {"ok": True, "rounds": len(opened), "problems": [], "notes": []}.items()
    )


def test_two_players_see_the_same_cards_and_are_paid_by_them(serve, database_url):
    server = serve(table(**ON_DEMAND, side_bets=["either_pair"]), database=database_url)
    ada, bo = server.guest("Ada"), server.guest("Bo")
    first, second = server.connect(ada), server.connect(bo)
    stakes = {"player": 300, "banker": 1000, "tie": 100, "either_pair": 200}
    accepted = first.place(stakes)
    assert (accepted["stakes"], accepted["balance"]) == (stakes, 98_400)
    crowd = second.until("crowd", seated=2, round=accepted["round"])
    crowd = crowd if crowd["spots"] else second.until("crowd", seated=2)
    assert crowd["spots"]["banker"] == {"stake": 1000, "players": 1}
    assert [(seat["name"], seat["stakes"]) for seat in crowd["players"]] == [("Ada", stakes), ("Bo", {})]

    first.send("deal", round=accepted["round"])
    second.until("crowd", asked_deal=1)
    assert not second.seen("betting_closed")
    second.send("deal", round=accepted["round"])
    payout = first.until("payout")
    second.until("betting_opened", number=2)

    assert first.seen("card") == second.seen("card")
    assert not second.seen("payout")
    assert first.frames[-2]["type"] == "round_settled"
    coup = deal_coup([Card.from_code(event["card"]) for event in first.seen("card")])
    due = {spot: settle(spot, stake, coup, Rules()).returned for spot, stake in stakes.items()}
    assert {bet["spot"]: bet["returned"] for bet in payout["bets"]} == due
    assert payout["balance"] == server.get("/api/me", ada).json()["balance"] == 98_400 + sum(due.values())
    assert payout["balance_version"] > accepted["balance_version"]
    assert json.loads(run_cli("check", "--database", server.database, "--json").stdout)["ok"]


def test_leaving_with_a_bet_down_is_paid_and_the_snapshot_says_so(serve):
    server = serve(table(**ON_DEMAND))
    ada = server.guest("Ada")
    with server.connect(ada) as leaver:
        round = leaver.place({"banker": 1000, "player": 1000})["round"]
    stayer = server.connect(server.guest("Bo"))
    stayer.send("deal", round=round)
    winner = stayer.until("round_settled")["winner"]

    you = server.connect(ada).snapshot["you"]
    assert you["stakes"] == {}
    assert you["last_payout"]["round"] == round
    assert you["balance"] == (99_950 if winner == "banker" else 100_000)


def test_a_bet_sent_again_after_a_reconnect_is_taken_once(serve):
    server = serve(table(**ON_DEMAND))
    ada = server.guest()
    with server.connect(ada) as socket:
        first = socket.place({"tie": 700})
    other_tab, again = server.connect(ada), server.connect(ada)
    assert again.bet(first["round"], {"tie": 700}) == first
    assert other_tab.until("bet_accepted") == first


def test_chips_won_or_staked_at_one_table_show_at_another(serve):
    server = serve({"tables": [{"id": "main", **ON_DEMAND}, {"id": "other", **ON_DEMAND}]})
    ada = server.guest()
    here, there = server.connect(ada), server.connect(ada, "other")
    accepted = here.place({"tie": 700})
    assert there.until("balance")["balance"] == 99_300
    here.send("deal", round=accepted["round"])
    payout = here.until("payout")
    assert there.until("balance")["balance_version"] == payout["balance_version"]


def test_a_table_waits_for_someone_to_sit_and_reveals_a_shoe_left_idle(serve):
    server = serve(table(betting_seconds=0.2, shuffle_seconds=0, idle_seconds=0.2))
    with server.connect() as watcher:
        watcher.until("crowd", watching=1)
        assert (watcher.snapshot["phase"], watcher.snapshot["you"]) == ("waiting", None)
        assert server.get("/api/tables/main/shoes").json()["items"] == []
        ada = server.guest()
        with server.connect(ada):
            shoe = watcher.until("shoe_committed")["shoe"]
        watcher.until("betting_opened", number=2)

    wait_for(lambda: server.get(f"/api/shoes/{shoe}/audit").status_code == 200, "the idle shoe's audit")
    assert server.get(f"/api/shoes/{shoe}/audit").json()["ended"] == "idle"
    files = list(server.folder.glob("table.db*"))
    before = [file.stat().st_mtime_ns for file in files]
    lag_samples = lambda: float(server.get("/metrics").text.split("lag_seconds_count ")[1].split()[0])  # noqa: E731
    enough = lag_samples() + 15
    wait_for(lambda: lag_samples() > enough, "the server's clock to go on")
    assert [file.stat().st_mtime_ns for file in files] == before
    assert server.connect(ada).snapshot["previous_shoe"] == shoe


def test_a_new_shoe_comes_after_the_round_once_everyone_seated_has_asked(serve):
    server = serve(table(**ON_DEMAND))
    ada, bo = server.connect(server.guest()), server.connect(server.guest())
    opened = ada.until("betting_opened")
    ada.send("new_shoe", shoe=opened["shoe"])
    for socket in (ada, bo):
        socket.send("deal", round=opened["round"])
    opened = ada.until("betting_opened", number=2)
    bo.until("betting_opened", number=2)
    bo.send("new_shoe", shoe=opened["shoe"])
    for socket in (ada, bo):
        socket.send("deal", round=opened["round"])
    assert ada.until("shoe_revealed")["ended"] == "requested"
    assert len(ada.seen("round_settled")) == 2
    assert ada.until("shoe_committed")["shoe_number"] == 2


def test_a_player_who_stops_betting_stops_holding_up_the_deal(serve):
    server = serve(table(**ON_DEMAND))
    ada = server.connect(server.guest())
    first = ada.until("betting_opened")
    server.config = table(betting_seconds=0.3, shuffle_seconds=0)
    guest = server.guest()
    server.restart()
    idler = server.connect(guest)
    joined = idler.snapshot["number"]
    assert idler.snapshot["round"] == first["round"]
    idler.send("deal", round=first["round"])
    idler.until("crowd", seated=1)
    assert idler.until("crowd", seated=0, watching=1)["players"] == []
    assert idler.seen("betting_opened")[-1]["number"] >= joined + 4
    idler.place({"tie": 100})
    assert len(idler.until("crowd", seated=1, watching=0)["players"]) == 1


def test_a_squeeze_table_deals_and_settles_nothing_while_cards_may_be_face_down(serve):
    server = serve(table(betting_seconds=0.05, shuffle_seconds=0, squeeze_seconds=0.3))
    socket = server.connect(server.guest())
    socket.until("round_settled", timeout=30)
    events = [*socket.seen("card"), socket.frames[-1]]
    assert [event["squeeze_until"] for event in events[:3]] == [None] * 3
    for held, following in itertools.pairwise(events[3:]):
        assert following["now"] >= held["squeeze_until"] == held["now"] + 300


def test_a_fresh_stack_is_only_for_a_player_who_cannot_meet_the_minimum(serve):
    server = serve({"starting_balance": 10} | table(**ON_DEMAND, min_bet=5))
    ada = server.guest()
    socket = server.connect(ada)
    socket.send("fresh_stack")
    assert socket.until("error")["code"] == "not_needed"
    while True:
        balance = server.get("/api/me", ada).json()["balance"]
        if balance < 500:
            break
        round = socket.place({"tie": min(balance, 50_000)})["round"]
        socket.send("fresh_stack")
        assert socket.until("error")["code"] == "not_needed"
        socket.send("deal", round=round)
        socket.until("payout")
    socket.send("fresh_stack")
    assert socket.until("balance")["balance"] == 1000
    assert server.get("/api/me", ada).json()["net"] == balance - 1000


@pytest.mark.parametrize("stop", ["kill", "terminate"])
def test_an_open_window_starts_again_with_its_stakes_standing(serve, database_url, stop):
    server = serve(table(**ON_DEMAND), database=database_url)
    ada = server.guest()
    before = server.connect(ada)
    accepted = before.place({"banker": 100})
    opened = before.seen("betting_opened")[0]
    getattr(server, stop)()
    server.restart()

    socket = server.connect(ada)
    after = (
        socket.snapshot
        if socket.snapshot["seq"] > opened["seq"]
        else socket.until("betting_opened", "snapshot")
    )
    assert (after["round"], after["seal"], after["seq"]) == (
        opened["round"],
        opened["seal"],
        opened["seq"] + 1,
    )
    assert after["closes_at"] > opened["closes_at"]
    assert socket.snapshot["you"]["stakes"] == {"banker": 100}
    assert socket.bet(opened["round"], {"banker": 100}) == accepted
