"""Kills a transaction at each of its writes in turn."""

import contextlib
import itertools
from collections import Counter
from unittest.mock import patch

from sqlalchemy import Engine, event

from baccarat.store.db import bulk
from baccarat.store.db.database import is_sqlite


class Crash(BaseException):
    pass


class Saboteur:
    """While `fuse` is a number, lets that many writes and commits through and kills the next."""

    def __init__(self):
        self.fuse = None
        self.crashes = Counter()

    def before_statement(self, connection, statement):
        if statement.lstrip().startswith(("INSERT", "UPDATE", "DELETE", "WITH")):
            connection.info["wrote"] = True
            self._burn()

    def before_commit(self, connection):
        if connection.info.pop("wrote", False):
            try:
                self._burn()
            except Crash:
                # A dead process leaves its connection closed and its transaction unfinished.
                connection.connection.dbapi_connection.rollback()
                raise

    def _burn(self):
        if self.fuse is not None:
            self.fuse -= 1
            if self.fuse < 0:
                self.fuse = None
                raise Crash

    def at_every_write(self, name, work, recover):
        """Do `work`, first having it die at its first write, then at its second, and so on."""
        fuses = itertools.count()
        while True:
            self.fuse = next(fuses)
            try:
                answer = work()
            except Crash:
                self.crashes[name] += 1
                recover()
            else:
                self.fuse = None
                return answer


@contextlib.contextmanager
def sabotage():
    saboteur = Saboteur()
    with watching_statements(saboteur.before_statement), _hooked("commit", saboteur.before_commit):
        yield saboteur


@contextlib.contextmanager
def watching_statements(before):
    """Call `before(connection, statement)` for each, whether or not it passes through SQLAlchemy."""
    execute = bulk.execute

    def watched(connection, sql, **parameters):
        if is_sqlite(connection):
            before(connection, sql)
        return execute(connection, sql, **parameters)

    with (
        _hooked("before_cursor_execute", lambda connection, _, sql, *__: before(connection, sql)),
        patch.object(bulk, "execute", watched),
    ):
        yield


@contextlib.contextmanager
def _hooked(name, hook):
    event.listen(Engine, name, hook)
    try:
        yield
    finally:
        event.remove(Engine, name, hook)
