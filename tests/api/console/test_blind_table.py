"""A blind table as its sockets see it, held to the published format by hashes worked out here."""

import hashlib
import json
import secrets

import rfc8785

import baccarat
from tests.support.casino import bet, open_round

BLIND_KEYS = {"left", "bets_hash", "round_pledges_hash", "round_pledge"}


def sha(text):
    return hashlib.sha256(text.encode()).hexdigest()


def answer(socket, type, **fields):
    socket.send(type, **fields)
    found = socket.until(f"{type}_accepted", "error")
    return found.get("code", "accepted")


def test_a_round_goes_through_its_six_steps_and_into_a_file_that_verifies(casino):
    table = casino.table(shoe="blind", seed_ms=600_000, result_ms=600_000, card_ms=1)
    ann, bob = casino.guest("Ann"), casino.guest("Bob")
    watcher, first = casino.connect(None, table["id"]), casino.sit(ann, table)
    assert [watcher.snapshot[key] for key in ("left", "bets_hash", "round_pledges_hash")] == [None] * 3
    committed, opened = watcher.until("shoe_committed"), watcher.until("betting_opened")
    assert (committed["rules"]["shoe"], committed["closes_at"]) == ("blind", committed["now"])
    assert (opened["seq"], opened["left"], opened["cards_left"]) == (committed["seq"] + 1, "8" * 52, 416)
    round, seed, second = open_round(first), secrets.token_hex(32), casino.sit(bob, table)
    assert (second.snapshot["cards_left"], second.snapshot["you"]["round_pledge"]) == (416, None)

    assert answer(first, "pledge", shoe=opened["shoe"], pledge=sha(seed)) == "wrong_phase"
    assert answer(first, "round_pledge", round=round, pledge=sha(seed)) == "no_stake"
    assert first.frames[-1]["round"] == round
    first.send("bet", round=round, revision=1, stakes={"tie": 100, "banker": 500})
    assert answer(first, "round_pledge", round=round, pledge=sha(seed)) == "accepted"
    assert first.frames[-1] == {"type": "round_pledge_accepted", "round": round, "pledge": sha(seed)}
    assert answer(first, "round_seed", round=round, seed=seed) == "wrong_phase"
    bet(second, {"player": 200})
    for socket in (first, second):
        socket.send("deal", round=round)

    closed = watcher.until("betting_closed")
    bets = sorted([[ann.id, "banker", 500], [ann.id, "tie", 100], [bob.id, "player", 200]])
    assert closed["bets_hash"] == sha(rfc8785.dumps(bets).decode())
    assert closed["round_pledges_hash"] == sha(f"{opened['seal']}:{sha(seed)}")
    assert closed["closes_at"] == closed["now"] + 600_000
    locked = casino.sit(ann, table).snapshot
    assert (locked["phase"], locked["you"]["round_pledge"]) == ("drawing", sha(seed))
    assert [locked[key] for key in ("bets_hash", "round_pledges_hash", "closes_at", "left")] == [
        *(closed[key] for key in ("bets_hash", "round_pledges_hash", "closes_at")),
        opened["left"],
    ]
    assert casino.get(f"/api/rounds/{round}").status_code == 404
    assert answer(second, "round_seed", round=round, seed=seed) == "no_such_pledge"
    first.send("round_seed", round=round, seed=seed)

    draw = first.until("draw")
    assert [frame["type"] for frame in first.frames[-3:]] == ["round_settled", "payout", "draw"]
    assert first.seen("round_seed_accepted") == [{"type": "round_seed_accepted", "round": round}]
    assert (sha(draw["round_seed"]), draw["player_seeds"], draw["missing"]) == (opened["seal"], [seed], [])
    assert {card["next"] for card in first.seen("card")} == {None}
    assert casino.sit(ann, table).until("draw") == draw
    detail = casino.get(f"/api/rounds/{round}").json()
    assert all(detail[key] == draw[key] for key in ("round_seed", "player_seeds", "missing"))
    assert [person["name"] for person in detail["seeded_by"]] == ["Ann"]
    for socket in (second, watcher):
        socket.until("round_settled")
        socket.send("ping")
        socket.until("pong")
        assert not socket.seen("draw")
        assert draw["round_seed"] not in json.dumps(socket.frames)
    assert len(watcher.seen("snapshot")) == 1


def test_a_seed_that_is_missing_twice_bars_its_player_and_shows_in_the_console(casino):
    table = casino.table(shoe="blind", seed_ms=1)
    socket = casino.sit(casino.guest("Shy"), table)
    for missing in (1, 2):
        round, pledge = bet(socket, {"banker": 100})["round"], secrets.token_hex(32)
        assert answer(socket, "round_pledge", round=round, pledge=pledge) == "accepted"
        socket.send("deal", round=round)
        assert socket.until("draw")["missing"] == [pledge]
        (hosted,) = [one for one in casino.host.do("GET", "")["tables"] if one["id"] == table["id"]]
        assert [
            (line["player"]["name"], line["missing"], line["barred"]) for line in hosted["missed_seeds"]
        ] == [("Shy", missing, missing == 2)]
    round, shoe = bet(socket, {"banker": 100})["round"], socket.seen("betting_opened")[-1]["shoe"]
    assert answer(socket, "round_pledge", round=round, pledge=pledge) == "pledges_full"
    socket.send("new_shoe", shoe=shoe)
    socket.send("deal", round=round)
    socket.until("shoe_revealed")
    round = bet(socket, {"banker": 100})["round"]
    assert answer(socket, "round_pledge", round=round, pledge=pledge) == "accepted"

    file = casino.get(f"/api/shoes/{shoe}/audit")
    verdict = baccarat.verify(file.content)
    assert verdict.ok
    assert [(note.round, note.field) for note in verdict.notes] == [
        (1, "missing"),
        (2, "missing"),
        (3, "player_seeds"),
        (None, "ended"),
    ]
    assert not {"pledges", "player_seeds", "seal", "burn"} & file.json().keys()


def test_a_sealed_table_has_none_of_the_blind_keys(casino):
    socket = casino.sit(casino.guest(), casino.table())
    round = bet(socket, {"banker": 100})["round"]
    assert answer(socket, "round_pledge", round=round, pledge="0" * 64) == "wrong_phase"
    assert socket.bet(round, {"banker": 1}, 2)["you"]
    socket.send("deal", round=round)
    socket.until("payout")
    assert socket.seen("betting_closed")[0].keys() == {"type", "seq", "now", "round"}
    for shown in (*socket.frames, casino.get(f"/api/rounds/{round}").json()):
        assert not (BLIND_KEYS | {"missing", "seeded_by"}) & {*shown, *(shown.get("you") or ())}
        assert "shoe" not in shown.get("rules", ())
