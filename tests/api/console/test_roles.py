"""The links that give a role."""

from types import SimpleNamespace


def bearer(token):
    return SimpleNamespace(token=token, headers={"Authorization": f"Bearer {token}"})


def use(casino, link):
    return casino.post("/api/roles/session", json={"token": link["url"].split("#")[1]})


def test_a_link_works_once_and_is_taken_back_used_or_not(casino):
    host = casino.host
    used, unused = (host.do("POST", "/roles", role="moderator", name=name) for name in ("Mo", "Di"))
    assert "/moderate#" in used["url"]
    moderator = bearer(use(casino, used).json()["token"])
    assert use(casino, used).json()["code"] == "link_expired"
    assert casino.get("/api/console", moderator).status_code == 403
    listed = {link["id"]: link for link in host.do("GET", "/roles")["items"]}
    assert (listed[used["id"]]["expires_at"], listed[used["id"]]["name"]) == (None, "Mo")
    assert listed[unused["id"]]["expires_at"]

    for link in (used, unused):
        host.do("DELETE", f"/roles/{link['id']}")
    assert casino.get("/api/console", moderator).status_code == 401
    assert use(casino, unused).status_code == 401
    assert host.request("DELETE", f"/roles/{used['id']}").status_code == 404
    line = casino.get("/api/log").json()["items"][0]
    assert (line["action"], line["role"], line["details"]) == ("revoke_role", "host", {"role": "moderator"})


def test_a_dealers_and_a_streams_link_name_a_table(casino):
    host = casino.host
    table = casino.table()["id"]
    assert host.request("POST", "/roles", role="dealer").status_code == 422
    assert host.request("POST", "/roles", role="moderator", table=table).status_code == 422
    assert host.request("POST", "/roles", role="dealer", table="nowhere").status_code == 404
    session = use(casino, host.do("POST", "/roles", role="dealer", table=table)).json()
    assert (session["role"], session["table"]) == ("dealer", table)
    stream = host.do("POST", "/roles", role="stream", table=table)
    assert stream["expires_at"] is None
    assert use(casino, stream).status_code == 401
