"""A PostgreSQL of the benchmarks' own, with its default settings: a commit is on disk."""

import os
import shutil
import socket
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.processes import cpu_seconds
from benchmarks.report import Broken


@dataclass(frozen=True)
class Postgres:
    url: str
    pid: int

    @property
    def cpu_seconds(self) -> float:
        """Of the server and its live children. Pools keep their connections, so none ends unseen."""
        total = cpu_seconds(self.pid)
        for child in Path(f"/proc/{self.pid}/task/{self.pid}/children").read_text().split():
            with suppress(OSError):
                total += cpu_seconds(int(child))
        return total


@contextmanager
def running_postgres() -> Iterator[Postgres]:
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    initdb = shutil.which("initdb", path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))
    if initdb is None:
        raise Broken("PostgreSQL is not installed: sudo apt install postgresql")
    # PostgreSQL refuses to run as root.
    owner = "nobody" if os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="baccarat-postgres-") as folder:

        def call(program: str, *words: str) -> None:
            command = [str(Path(initdb).resolve().with_name(program)), "-D", "data", *words]
            subprocess.run(command, cwd=folder, user=owner, check=True, stdout=subprocess.DEVNULL)

        if owner:
            shutil.chown(folder, owner)
        call("initdb", "-U", "baccarat", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        call("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''")
        try:
            pid = int(Path(folder, "data", "postmaster.pid").read_text().split()[0])
            yield Postgres(f"postgresql://baccarat@127.0.0.1:{port}/postgres", pid)
        finally:
            call("pg_ctl", "stop", "-m", "immediate")
