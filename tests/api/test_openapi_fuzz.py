"""No request gets a 5xx: Schemathesis writes them from /openapi.json, and each goes to both databases.

FUZZ_EXAMPLES=50 makes a longer run.
"""

import http.client
import itertools
import json
import os
from contextlib import closing
from urllib.parse import quote, urlencode

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings

from baccarat.clock import now_ms
from baccarat.store.db.database import Database
from baccarat.store.host import host_access
from tests.support.dealer import REAL
from tests.support.host import Host
from tests.support.process import PATIENCE_SECONDS
from tests.support.tournament import order

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
ODD_TEXTS = ["a\0b", "\ud800", "²", "9" * 5000]
ODD_NUMBERS = [2**63 - 1, -(2**63) - 1, 10**400, float("nan")]
TABLES = [{"id": "main", "betting_seconds": 600}, REAL | {"id": "real"}]
CONFIG = {"tables": TABLES, "limits": {"guests_per_minute": 10_000}}
HOSTS_ROUTES = ("/api/console", "/api/moderation", "/api/dealer")
# Where chance would not get past the first check.
GOOD_BODIES = {
    "POST /api/console/tournaments": order(),
    "POST /api/console/tournament-plans": order(entrants=20),
    "PUT /api/console/tournaments/{id}": order(),
    "POST /api/console/roles": {"role": "moderator", "name": "Ada"},
    "POST /api/console/tables/{id}/screens": {"code": "ABCD EFGH"},
    "PUT /api/me/login": {"login": "ada", "password": "long enough", "current_password": "long enough"},
}
# These succeed only with a secret, with the id of something short-lived, or at a certain point of play.
NEED_MORE_THAN_CHANCE = {
    "POST /api/session",
    "POST /api/session/link",
    "POST /api/console/session",
    "DELETE /api/me/tokens/{id}",
    "DELETE /api/console/tables/{id}/chat/{line}",
    "DELETE /api/console/tables/{id}/shoe",
    "POST /api/roles/session",
    "DELETE /api/console/roles/{id}",
    "DELETE /api/console/grants/{id}",
    "DELETE /api/moderation/tables/{id}/chat/{line}",
    "GET /api/evenings/{id}/standings.csv",
    "GET /api/stream/tables/{id}/rounds/{round}",
    "PUT /api/tables/{id}/house-players",
    "DELETE /api/tables/{id}/house-players",
    "GET /api/tables/{id}/outcomes",
    "PATCH /api/console/tournaments/{id}",
    "POST /api/console/tournaments/{id}/again",
    "DELETE /api/console/tournaments/{id}/entrants/{player}",
    "POST /api/dealer/tables/{id}/rounds",
    "POST /api/dealer/rounds/{id}/settle",
}


class Target:
    """A server with one of everything, which is asked as a stranger, a player and the host."""

    def __init__(self, server):
        self.server = server
        self.database = Database(server.database)
        self.callers = {"stranger": None, "player": server.guest(), "host": Host(server)}
        with server.connect(self.callers["player"]) as seat:
            round = seat.place({"banker": 100})["round"]
            shoe = seat.seen("betting_opened")[-1]["shoe"]
            seat.send("new_shoe", shoe=shoe)
            seat.send("deal", round=round)
            seat.until("shoe_revealed")
        host = self.callers["host"]
        self.ids = {
            "dealer/tables": "real",
            "dealer/rounds": server.post("/api/dealer/tables/real/rounds", host).json()["round"],
            "tables": "main",
            "rounds": round,
            "shoes": shoe,
            "players": server.guest().id,
            "tournaments": host.do("POST", "/tournaments", **order())["id"],
        }
        self._addresses = itertools.count()

    def known(self, path):
        """`path`, with the ids of things that exist."""
        for kind, id in self.ids.items():
            path = path.replace(f"/{kind}/{{id}}", f"/{kind}/{id}")
        return path

    def ask(self, role, method, path, body):
        status = self._send(role, method, path, body)
        # A rate limit, or a request that signed its caller out, would hide all that follows.
        if status in (401, 429) and self._renew(role, status):
            status = self._send(role, method, path, body)
        return status

    def _renew(self, role, status):
        own_page = {"player": "/api/me", "host": "/api/console/players?limit=1"}.get(role)
        if role == "player" and (status == 429 or self._send(role, "GET", own_page) == 401):
            self.callers[role] = self.server.guest()
        elif role == "host" and self._send(role, "GET", own_page) == 401:
            with self.database.writing() as connection:
                token, _ = host_access.new_link(connection, now_ms())
            self.callers[role] = Host(self.server, f"#{token}")
        else:
            return False
        return True

    def _send(self, role, method, path, body=None):
        # The server trusts this test as its proxy, so each request counts as a new visitor.
        visitor = "10.0.{}.{}".format(*divmod(next(self._addresses) % 65536, 256))
        headers = {"Content-Type": "application/json", "X-Forwarded-For": visitor}
        headers |= self.callers[role].headers if self.callers[role] else {}
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.port, PATIENCE_SECONDS)) as link:
            link.request(method, path, body, headers)
            response = link.getresponse()
            response.read()
        return response.status


