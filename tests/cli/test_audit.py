import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from baccarat.fairness.audit_file import MAX_AUDIT_BYTES
from tests.support.audits import VECTORS, as_file, signed_again, vector
from tests.support.server import run_cli

GENUINE = VECTORS / "audit.json"


class Site(BaseHTTPRequestHandler):
    """Answers as a table's server might, honest or not."""

    def do_GET(self):
        data = GENUINE.read_bytes()
        status, length = {
            "/api/shoes/s1/audit?key=k": (200, len(data)),
            "/api/shoes/another/audit": (200, len(data)),
            "/api/shoes/live/audit": (409, len(data)),
            "/saved.json": (200, len(data)),
            "/broken.json": (200, len(data) * 2),
            "/huge.json": (200, MAX_AUDIT_BYTES + 1),
        }.get(self.path, (404, len(data)))
        self.send_response(status)
        self.send_header("Content-Length", length)
        self.end_headers()
        self.wfile.write(data[:-10] if length > len(data) else data)


@pytest.fixture(scope="module")
def site():
    with HTTPServer(("127.0.0.1", 0), Site) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_good_file_lists_each_check():
    done = run_cli("audit", GENUINE, "--key", vector("audit.json")["public_key"])
    assert done.returncode == 0
    assert sum(line.startswith("ok ") for line in done.stdout.splitlines()) == 9
    assert "81 rounds" in done.stdout
    assert "Not proved" in done.stdout


def test_a_wrong_file_exits_with_1_and_says_what_it_should_say():
    audit = vector("audit.json")
    audit["rounds"][1]["bets"][2]["returned"] -= 1
    text = as_file(signed_again(audit)).decode()
    message = "bets[2].returned: the file says 5069; it should be 5070 for a stake of 2600 on banker"
    told, as_json = run_cli("audit", "-", input=text), run_cli("audit", "-", "--json", input=text)
    assert (told.returncode, as_json.returncode) == (1, 1)
    assert f"round 2, {message}" in told.stdout
    problems = [{"round": 2, "field": "returned", "message": message}]
    verdict = json.loads(as_json.stdout)
    assert [verdict[name] for name in ("ok", "rounds", "problems", "notes")] == [False, 81, problems, []]


def test_a_file_over_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.json").open("wb") as sparse:
        sparse.truncate(MAX_AUDIT_BYTES + 1)
    done = run_cli("audit", tmp_path / "huge.json", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "limit of 256 MiB" in done.stderr


@pytest.mark.parametrize(
    ("path", "status", "said"),
    [
        ("/shoes/s1?key=k#top", 0, "passes"),
        ("/api/shoes/s1/audit?key=k", 0, "passes"),
        ("/saved.json", 0, "passes"),
        ("/shoes/another/replay", 1, "the shoe that was asked for"),
        ("/shoes/live", 2, "still in play"),
        ("/shoes/s1", 2, "needs its ?key="),
        ("/broken.json", 2, "cut short"),
        ("/huge.json", 2, "limit of 256 MiB"),
    ],
)
def test_a_link(site, path, status, said):
    done = run_cli("audit", site + path)
    assert done.returncode == status
    assert said in done.stdout + done.stderr
