"""Every route that the server has is either open on purpose, or tried here by every kind of caller."""

import re

from baccarat.api.app import ROUTERS
from tests.support.dealer import REAL, Pad
from tests.support.host import Host
from tests.support.tournament import order

# Each prefix admits these callers, and no other.
GUARDED = {
    "/api/console": {"host"},
    "/api/moderation": {"host", "moderator"},
    "/api/dealer": {"host", "dealer"},
    "/api/stream/tables": {"host", "stream"},
    "/api/stream/tournaments": {"host", "tournament's stream"},
}
# A route with none of those prefixes must be listed here, so that no route is left open by mistake.
OPEN_READS = re.compile(
    r"/(healthz|readyz|metrics)"
    r"|/api/(server|visitor|me|log|tables|rounds|shoes|learn|drill|lab|evenings?|tournaments)(/.*)?"
)
OPEN_WRITES = re.compile(
    r"post /api/(guests|session|session/link|console/session|roles/session|screens)"
    r"|delete /api/session"
    r"|\w+ /api/(me|learn)(/.*)?"
    r"|(post|delete) /api/tournaments/\{id\}/entry"
    r"|(put|delete) /api/tables/\{id\}/house-players"
)
# These end the tokens that the walk uses, so they come last.
SIGN_OUTS = ["/api/console/session", "/api/console/sessions"]


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def test_no_route_of_the_api_is_hidden_from_the_walk():
    routes = [route for router in ROUTERS for route in router.routes if route.path.startswith("/api")]
    assert routes
    assert [route.path for route in routes if not route.include_in_schema] == []


def test_each_route_admits_only_those_whom_it_is_for(serve):
    server = serve({"tables": [REAL, REAL | {"id": "other"}]})
    host, player = Host(server), server.guest()
    second_host = Host(server, host.link())
    round_id = Pad(server, host).open()

    cup, other_cup = (host.do("POST", "/tournaments", **order())["id"] for _ in range(2))

    def link(role, table=None, **more):
        return host.do("POST", "/roles", role=role, table=table, **more)["url"].split("#")[1]

    def token(*role):
        return server.post("/api/roles/session", json={"token": link(*role)}).json()["token"]

    revoked = token("moderator")
    host.do("DELETE", f"/roles/{host.do('GET', '/roles')['items'][0]['id']}")
    moderator = token("moderator")
    bot = server.post("/api/me/tokens", player, json={"name": "Bot"}).json()["token"]
    # Each caller has a name, headers, and the status of a refusal.
    callers = [
        ("stranger", {}, 401),
        ("player", player.headers, 403),
        ("player", {"Cookie": f"baccarat_token={player.token}"}, 403),
        ("bot", bearer(bot), 403),
        ("stream", bearer(link("stream", "main")), 403),
        ("another table's stream", bearer(link("stream", "other")), 403),
        ("tournament's stream", bearer(link("stream", tournament=cup)), 403),
        ("another tournament's stream", bearer(link("stream", tournament=other_cup)), 403),
        ("another table's dealer", bearer(token("dealer", "other")), 403),
        ("former moderator", bearer(revoked), 401),
        ("unused link", bearer(link("moderator")), 401),
        ("unused link", bearer(host.link().split("#")[1]), 401),
        ("misplaced token", {"Cookie": f"baccarat_host={moderator}; baccarat_moderator={player.token}"}, 401),
        ("another site", {"Cookie": f"baccarat_host={host.token}", "Origin": "http://other.test"}, None),
        ("dealer", bearer(token("dealer", "main")), 403),
        ("moderator", bearer(moderator), 403),
        ("moderator", {"Cookie": f"baccarat_moderator={moderator}"}, 403),
    ]

    routes = [
        (method, path)
        for path, methods in server.get("/openapi.json").json()["paths"].items()
        for method in methods
        if not (OPEN_READS.fullmatch(path) if method == "get" else OPEN_WRITES.fullmatch(f"{method} {path}"))
    ]
    walked = set()
    for method, path in sorted(routes, key=lambda route: (route[1] in SIGN_OUTS, route[1])):
        prefix = next((prefix for prefix in GUARDED if f"{path}/".startswith(f"{prefix}/")), None)
        assert prefix, f"guard {method} {path}, or list it as open"
        walked.add(prefix)
        ids = {"players": server.guest().id, "tables": "main", "rounds": round_id, "tournaments": cup}
        url = re.sub(r"(\w+)/\{\w+\}", lambda part, ids=ids: f"{part[1]}/{ids.get(part[1], 1)}", path)
        the_host = second_host if path == SIGN_OUTS[0] else host
        log = server.get("/api/log", host).json()
        admitted = [caller for caller in callers if caller[0] in GUARDED[prefix]]
        for name, headers, refusal in (caller for caller in callers if caller not in admitted):
            status = server.request(method.upper(), url, headers=headers, json={}).status_code
            assert status in ((refusal,) if refusal else (401, 403)), (method, path, name)
        assert server.get("/api/log", host).json() == log, (method, path)
        for name, headers, _ in [*admitted, ("host", the_host.headers, None)]:
            answer = server.request(method.upper(), url, headers=headers, json={})
            assert answer.status_code in (200, 201, 204, 400, 404, 409, 422), (
                method,
                path,
                name,
                answer.text,
            )
    assert walked == set(GUARDED)
