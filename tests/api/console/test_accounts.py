import json
import secrets
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from baccarat.actions import accounts as actions
from baccarat.errors import Refused
from baccarat.store.people import accounts, players
from tests.support.casino import bet, close_code, deal, failure, handshake_status, open_round, play
from tests.support.process import wait_for
from tests.support.rig import act
from tests.support.server import run_cli

PASSWORD = "nine beats eight"


def register(server, guest, login=None, password=PASSWORD, **more):
    login = login or secrets.token_hex(6)
    return server.request("PUT", "/api/me/login", guest, json={"login": login, "password": password, **more})


def sign_in(server, login, password=PASSWORD):
    # Written by hand, since half of a surrogate pair can only be sent as an escape.
    body = json.dumps({"login": login, "password": password})
    return server.post("/api/session", content=body, headers={"content-type": "application/json"})


def link_token(server, guest):
    return server.post("/api/me/links", guest).json()["url"].split("#")[1]


def use_link(server, token):
    return server.post("/api/session/link", json={"token": token})


def another_device(server, guest):
    return replace(guest, token=use_link(server, link_token(server, guest)).json()["token"])


def bot_of(server, guest, name="Bot"):
    made = server.post("/api/me/tokens", guest, json={"name": name}).json()
    return replace(guest, token=made["token"]), made["id"]


def test_a_login_brings_chips_and_history_to_another_device(casino):
    ada = casino.guest("Ada")
    paid = play(casino.sit(ada, casino.table()), {"banker": 500})
    assert register(casino, ada, "Zoë.L", "caf\u00e9 au lait").json()["login"] == "zoë.l"

    answer = sign_in(casino, " ZOE\u0308.l ", "cafe\u0301 au lait")
    assert "httponly" in answer.headers["set-cookie"].lower()
    elsewhere = replace(ada, token=answer.json()["token"])
    assert casino.me(elsewhere)["balance"] == paid["balance"]
    assert [one["id"] for one in casino.get("/api/me/rounds", elsewhere).json()["items"]] == [paid["round"]]
    assert failure(register(casino, casino.guest(), "ZOË.L")) == (409, "login_taken")


def test_a_failed_sign_in_does_not_say_whether_the_login_exists(casino):
    login = register(casino, casino.guest()).json()["login"]
    tries = [(login, "wrong password"), (login, "\ud800"), ("nobody", PASSWORD), ("a\0'b", ""), ("", "")]
    answers = [sign_in(casino, *one) for one in tries]
    assert failure(answers[0]) == (401, "wrong_login")
    assert {(answer.status_code, answer.text) for answer in answers} == {(401, answers[0].text)}


def test_the_eleventh_try_in_a_minute_is_refused_whatever_the_logins_case(casino):
    with ThreadPoolExecutor(11) as threads:
        answers = list(threads.map(lambda login: sign_in(casino, login), ["guessed"] * 10 + ["GUESSED"]))
    assert sorted(answer.status_code for answer in answers) == [401] * 10 + [429]


@pytest.mark.parametrize(
    ("login", "password", "code"),
    [
        ("a", PASSWORD, "invalid_login"),
        ("two words", PASSWORD, "invalid_login"),
        ("x" * 65, PASSWORD, "invalid_login"),
        ("ada", "x" * 7, "invalid_password"),
        ("ada", "x" * 257, "invalid_password"),
    ],
)
def test_a_bad_login_or_password_is_refused(casino, login, password, code):
    assert failure(register(casino, casino.guest(), login, password)) == (400, code)


def test_a_new_password_needs_the_old_one_and_signs_other_devices_out(casino):
    ada = casino.guest()
    login = register(casino, ada).json()["login"]
    laptop, (bot, _) = another_device(casino, ada), bot_of(casino, ada)
    socket = casino.connect(laptop)
    assert failure(register(casino, ada, login, "a new password")) == (403, "wrong_password")
    assert register(casino, ada, login, "a new password", current_password=PASSWORD).status_code == 200

    assert close_code(socket) == 4001
    assert [casino.get("/api/me", one).status_code for one in (ada, laptop, bot)] == [200, 401, 200]
    assert sign_in(casino, login).status_code == 401
    assert sign_in(casino, login, "a new password").status_code == 201


def test_a_device_link_works_once_and_is_no_token_itself(casino):
    ada = casino.guest()
    replaced = link_token(casino, ada)
    link = casino.post("/api/me/links", ada).json()
    page, token = link["url"].split("#")
    assert page == f"{casino.url}/account"
    assert len(link["qr"]) == len(link["qr"][0]) > 20
    assert casino.get("/api/me", replace(ada, token=token)).status_code == 401
    assert casino.post("/api/console/session", json={"token": token}).status_code == 401

    assert use_link(casino, token).json()["player"]["id"] == ada.id
    for spent in (token, replaced, ada.token):
        assert failure(use_link(casino, spent)) == (401, "link_expired")


