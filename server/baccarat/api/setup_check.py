"""The checks of a server's set-up. Those of the network go by the host's own request."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from baccarat.live.visitor import Site, Visit, is_local
from baccarat.protocol.setup_check import Check
from baccarat.store.admin.backup_folder import BackupFolder

MIN_FREE_BYTES = 512 * 2**20

_FORWARDING_HEADERS = ("x-forwarded-for", "x-forwarded-proto", "x-real-ip", "forwarded")


def network(site: Site, visit: Visit, page: str, peer: str, headers: Mapping[str, str]) -> Iterator[Check]:
    """`page` is the server's address as the host's browser has it, and `peer` made the connection."""
    link = site.shared_url(visit)
    is_shared = not is_local(link)
    yield Check(finding="link_ok" if is_shared else "link_local", ok=is_shared, subject=link)

    if page == link:
        yield Check(finding="address_ok", ok=True, subject=link)
    elif not is_local(page):
        yield Check(finding="address_differs", ok=False, subject=link)
    elif site.public_url:
        yield Check(finding="address_unchecked", ok=None, subject=link)
        return

    # The server itself never speaks HTTPS, so such a page came through a proxy.
    is_proxied = page.startswith("https:") or any(name in headers for name in _FORWARDING_HEADERS)
    if is_proxied and "x-forwarded-for" not in headers:
        yield Check(finding="proxy_hides_visitors", ok=False, subject=peer)
    elif is_proxied and not site.trusts(peer):
        yield Check(finding="proxy_untrusted", ok=False, subject=peer)
    else:
        yield Check(finding="visitors_ok", ok=True, subject=visit.address)


def storage(database_file: Path | None, backups: BackupFolder | None) -> list[Check]:
    folders = [database_file.parent] if database_file else []
    if backups and backups.path.is_dir():
        folders.append(backups.path)
    return [_backups(backups), *([_disk(folders)] if folders else [])]


def _backups(backups: BackupFolder | None) -> Check:
    if backups is None:
        return Check(finding="backup_unscheduled", ok=False)
    if backups.failure:
        return Check(finding="backup_failed", ok=False, subject=backups.failure)
    age, folder = backups.age(), str(backups.path)
    if age is None:
        return Check(finding="backup_coming", ok=None, subject=folder)
    is_recent = age < 2 * backups.every_seconds
    return Check(finding="backup_ok" if is_recent else "backup_old", ok=is_recent, subject=folder)


def _disk(folders: list[Path]) -> Check:
    free, folder = min((shutil.disk_usage(folder).free, folder) for folder in folders)
    has_room = free >= MIN_FREE_BYTES
    subject = f"{folder}: {free // 2**20:,} MiB"
    return Check(finding="disk_ok" if has_room else "disk_low", ok=has_room, subject=subject)
