"""Bots at a real server."""

import asyncio
import json
import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import baccarat
from baccarat import InputError
from tests.support.dealer import NATURAL, REAL, SIX_CARDS, Pad
from tests.support.host import Host
from tests.support.process import ROOT, wait_for
from tests.support.server import LONG_WINDOWS, run_cli

# A bot asks for the deal, so no window has to run out.
TABLES = [
    {"id": "main", **LONG_WINDOWS},
    {"id": "blind", "shoe": "blind", "betting_seconds": 600, "seed_seconds": 10},
    REAL | {"id": "real"},
    {"id": "high", "min_bet": 25},
]


@pytest.fixture(scope="module")
def server(serve_for_module):
    return serve_for_module({"tables": TABLES}, paced=True)


@pytest.fixture(scope="module")
def host(server):
    return Host(server)


@pytest.fixture
def told(caplog, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    caplog.set_level(logging.INFO, "baccarat.bot")
    return caplog


def play(*arguments, **keywords):
    return asyncio.run(asyncio.wait_for(baccarat.play(*arguments, **keywords), 60))


@pytest.fixture
def table(request, server):
    """At the sealed table, each of two shoes closes its pledges as soon as it has one."""

    def has_pledge():
        with closing(sqlite3.connect(server.folder / "table.db")) as database:
            return database.execute(
                "SELECT 1 FROM pledges JOIN shoes ON id = shoe AND table_id = 'main' AND pledges_hash IS NULL"
            ).fetchall()

    def close_pledges():
        for _ in range(2 if request.param == "main" else 0):
            wait_for(has_pledge, "a bot's pledge")
            server.end_window("pledging")

    with ThreadPoolExecutor() as pool:
        closing_pledges = pool.submit(close_pledges)
        yield request.param
        closing_pledges.result()


@pytest.mark.parametrize("table", ["main", "blind"], indirect=True)
def test_a_strategy_sees_at_a_table_what_a_backtest_shows_it(server, table, told, tmp_path):
    link, ada, views = f"{server.url}/tables/{table}", server.guest("Ada"), []
    first = run_cli("bot", link, f"{ROOT / 'examples' / 'strategy.py'}:follow", "--rounds", 2, "--json")
    assert json.loads(first.stdout)["rounds"] == 2, first.stderr

    def strategy(view):
        views.append(view)
        if len(views) == 3:
            own = server.connect(ada, table)
            own.send("new_shoe", shoe=own.snapshot["shoe"])
            own.send("ping")
            own.until("pong")
        return {} if len(views) == 2 else {"banker": 300, "tie": 100}

    played = play(link, strategy, token=ada.token, rounds=4)
    me = server.get("/api/me", ada).json()
    assert played == baccarat.Played(me["id"], 4, me["net"], me["balance"])
    assert [set(view.last) for view in views[:4]] == [set(), {"banker", "tie"}, set(), {"banker", "tie"}]
    assert "passes its audit" in told.text and "not proved" not in told.text

    shoe = server.get(f"/api/tables/{table}/shoes").json()["items"][1]["id"]
    (tmp_path / "shoe.json").write_bytes(server.get(f"/api/shoes/{shoe}/audit").content)
    replayed = []
    baccarat.backtest(lambda view: replayed.append(view) or {}, audit=tmp_path / "shoe.json")
    assert len(replayed) >= 5
    for view in views[:3]:
        then = replayed[len(view.coups)]
        assert (view.coups, view.unseen, view.rules) == (then.coups, then.unseen, then.rules)
    audit = json.loads((tmp_path / "shoe.json").read_bytes())
    assert (
        audit["player_seeds"]
        if table == "main"
        else all(len(it["player_seeds"]) == bool(it["bets"]) for it in audit["rounds"])
    )


def test_it_plays_through_a_crash_and_bets_once_a_round(serve, told):
    server = serve({"tables": [TABLES[1] | {"id": "main"}]})
    ada, asked = server.guest("Ada"), []

    def strategy(view):
        asked.append(len(view.coups))
        if len(asked) == 2:
            server.restart()
        return {"player": 100 * len(asked)}

    played = play(server.url, strategy, token=ada.token, rounds=3)
    assert asked == [0, 1, 2] and "Reconnecting" in told.text
    rounds = server.get("/api/me/rounds", ada).json()["items"]
    assert [round["you"]["stake"] for round in rounds] == [300, 200, 100]
    assert played.net == sum(round["you"]["net"] for round in rounds)


def test_at_real_cards_a_void_is_no_bet_and_a_correction_stands(server, host, told):
    pad, ada = Pad(server, host, "real"), server.guest("Ada")

    def opened(stake):
        round = pad.open()
        wait_for(lambda: server.get("/api/me", ada).json()["balance"] == balance - stake, "the bot's bet")
        return round

    with ThreadPoolExecutor() as pool:
        bot = pool.submit(play, f"{server.url}/tables/real", "martingale", token=ada.token, rounds=2)
        balance = 100_000
        round = opened(1000)
        pad.close(round)
        pad.enter(round, SIX_CARDS[:4])
        pad.enter(round, NATURAL, replaces=SIX_CARDS[:4])
        pad.settle(round, NATURAL)
        balance -= 1000
        pad.void(opened(2000))
        pad.end_shoe()
        pad.finish(opened(2000), SIX_CARDS)
        assert (bot.result().rounds, bot.result().net) == (2, 900)
    assert "a person entered the cards" in told.text


def test_what_cannot_be_played_is_named(server, told):
    for link, keywords, cause in [
        ("tables/main", {}, "give the link"),
        (f"{server.url}/tables/nowhere", {}, "no such table"),
        (f"{server.url}/lab", {}, "not the link of a table"),
        (f"{server.url}/。", {}, "does not belong in a link"),
        (f"{server.url}/。/j/main", {}, "does not belong in a link"),
        (f"{server.url}/j/nowhere", {}, "leads to no table"),
        (f"{server.url}/j/high", {}, "minimum of 25 chips"),
        (f"{server.url}/tables/high/screen", {"spot": "panda_8"}, "not open here"),
        (f"{server.url}/tables/main", {"token": "wrong"}, "cannot play at"),
        (f"{server.url}/tables/main", {"token": "a\nb"}, "token"),
        (f"{server.url}/tables/main", {"rounds": 0}, "1 or more"),
    ]:
        with pytest.raises(InputError, match=cause):
            play(link, "flat", **keywords)
    with pytest.raises(InputError, match=r"hand 1: .*below the minimum.*\n.*test_live.py, line"):
        play(f"{server.url}/tables/high", lambda view: {"tie": 100})
    assert play(f"{server.url}/tables/high", lambda view: None).rounds == 0


def test_a_locked_table_is_named_as_the_cause(server, host, told):
    table = host.do("POST", "/tables", private=False)["id"]
    host.edit(table, locked=True)
    with pytest.raises(InputError, match="the table is locked"):
        play(f"{server.url}/tables/{table}", "flat")


def test_a_stranger_at_a_tournaments_table_is_told_why_it_stops(server, host, told):
    made = host.do("POST", "/tournaments", name="Cup", stack=100_000, stages=[{"hands": 2}])["id"]
    for name in ("Ada", "Bob"):
        assert server.request("POST", f"/api/tournaments/{made}/entry", server.guest(name)).is_success
    table = host.do("PATCH", f"/tournaments/{made}", status="running")["tables"][0]["id"]
    assert play(f"{server.url}/tables/{table}", "flat").rounds == 0
    assert "Give the tournament's link" in told.text


@pytest.mark.parametrize(("betting", "shoe"), [("turns", "blind"), ("together", "sealed")])
def test_bots_play_a_private_tournament_through_its_stages(server, host, told, betting, shoe):
    setup = {"betting_ms": 600_000, "card_ms": 0, "result_ms": 0, "shuffle_ms": 400, "shoe": shoe}
    setup["seed_ms"] = 600_000
    stages = [{"hands": 2, "advance": 2}, {"hands": 2}]
    made = host.do(
        "POST",
        "/tournaments",
        name="Cup",
        stack=50_000,
        stages=stages,
        betting=betting,
        private=True,
        setup=setup,
    )
    page, key, views = f"/tournaments/{made['id']}", f"?key={made['code']}", []

    def backing(chips):
        return lambda view: views.append(view) or {"tie": 100 * chips}

    with ThreadPoolExecutor() as pool:
        bots = [pool.submit(play, server.url + page + key, backing(chips)) for chips in (1, 20)]
        bots.append(pool.submit(play, f"{server.url}/j/{made['code']}", backing(45)))
        wait_for(lambda: server.get(f"/api{page}{key}").json()["entrants"] == 3, "the entries")
        host.do("PATCH", page, status="running")
        played = [bot.result() for bot in bots]

    standings = server.get(f"/api{page}/standings{key}").json()["items"]
    assert {it.player_id: it.balance for it in played} == {
        it["player"]["id"]: it["chips"] for it in standings
    }
    assert sorted(it.rounds for it in played) == [2, 4, 4]
    assert told.text.count("passes its audit") >= 4 and "not proved" not in told.text
    first = [view.tournament for view in views[:3]]
    assert {(it.hand, it.hands, it.advance) for it in first} == {(1, 2, 2)}
    assert [[rival.chips for rival in it.rivals] for it in first] == [[50_000] * 2] * 3
    seen = [sum(bool(rival.stakes) for rival in it.rivals) for it in first]
    assert seen == ([0, 1, 2] if betting == "turns" else [0, 0, 0])
    assert (views[-1].tournament.advance, len(views[-1].tournament.rivals)) == (None, 1)
    with pytest.raises(InputError, match="has closed"):
        play(server.url + page + key, "flat")


def test_at_a_server_under_a_path(serve, told):
    server = serve({"tables": [TABLES[1]]})
    site = f"{server.url}/club"
    server.flags = ["--public-url", site]
    server.restart()
    for link in (f"{site}/tables/blind", f"{site}/j/blind", f"{site}/"):
        assert play(link, "flat", rounds=1).rounds == 1
