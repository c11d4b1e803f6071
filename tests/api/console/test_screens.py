import secrets

from tests.support.casino import failure


def ask(casino, table, own, given="", caller=None):
    return casino.post("/api/screens", caller, json={"table": table, "own": own, "given": given}).json()


def test_only_a_screen_that_the_host_let_in_follows_a_new_code(casino):
    table, other = casino.table(private=True), casino.table(private=True)["id"]
    id, route = table["id"], f"/tables/{table['id']}"
    television, stranger = secrets.token_hex(16), secrets.token_hex(16)
    given = casino.host.do("GET", f"{route}/screens")["url"].split("#")[1]
    shut_out = ask(casino, id, television)
    assert (shut_out["admitted"], shut_out["key"]) == (False, None)
    assert ask(casino, "no-such-table", television) == shut_out

    for typed in ("", "ABCD", "OOOO 0000"):
        assert failure(casino.host.request("POST", f"{route}/screens", code=typed)) == (
            422,
            "invalid_screen_code",
        )
    full_width = "\u3000".join(chr(ord(letter) + 0xFEE0) for letter in shut_out["code"].lower())
    casino.host.do("POST", f"{route}/screens", code=full_width)
    key = casino.host.do("POST", f"{route}/code")["code"]
    assert ask(casino, id, television)["key"] == key
    assert ask(casino, id, stranger, given)["key"] == key
    assert ask(casino, id, stranger, caller=casino.host)["key"] == key
    assert ask(casino, id, stranger, caller=casino.guest())["key"] is None
    assert ask(casino, other, television, given)["key"] is None

    casino.host.do("DELETE", f"{route}/screens")
    assert ask(casino, id, television, given) == shut_out
    assert casino.actions_at(table) == ["create_table", "pair_screen", "change_code", "unpair_screens"]
    casino.host.edit(id, private=False)
    assert ask(casino, id, television) == shut_out | {"admitted": True}
