"""An empty SQLite database, migrated once and copied for each test that needs one."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from baccarat.store.admin.migrate import migrate
from baccarat.store.db.database import Database


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "empty.db")
        with closing(Database(f"sqlite:///{path}")) as database:
            migrate(database)
        return path.read_bytes()


def lay_schema(path):
    """Make the file as a first start would, unless it is there."""
    if not path.exists():
        path.touch(mode=0o600)
        path.write_bytes(_migrated())
