"""Work that every `baccarat` process would repeat, done once in the process that they are forked from."""

import gc
import inspect
from importlib import import_module

from baccarat.store.db.revisions import latest_revision, tables_at

_COMMANDS = ["main", "serve", "console", "check", "backup", "restore", "audit", "deal", "roads"]
_DRIVERS = ["nats", "psycopg", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite", "uvloop"]

for name in [*(f"baccarat.cli.{command}" for command in _COMMANDS), *_DRIVERS]:
    import_module(name)

# Running the migrations in memory fills the caches of Alembic and SQLAlchemy.
tables_at(latest_revision())
# FastAPI reads a route's source at its first request, and the first such reading is slow.
inspect.getsourcelines(tables_at)
# A child that never searches these objects for cycles never copies their memory.
gc.freeze()
