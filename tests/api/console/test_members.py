"""Renaming, recovering and deleting players, and grants, on a server with sockets."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from tests.support.casino import bet, close_code, deal, failure, play
from tests.support.tournament import Follower, enter, order


def signed_in(answer):
    assert answer.status_code == 201, answer.text
    return SimpleNamespace(headers={"Authorization": f"Bearer {answer.json()['token']}"})


def use(casino, route, link):
    return casino.post(route, json={"token": link["url"].split("#")[1]})


def test_a_moderators_rename_leaves_the_old_name_nowhere(casino):
    host, table, rude = casino.host, casino.table(), casino.guest("Insult")
    moderator = signed_in(use(casino, "/api/roles/session", host.do("POST", "/roles", role="moderator")))
    host.do("POST", "/evening", keep_balances=True)
    socket, screen = casino.sit(rude, table), casino.sit(None, table)
    play(socket, {"tie": 100})
    bet(socket, {"tie": 100})
    socket.send("chat", text="hello")
    screen.until("chat")
    socket.close()
    host.do("PATCH", f"/players/{rude.id}", muted=True)
    assert "Insult" in json.dumps(host.do("PATCH", "/evening", ended=True))
    assert failure(casino.request("PATCH", "/api/me", rude, json={"name": "Worse"})) == (403, "muted")

    route = f"/api/moderation/players/{rude.id}"
    assert failure(casino.request("PATCH", route, moderator, json={"name": "Host"})) == (400, "reserved_name")
    renamed = casino.request("PATCH", route, moderator, json={"name": " Guest  7 "}).json()
    assert (renamed["name"], "balance" in renamed) == ("Guest 7", False)
    while (line := screen.until("host_acted")["entry"])["action"] != "rename":
        pass
    assert (line["role"], line["details"]) == ("moderator", {})
    shown = screen.seen("snapshot")[-1]
    assert shown["chat"][0]["player"]["name"] == shown["evening"]["podium"][0]["player"]["name"] == "Guest 7"
    while "Insult" in json.dumps(shown := casino.sit(None, table).snapshot):
        screen.until("crowd")
    for path in ("/api/log", f"/api/tables/{table['id']}/standings"):
        assert "Guest 7" in casino.get(path).text
        assert "Insult" not in casino.get(path).text
    host.do("PATCH", "/evening", ended=False)
    deal(casino.sit(rude, table))


def test_a_rename_reaches_a_tournament_that_has_not_begun(casino):
    cup, rude = casino.host.do("POST", "/tournaments", **order()), casino.guest("Slur")
    enter(casino, cup, rude)
    with Follower(casino, cup) as screen:
        assert "Slur" in json.dumps(screen.latest)
        casino.host.do("PATCH", f"/players/{rude.id}", name="Guest 8")
        assert "Slur" not in json.dumps(screen.until(lambda update: "Guest 8" in json.dumps(update)))
    casino.host.do("PATCH", f"/tournaments/{cup['id']}", status="cancelled")


def test_a_ban_takes_a_players_lines_off_every_table(casino):
    tables, rude, kind = [casino.table(), casino.table(private=True)], casino.guest(), casino.guest()
    watchers, lines = [casino.sit(kind, table) for table in tables], []
    for table, watcher in zip(tables, watchers, strict=True):
        casino.sit(rude, table).send("chat", text="rude")
        lines.append(watcher.until("chat")["id"])
        watcher.send("chat", text="kind")
        watcher.until("chat")
    casino.host.do("PATCH", f"/players/{rude.id}", banned=True)
    assert [watcher.until("chat_deleted")["id"] for watcher in watchers] == lines
    assert [line["text"] for line in casino.sit(None, tables[1]).snapshot["chat"]] == ["kind"]
    assert failure(casino.request("PATCH", "/api/me", rude, json={"name": "Worse"})) == (403, "banned")


def test_a_recovery_link_signs_in_once_sets_one_password_and_is_told(casino):
    ada, login = casino.guest(), secrets.token_hex(6)

    def set_password(who, password):
        return casino.request("PUT", "/api/me/login", who, json={"login": login, "password": password})

    def recovery(who):
        return casino.get("/api/visitor", who).json()["recovery"]

    assert set_password(ada, "forgotten one").is_success
    assert recovery(ada) is None
    link = casino.host.do("POST", f"/players/{ada.id}/links")
    assert link.keys() == casino.post("/api/me/links", casino.guest()).json().keys()
    line = casino.host_log()[0]
    assert (line["action"], line["player"]["id"]) == ("recovery_link", ada.id)
    assert recovery(ada) == {"player": ada.id, "made_at": line["at"], "may_set_password": False}

    found = signed_in(use(casino, "/api/session/link", link))
    assert failure(use(casino, "/api/session/link", link)) == (401, "link_expired")
    linked = signed_in(use(casino, "/api/session/link", casino.post("/api/me/links", found).json()))
    assert [set_password(who, "not allowed").status_code for who in (ada, linked)] == [403, 403]
    assert failure(set_password(found, "short"))[1] == "invalid_password"
    assert set_password(found, "remembered one").is_success
    assert failure(set_password(found, "a second one")) == (403, "wrong_password")
    assert casino.get("/api/me", ada).status_code == 401
    again = signed_in(casino.post("/api/session", json={"login": login, "password": "remembered one"}))
    assert recovery(again)["made_at"] == line["at"]


def test_a_deleted_player_is_signed_out_and_their_bet_is_settled(casino):
    table, gone, other = casino.table(), casino.guest("Leaving"), casino.guest()
    socket, stays = casino.sit(gone, table), casino.sit(other, table)
    bet(socket, {"banker": 500})
    socket.send("chat", text="bye")
    stays.until("chat")
    casino.host.do("DELETE", f"/players/{gone.id}")
    stays.until("chat_deleted")
    assert (close_code(socket), casino.get("/api/me", gone).status_code) == (4001, 401)
    line = casino.host_log()[0]
    assert (line["action"], line["player"]["id"], line["player"]["name"]) == ("delete_player", gone.id, "")
    for method, path in (("DELETE", ""), ("POST", "/links")):
        assert casino.host.request(method, f"/players/{gone.id}{path}").status_code == 404
    settled = casino.get(f"/api/rounds/{play(stays, {'tie': 100})['round']}").json()
    assert gone.id in [one["player_id"] for one in settled["bets"]]


def test_a_grant_is_given_once_and_taken_back_once_as_far_as_the_balance_allows(casino):
    host, ada = casino.host, casino.guest()
    route = f"/api/console/players/{ada.id}/grants"

    def give(key, amount=50_000):
        return casino.post(route, host, json={"amount": amount}, headers={"Idempotency-Key": key})

    def take_back(grant):
        return host.request("DELETE", f"/grants/{grant['id']}")

    with ThreadPoolExecutor(4) as threads:
        assert {answer.json()["balance"] for answer in threads.map(give, ["tap"] * 4)} == {150_000}
        assert failure(give("tap", 100)) == (409, "key_reused")
        assert give("another").json()["balance"] == 200_000
        second, first = casino.get(route, host).json()["items"]
        assert sorted(answer.status_code for answer in threads.map(take_back, [first] * 3)) == [200, 409, 409]
    assert give("tap").json()["balance"] == 150_000
    socket = casino.sit(ada, casino.table(max_bet=200_000))
    bet(socket, {"banker": 130_000})
    assert take_back(second).json()["balance"] == socket.until("balance")["balance"] == 0
    assert [grant["taken_back"] for grant in casino.get(route, host).json()["items"]] == [20_000, 50_000]
    assert take_back(casino.host_log()[0]).status_code == 404
    deal(socket)
    assert host.do("GET", "/books")["ok"]
