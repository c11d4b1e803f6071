"""A PostgreSQL of the tests' own."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import psycopg

from tests.support.process import Process, find_program


class Postgres(Process):
    """`stop` is PostgreSQL's immediate shutdown, so the next start is a crash recovery."""

    stop_signal = signal.SIGQUIT

    def __init__(self):
        versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        initdb = find_program("initdb", debian="postgresql", brew="postgresql", folders=versions)
        self._programs = Path(initdb).resolve().parent
        # PostgreSQL refuses to run as root, and no other user can enter root's pytest folders.
        super().__init__(tempfile.mkdtemp(prefix="baccarat-postgres-"))
        if owner := self.popen_options().get("user"):
            shutil.chown(self.folder, owner)
        subprocess.run(
            [initdb, "-D", "data", "-U", "baccarat", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
            cwd=self.folder,
            check=True,
            capture_output=True,
            **self.popen_options(),
        )

    def popen_options(self):
        return {"user": "nobody"} if os.geteuid() == 0 else {}

    def command(self):
        # The tests crash processes and never the kernel, so its cache is as good as a disk.
        settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "fsync=off"]
        # Autovacuum would keep visiting the databases of all the tests that have ended.
        settings.append("autovacuum=off")
        return [self._programs / "postgres", "-D", "data", "-p", self.port, *(f"--{s}" for s in settings)]

    def url(self, name="postgres"):
        return f"postgresql://baccarat@127.0.0.1:{self.port}/{name}"

    def ready(self):
        try:
            psycopg.connect(self.url(), connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def create_database(self):
        """The URL of a new, empty database."""
        name = f"test_{secrets.token_hex(6)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def dump(self, url):
        """A database as plain SQL statements, which any driver can run."""
        command = [self._programs / "pg_dump", "--no-owner", "--column-inserts", url]
        lines = subprocess.check_output(command, encoding="utf-8").splitlines(keepends=True)
        return "".join(line for line in lines if not line.startswith(("\\", "--")))

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)
