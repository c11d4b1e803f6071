"""The real `baccarat` command of this checkout."""

import os
import subprocess
import sys
from pathlib import Path

import httpx
import tomlkit

from tests.support.fork import Fork
from tests.support.process import PATIENCE_SECONDS, ROOT, Process
from tests.support.table_socket import Guest, TableSocket

BACCARAT = (sys.executable, "-m", "baccarat")
FAST_TIMES = {"betting_seconds": 1.5, "card_seconds": 0.02, "result_seconds": 0.1, "shuffle_seconds": 1}


def environment(extra=None):
    """The caller's environment, less any settings of their own table."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("BACCARAT_")}
    ours = {"PYTHONPATH": f"{ROOT / 'server'}{os.pathsep}{ROOT}", "PYTHONUNBUFFERED": "1", "NO_COLOR": "1"}
    # Compiling every module again would take most of each start.
    kept.pop("PYTHONDONTWRITEBYTECODE", None)
    return kept | ours | (extra or {})


def run_cli(*arguments, input=None, env=None, cwd=None):
    """Run `baccarat ARGUMENTS` to its end, and return the `CompletedProcess` with text output."""
    return subprocess.run(
        [*BACCARAT, *map(str, arguments)],
        input=input or "",
        env=environment(env),
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        timeout=2 * PATIENCE_SECONDS,
    )


class Server(Process):
    """`baccarat serve` on loopback.

    `config` is the config file as a dict, whose tables get `FAST_TIMES` unless they say otherwise; or
    as text, which is written as it stands. `program` replaces `python -m baccarat`. All of them are
    attributes, and read again at each start.
    """

    # A function for the server's process to call before it starts.
    sabotage = None

    def __init__(self, folder, config=None, *, database=None, flags=(), env=None, program=BACCARAT):
        super().__init__(folder)
        self.config = config or {}
        self.database = database or f"sqlite:///{Path(folder).resolve() / 'table.db'}"
        self.flags = flags
        self.env = env or {}
        self.program = program
        self.url = f"http://127.0.0.1:{self.port}"
        self._sockets = []

    def command(self):
        path = self.folder / "config.toml"
        path.write_text(self._config_text(), encoding="utf-8")
        where = ["--port", self.port, "--database", self.database, "--config", path]
        return [*self.program, "serve", *where, *self.flags]

    def _config_text(self):
        if isinstance(self.config, str):
            return self.config
        tables = [FAST_TIMES | table for table in self.config.get("tables", [{"id": "main"}])]
        return tomlkit.dumps(self.config | {"tables": tables})

    def popen_options(self):
        return {"env": environment({"XDG_DATA_HOME": str(self.folder)} | self.env)}

    def launch(self, command):
        # Python itself may read `env`, so that takes a new interpreter.
        if self.env or self.program != BACCARAT:
            return super().launch(command)
        arguments = command[len(BACCARAT) :]
        return Fork(arguments, self.popen_options()["env"], self.folder, self.log, self.sabotage)

    def ready(self):
        try:
            return self.get("/readyz", timeout=5).status_code == 200
        except httpx.TransportError:
            return False

    def request(self, method, path, guest=None, *, headers=None, timeout=PATIENCE_SECONDS, **options):
        """One HTTP request, as `guest` or as a stranger. No cookies are kept between requests."""
        headers = (guest.headers if guest else {}) | (headers or {})
        # Loading the certificate store takes longer than the request, and plain HTTP has no use for it.
        with httpx.Client(base_url=self.url, trust_env=False, verify=False, timeout=timeout) as client:
            return client.request(method, path, headers=headers, **options)

    def get(self, path, guest=None, **options):
        return self.request("GET", path, guest, **options)

    def post(self, path, guest=None, **options):
        return self.request("POST", path, guest, **options)

    def guest(self, name="Guest"):
        response = self.post("/api/guests", json={"name": name})
        assert response.status_code == 201, response.text
        answer = response.json()
        return Guest(answer["player"]["id"], answer["player"]["name"], answer["token"])

    def connect(self, guest=None, table="main", *, key=None, headers=None):
        """A socket at `table`, which watches when there is no `guest`. `stop` closes it."""
        url = f"ws://127.0.0.1:{self.port}/ws/tables/{table}" + (f"?key={key}" if key else "")
        self._sockets.append(TableSocket(url, (guest.headers if guest else {}) | (headers or {})))
        return self._sockets[-1]

    def stop(self):
        super().stop()
        while self._sockets:
            self._sockets.pop().close()
