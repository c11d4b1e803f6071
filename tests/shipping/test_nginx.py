"""The shipped nginx configuration, with HTTPS turned on as its comments say, before a real server."""

import datetime
import ipaddress
import re
import ssl

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.nginx import Nginx
from tests.support.process import ROOT, free_port
from tests.support.table_socket import TableSocket

# The shipped 60 s, shortened to just above the 20 s between the server's pings.
READ_TIMEOUT_SECONDS = 24
GUESTS_PER_MINUTE = 3


def write_certificate(folder):
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "test")])
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(
            name, name, key.public_key(), x509.random_serial_number(), now - day, now + day
        )
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    (folder / "fullchain.pem").write_bytes(certificate.public_bytes(pem))
    (folder / "privkey.pem").write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )


class Site:
    """nginx reaches the server from 127.0.0.2, which alone is trusted."""

    def __init__(self, folder, serve):
        port = free_port()
        self.url = f"https://127.0.0.1:{port}"
        config = {"limits": {"guests_per_minute": GUESTS_PER_MINUTE}, "tables": [{"id": "main"}]}
        config["tables"].append({"id": "quiet", "betting_seconds": 170})
        self.server = serve(config, flags=["--public-url", self.url, "--trusted-proxy", "127.0.0.2"])
        write_certificate(folder)
        self.trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
        text = (ROOT / "deploy/nginx.conf").read_text()
        for pattern, ours in [
            (r"node\d:8000", f"127.0.0.1:{self.server.port}"),
            (r"listen 8080;\s+# listen 443 ssl;", f"listen 127.0.0.1:{port} ssl; proxy_bind 127.0.0.2;"),
            (r"# (ssl_certificate\w*) /etc/ssl/baccarat", rf"\1 {folder}"),
            (r"proxy_read_timeout 60s", f"proxy_read_timeout {READ_TIMEOUT_SECONDS}s"),
        ]:
            text, count = re.subn(pattern, ours, text)
            assert count, pattern
        self.nginx = Nginx(folder, text, port)

    def request(self, address, method, url, **options):
        """A request that comes from `address`, which is on loopback."""
        transport = httpx.HTTPTransport(verify=self.trust, local_address=address)
        with httpx.Client(transport=transport, base_url=self.url, trust_env=False, timeout=60) as client:
            return client.request(method, url, **options)

    def sign_up(self, address, base="", **headers):
        return self.request(address, "POST", f"{base}/api/guests", json={"name": "Ada"}, headers=headers)

    def connect(self, table, headers=None, **options):
        url = f"{self.url.replace('https', 'wss')}/ws/tables/{table}"
        return TableSocket(url, headers, ssl=self.trust, **options)


@pytest.fixture(scope="module")
def site(tmp_path_factory, serve_for_module):
    site = Site(tmp_path_factory.mktemp("nginx"), serve_for_module)
    with site.nginx:
        yield site


def test_a_browser_plays_with_a_secure_cookie(site):
    cookie = site.sign_up("127.0.0.10", Origin=site.url).headers["set-cookie"]
    assert {"secure", "httponly"} <= {part.strip().lower() for part in cookie.split(";")}
    with site.connect("main", {"Cookie": cookie.split(";")[0]}, origin=site.url) as socket:
        socket.play({"player": 100})


def test_links_and_codes_use_the_public_address(site):
    invite = site.request("127.0.0.1", "GET", "/api/tables/main/invite", headers={"Host": "elsewhere"}).json()
    assert invite["url"] == f"{site.url}/tables/main"
    assert invite["short_url"] == f"{site.url}/j/main"
    assert invite["qr"] == site.server.get("/api/tables/main/invite").json()["qr"]
    redirect = site.request("127.0.0.1", "GET", invite["short_url"])
    assert redirect.next_request.url == invite["url"]


@pytest.mark.parametrize("through_nginx", [True, False])
def test_only_the_proxy_says_whose_address_it_is(site, through_nginx):
    base, greedy, other = (
        ("", "127.0.0.20", "127.0.0.21") if through_nginx else (site.server.url, "127.0.0.30", "127.0.0.31")
    )
    claims = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(GUESTS_PER_MINUTE + 1)]
    statuses = [site.sign_up(greedy, base, **claim).status_code for claim in claims]
    assert statuses == [201] * GUESTS_PER_MINUTE + [429]
    assert site.sign_up(other, base).status_code == 201


def test_metrics_stay_behind_the_proxy(site):
    assert site.request("127.0.0.1", "GET", "/metrics").status_code == 404
    assert site.server.get("/metrics").status_code == 200


def test_a_socket_lasts_through_a_quiet_spell(site):
    with site.connect("quiet") as socket:
        # Reading fails with ConnectionClosed if nginx gives up on the silence.
        with pytest.raises(TimeoutError):
            while True:
                socket.receive(READ_TIMEOUT_SECONDS + 2)
        socket.send("ping")
        socket.until("pong")


def test_no_key_reaches_the_log_of_nginx_when_the_server_is_down(tmp_path):
    port = free_port()
    text = re.sub(r"node\d:8000", f"127.0.0.1:{free_port()}", (ROOT / "deploy/nginx.conf").read_text())
    with Nginx(tmp_path, text.replace("listen 8080", f"listen 127.0.0.1:{port}"), port) as nginx:
        assert httpx.get(f"http://127.0.0.1:{port}/tables/club?key=HUSH", trust_env=False).status_code == 502
    assert "HUSH" not in nginx.output


def test_a_proxy_that_drops_the_port_is_named_in_the_answer_and_once_in_the_log(tmp_path, server):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    text = re.sub(r"node\d:8000", f"127.0.0.1:{server.port}", (ROOT / "deploy/nginx.conf").read_text())
    text = text.replace("listen 8080", f"listen 127.0.0.1:{port}").replace("Host $http_host", "Host $host")
    with (
        Nginx(tmp_path / "nginx", text, port),
        httpx.Client(headers={"Origin": url}, trust_env=False) as page,
    ):
        answers = [page.post(f"{url}/api/guests", json={"name": "Ada"}) for _ in range(3)]
    server.terminate()
    assert {(answer.status_code, answer.json()["code"]) for answer in answers} == {(403, "foreign_origin")}
    for words in ("without the port", "Host $http_host", "--public-url"):
        assert words in answers[0].json()["message"]
        assert server.output.count(words) == 1
