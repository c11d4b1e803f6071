"""Work that every `baccarat` process would repeat, done once in the process that they are forked from."""

import gc
import inspect
from importlib import import_module

from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from baccarat.actions import passwords
from baccarat.api.app import create_app
from baccarat.cli.main import COMMANDS
from baccarat.node import server
from baccarat.store.db.revisions import latest_revision, tables_at

_DRIVERS = ["nats", "psycopg", "sqlalchemy.dialects.postgresql", "sqlalchemy.dialects.sqlite", "uvloop"]

for name in [*(f"baccarat.cli.{command}" for command in COMMANDS), "baccarat.learn.sheet", *_DRIVERS]:
    import_module(name)

# Running the migrations in memory fills the caches of Alembic and SQLAlchemy.
tables_at(latest_revision())
# FastAPI reads a route's source at its first request, and the first such reading is slow.
inspect.getsourcelines(latest_revision)

# FastAPI builds a route's validators when a request is first matched against it.
_ROUTES = create_app(None, None, None).router.routes
for route in _ROUTES:
    route.matches({"type": "http", "method": "GET", "path": "/no/such/route/at/all"})


def _with_built_routes(*parts):
    app = create_app(*parts)
    app.router.routes[:] = _ROUTES
    return app


assert server.create_app is create_app
server.create_app = _with_built_routes

# These are real hashes at Argon2's lowest cost. `tests/actions/test_passwords.py` uses the shipped cost.
assert isinstance(passwords._ARGON2, PasswordHash)
passwords._ARGON2 = PasswordHash([Argon2Hasher(time_cost=1, memory_cost=8, parallelism=1)])

# A child that never searches these objects for cycles never copies their memory.
gc.freeze()