@pytest.fixture(scope="module")
def targets(serve_for_module, postgres):
    flags = ("--trusted-proxy", "127.0.0.1")
    urls = (None, postgres.create_database())
    servers = [serve_for_module(CONFIG, database=url, flags=flags, wait=False) for url in urls]
    for server in servers:
        server.wait_until_ready()
    made = [Target(server) for server in servers]
    yield made
    for target in made:
        target.database.close()


def generated(operation, mode):
    cases = []

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    collect()
    return cases


def requests_for(operation):
    """Each is a path, in which `{id}` may be left for a real one, and a body."""
    valid = generated(operation, schemathesis.GenerationMode.POSITIVE)
    takes_input = operation.body or operation.query
    invalid = generated(operation, schemathesis.GenerationMode.NEGATIVE) if takes_input else []
    template = operation.path.replace("{line}", "1")
    for case in valid + invalid:
        parts = case.as_transport_kwargs(base_url="http://127.0.0.1")
        request = requests.Request(
            **{name: parts.get(name) for name in ("method", "url", "params", "json", "data")}
        )
        ready = request.prepare()
        yield ready.path_url, ready.body
        yield f"{template}?{ready.path_url.partition('?')[2]}".rstrip("?"), ready.body

    bodies = [case.body for case in valid if isinstance(case.body, dict)]
    bodies = [GOOD_BODIES[operation.label]] if operation.label in GOOD_BODIES else bodies
    plain = json.dumps(bodies[0]) if bodies else None
    yield template, plain
    for odd in ODD_TEXTS + ODD_NUMBERS:
        written = str(odd).encode(errors="surrogatepass")
        for parameter in operation.path_parameters:
            path = operation.path.replace(f"{{{parameter.name}}}", quote(written, safe=""))
            yield path.replace("{line}", "1"), plain
        for parameter in operation.query:
            yield f"{template}?{urlencode({parameter.name: written})}", plain
        spoiled = {place: body for whole in reversed(bodies) for place, body in with_one_replaced(whole, odd)}
        yield from ((template, json.dumps(body)) for body in spoiled.values())


def with_one_replaced(body, odd):
    """Copies of `body` with `odd` in place of one value of its kind, each with the place."""
    for name, value in body.items():
        if isinstance(value, dict):
            for place, inner in with_one_replaced(value, odd):
                yield (name, *place), body | {name: inner}
        elif isinstance(value, str if isinstance(odd, str) else int | float):
            yield (name,), body | {name: odd}


@pytest.mark.timeout(300 * EXAMPLES)
def test_no_request_gets_a_server_error(targets):
    schema = schemathesis.openapi.from_dict(targets[0].server.get("/openapi.json").json())
    failures, never_succeeded = [], set()
    # Reading comes first, while the player still has a history, and the deletion of a player comes last.
    for operation in sorted(
        (found.ok() for found in schema.get_all_operations()),
        key=lambda one: (one.method != "get", one.label == "DELETE /api/console/players/{id}"),
    ):
        method, statuses = operation.method.upper(), set()
        insider = "host" if operation.path.startswith(HOSTS_ROUTES) else "player"
        for number, (path, body) in enumerate(dict.fromkeys(requests_for(operation))):
            for target in targets:
                # The others are mostly turned away at the door, so a few requests do for them.
                for role in target.callers if number < EXAMPLES // 2 else [insider]:
                    statuses.add(status := target.ask(role, method, target.known(path), body))
                    if status >= 500:
                        failures.append(
                            f"{status} {target.server.database[:6]} {role} {method} {path:.200} {body!r:.200}"
                        )
        if min(statuses) >= 300:
            never_succeeded.add(operation.label)
    assert not failures, "\n".join(failures)
    assert [target.server.output.count("Traceback") for target in targets] == [0, 0]
    # Without this, a run that was turned away at every door would pass.
    assert sorted(never_succeeded - NEED_MORE_THAN_CHANCE) == []
