"""`baccarat restore`"""

import json
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from baccarat.cli.options import DatabaseUrl
from baccarat.dealing.restored import end_live_shoes
from baccarat.rules.bets import CHIP
from baccarat.store.admin.backup_file import BackupFile
from baccarat.store.admin.restore import restoring
from baccarat.store.db.database import Database


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file made by `baccarat backup`.")],
    database: DatabaseUrl = None,
    force: Annotated[bool, typer.Option("--force", help="Replace a database that has data.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Say what was done as JSON.")] = False,
) -> None:
    backup = BackupFile(file)
    with closing(Database(database)) as store, restoring(store, backup, force) as connection:
        ended = end_live_shoes(connection)
    made_at = backup.header.made_at
    if as_json:
        shoes = [shoe._asdict() for shoe in ended]
        print(json.dumps({"database": store.name, "made_at": made_at, "ended": shoes}))
        return
    when = datetime.fromtimestamp(made_at / 1000, UTC)
    print(f"Restored {store.name} as it was on {when:%Y-%m-%d at %H:%M:%S} UTC.")
    for shoe in ended:
        stakes = f", and stakes of {shoe.returned // CHIP:,} went back to players" if shoe.returned else ""
        print(f"  - The live shoe at {shoe.table} was ended and revealed{stakes}.")
