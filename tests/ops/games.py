"""The blind shoe, the real cards and the tournaments in a release's stored data.

`play` deals them when the release is stored, and returns what its players were told. The other functions
hold a later version to that.
"""

import secrets

import baccarat
from baccarat.fairness.shuffle import digest
from tests.support.casino import bet
from tests.support.dealer import NATURAL, SIX_CARDS, Pad
from tests.support.host import Host
from tests.support.process import wait_for
from tests.support.server import FAST_TIMES
from tests.support.table_socket import Guest
from tests.support.tournament import Entrant, enter, order

TABLES = [
    FAST_TIMES | {"id": "blind", "shoe": "blind", "betting_seconds": 600, "seed_seconds": 600},
    {"id": "real", "shoe": "real", "betting_seconds": 600},
]
_STAKES = {"player": 1000, "tie": 200}
_STAGES = [{"hands": 1, "advance": 2}, {"hands": 2}]
_KEPT = ("public_key", "rules", "shoe", "round", "number", "seal", "phase", "results", "you")


def assert_holds(now, then):
    """`now` may have gained fields."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_holds(now[name], value)
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


def play(server):
    """Leave a finished shoe and a round in play at each of `TABLES`, and the same of two tournaments."""
    host, bo, cy = Host(server), server.guest("Bo"), server.guest("Cy")
    seed = secrets.token_hex(32)
    revealed = {"blind": _deal_blind(server, bo, seed), "real": _deal_real(server, host, bo)}
    finished, running = (_start_tournament(server, host, [bo, cy]) for _ in range(2))
    finish_tournament(server, finished, [bo, cy])
    table, first = _bet_in_secret(server, running, [bo, cy])

    paths = [f"/api/tournaments/{finished}{part}" for part in ("", "/standings", "/tables", "/chart")]
    paths += [f"/api/shoes/{shoe}/audit" for shoe in revealed.values()]
    paths += ["/api/me/rounds"]
    seats = {"blind": bo, "real": bo, table: first}
    snapshots = {table: server.connect(guest, table).snapshot for table, guest in seats.items()}
    return {
        "host": host.token,
        "players": [[guest.id, guest.name, guest.token] for guest in (bo, cy)],
        "revealed": revealed,
        "answers": {path: server.get(path, bo).raise_for_status().json() for path in paths},
        "log": server.get("/api/log", host).json()["items"],
        "running": running,
        "round_seed": seed,
        "in_play": {
            table: {name: snapshot[name] for name in _KEPT} | {"token": seats[table].token}
            for table, snapshot in snapshots.items()
        },
    }


def entrants_of(told):
    return [Guest(*player) for player in told["players"]]


def assert_remembered(server, told):
    """All that had ended reads as it did. The host's log may have grown."""
    for path, answer in told["answers"].items():
        assert_holds(server.get(path, entrants_of(told)[0]).json(), answer)
    log = server.get("/api/log", Guest("", "", told["host"])).json()["items"]
    assert_holds(log[-len(told["log"]) :], told["log"])


def play_out(server, told):
    """Finish each round that was in play, with the stakes, the seed and the cards that it had."""
    host, seats = Guest("", "", told["host"]), {}
    for table, then in told["in_play"].items():
        seats[table] = server.connect(Guest("", "", then["token"]), table)
        assert_holds(seats[table].snapshot, {name: then[name] for name in _KEPT})
    blind, real, heat = seats.values()

    blind.send("new_shoe", shoe=blind.snapshot["shoe"])
    _draw(blind, blind.snapshot["round"], told["round_seed"])
    blind.until("shoe_revealed")
    pad = Pad(server, host, "real")
    assert pad.enter(real.snapshot["round"], NATURAL, replaces=NATURAL[:2]) is None
    pad.settle(real.snapshot["round"], NATURAL)
    pad.end_shoe()
    heat.send("deal", round=heat.snapshot["round"])
    heat.until("turn")
    finish_tournament(server, told["running"], entrants_of(told))

    for then in told["in_play"].values():
        file = server.get(f"/api/shoes/{then['shoe']}/audit")
        assert baccarat.verify(file.content, key=then["public_key"], allow_real=True).problems == ()
        [round] = [one for one in file.json()["rounds"] if one["id"] == then["round"]]
        own = [one for one in round["bets"] if one["player_id"] == then["you"]["player"]["id"]]
        assert {one["spot"]: one["stake"] for one in own} == then["you"]["stakes"]
    assert server.get("/api/console/books", host).json()["problems"] == []


def finish_tournament(server, tournament, guests):
    entrants = [Entrant([server], {"id": tournament}, guest, 1000 * n) for n, guest in enumerate(guests, 1)]
    try:
        wait_for(lambda: not any(one.is_alive() for one in entrants), "the tournament to finish")
    finally:
        for entrant in entrants:
            entrant.stopped.set()
    assert server.get(f"/api/tournaments/{tournament}").json()["status"] == "finished"


def _deal_blind(server, guest, last_seed):
    """Return a shoe of two seeded rounds. The next shoe has a bet, and the pledge of `last_seed`."""
    socket = server.connect(guest, "blind")
    for ends_shoe in (False, True):
        seed = secrets.token_hex(32)
        round = _bet_and_pledge(socket, seed)
        if ends_shoe:
            socket.send("new_shoe", shoe=socket.seen("betting_opened")[-1]["shoe"])
        _draw(socket, round, seed)
    shoe = socket.until("shoe_revealed")["shoe"]
    _bet_and_pledge(socket, last_seed)
    return shoe


def _bet_and_pledge(socket, seed):
    round = bet(socket, _STAKES)["round"]
    socket.send("round_pledge", round=round, pledge=digest(seed))
    socket.until("round_pledge_accepted")
    return round


def _draw(socket, round, seed):
    socket.send("deal", round=round)
    socket.until("betting_closed")
    socket.send("round_seed", round=round, seed=seed)
    assert socket.until("draw")["player_seeds"] == [seed]


def _deal_real(server, host, guest):
    """Return a shoe with a voided round between two settled ones. The next has a bet and two cards."""
    pad, socket = Pad(server, host, "real"), server.connect(guest, "real")

    def bet_and_enter(cards):
        round = pad.open()
        assert socket.bet(round, _STAKES)["type"] == "bet_accepted"
        pad.close(round)
        pad.enter(round, cards)
        return round

    pad.settle(bet_and_enter(SIX_CARDS), SIX_CARDS)
    pad.void(bet_and_enter(NATURAL[:3]))
    pad.settle(bet_and_enter(NATURAL), NATURAL)
    pad.end_shoe()
    bet_and_enter(NATURAL[:2])
    return socket.seen("shoe_revealed")[0]["shoe"]


def _start_tournament(server, host, guests):
    tournament = host.do("POST", "/tournaments", **order(_STAGES, betting="turns"))
    for guest in guests:
        enter(server, tournament, guest)
    host.do("PATCH", f"/tournaments/{tournament['id']}", status="running")
    return tournament["id"]


def _bet_in_secret(server, tournament, guests):
    """Have the first player of the first hand bet, and return their table and that player."""
    table = server.get(f"/api/tournaments/{tournament}", guests[0]).json()["you"]["table"]
    watcher = server.connect(table=table)
    while (board := watcher.until("leaderboard"))["turn"] is None:
        pass
    [first] = [guest for guest in guests if guest.id == board["turn"]["player"]["id"]]
    socket = server.connect(first, table)
    socket.send("bet", round=board["round"], revision=1, stakes={"player": 3000}, secret=True)
    socket.until("bet_accepted")
    return table, first
