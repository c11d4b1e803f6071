import json

import pytest

from tests.support.casino import bet, close_code, deal, failure, handshake_status, open_round, play


def listed(casino):
    return [table["id"] for table in casino.get("/api/tables").json()["items"]]


def test_a_new_table_is_open_at_once_with_an_id_from_its_name(casino):
    setup = {"name": "Zoë's <b>High</b> Rollers", "min_bet": 2500, "commission_bp": 435, "betting_ms": 12_345}
    first, second = [casino.host.do("POST", "/tables", setup=setup) for _ in range(2)]
    assert [first["id"], second["id"]] == ["zoes-b-high-b-rollers", "zoes-b-high-b-rollers-2"]
    assert casino.host.do("POST", "/tables", setup={"name": "贵宾厅"})["id"] == "table"
    assert first["setup"] == casino.host.do("GET")["defaults"] | setup
    shown = casino.get(f"/api/tables/{first['id']}").json()
    assert (shown["name"], shown["min_bet"], shown["rules"]["commission_bp"]) == (setup["name"], 2500, 435)
    assert failure(casino.host.request("POST", "/tables", id="MAIN")) == (409, "id_taken")
    assert failure(casino.host.request("POST", "/tables", id="a/b")) == (422, "invalid_setting")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"setup": {"decks": 9}}, "decks must be a whole number from 6 to 8"),
        ({"setup": {"min_bet": 60_000}}, "must not be above max_bet"),
        ({"setup": {"min_bet": 150}}, "multiple of 100"),
        ({"setup": {"max_bet": 10**400}}, "max_bet"),
        ({"setup": {"name": "a\0b"}}, "one line"),
        ({"setup": {"name": " \u200b\u3164"}}, "visible character"),
        ({"setup": {"name": "\ud800"}}, "name"),
        ({"setup": {"\ud800": 1}}, "setup"),
        ({"setup": {"id": "other"}}, "setup.id"),
        ({"setup": {"side_bets": ["banker"]}}, "side_bets"),
        ({"lock": True}, "lock"),
    ],
)
def test_a_bad_edit_names_its_cause_and_changes_nothing(casino, change, cause):
    before = casino.host_log(casino.host)
    body, headers = json.dumps(change | {"status": "paused"}), {"content-type": "application/json"}
    answer = casino.request("PATCH", "/api/console/tables/main", casino.host, content=body, headers=headers)
    assert answer.status_code == 422
    assert cause in answer.json()["message"]
    assert casino.get("/api/tables/main").json()["status"] == "open"
    assert casino.host_log(casino.host) == before


def test_new_limits_wait_for_the_next_round_and_new_rules_for_the_next_shoe(casino):
    table = casino.table()
    socket = casino.sit(casino.guest(), table)
    open_round(socket)
    assert casino.host.edit(table["id"], setup={"tie_pays": 9, "min_bet": 500, "decks": 8})["rules_waiting"]
    assert socket.until("host_acted")["entry"]["details"] == {"tie_pays": 9, "min_bet": 500}
    play(socket, {"tie": 100})
    assert socket.bet(open_round(socket), {"tie": 100})["code"] == "below_minimum"
    assert casino.get(f"/api/tables/{table['id']}").json()["rules"]["tie_pays"] == 8

    round = bet(socket, {"tie": 500})["round"]
    for _ in range(2):
        assert casino.host.do("DELETE", f"/tables/{table['id']}/shoe")["shoe_ending"]
    assert deal(socket)["round"] == round
    revealed = socket.until("shoe_revealed")
    assert revealed["ended"] == "closed"
    assert socket.until("shoe_committed")["rules"]["tie_pays"] == 9
    audit = casino.get(f"/api/shoes/{revealed['shoe']}/audit").json()
    assert (audit["rules"]["tie_pays"], len(audit["rounds"])) == (8, 2)
    assert casino.actions_at(table) == ["create_table", "edit_table", "end_shoe"]


def test_a_pause_and_a_close_let_the_round_finish_and_only_a_close_ends_the_shoe(casino):
    table = casino.table()
    assert failure(casino.host.request("DELETE", f"/tables/{table['id']}/shoe")) == (409, "no_shoe")
    socket = casino.sit(casino.guest(), table)
    bet(socket, {"player": 100})
    casino.host.edit(table["id"], status="paused")
    deal(socket)
    shoe = socket.until("snapshot", phase="paused")["shoe"]

    casino.host.edit(table["id"], status="open")
    bet(socket, {"player": 100})
    casino.host.edit(table["id"], status="closed")
    assert table["id"] not in listed(casino)
    deal(socket)
    assert socket.until("snapshot", phase="paused")["previous_shoe"] == shoe
    assert len(casino.get(f"/api/shoes/{shoe}/audit").json()["rounds"]) == 2
    casino.host.edit(table["id"], status="closed")
    assert casino.actions_at(table) == ["create_table", "pause_table", "open_table", "close_table"]
    casino.host.edit(table["id"], status="open")
    opened = [line["details"] for line in casino.host_log()[:3] if line["action"] == "open_table"]
    assert opened == [{"was": "closed"}, {"was": "paused"}]


