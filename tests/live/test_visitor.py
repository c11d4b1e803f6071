import pytest

from baccarat.errors import InputError
from baccarat.live.visitor import Site, parse_proxies, parse_public_url

BEHIND_PROXIES = Site(trusted_proxies=parse_proxies(["10.0.0.0/8,::1"]))


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
        ("10.0.0.1", "198.51.100.1", "198.51.100.1"),
        ("10.0.0.1", "1.1.1.1, 198.51.100.1, 10.0.0.2", "198.51.100.1"),
        ("::ffff:10.0.0.1", "2001:db8::7", "2001:db8::/64"),
        ("10.0.0.1", "", "10.0.0.1"),
    ],
)
def test_a_forwarded_address_counts_only_as_far_back_as_proxies_are_trusted(peer, forwarded, address):
    assert BEHIND_PROXIES.visit(peer, {"x-forwarded-for": forwarded}).address == address


def test_https_is_believed_only_from_a_trusted_proxy():
    headers = {"host": "table.example.org", "x-forwarded-proto": "https"}
    assert BEHIND_PROXIES.visit("10.0.0.1", headers).secure
    assert not BEHIND_PROXIES.visit("203.0.113.9", headers).secure
    assert BEHIND_PROXIES.visit("10.0.0.1", headers | {"origin": "http://table.example.org"}).foreign


@pytest.mark.parametrize(
    ("site", "host", "shared"),
    [
        (Site(), "localhost:8000", "http://localhost:8000"),
        (Site(lan_url="http://192.168.1.5:8000"), "127.0.0.1:8000", "http://192.168.1.5:8000"),
        (Site(lan_url="http://172.17.0.2:8000"), "club.local:8000", "http://club.local:8000"),
        (Site(public_url="https://table.example.org"), "club.local", "https://table.example.org"),
    ],
)
def test_an_invitation_has_an_address_that_others_can_open(site, host, shared):
    assert site.shared_url(site.visit("127.0.0.1", {"host": host})) == shared


def test_a_public_url_is_an_origin_and_perhaps_a_path():
    assert parse_public_url("HTTPS://Table.Example.org:443/") == "https://table.example.org"
    assert parse_public_url("https://Example.org:443/Club/table/") == "https://example.org/Club/table"
    for wrong in (
        "table.example.org",
        "http://x:port",
        "http://x/a b",
        "http://x/../a",
        'http://x/"',
        "http://x//a",
    ):
        with pytest.raises(InputError, match="--public-url"):
            parse_public_url(wrong)
