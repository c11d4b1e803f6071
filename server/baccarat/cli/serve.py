"""`baccarat serve`"""

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from baccarat import bus as buses
from baccarat.actions.services import Services
from baccarat.cli.options import DatabaseUrl
from baccarat.cli.qr import print_qr
from baccarat.config import Config, load_config
from baccarat.errors import InputError
from baccarat.fairness.signing import fingerprint
from baccarat.live.visitor import Site, is_local, parse_proxies, parse_public_url
from baccarat.node import lan, server
from baccarat.node.node import with_retries
from baccarat.store.admin.backup_folder import BackupFolder
from baccarat.store.db.database import Database
from baccarat.store.host import host_access

_EVERYWHERE = ("0.0.0.0", "::")


def command(
    host: Annotated[
        str, typer.Option(envvar="BACCARAT_HOST", help="The address to listen on; 0.0.0.0 lets the room in.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="BACCARAT_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    database: DatabaseUrl = None,
    config: Annotated[
        Path | None,
        typer.Option(envvar="BACCARAT_CONFIG", metavar="FILE", help="Tables and limits, in TOML."),
    ] = None,
    bus: Annotated[
        str | None,
        typer.Option(envvar="BACCARAT_BUS", metavar="URL", help="nats://host:4222, for many nodes."),
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(envvar="BACCARAT_PUBLIC_URL", metavar="URL", help="The address in links and QR codes."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            envvar="BACCARAT_TRUSTED_PROXY",
            metavar="ADDRESS",
            help="An address or range whose X-Forwarded headers count. May be repeated.",
        ),
    ] = None,
    backup_folder: Annotated[
        Path | None,
        typer.Option(
            envvar="BACCARAT_BACKUP_FOLDER", metavar="FOLDER", help="Make backups here, on a schedule."
        ),
    ] = None,
    backup_hours: Annotated[
        float, typer.Option(envvar="BACCARAT_BACKUP_HOURS", help="The hours from one backup to the next.")
    ] = 24,
    backup_keep: Annotated[
        int, typer.Option(envvar="BACCARAT_BACKUP_KEEP", min=1, help="How many backups are kept.")
    ] = 7,
    as_json: Annotated[bool, typer.Option("--json", help="Print the addresses as JSON.")] = False,
) -> None:
    settings = load_config(config) if config else Config()
    public = parse_public_url(public_url) if public_url else None
    proxies = parse_proxies(trusted_proxy or [])
    if not backup_hours * 3600 >= 1:
        raise InputError(f"--backup-hours must come to a second or more, not {backup_hours:g}")
    backups = None
    if backup_folder:
        backups = BackupFolder(backup_folder.expanduser().resolve(), backup_hours * 3600, backup_keep)
    store = Database(database)
    if bus:
        buses.check_url(bus)
        if store.path is not None:
            raise InputError(
                "--bus is for nodes that share a PostgreSQL database: give --database postgresql://..."
            )
    with server.listen(host, port) as listener:
        port = listener.getsockname()[1]
        own_url = _url("127.0.0.1" if host in _EVERYWHERE else host, port)
        interfaces = lan.interfaces() if host in _EVERYWHERE and not public else []
        networks = {_url(str(interface.address), port): interface.name for interface in interfaces}
        site = Site(public, next(iter(networks), None), proxies)
        greet = partial(_greet, site, own_url, networks, host, as_json)
        server.serve(listener, store, settings, site, bus or None, backups, greet)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


async def _greet(
    site: Site, own_url: str, networks: dict[str, str], host: str, as_json: bool, services: Services
) -> None:
    """`networks` has the name of the interface behind each URL."""
    url = site.public_url or site.lan_url or own_url
    facts = {
        "url": url,
        "database": services.store.database.name,
        "fingerprint": fingerprint(services.public_key),
    }
    token = await with_retries(lambda: services.store.write(host_access.note_start, url, services.clock()))
    console = token and f"{url}/console#{token}"
    others = [other for other in networks if other != url]
    if as_json:
        print(json.dumps(facts | {"console": console, "other_urls": others}), flush=True)
        return
    print(f"\n  Baccarat is open at {url}\n")
    if not is_local(url):
        print_qr(url)
    if url != own_url:
        print(f"  On this machine  {own_url}")
    for other in others:
        print(f"  Also at          {other} ({networks[other]})")
    if others:
        print("                   If phones can open only one of those, give it with --public-url.")
    print(f"  Database         {facts['database']}")
    print(f"  Signing key      {facts['fingerprint']}\n")
    if console:
        print(f"  Host's console   {console}")
        print(f"  That link works once, within {host_access.LINK_HOURS} hours. Keep it to yourself.\n")
    else:
        print(f"  Host's console   {url}/console (on a new device, run `baccarat console` for a link)\n")
    if is_local(url) and host in _EVERYWHERE:
        print("  This machine's network address was not found. Give it with --public-url for a QR code.")
    elif is_local(url):
        print("  Only this machine can reach it. To let phones on your Wi-Fi join, add --host 0.0.0.0")
    print("  Press Ctrl+C to stop. Every chip is kept.\n", flush=True)
