"""`baccarat console`"""

import json
from typing import Annotated

import typer

from baccarat.cli.options import DatabaseUrl
from baccarat.clock import now_ms
from baccarat.live.visitor import parse_public_url
from baccarat.store.admin.migrate import as_input_error, require_current
from baccarat.store.db.database import Database
from baccarat.store.host import host_access


def command(
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="BACCARAT_PUBLIC_URL",
            metavar="URL",
            help="The address in the link; by default the one that the server last gave.",
        ),
    ] = None,
    sign_out: Annotated[
        bool, typer.Option("--sign-out", help="First close the console on every device.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the link as JSON.")] = False,
) -> None:
    base = parse_public_url(public_url) if public_url else None
    store = Database(database)
    require_current(store)
    with as_input_error(store), store.writing() as connection:
        if sign_out:
            host_access.sign_out_everywhere(connection)
        token, expires_at = host_access.new_link(connection, now_ms())
        url = f"{base or host_access.served_at(connection)}/console#{token}"
    store.close()
    if as_json:
        print(json.dumps({"url": url, "expires_at": expires_at}))
        return
    if sign_out:
        print("The console is closed on every device.")
    print(
        f"Open this link to be the host. It works once, within {host_access.LINK_HOURS} hours.\n\n  {url}\n"
    )
