"""The host of a test's server, who gets in by the link that its first start printed."""

import re

from tests.support.process import wait_for


def first_link(server):
    return wait_for(lambda: re.findall(r"http\S+/console#[0-9a-f]{64}", server.output), "the console's link")[
        -1
    ]


class Host:
    """A link works once, so make one `Host` for a database. Pass it to `server.request` as a guest."""

    def __init__(self, server, link=None):
        self.server = server
        opened = server.post(
            "/api/console/session", json={"token": (link or first_link(server)).split("#")[1]}
        )
        assert opened.status_code == 201, opened.text
        self.token = opened.json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def request(self, method, path, **body):
        """The answer of a route under `/api/console`, whatever it is."""
        return self.server.request(method, f"/api/console{path}", self, json=body or None)

    def do(self, method, path="", **body):
        """As `request`, for what must succeed. Returns the JSON."""
        answer = self.request(method, path, **body)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    def edit(self, table="main", **changes):
        return self.do("PATCH", f"/tables/{table}", **changes)

    def link(self):
        """A new one-use link to the console, for a browser."""
        return self.do("POST", "/links")["url"]
