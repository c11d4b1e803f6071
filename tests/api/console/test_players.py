from tests.support.casino import bet, close_code, deal, failure, net_of, play
from tests.support.process import wait_for


def standings(casino, table):
    found = casino.get(f"/api/tables/{table['id']}/standings").json()
    return {one["player"]["id"]: (one["net"], one["rounds"]) for one in found["evening"]}


def test_a_grant_reaches_the_player_and_the_log_and_is_no_winning(casino):
    casino.host.do("POST", "/evening")
    table, ada = casino.table(), casino.guest("Ada")
    socket = casino.sit(ada, table)
    paid = play(socket, {"banker": 1000})
    casino.host.do("POST", f"/players/{ada.id}/grants", amount=50_000)
    assert socket.until("balance")["balance"] == paid["balance"] + 50_000
    assert casino.me(ada)["net"] == net_of(paid)
    assert standings(casino, table) == {ada.id: (net_of(paid), 1)}
    line = casino.host_log()[0]
    assert (line["action"], line["player"]["name"], line["details"]) == ("grant", "Ada", {"amount": 50_000})

    for amount in (0, -100, 150, 100.0, "100", 10**11 + 100):
        assert casino.host.request("POST", f"/players/{ada.id}/grants", amount=amount).status_code == 422
    for nobody in ("nobody", "%00"):
        assert casino.host.request("POST", f"/players/{nobody}/grants", amount=100).status_code == 404
    assert casino.host_log()[0] == line


def test_a_muted_player_plays_on_in_silence(casino):
    ada = casino.guest()
    socket = casino.sit(ada, casino.table())
    casino.host.do("PATCH", f"/players/{ada.id}", muted=True)
    while not socket.until("snapshot")["you"]["muted"]:
        pass
    socket.send("chat", text="hello")
    assert socket.until("chat", "error")["code"] == "muted"
    bet(socket, {"player": 100})
    casino.host.do("PATCH", f"/players/{ada.id}", muted=False)
    assert [line["action"] for line in casino.host_log()[:2]] == ["unmute", "mute"]


def test_a_banned_player_only_watches_and_their_bet_is_still_settled(casino):
    table, ada = casino.table(), casino.guest()
    socket = casino.sit(ada, table)
    round = bet(socket, {"player": 900})["round"]
    casino.host.do("PATCH", f"/players/{ada.id}", banned=True)
    assert close_code(socket) == 4001
    again = casino.sit(ada, table)
    assert again.snapshot["barred"] == "banned"
    assert again.bet(round, {}, 2)["code"] == "not_signed_in"

    play(casino.sit(casino.guest(), table), {"banker": 100})
    (settled,) = casino.get("/api/me/rounds", ada).json()["items"]
    assert (settled["id"], settled["you"]["stake"]) == (round, 900)
    casino.host.do("PATCH", f"/players/{ada.id}", banned=False)
    assert close_code(again) == 4001
    bet(casino.sit(ada, table), {"player": 100})


def test_players_are_found_by_name_tag_and_presence(casino):
    away, here = casino.guest("Quill 100%"), casino.guest("Quill 1000")
    casino.connect(here)

    def found(**params):
        return [
            one["id"]
            for one in casino.get("/api/console/players", casino.host, params=params).json()["items"]
        ]

    assert found(search="quill") == [here.id, away.id]
    assert found(search="100%") == [away.id]
    assert away.id in found(search=f"#{casino.me(away)['tag']}")
    assert wait_for(lambda: found(search="quill", here=True), "a seat") == [here.id]
    first = casino.host.do("GET", "/players?search=quill&limit=1")
    assert found(search="quill", cursor=first["next"]) == [away.id]