def test_a_private_table_is_closed_without_its_key_but_a_player_keeps_their_shoes(casino):
    table, ada, bo = casino.table(private=True), casino.guest(), casino.guest()
    id, key = table["id"], table["code"]
    socket = casino.sit(ada, table)
    open_round(socket)
    casino.host.do("DELETE", f"/tables/{id}/shoe")
    round = play(socket, {"banker": 100})["round"]
    shoe = socket.until("shoe_revealed")["shoe"]
    later_shoe = socket.until("shoe_committed")["shoe"]
    of_table = [f"/api/tables/{id}{part}" for part in ("", "/rounds", "/shoes", "/standings", "/invite")]
    of_table.append(f"/api/shoes/{later_shoe}")
    of_shoe = [f"/api/rounds/{round}", f"/api/shoes/{shoe}", f"/api/shoes/{shoe}/audit"]

    def statuses(paths, guest, key=""):
        return {casino.get(path, guest, params={"key": key}).status_code for path in paths}

    assert id not in listed(casino)
    assert statuses(of_table + of_shoe, None, key) == {200}
    assert statuses(of_table + of_shoe, bo) == {404}
    assert handshake_status(casino, bo, id) == 404
    assert casino.get(f"/j/{key.lower()}").headers["location"] == f"/tables/{id}?key={key}"

    new_key = casino.host.do("POST", f"/tables/{id}/code")["code"]
    casino.host.do("PATCH", f"/players/{ada.id}", banned=True)
    assert close_code(socket) == 4001
    assert handshake_status(casino, ada, id, key) == 404
    assert statuses(of_table + of_shoe, bo, key) == statuses(of_table, ada, key) == {404}
    assert statuses(of_shoe, ada) == statuses(of_table + of_shoe, bo, new_key) == {200}

    casino.host.edit(id, private=False)
    assert statuses(of_table + of_shoe, None) == {200}
    assert failure(casino.host.request("POST", f"/tables/{id}/code")) == (409, "not_private")


def test_the_log_hides_only_what_was_done_in_private_and_never_shows_a_code(casino):
    table, ada, bo = casino.table(name="Back room"), casino.guest(), casino.guest()
    play(casino.sit(ada, table), {"banker": 100})
    outsider = casino.connect(bo)
    old_key = casino.host.edit(table["id"], private=True)["code"]
    key = casino.host.do("POST", f"/tables/{table['id']}/code")["code"]
    other_key = casino.table(private=True)["code"]
    casino.host.do("POST", f"/players/{bo.id}/grants", amount=100)
    assert outsider.until("host_acted")["entry"]["action"] == "grant"

    def seen(reader, **params):
        return [
            line["action"] for line in casino.host_log(reader, **params) if line["table_name"] == "Back room"
        ]

    assert seen(None) == seen(bo) == seen(bo, key=old_key) == seen(None, key=other_key)
    assert seen(None) == ["make_private", "create_table"]
    assert (
        seen(None, key=key)
        == seen(ada)
        == seen(casino.host)
        == ["change_code", "make_private", "create_table"]
    )
    assert not [code for code in (old_key, key, other_key) if code in str(casino.host_log(casino.host))]

    casino.host.edit(table["id"], setup={"name": "Surprise party"})
    born_private = casino.table(private=True)
    assert seen(None) == ["make_private", "create_table"]
    assert "Surprise" not in str(casino.host_log())
    assert born_private["id"] not in str(casino.host_log())


def test_the_log_is_paged(casino):
    table = casino.table()
    casino.host.edit(table["id"], locked=True, chat_on=False, status="paused")
    first = casino.get("/api/log?limit=2").json()
    second = casino.get(f"/api/log?limit=2&cursor={first['next']}").json()
    actions = [line["action"] for line in first["items"] + second["items"]]
    assert actions == ["lock_table", "chat_off", "pause_table", "create_table"]


def test_a_locked_table_lets_new_guests_only_watch(casino):
    table, early = casino.table(), casino.guest()
    casino.host.edit(table["id"], locked=True)
    late = casino.guest()
    watcher = casino.sit(late, table)
    assert (watcher.snapshot["barred"], watcher.snapshot["you"]) == ("locked", None)
    round = bet(casino.sit(early, table), {"player": 100})["round"]
    assert watcher.bet(round, {"player": 100})["code"] == "not_signed_in"

    casino.host.edit(table["id"], locked=False)
    assert close_code(watcher) == 4001
    bet(casino.sit(late, table), {"player": 100})


def test_the_host_deletes_a_line_and_turns_chat_off(casino):
    table, ada = casino.table(), casino.guest()
    socket, chat = casino.sit(ada, table), f"/tables/{table['id']}/chat"
    for text in ("rude", "polite"):
        socket.send("chat", text=text)
        socket.until("chat")
    rude, polite = casino.host.do("GET", chat)["items"]
    casino.host.do("DELETE", f"{chat}/{rude['id']}")
    assert socket.until("chat_deleted")["id"] == rude["id"]
    entry = socket.until("host_acted")["entry"]
    assert (entry["action"], entry["player"]["id"], entry["details"]) == ("delete_chat", ada.id, {})
    assert casino.host.request("DELETE", f"{chat}/{rude['id']}").status_code == 404
    assert casino.sit(None, table).snapshot["chat"] == [polite]

    casino.host.edit(table["id"], chat_on=False)
    socket.send("chat", text="hello?")
    assert socket.until("chat", "error")["code"] == "chat_off"
    casino.host.edit(table["id"], chat_on=True)
    socket.send("chat", text="hello!")
    assert socket.until("chat", "error")["text"] == "hello!"
