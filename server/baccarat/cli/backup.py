"""`baccarat backup`"""

import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from baccarat.cli.options import DatabaseUrl
from baccarat.errors import InputError
from baccarat.store.admin.backup import write_backup
from baccarat.store.admin.migrate import as_input_error, require_database
from baccarat.store.db.database import Database


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write it.")],
    database: DatabaseUrl = None,
    as_json: Annotated[bool, typer.Option("--json", help="Describe the backup as JSON.")] = False,
) -> None:
    if str(file) == "-":
        raise InputError("a backup holds secrets, so it goes to a file and never to standard output")
    with closing(Database(database)) as store:
        require_database(store)
        with as_input_error(store):
            written = write_backup(store, file)
    if as_json:
        print(json.dumps({"file": str(file), **written._asdict()}))
    else:
        print(f"Backed up {store.name} to {file}: {written.rows:,} rows in {written.bytes:,} bytes.")
        print("Keep it secret. It holds the signing key, and the order of the cards in every live shoe.")