def test_links_expire_and_the_oldest_of_21_devices_is_signed_out(house):
    _, first = house.write(players.create_guest, "Ada", 0, house.now)

    def known(token):
        return house.read(players.identify, [players.hash_token(token)])[0]

    owner = accounts.Owner(known(first).key, players.hash_token(first))
    link, _ = act(house, actions.make_link, owner)
    house.now += 600_000
    with pytest.raises(Refused, match="expired"):
        act(house, actions.use_link, "home", link)
    for _ in range(20):
        assert known(first)
        link, _ = act(house, actions.make_link, owner)
        latest = act(house, actions.use_link, "home", link).token
        house.now += 1
    assert known(latest)
    assert not known(first)
    with pytest.raises(Refused, match="signed out"):
        act(house, actions.make_link, owner)


@pytest.mark.parametrize("keep_this", [False, True])
def test_signing_out_everywhere_ends_devices_bots_and_links(casino, keep_this):
    ada, bo = casino.guest(), casino.guest()
    others = [another_device(casino, ada), bot_of(casino, ada)[0]]
    sockets, link = [casino.connect(one) for one in others], link_token(casino, ada)
    casino.request("DELETE", "/api/me/sessions", ada, params={"keep_this": keep_this})

    assert [close_code(socket) for socket in sockets] == [4001, 4001]
    assert [casino.get("/api/me", one).is_success for one in (ada, *others, bo)] == [
        keep_this,
        False,
        False,
        True,
    ]
    assert use_link(casino, link).status_code == 401


def test_a_bot_token_plays_until_it_is_revoked_and_cannot_change_the_account(casino):
    ada, table = casino.guest(), casino.table()
    bot, bot_id = bot_of(casino, ada, "Martingale")
    socket = casino.sit(bot, table)
    assert bet(socket, {"player": 300})["balance"] == casino.me(ada)["balance"] == 99_700
    listed = casino.get("/api/me/tokens", ada)
    assert [one["name"] for one in listed.json()["items"]] == ["Martingale"]
    assert bot.token not in listed.text

    body = {"name": "x", "login": "bot", "password": PASSWORD}
    for route in ("PUT /login", "POST /links", "POST /tokens", "GET /tokens", "DELETE /sessions", "DELETE "):
        method, path = route.split(" ")
        assert failure(casino.request(method, f"/api/me{path}", bot, json=body)) == (403, "bot_token")

    assert casino.request("DELETE", f"/api/me/tokens/{bot_id}", casino.guest()).status_code == 404
    assert casino.request("DELETE", f"/api/me/tokens/{bot_id}", ada).status_code == 204
    assert close_code(socket) == 4001
    assert handshake_status(casino, bot, table["id"]) == 401


def test_a_player_has_at_most_20_bot_tokens(casino):
    ada = casino.guest()
    made = [casino.post("/api/me/tokens", ada, json={"name": "Bot"}).status_code for _ in range(21)]
    assert made == [201] * 20 + [409]


def test_deleting_an_account_removes_the_name_while_books_and_audits_add_up(casino):
    casino.host.do("POST", "/evening")
    table, ada, bo = casino.table(), casino.guest("Adalbert"), casino.guest("Bo")
    login = register(casino, ada).json()["login"]
    socket = casino.sit(ada, table)
    play(socket, {"banker": 500})
    casino.host.do("POST", f"/players/{ada.id}/grants", amount=100)
    assert casino.host.do("PATCH", "/evening", ended=True)["podium"][0]["player"]["name"] == "Adalbert"
    bet(socket, {"player": 700})
    witness = casino.sit(bo, table)
    socket.send("chat", text="Adalbert was here")
    witness.until("chat")

    assert casino.request("DELETE", "/api/me", ada).status_code == 204
    assert close_code(socket) == 4001
    assert sign_in(casino, login).status_code == 401
    casino.host.do("DELETE", f"/tables/{table['id']}/shoe")
    bet(witness, {"tie": 100})
    last = casino.get(f"/api/rounds/{deal(witness)['round']}").json()
    assert {one["player_id"]: one["stake"] for one in last["bets"]} == {ada.id: 700, bo.id: 100}
    open_round(witness)

    audit = f"/api/shoes/{last['shoe']}/audit"
    paths = [audit, "/api/log", f"/api/rounds/{last['id']}", f"/api/tables/{table['id']}/standings"]
    shown = [casino.get(path).raise_for_status().text for path in paths]
    snapshot = casino.sit(None, table).snapshot | {"crowd": None}
    shown += [json.dumps(one) for one in (casino.host.do("GET", "/players"), snapshot)]
    assert not [text for text in shown if "Adalbert" in text]
    # The crowd is counted a few times a second, so it follows a moment later.
    wait_for(lambda: "Adalbert" not in json.dumps(casino.sit(None, table).snapshot), "the crowd's count")
    assert run_cli("audit", casino.url + audit).returncode == 0
    assert casino.host.do("GET", "/books") == {"ok": True, "problems": []}
    assert register(casino, bo, login).status_code == 200


def test_a_deleted_account_takes_its_chat_lines_with_it(casino):
    table, ada = casino.table(), casino.guest()
    watcher = casino.sit(None, table)
    casino.sit(ada, table).send("chat", text="hello")
    line = watcher.until("chat")
    casino.request("DELETE", "/api/me", ada)
    assert watcher.until("chat_deleted")["id"] == line["id"]
