import pytest

from baccarat.api import setup_check
from baccarat.live.visitor import Site, parse_proxies
from tests.support.host import Host
from tests.support.process import wait_for
from tests.support.server import run_cli

PUBLIC = "https://example.org/baccarat"
PROXY = parse_proxies(["127.0.0.1"])
FORWARDED = {"x-forwarded-for": "198.51.100.7", "x-forwarded-proto": "https"}


@pytest.mark.parametrize(
    ("site", "page", "headers", "expected"),
    [
        (Site(), "http://127.0.0.1:8000", {}, "link_local address_ok visitors_ok"),
        (Site(lan_url="http://192.168.1.5:8000"), "http://127.0.0.1:8000", {}, "link_ok visitors_ok"),
        (Site(PUBLIC, None, PROXY), PUBLIC, FORWARDED, "link_ok address_ok visitors_ok"),
        (Site(PUBLIC), PUBLIC, FORWARDED, "link_ok address_ok proxy_untrusted"),
        (Site(PUBLIC, None, PROXY), PUBLIC, {}, "link_ok address_ok proxy_hides_visitors"),
        (Site(PUBLIC, None, PROXY), "https://new.example", FORWARDED, "link_ok address_differs visitors_ok"),
        (Site(PUBLIC), "http://127.0.0.1:8000/baccarat", {}, "link_ok address_unchecked"),
    ],
)
def test_the_network_is_judged_by_the_hosts_own_request(site, page, headers, expected):
    headers = headers | {"host": page.split("/")[2]}
    checks = setup_check.network(site, site.visit("127.0.0.1", headers), page, "127.0.0.1", headers)
    assert [check.finding for check in checks] == expected.split()


def test_a_nearly_full_disk_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr(setup_check, "MIN_FREE_BYTES", 2**62)
    checks = setup_check.storage(tmp_path / "table.db", None)
    assert [(check.finding, check.ok) for check in checks] == [
        ("backup_unscheduled", False),
        ("disk_low", False),
    ]


def test_backups_come_on_a_schedule_and_a_failed_one_shows(serve, database_url, tmp_path):
    folder = tmp_path / "backups"
    folder.write_text("A file is in the folder's way.")
    flags = ["--backup-folder", folder, "--backup-hours", 0.0003, "--backup-keep", 2]
    server = serve(database=database_url, flags=flags)
    host = Host(server)

    def findings():
        return {check["finding"]: check["subject"] for check in host.do("GET", "/setup")["checks"]}

    assert str(folder) in wait_for(lambda: findings().get("backup_failed"), "the failure")
    folder.unlink()
    folder.mkdir(exist_ok=True)
    kept = [folder / name for name in ("baccarat-20200102-000000.backup", "baccarat-mine.backup")]
    for path in (folder / "baccarat-20200101-000000.backup", *kept):
        path.touch()
    wait_for(lambda: not (folder / "baccarat-20200101-000000.backup").exists(), "the oldest to go")
    wait_for(lambda: "backup_failed" not in findings(), "the failure to clear")
    server.terminate()
    *dated, own = sorted(folder.glob("*.backup"))
    assert (len(dated), own) == (2, kept[1])
    restored = run_cli("restore", dated[-1], "--database", f"sqlite:///{tmp_path / 'again.db'}")
    assert restored.returncode == 0, restored.stderr