def test_a_search_finds_a_name_however_it_is_typed(casino):
    typed = {
        "Émile Zola": ["émile", "ÉMILE", "e\u0301mile", "emile", "\uff45\uff4d\uff49\uff4c\uff45\u3000z"],
        "Дмитрий": ["дмитрий"],
        "Straße": ["STRASSE"],
        "I\u015f\u0131k": ["isik", "\u0131\u015f\u0131k"],
        "O'Neil": ["o\u2019neil"],
        "タロウ": ["ﾀﾛｳ"],
    }
    for name, searches in typed.items():
        guest = casino.guest(name)
        for search in [*searches, f"{name} \uff03{casino.me(guest)['tag']}"]:
            found = casino.get("/api/console/players", casino.host, params={"search": search}).json()["items"]
            assert [one["id"] for one in found] == [guest.id], search


def test_a_new_evening_gives_equal_stacks_and_a_bet_in_play_stands_as_part_of_one(casino):
    table, ada, rich = casino.table(), casino.guest(), casino.guest()
    casino.host.do("POST", f"/players/{rich.id}/grants", amount=777_700)
    socket = casino.sit(ada, table)
    earlier = play(socket, {"tie": 1000})
    bet(socket, {"tie": 2000})

    evening = casino.host.do("POST", "/evening")
    you = socket.until("snapshot", evening=evening)["you"]
    assert (you["balance"], you["stakes"], casino.me(rich)["balance"]) == (98_000, {"tie": 2000}, 100_000)
    assert standings(casino, table) == {}
    paid = deal(socket)
    assert paid["balance"] == 100_000 + net_of(paid)
    assert standings(casino, table) == {ada.id: (net_of(paid), 1)}
    assert casino.me(ada)["net"] == net_of(earlier) + net_of(paid)
    assert casino.host.do("GET", "/books")["ok"]


def test_a_new_evening_waits_while_more_than_a_stack_is_on_a_table(casino):
    table, ada = casino.table(max_bet=500_000), casino.guest()
    casino.host.do("POST", f"/players/{ada.id}/grants", amount=100_000)
    socket = casino.sit(ada, table)
    bet(socket, {"tie": 100_100})
    assert failure(casino.host.request("POST", "/evening")) == (409, "chips_in_play")
    assert casino.host_log()[0]["action"] == "grant"
    deal(socket)
    casino.host.do("POST", "/evening")
    assert casino.me(ada)["balance"] == 100_000


def test_the_podium_is_fixed_when_the_evening_ends_and_can_be_taken_down(casino):
    casino.host.do("POST", "/evening")
    guests = [casino.guest(), casino.guest()]
    sockets = [casino.sit(guest, casino.table()) for guest in guests]
    nets = [net_of(play(socket, {"tie": stake})) for socket, stake in zip(sockets, (100, 200), strict=True)]
    ended = casino.host.do("PATCH", "/evening", ended=True)
    ranked = sorted(zip(nets, (guest.id for guest in guests), strict=True), reverse=True)
    assert [(one["net"], one["player"]["id"]) for one in ended["podium"]] == ranked
    sockets[0].until("snapshot", evening=ended)
    play(sockets[0], {"tie": 100})
    assert casino.host.do("PATCH", "/evening", ended=True) == ended
    casino.host.do("PATCH", f"/players/{ranked[0][1]}", banned=True)
    sockets[guests[0].id == ranked[0][1]].until("snapshot", evening=ended | {"podium": ended["podium"][1:]})

    resumed = casino.host.do("PATCH", "/evening", ended=False)
    assert resumed == {"started_at": ended["started_at"], "ended_at": None, "podium": []}
    assert [line["action"] for line in casino.host_log()[:3]] == ["resume_evening", "ban", "end_evening"]


def test_the_report_agrees_with_what_players_were_paid(casino):
    table = casino.table()
    socket = casino.sit(casino.guest(), table)
    bets = []
    while not any(one["commission"] for one in bets):
        bets += play(socket, {"banker": 2000, "tie": 100})["bets"]
    days = [day for day in casino.host.do("GET", "/report")["items"] if day["table"] == table["id"]]
    reported = [
        sum(day[name] for day in days) for name in ("rounds", "handle", "payouts", "commission", "house")
    ]
    handle, payouts, commission = (
        sum(one[name] for one in bets) for name in ("stake", "returned", "commission")
    )
    assert reported == [len(bets) // 2, handle, payouts, commission, handle - payouts - commission]
